from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy.stats import chisquare

import explorer as ex
from explorer.core.metric import triplets
from explorer.core.paths import remoteness
from explorer.core.paths.storage import ByRows
from tests.core.metric import oracles

#: A lollipop, which has ties, with a separate edge and an isolated node.
NET = ex.Network.from_graph(
    nx.disjoint_union_all([nx.lollipop_graph(4, 2), nx.path_graph(2), nx.path_graph(1)])
)
A, C = NET.adjacency.toarray(), ex.commute_times(NET).round(6)
BY_LINKS = oracles.triplets(lambda i, j, k: A[i, j] and not A[i, k], 9)
BY_TIMES = oracles.triplets(lambda i, j, k: C[i, j] < C[i, k], 9)
SETS = {
    "links": (lambda: triplets.link_triplets(NET.adjacency), BY_LINKS),
    "times": (lambda: triplets.measure_triplets(remoteness(NET)), BY_TIMES),
    "among ties": (lambda: triplets._among_ties(remoteness(NET)), BY_TIMES),
}


@pytest.fixture(params=["listed", "sampled"])
def form(request, monkeypatch):
    if request.param == "sampled":
        monkeypatch.setattr(triplets, "LISTED_NODES", 0)


@pytest.mark.parametrize("name", SETS)
def test_draws_are_uniform_on_the_defined_set(form, name):
    make, expected = SETS[name]
    counts = Counter(map(tuple, make().stream(0)(40_000).tolist()))
    assert set(counts) == expected
    assert chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("name", SETS)
def test_a_stream_is_fixed_by_its_seed_alone(form, name):
    source = SETS[name][0]()
    take = source.stream(3)
    pieces = np.concatenate([take(count) for count in (1, 7, 20_000, 19_992)])
    assert np.array_equal(pieces, source.stream(3)(40_000))
    assert not np.array_equal(pieces, source.stream(4)(40_000))


def test_a_measure_found_by_rows_is_asked_for_few_rows():
    asked = []

    def source(rows):
        asked.extend(rows)
        return np.abs(rows[:, None] - np.arange(5_000.0))

    i, j, k = triplets.measure_triplets(ByRows(5_000, source)).sample(10_000, 0).T
    assert (abs(i - j) < abs(i - k)).all()
    assert len(asked) < 500


def test_one_edge_among_many_isolated_nodes_is_enough():
    graph = nx.empty_graph(1_000)
    graph.add_edge(5, 9)
    table = triplets.measure_triplets(remoteness(graph)).sample(500, 0)
    assert set(map(tuple, table[:, :2].tolist())) == {(5, 9), (9, 5)}


@pytest.mark.parametrize("learner", [ex.CTML, ex.SPML])
@pytest.mark.parametrize("graph", [nx.complete_graph, nx.empty_graph])
@pytest.mark.parametrize("n", [1, 2, 5, 80])
def test_a_graph_with_no_triplet_says_so(learner, graph, n):
    with pytest.raises(ValueError, match="yields no triplet"):
        learner().fit(np.arange(n), graph(n))
