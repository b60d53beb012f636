"""Small components, whiskers, and graphs that are slow to start."""

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from scipy.linalg import eigh
from sklearn.datasets import make_circles
from sklearn.metrics import adjusted_rand_score as ari

import explorer as ex
from explorer import PinchRatioClustering as PRC
from explorer.core.clustering.graph import int_graph
from explorer.core.clustering.tilo import fiedler
from tests.benchmarks.thin_data import blobs

MAIN = ex.datasets.les_miserables()
CRUMBS = [nx.to_scipy_sparse_array(nx.complete_graph(n)) for n in (1, 5, 2, 3, 8)]
WHOLE = ex.Network(sp.block_diag([*CRUMBS[:2], MAIN.adjacency, *CRUMBS[2:]]))
ROWS = slice(6, 83)


@pytest.mark.parametrize("k", [2, 4, 7, "auto"])
@pytest.mark.parametrize("settings", [{}, {"recursive": False}, {"init": "spectral"}])
def test_small_components_change_nothing_in_the_main_part(k, settings):
    whole, main = PRC(k, **settings).fit(WHOLE), PRC(k, **settings).fit(MAIN)
    assert whole.labels_[ROWS].tolist() == main.labels_.tolist()
    assert whole.strays_.tolist() == [*range(6), *range(83, 96)]
    assert whole.is_pinch_cluster_.tolist() == main.is_pinch_cluster_.tolist()


def test_the_classic_procedure_spends_clusters_on_them():
    assert len(set(PRC(7, procedure="classic").fit_predict(WHOLE)[ROWS])) < 7


def test_they_are_split_off_once_no_valley_is_left():
    labels = PRC(None, mend=False).fit_predict(WHOLE)
    assert labels.max() + 1 == PRC(None).fit(MAIN).n_clusters_ + len(CRUMBS)
    assert len(set(labels[:6]) | set(labels[83:])) == len(CRUMBS)


def test_components_of_like_size_are_clusters():
    graph = nx.disjoint_union_all([nx.complete_graph(n) for n in (30, 8, 12)])
    assert sorted(np.bincount(PRC("auto").fit_predict(graph))) == [8, 12, 30]


def test_whiskers_do_not_use_up_clusters():
    net = ex.datasets.planted_partition([100] * 3, 0.15, 0.01, 0)
    graph = nx.from_scipy_sparse_array(net.adjacency)
    for root in range(0, 300, 100):
        whisker = range(len(graph), len(graph) + 12)
        graph.add_edges_from(nx.complete_graph(whisker).edges)
        graph.add_edges_from((root + at, whisker[at]) for at in range(4))
    assert ari(net.labels, PRC(3, procedure="classic").fit_predict(graph)[:300]) < 0.6
    assert ari(net.labels, PRC(3).fit_predict(graph)[:300]) > 0.9


def test_small_clusters_behind_deep_pinches_are_not_given_up_to_split_a_large_one():
    nets = [blobs([2500, 250, 25], seed, 3, 6) for seed in range(100, 106)]
    assert min(ari(net.labels, PRC(3).fit_predict(net.features)) for net in nets) > 0.95
    bare = [ari(net.labels, PRC(3).fit_predict(ex.Network(net.adjacency))) for net in nets]
    assert np.median(bare) > 0.95


def test_a_mesh_keeps_its_valleys():
    X, ring = make_circles(1500, noise=0.08, factor=0.5, random_state=0)
    mesh = ex.Network(ex.Network.from_points(X).adjacency)
    assert ari(ring, PRC(2).fit_predict(mesh)) > 0.95


@pytest.mark.parametrize("size", [3, 4, 7, 12])
def test_small_components_are_ordered_together_as_they_are_alone(size):
    graphs = [nx.cycle_graph(size), nx.complete_graph(size), nx.star_graph(size - 1)]
    graphs += [nx.random_labeled_tree(size, seed=seed) for seed in range(20)]
    alone = [fiedler.order_by(fiedler.fiedler_vector(int_graph(graph))) for graph in graphs]
    together = sp.block_diag([ex.Network.from_graph(graph).adjacency for graph in graphs])
    np.testing.assert_array_equal(fiedler.orders_of_equals(int_graph(together), size), alone)


def test_a_tangle_with_a_long_tail_gets_its_fiedler_vector_with_no_exact_factor():
    graph = nx.barabasi_albert_graph(300, 10, seed=0)
    nx.add_path(graph, [0, *range(300, 700)])
    A = nx.to_numpy_array(graph)
    D = np.diag(A.sum(axis=1))
    wanted = eigh(D - A, D, subset_by_index=(1, 1))[1][:, 0]
    found = fiedler._preconditioned(int_graph(A), np.random.default_rng(0).normal(size=700))
    np.testing.assert_allclose(found / found[-1], wanted / wanted[-1], atol=1e-9)
