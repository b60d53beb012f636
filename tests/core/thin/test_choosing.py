"""Choosing k, testing cuts against noise, stability, modularity and conductance."""

from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import adjusted_rand_score as ari

import explorer as ex
from explorer import PinchRatioClustering as PRC
from explorer.core.thin.merging import merges
from explorer.core.thin.quality import between, conductances, modularity
from explorer.core.thin.significance import rewired
from explorer.core.thin.weights import int_graph
from tests.core.thin import oracles


def planted(k, seed=0, size=30):
    return ex.datasets.planted_partition([size] * k, 0.5, 0.3 / size / k, seed)


def clouds(k, seed=0):
    turns = 2j * np.pi * np.arange(k) / k
    centres = 1.5 * k * np.column_stack([np.exp(turns).real, np.exp(turns).imag])
    return make_blobs(80 * k, centers=centres, random_state=seed)


@pytest.mark.parametrize("k", [2, 5, 9, 30])
def test_auto_finds_planted_groups(k):
    net = planted(k)
    model = PRC("auto").fit(net)
    assert model.n_clusters_ == k and ari(net.labels, model.labels_) > 0.98


@pytest.mark.parametrize("k", [3, 6])
def test_auto_finds_clouds(k):
    X, labels = clouds(k)
    assert ari(labels, PRC("auto").fit_predict(X)) > 0.97


@pytest.mark.parametrize(("k", "size"), [(24, 5), (30, 5), (40, 4), (100, 5)])
def test_auto_has_no_resolution_limit_on_a_ring_of_cliques(k, size):
    assert PRC("auto").fit(nx.ring_of_cliques(k, size)).n_clusters_ == k


def test_auto_says_how_far_it_looked_where_there_may_be_more():
    assert "191 were tried" in PRC("auto").fit(nx.ring_of_cliques(250, 5)).choice_.reason
    assert "tried" not in PRC("auto").fit(nx.ring_of_cliques(30, 5)).choice_.reason


def test_the_panel_says_when_the_choice_is_past_its_limit():
    panel = ex.PinchPanel(nx.ring_of_cliques(50, 5), k="auto")
    assert "50 would be chosen" in panel._work.answer()[0].choice.reason


def test_auto_does_not_chop_long_clusters():
    X, labels = make_moons(600, noise=0.06, random_state=0)
    assert ari(labels, PRC("auto").fit_predict(X)) == 1


def test_auto_sees_two_clouds_that_overlap():
    X = np.random.default_rng(0).normal(size=(600, 2))
    X[:300, 0] += 4
    assert not PRC("auto").fit(X).choice_.is_noise


@pytest.mark.parametrize(
    "make",
    [
        lambda seed: np.random.default_rng(seed).normal(size=(200, 2)),
        lambda seed: np.random.default_rng(seed).random((200, 2)) * [3, 1],
        lambda seed: nx.gnm_random_graph(120, 400, seed),
    ],
    ids=["cloud", "box", "graph"],
)
def test_noise_is_one_cluster_nine_times_in_ten(make):
    assert sum(PRC("auto").fit(make(seed)).n_clusters_ == 1 for seed in range(20)) >= 18


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "data",
    [nx.empty_graph(1), nx.empty_graph(5), nx.complete_graph(9), nx.star_graph(9), np.ones((9, 2))],
)
def test_auto_gives_one_cluster_where_there_is_nothing_to_cut(data):
    assert PRC("auto").fit(data).n_clusters_ == 1


def test_the_choice_keeps_its_curve_and_gives_what_that_k_gives():
    net = ex.datasets.les_miserables()
    model = PRC("auto").fit(net)
    choice = model.choice_
    scores = dict(zip(choice.counts, choice.scores, strict=True))
    ranked = sorted(scores, key=scores.get, reverse=True)
    assert [model.n_clusters_, *choice.runners_up] == ranked[: 1 + len(choice.runners_up)]
    assert choice.runners_up and str(model.n_clusters_) in choice.reason
    given = PRC(model.n_clusters_).fit(net)
    assert given.choice_ is None and given.labels_.tolist() == model.labels_.tolist()
    assert given.cut("auto").tolist() == model.labels_.tolist()


