from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import explorer as ex
from explorer.core.clustering.tilo import profile
from tests.core.clustering import oracles


@settings(max_examples=25)
@given(oracles.ordered_graphs(7))
def test_the_check_is_exhaustive_search_and_its_disproofs_hold(case):
    A, _ = case
    for nodes in (set(c) for size in range(len(A) + 1) for c in combinations(range(len(A)), size)):
        assert ex.is_pinch_cluster(A, nodes) == oracles.is_pinch_cluster(A, nodes)
        if disproof := ex.pinch_disproof(A, nodes):
            sizes = [oracles.boundary(A, nodes)]
            for node in disproof.nodes:
                assert (node in nodes) == (disproof.action == "remove")
                nodes ^= {node}
                sizes.append(oracles.boundary(A, nodes))
            assert sizes == disproof.boundaries
            assert len(set(sizes[:-1])) == 1 and sizes[-1] < sizes[0]


def test_ties_can_break_johnsons_theorem():
    A = oracles.dense(nx.Graph([(0, 1), (0, 2), (0, 4), (1, 4), (2, 3), (2, 5), (3, 4)]))
    order = [3, 2, 5, 0, 4, 1]
    assert ex.shifts(A, order) == [] and ex.widths(A, order).tolist() == [2, 3, 2, 3, 2]
    assert ex.pinch_disproof(A, order[:3]) == ("remove", [3, 2], [2, 2, 1])


def test_without_ties_every_valley_cuts_off_a_pinch_cluster():
    checked = 0
    for seed in range(60):
        A = oracles.random_graph(30, 0.15, 10**6, seed)
        run = ex.tilo(A, "random", seed)
        for valley in profile.valleys(run.widths):
            assert ex.is_pinch_cluster(A, run.order[: valley.level + 1])
            checked += 1
    assert checked > 30


@given(oracles.ordered_graphs())
def test_a_core_is_what_removing_the_steepest_leaves(case):
    A, order = case
    block = order[: 3 * len(A) // 4]
    left = list(block)
    while left:
        slopes = [A[v].sum() - 2 * A[v, left].sum() for v in left]
        if max(slopes) < 0:
            break
        left.pop(np.argmax(slopes))
    assert ex.cluster_core(A, block).tolist() == sorted(left)


@settings(max_examples=25)
@given(oracles.ordered_graphs(6))
def test_the_thinnest_order_is_the_best_of_all(case):
    A, order = case
    best = min(oracles.thinness(A, each) for each in permutations(order))
    assert oracles.thinness(A, ex.thinnest_order(A).tolist()) == best


def test_tilo_never_beats_the_thinnest_order_of_sixteen_nodes():
    A = oracles.random_graph(16, 0.3, 3, seed=0)
    best = ex.widths(A, ex.thinnest_order(A))
    runs = [ex.tilo(A, "random", seed, refine=True).widths for seed in range(30)]
    assert not any(profile.is_thinner(run, best) for run in runs)
    assert any(profile.is_thinner(best, run) for run in runs)


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="limit of 18"):
        ex.thinnest_order(nx.path_graph(19))
    with pytest.raises(ValueError, match="row indices"):
        ex.is_pinch_cluster(ex.datasets.les_miserables(), ["Valjean"])
