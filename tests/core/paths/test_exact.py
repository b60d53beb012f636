import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import block_diag

import explorer as ex
from explorer.core.paths.commute import corrected_commute
from tests.core.paths import oracles


@given(oracles.connected(decades=40))
def test_times_keep_their_digits_however_the_weights_are_spread(A):
    H = oracles.hitting(A)
    assert_allclose(ex.hitting_times(A), H.astype(float), rtol=1e-12)
    assert_allclose(ex.commute_times(A), (H + H.T).astype(float), rtol=1e-12)


@given(oracles.connected())
def test_corrected_is_the_formula(A):
    assert_allclose(corrected_commute(A), oracles.corrected(A).astype(float), rtol=1e-7)


def test_corrected_survives_an_outlier():
    A = np.pad(nx.to_numpy_array(nx.path_graph(5)), (0, 1))
    A[5, [0, 2]] = A[[0, 2], 5] = 1e-60
    assert_allclose(corrected_commute(A), oracles.corrected(A).astype(float), rtol=1e-10)


def test_nodes_with_the_same_neighbours_are_at_corrected_distance_zero():
    values = corrected_commute(nx.complete_bipartite_graph(3, 7))
    assert not values[:3, :3].any()
    assert not values[3:, 3:].any()
    assert (values[:3, 3:] > 0).all()


def test_several_blocks_agree_with_the_pseudo_inverse():
    A = nx.to_numpy_array(nx.connected_watts_strogatz_graph(301, 4, 0.2, seed=0))
    d = A.sum(axis=1)
    G = np.linalg.pinv(np.diag(d) - A, hermitian=True, rtol=1e-10)
    R = G.diagonal() + G.diagonal()[:, None] - 2 * G
    u = R @ d
    corrected = (R - 1 / d - 1 / d[:, None] + 2 * A / np.outer(d, d)) * (1 - np.eye(301))
    C = ex.commute_times(A)
    assert_array_equal(C, C.T)
    assert_allclose(C, d.sum() * R, rtol=1e-10)
    assert_allclose(ex.hitting_times(A), (d.sum() * R + u - u[:, None]) / 2, rtol=1e-10)
    assert_allclose(corrected_commute(A), corrected, atol=1e-10)


def test_textbook_values():
    n = 30
    k = np.arange(n)
    assert_allclose(ex.hitting_times(nx.path_graph(n))[0], k**2)
    assert_allclose(ex.hitting_times(nx.cycle_graph(n))[0], k * (n - k))
    assert_allclose(ex.commute_times(nx.complete_graph(n))[0, 1:], 2 * (n - 1))


def test_each_component_has_its_own_volume():
    graph = nx.empty_graph(6)
    graph.add_edges_from([(0, 2), (2, 4), (1, 3)])
    C = ex.commute_times(graph)
    assert_allclose(C[0], [0, np.inf, 4, np.inf, 8, np.inf])
    assert C[1, 3] == 2
    for values in (C, ex.hitting_times(graph), corrected_commute(graph)):
        assert_array_equal(values[5], [np.inf] * 5 + [0])


@pytest.mark.parametrize("scale", [1e-300, 1e-13, 1e13, 1e300])
def test_scaling_the_weights_changes_only_the_units(scale):
    A = nx.to_numpy_array(nx.karate_club_graph())
    for function in (ex.commute_times, ex.hitting_times, ex.katz_scores):
        assert_allclose(function(A * scale), function(A), rtol=1e-11)
    assert_allclose(corrected_commute(A * scale) * scale, corrected_commute(A), rtol=1e-9)


def test_a_nearly_disconnected_gaussian_graph_keeps_the_structure_of_each_side():
    X = np.random.default_rng(0).normal(size=(160, 2))
    X[80:, 0] += 22
    A = ex.Network.from_points(X, "gaussian").adjacency.toarray()
    assert 0 < A[:80, 80:].sum() < 1e-40
    R = ex.commute_times(A) / A.sum()
    assert_allclose(R[:80, 80:], 1 / A[:80, 80:].sum(), rtol=1e-10)
    for side in (slice(80), slice(80, None)):
        alone = A[side, side]
        assert_allclose(R[side, side], ex.commute_times(alone) / alone.sum(), rtol=1e-10)


def test_a_time_too_long_for_a_float_is_infinite_and_spoils_nothing_else():
    A = oracles.two_blobs(1e-320)
    for function in (ex.commute_times, ex.hitting_times, corrected_commute):
        values = function(A)
        assert np.isposinf(values[:40, 40:]).all()
        assert_allclose(values[:40, :40], function(A[:40, :40]))


def test_the_graph_is_left_as_it_was():
    net = ex.Network(block_diag(oracles.two_blobs(3.0, size=4), 0))
    before = net.adjacency.copy()
    for name in ("commute", "corrected", "hitting", "katz", "shortest_path"):
        ex.remoteness(net, name)
    assert (net.adjacency != before).nnz == 0
