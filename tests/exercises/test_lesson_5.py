import networkx as nx
import numpy as np
import pytest

import explorer as ex
from explorer.core.clustering.tilo import thinnest
from explorer.core.clustering.tilo.profile import valleys
from tests.exercises.helpers import assert_right, assert_says, assert_wrong, check
from tests.exercises.lesson_code import run_cells


@pytest.fixture(scope="module")
def panels():
    space = run_cells(5, "rolling = ", "contest = ")
    yield space
    for name in "rolling", "contest":
        space[name].close()


def crossing(A, inside):
    return A[inside].sum() - A[np.ix_(inside, inside)].sum()


def test_the_neck_is_either_gap_of_the_narrowest_valley(panels):
    rolling = panels["rolling"]
    for band in 55, 56:
        rolling.set(band=band)
        assert_right(5, "neck", rolling)
    for band, words in (18, "narrower one"), (30, "not the floor"), (1, "an end"), (67, "an end"):
        rolling.set(band=band)
        assert_wrong(5, "neck", rolling, words)
    assert_wrong(5, "neck", panels["contest"], "another graph")


def test_widths_may_be_summed_in_another_way():
    assert_right(5, "my_widths", lambda A, o: [crossing(A, o[:k]) for k in range(1, len(o))])


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda A, o: [crossing(A, o[: k + 1]) for k in range(len(o))], "last width"),
        (lambda A, o: [crossing(A, o[:k]) for k in range(len(o))], "first width"),
        (lambda A, o: [crossing(A, o[:k]) for k in range(len(o) - 1)], "one node short"),
        (lambda A, o: [crossing(A > 0, o[:k]) for k in range(1, len(o))], "their weights"),
        (lambda A, o: [A[:k, k:].sum() for k in range(1, len(o))], "from `order`"),
        (lambda A, o: [A[o[:k]].sum() for k in range(1, len(o))], "both ends"),
        (lambda A, o: 2 * ex.widths(A, o), "twice"),
        (lambda A, o: ex.widths(A, np.argsort(o)), "position of node"),
    ],
)
def test_wrong_widths_are_explained(answer, words):
    assert_wrong(5, "my_widths", answer, words)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda a, b: sum(a) < sum(b), "largest width decides"),
        (lambda a, b: sorted(a) < sorted(b), "largest width decides"),
        (lambda a, b: a < b, "largest width decides"),
        (lambda a, b: max(a) < max(b), "second largest"),
        (lambda a, b: sorted(a)[::-1][:3] < sorted(b)[::-1][:3], "even the smallest"),
        (lambda a, b: sorted(a)[::-1][:10] < sorted(b)[::-1][:10], "even the smallest"),
        (lambda a, b: sorted(a)[::-1] <= sorted(b)[::-1], "same widths tie"),
        (lambda a, b: np.sort(a) < np.sort(b), "True or False"),
    ],
)
def test_other_rules_for_thinner_are_explained(answer, words):
    assert_wrong(5, "is_thinner", answer, words)


def test_any_order_that_beats_tilo_wins(panels):
    contest, chain = panels["contest"], panels["chain"]
    contest.set(moves=[[0, 1]])
    assert_wrong(5, "beat_tilo", contest, "TILO's are thinner")
    contest.set(order=ex.tilo(chain, panels["shuffled"]).order.tolist())
    assert_wrong(5, "beat_tilo", contest, "the same as TILO's")
    for order, words in (
        ([8, 7, 6, 5, 4, 3, 2, 1, 0], "No order is thinner"),
        ([0, 1, 2, 3, 4, 5, 7, 6, 8], "thinner order still"),
    ):
        contest.set(order=order)
        verdict = check(5, "beat_tilo", contest)
        assert verdict and words in verdict.message
    assert nx.triangles(chain) == dict.fromkeys(range(9), 1)


def test_the_bottle_shows_its_necks_only_from_base_to_cap():
    space = run_cells(5, "rolling = ", "side_to_side = ")
    space["rolling"].close()
    along, across = (ex.widths(space["bottle"], space[o]) for o in ("base_to_cap", "side_to_side"))
    assert_says(5, f"rises from {along.max():g} to {across.max():g}")
    assert max(valley.pinch_ratio for valley in valleys(along)) < 0.5
    assert min(valley.pinch_ratio for valley in valleys(across)) > 0.9


def test_the_numbers_of_the_two_triangles():
    def widths(*order):
        return ex.widths(ex.datasets.two_triangles(), order).astype(int)

    before, after = widths(0, 1, 4, 2, 3, 5), widths(0, 1, 2, 4, 3, 5)
    assert np.flatnonzero(before != after).tolist() == [2]
    assert_says(5, f"falls from {before[2]} to {after[2]}", "only the third width differs")
    for each in widths(0, 1, 3, 2, 4, 5), widths(0, 4, 1, 2, 5, 3):
        assert_says(5, f"{' '.join(map(str, each))}, which add up to {each.sum()}")
    assert_says(5, f"up to {thinnest.MAX_NODES} nodes")


def test_the_secret_has_a_hump_for_each_blob():
    space = run_cells(5, "secret = ")
    cuts = [v.level + 1 for v in valleys(ex.widths(space["secret"], space["thin_order"]))]
    assert sorted(np.diff([0, *cuts, space["secret"].n_nodes])) == sorted(space["sizes"])
    assert len(cuts) == 3
    assert_says(5, "there are four. Three valleys")


def test_the_knot_has_a_valley_between_its_two_parts():
    strands = np.array(run_cells(5, "strands = ")["strands"])
    runs = strands[np.diff(strands, prepend=-1) != 0]
    assert_says(5, "the widths run " + ", ".join(map(str, runs[runs > 0])) + ", and")
