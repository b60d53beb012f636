import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer as ex
from explorer.core.clustering.tilo import profile
from tests.core.clustering import oracles

TRIANGLES = ex.datasets.two_triangles()


def test_the_posts_two_orders():
    folded, thin = (
        ex.widths(TRIANGLES, [0, 1, 4, 2, 3, 5]),
        ex.widths(TRIANGLES, [0, 1, 2, 4, 3, 5]),
    )
    assert (folded.tolist(), thin.tolist()) == ([2, 2, 4, 3, 2], [2, 2, 1, 3, 2])
    assert profile.is_thinner(thin, folded)
    assert not profile.is_thinner(folded, thin) and not profile.is_thinner(thin, thin[::-1])


@given(oracles.ordered_graphs())
def test_widths_and_slopes_are_the_definitions(case):
    A, order = case
    assert ex.widths(A, order).tolist() == oracles.widths(A, order)
    for level in range(len(A)):
        expected = [oracles.slope(A, order, level, k) for k in range(len(A))]
        assert ex.slopes(A, order, level).tolist() == expected


@given(st.lists(st.integers(0, 4), max_size=14))
def test_peaks_valleys_and_ratios(b):
    peaks, valleys = oracles.extremes(b)
    assert [peak[:2] for peak in profile.peaks(b)] == peaks
    assert [valley[:2] for valley in profile.valleys(b)] == valleys
    for v in profile.valleys(b):
        assert v.left_peak < v.first <= v.level <= v.last < v.right_peak
        assert b[v.left_peak] == v.left_height == max(b[: v.first])
        assert b[v.right_peak] == v.right_height == max(b[v.last :])
        assert v.pinch_ratio == b[v.level] / min(v.left_height, v.right_height)


@given(oracles.ordered_graphs())
def test_candidates_are_the_shift_rule(case):
    A, order = case
    found = profile.candidates(A, order)
    assert [shift[1:] for shift in found] == oracles.candidates(A, order)
    assert all(shift.node == order[shift.source] for shift in found)
    for peak in profile.peaks(ex.widths(A, order)):
        assert profile.candidates(A, order, peak) == [s for s in found if s.peak == peak[:2]]
    assert profile.next_shift(A, order) == next(iter(ex.shifts(A, order)), None)


@given(oracles.ordered_graphs())
def test_every_shift_thins_the_order_by_its_gain(case):
    A, order = case
    for shift in ex.shifts(A, order):
        after = profile.moved(order, shift.source, shift.target).tolist()
        level = shift.peak[shift.source > shift.target]
        assert oracles.thinness(A, after) < oracles.thinness(A, order)
        assert oracles.widths(A, order)[level] - oracles.widths(A, after)[level] == shift.gain


@pytest.mark.parametrize("scale", [1, 1e-13, 1e13, np.pi])
def test_decimal_weights_keep_their_ties(scale):
    A = np.zeros((4, 4))
    A[0, 1], A[0, 2], A[1, 2], A[2, 3] = 0.1, 0.2, 0.1, 0.3
    b = ex.widths(A * scale, range(4))
    assert b[0] == b[1] == b[2] == pytest.approx(0.3 * scale, rel=1e-12)


def test_weights_with_no_common_measure_are_accurate_and_never_vanish():
    A = np.triu(np.random.default_rng(0).random((9, 9)), 1)
    A[:4, 4:] = 1e-40
    b = ex.widths(A, range(9))
    assert b == pytest.approx(oracles.widths(A + A.T, range(9)), abs=1e-13)
    assert b[3] > 0


@pytest.mark.parametrize(
    ("order", "cause"),
    [([0, 1], "2 of the 6"), ([0, 0, 1, 2, 3, 4], "repeated"), (range(1, 7), "outside")],
)
def test_a_bad_order_is_refused(order, cause):
    for function in ex.widths, ex.shifts, ex.tilo:
        with pytest.raises(ValueError, match=cause):
            function(TRIANGLES, order)


@pytest.mark.parametrize("level", [-1, 6, 1.5])
def test_a_bad_level_is_refused(level):
    with pytest.raises(ValueError, match="from 0 to 5"):
        ex.slopes(TRIANGLES, range(6), level)
