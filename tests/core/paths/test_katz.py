import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import explorer as ex
from explorer.core.paths import katz
from tests.core.paths import oracles


@given(oracles.connected(), st.sampled_from([1e-9, 0.5, 0.99]))
def test_every_route_is_the_formula(A, share):
    alpha = share * ex.katz_limit(A)
    expected = oracles.katz(A, alpha).astype(float)
    assert_allclose(ex.katz_scores(A, alpha), expected, rtol=1e-11)
    assert_allclose(katz.katz_rows(A, alpha)(np.arange(len(A))), expected, rtol=1e-9)
    assert_allclose(katz.katz_row(ex.Network(A), 1, alpha), expected[1], rtol=1e-11)


def test_the_limit():
    club = nx.karate_club_graph()
    assert ex.katz_limit(club) == pytest.approx(0.046, abs=5e-4)
    assert ex.katz_limit(nx.to_numpy_array(club, weight=None)) == pytest.approx(0.149, abs=5e-4)
    assert ex.katz_limit(nx.cycle_graph(500)) == pytest.approx(0.5)
    assert ex.katz_limit(nx.star_graph(400)) == pytest.approx(1 / 20)
    assert ex.katz_limit(nx.path_graph(999)) == pytest.approx(0.5 / np.cos(np.pi / 1000), rel=1e-9)
    assert_allclose(ex.katz_scores(club), ex.katz_scores(club, ex.katz_limit(club) / 2))


@pytest.mark.parametrize("alpha", [0.25, 3, 0, -0.1, np.nan, "0.1"])
def test_a_bad_alpha_is_refused_with_the_limit(alpha):
    with pytest.raises(ValueError, match=r"limit of 0\.25,"):
        ex.katz_scores(nx.complete_graph(5), alpha)


def test_a_graph_with_no_edges_scores_zero():
    assert ex.katz_limit(np.zeros((3, 3))) == np.inf
    assert not ex.katz_scores(np.zeros((3, 3))).any()


def test_rows_keep_the_digits_of_distant_nodes():
    graph = nx.disjoint_union(nx.ladder_graph(150), nx.empty_graph(1))
    expected = ex.katz_scores(graph)[[0, 170, 300]]
    assert 0 < expected[0, 299] < 1e-90
    assert_allclose(katz.katz_rows(graph)([0, 170, 300]), expected, rtol=1e-9)


def test_rows_that_have_not_converged_are_refused(monkeypatch):
    with pytest.raises(ValueError, match=r"under 99\.9%"):
        katz.katz_rows(nx.cycle_graph(9), 0.49999)
    monkeypatch.setattr(katz, "_SWEEPS", 1)
    with pytest.raises(ValueError, match="did not converge"):
        katz.katz_rows(nx.cycle_graph(9))([0])
