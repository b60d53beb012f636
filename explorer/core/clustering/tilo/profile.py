"""What can be read off one order: widths, peaks, valleys, slopes and candidate shifts."""

from __future__ import annotations

import numbers
from typing import Any, NamedTuple

import numpy as np

from ..graph import IntGraph, check_order, int_graph, positions_of


class Peak(NamedTuple):
    """The levels `first` … `last`, of equal width and with lower ones on both sides."""

    first: int
    last: int
    width: float


class Valley(NamedTuple):
    """The levels `first` … `last`, with the highest level on each side of them."""

    first: int
    last: int
    width: float
    left_peak: int
    left_height: float
    right_peak: int
    right_height: float
    pinch_ratio: float

    @property
    def level(self) -> int:
        """Where it is cut: `order[:level + 1]` is one side."""
        return (self.first + self.last) // 2


class Shift(NamedTuple):
    """Moving `node` from position `source` to `target` lowers the `peak` (p, q) by `gain`."""

    node: int
    source: int
    target: int
    gain: float
    peak: tuple[int, int]


def widths(graph: Any, order: Any) -> np.ndarray:
    """The weight of the edges that cross each gap in an order.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix
        An undirected graph whose weights are similarities.
    order : sequence of int
        Each row of the graph once, from left to right.

    Returns
    -------
    ndarray of shape (n - 1,)
        The width at each level. Level i is the gap after position i.

    Raises
    ------
    ValueError
        `order` does not hold each row of the graph once.

    References
    ----------
    Johnson, J. (2012). Topological graph clustering with thin position. arXiv:1206.0771.

    Heisterkamp, D. R. and Johnson, J. (2013). Pinch ratio clustering from a topologically intrinsic
    lexicographic ordering.

    Examples
    --------
    >>> from explorer.datasets import two_triangles
    >>> widths(two_triangles(), [0, 1, 2, 4, 3, 5])
    array([2., 2., 1., 3., 2.])
    """
    g = int_graph(graph)
    return int_widths(g, check_order(order, g.n)) * g.unit


def int_widths(g: IntGraph, order: np.ndarray) -> np.ndarray:
    place = positions_of(order)
    ahead = place[g.indices] > g.at_rows(place)
    return np.cumsum(g.row_sums(np.where(ahead, g.weights, -g.weights))[order])[:-1]


def slopes(graph: Any, order: Any, level: int) -> np.ndarray:
    """Each node's weight to the nodes after a level, less its weight to the rest.

    Moving a node across the level changes the width there by its slope, so slopes say which moves
    can help.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix
        An undirected graph whose weights are similarities.
    order : sequence of int
        Each row of the graph once, from left to right.
    level : int
        The gap after this position.

    Returns
    -------
    ndarray of shape (n,)
        The slope of the node at each position.

    Raises
    ------
    ValueError
        `order` is not an order, or `level` is not one of its positions.

    References
    ----------
    Johnson, J. (2012). Topological graph clustering with thin position. arXiv:1206.0771.

    Heisterkamp, D. R. and Johnson, J. (2013). Pinch ratio clustering from a topologically intrinsic
    lexicographic ordering.

    Examples
    --------
    >>> from explorer.datasets import two_triangles
    >>> slopes(two_triangles(), [0, 1, 4, 2, 3, 5], level=2)
    array([ 0.,  0.,  2., -1.,  1.,  0.])
    """
    g = int_graph(graph)
    rows = check_order(order, g.n)
    if not isinstance(level, numbers.Integral) or not 0 <= int(level) < g.n:
        raise ValueError(f"level must be a position from 0 to {g.n - 1}, not {level!r}.")
    outside = positions_of(rows)[g.indices] > level
    return g.row_sums(np.where(outside, g.weights, -g.weights))[rows] * g.unit


def shifts(graph: Any, order: Any) -> list[Shift]:
    """Every shift that TILO could make next, starting with the one that it would.

    A shift moves one node from the flank of a peak in the widths to the far side of its top, and so
    lowers the peak. They come widest peak first, then largest gain first. An order with none is
    called strongly irreducible.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix
        An undirected graph whose weights are similarities.
    order : sequence of int
        Each row of the graph once, from left to right.

    Returns
    -------
    list of Shift
        Each has the `node`, its `source` and `target` positions, the `gain` and the `peak`.

    Raises
    ------
    ValueError
        `order` does not hold each row of the graph once.

    References
    ----------
    Johnson, J. (2012). Topological graph clustering with thin position. arXiv:1206.0771.

    Heisterkamp, D. R. and Johnson, J. (2013). Pinch ratio clustering from a topologically intrinsic
    lexicographic ordering.

    Examples
    --------
    >>> from explorer.datasets import worked_example
    >>> shifts(worked_example(), range(6))[0]
    Shift(node=4, source=4, target=2, gain=1.0, peak=(2, 2))
    """
    return [shift for shift in candidates(graph, order) if shift.gain > 0]