def test_persistence_is_the_range_of_resolutions_at_which_the_clusters_are_best():
    """Two cliques beat one cluster from γ = 2/133, and single nodes until their own density."""
    graph = nx.barbell_graph(12, 0)
    floor = 0.5 / np.sqrt(266)
    assert PRC("auto").fit(graph).choice_.scores[0] == pytest.approx(
        np.log((264 / 133 + floor) / (2 / 133 + floor))
    )


def test_real_cuts_beat_noise_and_further_ones_do_not():
    X, _ = clouds(3)
    tests = PRC(5).fit(X).test_cuts()
    assert [test.p_value <= 0.05 for test in tests] == [True, True, False, False]
    for test in tests:
        assert test.p_value == (1 + (test.null_ratios <= test.pinch_ratio).sum()) / 20
    assert {test.null_model for test in tests} == {"cloud"}
    assert PRC(2).fit(planted(2)).test_cuts(9)[0][2:] == (0.1, "rewired")


@given(case=oracles.ordered_graphs(16))
def test_rewiring_keeps_degrees_and_weights_and_makes_no_loop(case):
    g = int_graph(case[0])
    other = rewired(g, np.random.default_rng(0))
    A = other.matrix(other.weights).toarray()
    assert np.array_equal(np.diff(g.indptr), np.count_nonzero(A, axis=1))
    assert sorted(g.weights) == sorted(other.weights)
    assert np.array_equal(A, A.T) and not A.diagonal().any()


def test_rewiring_leaves_no_trace_of_the_groups():
    net = planted(4)
    other = rewired(int_graph(net), np.random.default_rng(0))
    assert modularity(net, net.labels) > 0.7 and abs(modularity(other, net.labels)) < 0.05


def test_a_node_between_two_cliques_is_the_least_stable():
    graph = nx.disjoint_union(nx.complete_graph(10), nx.complete_graph(10))
    graph.add_edges_from((20, end) for end in (0, 1, 10, 11))
    found = PRC(2).fit(graph).stability(20)
    assert found.nodes[:20].min() == 1 and found.nodes[20] < 0.8
    assert found.clusters.min() > 0.9


@pytest.mark.parametrize("call", [lambda m: m.stability(1), lambda m: m.test_cuts(0)])
def test_too_few_repeats_are_refused(call):
    with pytest.raises(ValueError, match="whole number from"):
        call(PRC(2).fit(planted(2)))


def test_modularity_and_conductance_are_those_of_networkx():
    net = ex.datasets.les_miserables()
    model, graph = PRC(5).fit(net), nx.from_scipy_sparse_array(net.adjacency)
    parts = [set(np.flatnonzero(model.labels_ == cluster)) for cluster in range(5)]
    wanted = [nx.conductance(graph, part, weight="weight") for part in parts]
    assert model.modularity_ == pytest.approx(nx.community.modularity(graph, parts))
    assert model.conductances_ == pytest.approx(wanted)
    assert ex.tables(model)["members"].conductance.tolist() == pytest.approx(wanted)
    assert conductances(sp.csr_array((2, 2)), np.arange(2)).tolist() == [0, 0]


def test_each_merge_is_the_one_that_adds_most_modularity():
    net = ex.datasets.les_miserables()
    pieces = PRC(7, mend=False).fit_predict(net)
    steps = list(merges(between(int_graph(net), pieces)))
    for before, after in pairwise(steps):
        pairs = [(a, b) for b in range(before.max() + 1) for a in range(b)]
        best = max(modularity(net, np.where(before == b, a, before)[pieces]) for a, b in pairs)
        assert modularity(net, after[pieces]) == pytest.approx(best)


@pytest.mark.parametrize("data", [planted(3), clouds(3)[0], ex.datasets.two_moons()])
def test_a_saved_model_keeps_its_choice_and_its_null_model(data, tmp_path):
    model = PRC("auto", random_state=None).fit(data)
    ex.save_model(model, tmp_path / "model.json")
    loaded = ex.load_model(tmp_path / "model.json")
    np.testing.assert_equal(tuple(loaded.choice_), tuple(model.choice_))
    np.testing.assert_equal([*map(tuple, loaded.test_cuts(3))], [*map(tuple, model.test_cuts(3))])
