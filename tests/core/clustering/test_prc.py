import itertools

import networkx as nx
import numpy as np
import pytest
import scipy.cluster.hierarchy as scipy_trees
import scipy.sparse as sp
from hypothesis import given
from scipy.sparse.csgraph import connected_components
from sklearn.metrics import adjusted_rand_score

import explorer as ex
from explorer.core.clustering.procedures import CRITERIA, PAPER, build_hierarchy
from explorer.core.clustering.refine.classic_moves import classic_moves
from explorer.core.clustering.refine.move_nodes import move_nodes
from explorer.core.clustering.tilo import profile
from tests.core.clustering import oracles

MOONS = ex.datasets.two_moons(400, noise=0.15)
SETTINGS = [
    {},
    {"recursive": False},
    {"criterion": "pinch_ratio", "init": "random", "n_init": 2, "refine": True},
    {"criterion": "normalized_cut"},
]


def labels_of(tree, *stop):
    return tree.labels(tree.chosen(*stop)).tolist()


def test_the_published_ratios():
    assert (
        build_hierarchy(ex.datasets.two_triangles(), procedure=PAPER).splits[0].pinch_ratio == 1 / 2
    )
    assert (
        build_hierarchy(ex.datasets.worked_example(), procedure=PAPER).splits[0].pinch_ratio
        == 2 / 3
    )


@pytest.mark.parametrize("criterion", CRITERIA)
@given(case=oracles.ordered_graphs(24))
def test_each_split_says_what_is_true_of_its_block(criterion, case):
    A, _ = case
    tree = build_hierarchy(A, criterion=criterion)
    assert tree.complete and sorted(tree.order) == list(range(len(A)))
    for index, split in enumerate(tree.splits):
        inner, at = A[np.ix_(split.order, split.order)], split.valley.level
        b = oracles.widths(inner, range(len(inner)))
        assert split.widths.tolist() == b
        assert set(split.order[: at + 1]) == set(tree.order[split.start : split.middle])
        assert set(split.order[at + 1 :]) == set(tree.order[split.middle : split.stop])
        assert split.pinch_ratio == (b[at] and b[at] / min(max(b[:at]), max(b[at:])))
        sides = np.arange(len(inner)) > at
        assert split.normalized_cut == pytest.approx(oracles.normalized_cut(inner, sides))
        assert split.is_pinch_cluster == ex.is_pinch_cluster(inner, range(at + 1))
        if index:
            parent = tree.splits[split.parent]
            halves = (parent.start, parent.middle), (parent.middle, parent.stop)
            assert split.parent < index and (split.start, split.stop) in halves


def test_a_failed_cut_gives_its_disproof_in_the_graphs_own_rows():
    A = oracles.dense(nx.Graph([(0, 1), (0, 2), (0, 4), (1, 4), (2, 3), (2, 5), (3, 4)]))
    for recursive in True, False:
        split = build_hierarchy(A, 2, init=[3, 2, 5, 0, 4, 1], recursive=recursive).splits[0]
        assert not split.is_pinch_cluster and split.disproof == ("remove", [3, 2], [2, 2, 1])


def test_one_order_is_cut_at_its_lowest_ratios_in_turn():
    tree = build_hierarchy(MOONS, criterion="pinch_ratio", recursive=False)
    b = ex.widths(MOONS, tree.order)
    edges = [0, MOONS.n_nodes]
    for split in tree.splits:
        blocks = [b[start : stop - 1] for start, stop in itertools.pairwise(edges)]
        assert split.pinch_ratio == min(v.pinch_ratio for w in blocks for v in profile.valleys(w))
        edges = sorted([*edges, split.middle])
    assert edges[1:-1] == [valley.level + 1 for valley in profile.valleys(b)]


def test_normalised_cut_takes_the_lowest_of_the_same_valleys():
    split = build_hierarchy(MOONS, 2, criterion="normalized_cut").splits[0]
    volume = np.cumsum(MOONS.adjacency.sum(axis=1)[split.order])
    cuts = [
        v.width / volume[v.level] + v.width / (volume[-1] - volume[v.level])
        for v in profile.valleys(split.widths)
    ]
    assert len(cuts) > 3 and split.normalized_cut == pytest.approx(min(cuts))


@pytest.mark.parametrize("settings", SETTINGS)
def test_cutting_the_whole_hierarchy_is_stopping_early(settings):
    whole = build_hierarchy(MOONS, **settings)
    assert len(whole.splits) > 9
    for stop in (1, None), (2, None), (5, None), (9, None), (None, 0.4), (None, 0.7), (4, 0.5):
        early = build_hierarchy(MOONS, *stop, **settings)
        assert not early.complete
        assert labels_of(early) == labels_of(whole.grown(*stop))
        assert stop[1] or labels_of(early) == labels_of(whole, *stop)
        assert labels_of(early.grown()) == labels_of(whole)
        assert all(split.pinch_ratio <= (stop[1] or 1) for split in early.splits)


