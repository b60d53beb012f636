import pickle

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import adjusted_rand_score
from sklearn.utils.estimator_checks import check_estimator

import explorer as ex
from explorer.core.clustering.procedures import PAPER, build_hierarchy
from tests.benchmarks import thin_data
from tests.public_data import needs_data

KARATE = ex.datasets.karate()


def fit(graph, k=2, **settings):
    return ex.PinchRatioClustering(k, affinity="precomputed", **settings).fit(graph)


def score(net, **settings):
    return adjusted_rand_score(net.labels, fit(net, thin_data.n_classes(net), **settings).labels_)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("affinity", ["knn", "gaussian"])
def test_it_is_a_scikit_learn_estimator(affinity):
    check_estimator(ex.PinchRatioClustering(affinity=affinity))


@pytest.mark.parametrize(
    ("name", "least"),
    [("iris", 0.9), ("karate", 0.75), ("two_moons", 0.95), ("bottle", 0.9), ("digits", 0.75)],
)
def test_the_examples_split_well_on_any_seed(name, least):
    net = getattr(ex.datasets, name)()
    assert min(score(net, random_state=seed) for seed in range(5)) >= least


@needs_data
def test_the_eleven_sets():
    assert np.mean([score(net) for _, net in thin_data.eleven()]) >= 0.57


def test_the_papers_procedure_gives_its_result_on_iris():
    net = ex.datasets.iris()
    model = fit(net, 3, procedure="paper")
    assert adjusted_rand_score(net.labels, model.labels_) == pytest.approx(0.90, abs=0.01)
    assert np.array_equal(model.labels_, build_hierarchy(net, 3, procedure=PAPER).labels([0, 1]))


def test_points_and_their_graph_give_the_same_clusters():
    net = ex.datasets.iris()
    model = ex.PinchRatioClustering(3, affinity="gaussian").fit(net.features)
    assert np.array_equal(model.labels_, fit(net, 3).labels_)
    assert model.pinch_ratios_.shape == model.is_pinch_cluster_.shape == (2,)


def test_a_small_cluster_beats_halving_a_large_one():
    assert score(thin_data.blobs([1000, 40], seed=0)) > 0.9


def test_mending_is_named_and_shows_what_it_moved():
    net = thin_data.planted([150] * 3, 16, 0.4, seed=0)
    whole, torn = fit(net, 3), fit(net, 3, mend=False)
    assert whole.moved_.tolist() == np.flatnonzero(whole.labels_ != torn.labels_).tolist()
    assert torn.moved_.size == 0
    assert score(net) > max(score(net, mend=False), 0.7)


def test_a_model_cuts_again_as_a_new_fit_would():
    net = ex.datasets.digits()
    model = pickle.loads(pickle.dumps(fit(net, 4)))
    for k, threshold in (2, None), (10, None), (None, 0.3):
        assert np.array_equal(model.cut(k, threshold), fit(net, k, threshold=threshold).labels_)
    assert model.n_clusters_ == model.labels_.max() + 1 == 4


def test_a_threshold_finds_the_bottles_neck_though_its_waist_ranks_first(tmp_path):
    net = ex.datasets.bottle()
    waist, neck = fit(net), fit(net, None, threshold=0.35)
    assert waist.pinch_ratios_ == pytest.approx([0.46], abs=0.01)
    assert neck.pinch_ratios_ == pytest.approx([0.29], abs=0.01)
    for model in waist, neck:
        ex.save_model(model, tmp_path / "model.json")
        for each in model, ex.load_model(tmp_path / "model.json"):
            assert np.array_equal(each.cut(threshold=0.35), neck.labels_)
            assert np.array_equal(each.cut(2), waist.labels_)


def test_a_threshold_splits_no_stray_off_a_block_that_has_valleys():
    net = ex.datasets.bottle()
    graph = sp.block_diag([net.adjacency, np.zeros((2, 2))])
    assert fit(graph, None, threshold=0.1).n_clusters_ == 1
    model = fit(graph, 2, threshold=0.35)
    assert model.pinch_ratios_ == pytest.approx([0.29], abs=0.01)
    assert (model.labels_[-2:] == np.bincount(model.labels_).argmax()).all()


def test_new_points_and_new_nodes_get_labels():
    old, new = ex.datasets.two_moons(400), ex.datasets.two_moons(100, seed=1)
    model = ex.PinchRatioClustering().fit(old.features)
    assert np.array_equal(model.predict(old.features), model.labels_)
    assert adjusted_rand_score(new.labels, model.predict(new.features)) > 0.95
    model = fit(ex.datasets.two_triangles())
    links = np.array([[1, 1, 0, 1, 0, 0], [1, 1, 0, 3, 0, 0], [0] * 6])
    assert model.predict(links).tolist() == [model.labels_[0], model.labels_[3], -1]
    with pytest.raises(ValueError, match="expecting 6"):
        model.predict(links[:, :5])


