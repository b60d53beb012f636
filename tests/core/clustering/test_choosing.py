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
from explorer.core.clustering.graph import int_graph
from explorer.core.clustering.merging import Merger
from explorer.core.clustering.quality import conductances, modularity
from explorer.core.clustering.selection.significance import rewired
from tests.benchmarks import suites, thin_data
from tests.core.clustering import oracles
from tests.public_data import needs_data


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


def test_auto_looks_further_while_its_cuts_still_part_clouds():
    centres = [(5.5 * i, 5.5 * j) for i in range(7) for j in range(7)]
    assert (
        PRC("auto").fit(make_blobs(60 * 49, centers=centres, random_state=0)[0]).n_clusters_ == 49
    )


@pytest.mark.parametrize(("k", "size"), [(24, 5), (30, 5), (40, 4), (250, 5)])
def test_auto_has_no_resolution_limit_on_a_ring_of_cliques(k, size):
    assert PRC("auto").fit(nx.ring_of_cliques(k, size)).n_clusters_ == k


@pytest.mark.parametrize(("k", "size", "p_out"), [(3, 100, 0.2), (200, 20, 0.0003)])
def test_auto_finds_groups_that_are_dense_or_many(k, size, p_out):
    model = PRC("auto").fit(nx.planted_partition_graph(k, size, 0.5, p_out, seed=0))
    assert model.n_clusters_ == k and ari(np.arange(k * size) // size, model.labels_) > 0.98


@pytest.mark.parametrize("seed", range(3))
def test_auto_reports_both_levels_of_nested_groups(seed):
    group = np.arange(360) // 30
    odds = np.select(
        [group[:, None] == group, group[:, None] // 4 == group // 4], [0.6, 0.1], 0.002
    )
    upper = np.triu(np.random.default_rng(0).random(odds.shape) < odds, 1)
    model = PRC("auto", random_state=seed).fit(ex.Network(1.0 * (upper | upper.T)))
    assert (model.choice_.coarse, model.choice_.fine) == (3, 12)
    assert ari(group // 4, model.cut(3)) == 1 and ari(group, model.cut(12)) > 0.98


def test_auto_reports_one_level_where_there_is_one():
    choice = PRC("auto").fit(planted(5)).choice_
    assert choice.coarse == choice.fine == 5


@needs_data
@pytest.mark.parametrize("name", ["reed98-year", "simmons81-year"])
def test_auto_finds_the_years_of_a_college(name):
    assert 4 <= PRC("auto").fit(dict(suites.networks())[name].largest_component()).n_clusters_ <= 6


def test_auto_does_not_chop_a_mesh():
    graphs = [ex.datasets.two_moons(600, noise=0.08, seed=seed).adjacency for seed in range(6)]
    assert np.median([PRC("auto").fit(ex.Network(graph)).n_clusters_ for graph in graphs]) == 2


def test_coin_flips_are_one_cluster_and_kinds_of_coin_are_not():
    for seed in range(3):
        flips = np.random.default_rng(seed).integers(0, 2, (1000, 10))
        assert PRC("auto").fit(flips).n_clusters_ == 1
    kind = np.arange(600) % 3
    odds = 0.1 + 0.8 * np.eye(3).repeat(4, axis=1)[kind]
    flips = 1.0 * (np.random.default_rng(0).random(odds.shape) < odds)
    assert ari(kind, PRC("auto").fit_predict(flips)) > 0.9


def test_preferential_attachment_is_one_cluster():
    graphs = (nx.barabasi_albert_graph(1000, 3, seed) for seed in range(8))
    assert {PRC("auto").fit(graph).n_clusters_ for graph in graphs} == {1}


def test_a_projection_of_random_memberships_gets_a_note():
    clubs = 1.0 * (np.random.default_rng(0).random((300, 60)) < 0.03)
    model = PRC("auto").fit(ex.Network(clubs @ clubs.T))
    assert "cliques" in model.notes_[0] and model.notes_[0] in model.choice_.reason
    assert not PRC("auto").fit(planted(3)).notes_


def test_the_test_sees_a_group_among_heavy_edges():
    graphs = (thin_data.hanging_group(True, seed) for seed in range(5))
    assert sum(PRC(2).fit(graph).test_cuts()[0].p_value <= 0.05 for graph in graphs) >= 4


def test_a_cut_across_a_moon_seldom_beats_noise():
    models = (PRC(3).fit(ex.datasets.two_moons(seed=seed)) for seed in range(8))
    assert sum(model.test_cuts()[1].p_value <= 0.05 for model in models) <= 3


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
    assert choice.runners_up == [each for each in ranked if each != model.n_clusters_][:3]
    assert choice.runners_up and str(model.n_clusters_) in choice.reason
    given = PRC(model.n_clusters_).fit(net)
    assert given.choice_ is None and given.labels_.tolist() == model.labels_.tolist()
    assert given.cut("auto").tolist() == model.labels_.tolist()


def test_persistence_is_the_range_of_resolutions_at_which_the_clusters_are_best():
    """Two cliques beat one cluster from γ = 2/133, and single nodes until their own density."""
    graph = nx.barbell_graph(12, 0)
    floor = 1 / (4 * np.sqrt(133))
    assert PRC("auto").fit(graph).choice_.scores[0] == pytest.approx(
        np.log((264 / 133 + floor) / (2 / 133 + floor))
    )


def test_real_cuts_beat_noise_and_further_ones_do_not():
    X, _ = clouds(3)
    tests = PRC(5).fit(X).test_cuts()
    assert [test.p_value <= 0.05 for test in tests] == [True, True, False, False]
    for test in tests:
        assert test.p_value == (1 + (test.null_scores <= 1.05 * test.score).sum()) / 20
    assert {test.null_model for test in tests} == {"cloud"}
    assert PRC(2).fit(planted(2)).test_cuts(9)[0][2:4] == (0.1, "rewired")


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


def test_each_merge_is_the_linked_pair_that_adds_most_modularity():
    net = ex.datasets.les_miserables()
    pieces = PRC(7, mend=False).fit_predict(net)
    merger = Merger(int_graph(net), pieces)
    steps = [merger.labels(), *(merger.labels() for _ in merger.by_modularity())]
    assert len(steps) == 7
    for before, after in pairwise(steps):
        pairs = {(a, b) for a, b in before[np.column_stack(net.adjacency.nonzero())] if a < b}
        best = max(modularity(net, np.where(before == b, a, before)) for a, b in pairs)
        assert modularity(net, after) == pytest.approx(best)


@pytest.mark.parametrize("data", [planted(3), clouds(3)[0], ex.datasets.two_moons()])
def test_a_saved_model_keeps_its_choice_and_its_null_model(data, tmp_path):
    model = PRC("auto", random_state=None).fit(data)
    ex.save_model(model, tmp_path / "model.json")
    loaded = ex.load_model(tmp_path / "model.json")
    np.testing.assert_equal([*map(tuple, loaded.steps_)], [*map(tuple, model.steps_)])
    np.testing.assert_equal(tuple(loaded.choice_), tuple(model.choice_))
    np.testing.assert_equal([*map(tuple, loaded.test_cuts(3))], [*map(tuple, model.test_cuts(3))])