def candidates(graph: Any, order: Any, peak: Peak | tuple[int, int] | None = None) -> list[Shift]:
    """The moves whose slope points over one peak, or over any, whatever their gain."""
    from ._shift_kernels import NO_SHIFT, Shifter

    g = int_graph(graph)
    shifter = Shifter(g.arrays, check_order(order, g.n))
    found = []
    for p, q, _ in sorted(peaks(shifter.width[:-1]), key=lambda top: -top.width):
        if peak is None or p == peak[0]:
            gains = shifter.gains(p)
            sources = np.flatnonzero(gains != NO_SHIFT)
            for k in sources[np.argsort(-gains[sources], kind="stable")].tolist():
                gain = float(gains[k] * g.unit)
                found.append(Shift(int(shifter.order[k]), k, p + 1 if k <= p else q, gain, (p, q)))
    return found


def next_shift(graph: Any, order: Any, refine: bool = False) -> Shift | None:
    """The shift that TILO takes from here, or None if it would stop."""
    from ._shift_kernels import Shifter

    g = int_graph(graph)
    rows = check_order(order, g.n)
    shifter = Shifter(g.arrays, rows)
    while not shifter.done:
        for source, target, gain, p, q, _ in shifter.step(refine, limit=1).tolist():
            return Shift(int(rows[source]), source, target, gain * g.unit, (p, q))
    return None


def moved(order: Any, source: int, target: int) -> np.ndarray:
    """A copy of `order` with the node at `source` taken out and put back at `target`."""
    return np.insert(np.delete(order, source), target, order[source])


def is_thinner(these: Any, those: Any) -> bool:
    """Whether the first widths, sorted largest first, come strictly before the second."""
    ours, theirs = np.sort(these)[::-1], np.sort(those)[::-1]
    differ = np.flatnonzero(ours != theirs)
    return bool(differ.size and ours[differ[0]] < theirs[differ[0]])


def peaks(profile: Any) -> list[Peak]:
    """The peaks of a list of widths, from left to right."""
    heights = np.asarray(profile)
    first, last, rises = _runs(heights)
    top = np.r_[True, rises][: len(first)] & np.r_[~rises, True][: len(first)]
    columns = first[top].tolist(), last[top].tolist(), heights[first[top]].tolist()
    return [Peak(*fields) for fields in zip(*columns, strict=True)]


def valleys(profile: Any) -> list[Valley]:
    """The valleys of a list of widths, from left to right."""
    heights = np.asarray(profile)
    columns = valley_columns(heights, *valley_runs(heights))
    return [Valley(*fields) for fields in zip(*(c.tolist() for c in columns), strict=True)]


def valley_runs(heights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first and the last level of each valley."""
    first, last, rises = _runs(heights)
    low = np.flatnonzero(~rises[:-1] & rises[1:]) + 1
    return first[low], last[low]


def valley_columns(heights: np.ndarray, first: np.ndarray, last: np.ndarray) -> list[np.ndarray]:
    """The fields of Valley, one array for each. A width of 0 has ratio 0."""
    left = _highest_so_far(heights)[first]
    right = len(heights) - 1 - _highest_so_far(heights[::-1])[len(heights) - 1 - last]
    width, lower = heights[first], np.minimum(heights[left], heights[right])
    ratio = width / np.where(width > 0, lower, 1)
    return [first, last, width, left, heights[left], right, heights[right], ratio]


def _highest_so_far(heights: np.ndarray) -> np.ndarray:
    record = heights == np.maximum.accumulate(heights)
    return np.maximum.accumulate(np.where(record, np.arange(len(heights)), 0))


def _runs(heights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The ends of each run of equal widths, and whether the next run is higher."""
    if not len(heights):
        return np.zeros(0, int), np.zeros(0, int), np.zeros(0, bool)
    ends = np.flatnonzero(heights[1:] != heights[:-1])
    last = np.concatenate([ends, [len(heights) - 1]])
    return np.concatenate([[0], ends + 1]), last, heights[ends + 1] > heights[ends]