@pytest.mark.parametrize("name", ["karate", "iris", "bottle"])
@pytest.mark.parametrize("pair_weight", [1, 50])
def test_strays_use_up_no_cluster_and_join_the_larger_side(name, pair_weight):
    net = getattr(ex.datasets, name)()
    n, k = net.n_nodes, thin_data.n_classes(net)
    pair = np.array([[0, pair_weight], [pair_weight, 0]])
    model = fit(sp.block_diag([net.adjacency, pair, np.zeros((3, 3)), pair]), k)
    assert adjusted_rand_score(model.labels_[:n], fit(net.adjacency, k).labels_) == 1
    assert model.strays_.tolist() == list(range(n, n + 7))
    for split in model.hierarchy_.splits:
        sides = np.split(split.order, [split.valley.level + 1])
        smaller, larger = sorted(sides, key=lambda side: (side < n).sum())
        assert (smaller < n).all() or (smaller < n).sum() == (larger < n).sum()


def test_the_papers_rule_does_spend_a_cluster_on_a_stray():
    graph = sp.block_diag([KARATE.adjacency, np.zeros((1, 1))])
    plain = {"procedure": "classic", "criterion": "pinch_ratio"}
    assert sorted(np.bincount(fit(graph, **plain).labels_)) == [1, 34]


def test_components_are_clusters():
    sizes = [9, 30, 5, 12]
    model = fit(nx.disjoint_union_all(map(nx.complete_graph, sizes)), 4)
    assert adjusted_rand_score(model.labels_, np.repeat(range(4), sizes)) == 1
    assert not model.pinch_ratios_.any() and model.is_pinch_cluster_.all()
    assert model.strays_.size == 0


def test_strays_are_split_off_when_nothing_else_is_left():
    graph = nx.complete_graph(5)
    graph.add_node(5)
    assert fit(graph).labels_.tolist() == [0, 0, 0, 0, 0, 1]
    assert fit(np.zeros((4, 4)), 4).labels_.tolist() == [0, 1, 2, 3]


@pytest.mark.parametrize("make", [nx.complete_graph, nx.star_graph, nx.path_graph, nx.cycle_graph])
@pytest.mark.parametrize("n", [1, 2, 9, 200])
def test_a_graph_with_no_valley_is_one_cluster_with_a_warning_unless_it_is_cut_further(make, n):
    with pytest.warns(ConvergenceWarning, match="Found 1 cluster, fewer than the 3"):
        model = fit(make(n), 3, skip=["cut_further"])
    assert not model.labels_.any() and model.pinch_ratios_.size == 0


def test_repeated_points_stay_together():
    X = np.repeat([[0.0, 0], [5, 0], [0, 5]], [40, 25, 10], axis=0)
    assert adjusted_rand_score(ex.PinchRatioClustering(3).fit_predict(X), X @ [1, 2]) == 1
    net = thin_data.blobs([40, 30], seed=0, gap=8)
    for affinity in "knn", "gaussian":
        labels = ex.PinchRatioClustering(affinity=affinity, n_neighbors=10).fit_predict(
            np.tile(net.features, (2, 1))
        )
        assert adjusted_rand_score(labels, np.tile(net.labels, 2)) == 1


@pytest.mark.parametrize("name", ["les_miserables", "iris", "digits"])
@pytest.mark.parametrize("scale", [1e-13, 1e13])
def test_scaling_the_weights_changes_nothing(name, scale):
    A = getattr(ex.datasets, name)().adjacency
    plain, scaled = fit(A, 4), fit(A * scale, 4)
    assert np.array_equal(plain.labels_, scaled.labels_)
    assert scaled.pinch_ratios_ == pytest.approx(plain.pinch_ratios_)


def test_a_fit_can_be_interrupted():
    def stop(shifts):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fit(KARATE, verbose=stop)


@pytest.mark.parametrize(
    "setting",
    [
        {"n_clusters": 0},
        {"n_clusters": 2.5},
        {"threshold": 2},
        {"threshold": float("nan")},
        {"criterion": "cut"},
        {"procedure": "authors"},
        {"affinity": "rbf"},
        {"n_neighbors": 0},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        ex.PinchRatioClustering(**setting).fit(np.eye(5, 4))


@pytest.mark.parametrize("graph", [KARATE, nx.path_graph(3)])
@pytest.mark.filterwarnings("ignore:Found 1 cluster")
def test_a_graph_needs_no_affinity(graph):
    assert ex.PinchRatioClustering().fit(graph).labels_.tolist() == fit(graph).labels_.tolist()