@pytest.mark.parametrize("recursive", [True, False])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_threshold_leaves_a_block_whole_only_if_no_valley_passes(criterion, recursive):
    for net in ex.datasets.bottle(), MOONS:
        settings = {"criterion": criterion, "recursive": recursive}
        whole = build_hierarchy(net, **settings)
        for threshold in 0.2, 0.35, 0.5, 0.7:
            tree = whole.grown(None, threshold)
            assert labels_of(tree) == labels_of(build_hierarchy(net, None, threshold, **settings))
            assert all(split.pinch_ratio <= threshold for split in tree.splits)
            edges = sorted([0, net.n_nodes, *(split.middle for split in tree.splits)])
            for start, stop in itertools.pairwise(edges):
                rows = tree.order[start:stop]
                b = ex.widths(net, tree.order)[start : stop - 1]
                if recursive:
                    b = ex.widths(net.adjacency[rows][:, rows], range(len(rows)))
                for valley in profile.valleys(b):
                    smaller = min(valley.level + 1, len(rows) - 1 - valley.level)
                    assert valley.pinch_ratio > threshold or smaller <= 2


@pytest.mark.parametrize("settings", SETTINGS)
@given(case=oracles.ordered_graphs(24))
def test_earlier_thresholds_leave_no_mark_on_later_ones(settings, case):
    tree = build_hierarchy(case[0], **settings)
    for threshold in 0.8, 0, 0.5, None:
        tree, fresh = (
            tree.grown(None, threshold),
            build_hierarchy(case[0], None, threshold, **settings),
        )
        assert labels_of(tree) == labels_of(fresh)
        assert threshold is None or all(split.pinch_ratio <= threshold for split in tree.splits)


def test_growing_repeats_no_work():
    shifts = []
    build_hierarchy(MOONS).grown(6, progress=shifts.append)
    assert shifts and not any(shifts)


def test_a_large_tangled_block_gets_few_shifts_and_true_widths():
    net = ex.datasets.planted_partition([2600] * 2, 0.005, 0.001)
    A = sp.block_diag([net.adjacency, np.zeros((2, 2)), np.ones((2, 2)) - np.eye(2)])
    bounded, full = [], []
    tree = build_hierarchy(A, 2, progress=bounded.append)
    split = tree.splits[0]
    assert adjusted_rand_score(net.labels, labels_of(tree)[:-4]) > 0.95
    assert np.array_equal(split.widths, ex.widths(A, split.order))
    assert set(split.order[-4:]) == set(range(5200, 5204))
    unbounded = build_hierarchy(A, 2, init="multilevel", progress=full.append).splits[0]
    assert profile.next_shift(A, unbounded.order) is None
    assert bounded[-1] < full[-1] / 2


def test_a_chosen_split_brings_its_ancestors():
    tree = build_hierarchy(MOONS)
    line = [len(tree.splits) - 1]
    while line[-1]:
        line.append(tree.splits[line[-1]].parent)
    assert tree.labels(line[:1]).max() == len(line) > 2
    with pytest.raises(ValueError, match="no split 999"):
        tree.labels([999])


@pytest.mark.parametrize("n_clusters", [None, 7])
def test_scipy_cuts_the_linkage_alike(n_clusters):
    tree = build_hierarchy(MOONS, n_clusters)
    Z = tree.linkage()
    assert scipy_trees.is_valid_linkage(Z, throw=True) and scipy_trees.is_monotonic(Z)
    assert scipy_trees.leaves_list(Z).tolist() == tree.order.tolist()
    for k in range(1, 8):
        assert adjusted_rand_score(scipy_trees.fcluster(Z, k, "maxclust"), labels_of(tree, k)) == 1


@pytest.mark.parametrize("step", [move_nodes, classic_moves])
def test_moving_nodes_rejoins_a_torn_block(step):
    net = ex.datasets.planted_partition([100] * 3, 0.16, 0.04, seed=1)
    torn = np.repeat([0, 1, 0, 2], [140, 60, 50, 50])
    assert adjusted_rand_score(net.labels, torn) < 0.4
    assert adjusted_rand_score(net.labels, step(build_hierarchy(net, 1)._cutter, torn).labels) > 0.9


@given(oracles.ordered_graphs(20))
def test_classic_moves_keep_every_cluster_and_only_lower_the_cut(case):
    A, order = case
    before = np.array(order) % 3
    after = classic_moves(build_hierarchy(A, 1)._cutter, before).labels
    assert set(after) == set(before)
    if not np.array_equal(after, before):
        part = connected_components(A)[1]
        cut = [v for v in range(len(A)) if len(set(before[part == part[v]])) > 1]
        assert set(np.flatnonzero(after != before)) <= set(cut)
        inner = A[np.ix_(cut, cut)]
        assert oracles.normalized_cut(inner, after[cut]) < oracles.normalized_cut(
            inner, before[cut]
        )
