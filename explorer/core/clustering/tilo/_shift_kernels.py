"""TILO's shift rule, compiled.

Level i is the gap after position i, and `width[i]` is the weight that crosses it. `width` has a
last entry of 0, for the level after every node. Slopes are kept by position, for one level at a
time, and only over the stretch of positions that has been asked for since the last far jump.
Where the level jumps about, keeping them costs more than it saves. They are then dropped, and a
slope is worked out only for a node that could win: the step in width at a node bounds its slope.
A tournament tree holds the height of each peak that may still have a shift. In a sweep it holds 0
for them all, so the leftmost is taken, and the slopes seldom have to jump.

Hot loops count in uint64, which spares each look-up the test for a negative index.
"""

from typing import Any

import numpy as np

from ..._compiled import compiled

Array = np.ndarray

#: The slots of `state`: the slopes' level and stretch, how far refining has got, two flags, and the
#: work that keeping slopes would lately have saved. They are kept while that is positive.
LEVEL, KNOWN_FROM, KNOWN_TO, REFINE_AT, REFINED, SWEEP, DONE, SAVING = range(8)
_NUMBER: Any = np.int64
NO_SHIFT = np.iinfo(np.int64).min
#: The steps of work in one call of Shifter.step.
CHUNK = 2_000_000


@compiled()
def measure(indptr: Array, indices: Array, weights: Array, order: Array, place: Array) -> Array:
    """The width at every level."""
    width = np.empty(len(order), np.int64)
    total = 0
    for i in range(len(order)):
        for e in range(indptr[order[i]], indptr[order[i] + 1]):
            total += weights[e] if place[indices[e]] > i else -weights[e]
        width[i] = total
    return width


@compiled()
def _mark_peaks(width: Array, tree: Array, low: int, high: int, sweep: int) -> None:
    """Queue every peak whose flanks may have changed with the levels from `low` to `high`."""
    last, leaves = len(width) - 2, len(tree) // 2
    low, high = max(low - 1, 0), min(high + 1, last)
    while low > 0 and width[low - 1] >= width[low]:
        low -= 1
    while high < last and width[high + 1] >= width[high]:
        high += 1
    falls = True
    here = width[high]
    for i in range(high, low - 1, -1):
        before = width[np.uint64(i - 1)] if i else -1
        key = (0 if sweep else here) if falls and before < here else -1
        falls, here = here < before or (falls and here == before), before
        if tree[np.uint64(leaves + i)] != key:
            _set_key(tree, i, key)


@compiled(inline="always")
def _set_key(tree: Array, i: int, key: int) -> None:
    node = len(tree) // 2 + i
    while node and tree[node] != key:
        tree[node] = key
        key = max(key, tree[node ^ 1])
        node //= 2


@compiled(inline="always")
def _hill(width: Array, level: int) -> tuple[int, int, int, int]:
    """(a, p, q, d): the peak [p, q] above `level`, and the positions a … d on its flanks."""
    last = len(width) - 2
    q = level
    while q > 0 and width[q - 1] >= width[q]:
        q -= 1
    while q < last and width[q + 1] >= width[q]:
        q += 1
    p = q
    while p > 0 and width[p - 1] == width[q]:
        p -= 1
    a = p
    while a > 0 and width[a - 1] <= width[a]:
        a -= 1
    if a > 0:  # this is the first level of a valley, so step past it
        while width[a + 1] == width[a]:
            a += 1
        a += 1
    d = q
    while d < last and width[d + 1] <= width[d]:
        d += 1
    if d == last:
        return a, p, q, last + 1
    while width[d - 1] == width[d]:
        d -= 1
    return a, p, q, d


@compiled(inline="always")
def _slope(indices: Array, weights: Array, place: Array, first: int, stop: int, level: int) -> int:
    """The slope at `level` of the node whose edges run from `first` to `stop`."""
    total = 0
    for e in range(np.uint64(first), np.uint64(stop)):
        outside = (level - np.int64(place[indices[e]])) >> 63  # all ones or all zeros
        total += 2 * (weights[e] & outside) - weights[e]
    return total


@compiled()
def _look_from(
    indptr: Array, indices: Array, weights: Array, order: Array, place: Array,
    slope: Array, state: Array, level: int, a: int, d: int,
) -> int:  # fmt: skip
    """Make `slope[a … d]` right for `level`, and return the number of edges visited."""
    at, known_from, known_to = state[LEVEL], state[KNOWN_FROM], state[KNOWN_TO]
    work = 0
    if abs(level - at) > d - a + 1 or known_to < known_from:  # starting afresh is cheaper
        at, known_from, known_to = level, a, a - 1
    change = -2 if level > at else 2
    for i in range(min(at, level) + 1, max(at, level) + 1):
        first, stop = indptr[order[i]], indptr[order[i] + 1]
        work += stop - first
        for e in range(np.uint64(first), np.uint64(stop)):
            slope[place[indices[e]]] += change * weights[e]
    for side in range(2):
        for i in range(known_to + 1 if side else a, d + 1 if side else known_from):
            first, stop = indptr[order[i]], indptr[order[i] + 1]
            work += stop - first
            slope[i] = _slope(indices, weights, place, first, stop, level)
    state[LEVEL], state[KNOWN_FROM], state[KNOWN_TO] = level, min(a, known_from), max(d, known_to)
    return work


@compiled(inline="always")
def _spread(
    indptr: Array, indices: Array, weights: Array, node: int, link: Array, factor: int
) -> None:
    """Write `factor` times the node's weight to each neighbour into `link`."""
    for e in range(np.uint64(indptr[node]), np.uint64(indptr[node + 1])):
        link[indices[e]] = factor * weights[e]


@compiled()
def _best_by_bounds(
    indptr: Array, indices: Array, weights: Array, order: Array, place: Array, width: Array,
    table: Array, low: int, high: int, at: int, to: int, best: int,
) -> tuple[int, int, int]:  # fmt: skip
    """The first of the positions `low` … `high` that gains most by going to `to`, with no slopes.

    Returns (gain, position or −1 if none beats `best`, weights read).
    """
    sign = 1 if to > at else -1
    base = sign * (width[to] - (width[to - 1] if to else 0))
    top, top_step = low, NO_SHIFT
    for k in range(low, high + 1):
        step = sign * (width[np.uint64(k)] - (width[np.uint64(k - 1)] if k else 0))
        if step > top_step:
            top, top_step = k, step
    source, work = -1, 0
    for i in range(low - 1, high + 1):  # the highest bound goes first, and rules most others out
        k = top if i < low else i
        step = sign * (width[np.uint64(k)] - (width[np.uint64(k - 1)] if k else 0))
        floor = best - (k < source)
        if step <= max(base + floor, 0) or i == top:
            continue
        first, stop = indptr[order[k]], indptr[order[k] + 1]
        # Its slope just beyond `to` is its step, less twice its weight to the nodes that it passes.
        if len(table) and abs(to - k) < stop - first:
            row, passed = np.uint64(order[k]) * np.uint64(len(order)), 0
            for j in range(np.uint64(min(k + 1, to)), np.uint64(max(k, to + 1))):
                passed += table[row + order[j]]
            gain, work = step - 2 * passed - base, work + abs(to - k)
        else:
            gain = sign * _slope(indices, weights, place, first, stop, at + sign) - base
            work += stop - first
        if gain > floor and (
            gain + base > 0 or sign * _slope(indices, weights, place, first, stop, at) > 0
        ):
            best, source = gain, k
    return best, source, work


@compiled()
def advance(
    indptr: Array, indices: Array, weights: Array, order: Array, place: Array, width: Array,
    slope: Array, link: Array, tree: Array, state: Array, table: Array,
    refine: bool, log: Array, budget: int, gains: Array,
) -> int:  # fmt: skip
    """Shift until none is left, `log` is full, or about `budget` steps of work are done.

    Each row of `log` gets (from, to, gain, p, q, refining), and the count is returned. If `gains`
    is not empty, nothing moves: it gets the gain of each candidate at the widest queued peak.
    """
    n, leaves = len(order), len(tree) // 2
    count = 0
    while count < len(log) and budget > 0:
        refining = tree[1] < 0
        if not refining:
            level = 1
            while level < leaves:
                level = 2 * level + (tree[2 * level] < tree[level])
            level -= leaves
        elif refine and state[REFINED] < n - 1:
            level = state[REFINE_AT]
        else:
            state[DONE] = 1
            break
        a, p, q, d = _hill(width, level)
        budget -= d - a + 20
        # Bare numbers would be types of their own, and have the callees compiled twice.
        best, source, target = _NUMBER(0), _NUMBER(-1), _NUMBER(-1)
        kept = state[SAVING] > 0 or state[SWEEP] > 0 or refine or len(gains) > 0
        read, upkeep = 0, 2 * min(abs(p - state[LEVEL]), d - a)  # roughly, in nodes
        for side in range(2):  # forwards over the top, then backwards
            sign = 1 - 2 * side
            at = level if refining else (q if side else p)
            to = at + 1 - side
            if (side and at >= d) or (not side and at < a):
                continue
            if not kept:
                low, high = (at + 1, d) if side else (a, at)
                best, found, work = _best_by_bounds(
                    indptr, indices, weights, order, place, width, table, low, high, at, to, best
                )
                read, budget = read + work, budget - work
                if found >= 0:
                    source, target = found, to
                continue
            budget -= _look_from(
                indptr, indices, weights, order, place, slope, state, at, min(a, to), max(d, to)
            )
            base, spread = sign * slope[to], False
            floor = 0 if len(gains) else max(base + best, 0)
            for k in range(np.uint64(at + 1 if side else a), np.uint64(d + 1 if side else at + 1)):
                if sign * slope[k] <= floor:
                    continue
                if not spread:
                    _spread(indptr, indices, weights, order[to], link, 2)
                    spread = True
                gain = sign * slope[k] - base - link[order[k]]
                if len(gains):
                    gains[k] = gain
                elif gain > best:
                    best, source, target = gain, np.int64(k), to
                    floor = max(base + best, 0)
            if spread:
                _spread(indptr, indices, weights, order[to], link, 0)
        if len(gains):
            break
        if kept:  # spend the credit, so that bounds get another try
            state[SAVING] -= 1 + upkeep // 4
            if state[SAVING] <= 0:
                state[SAVING] = a - d - 50
        else:
            state[LEVEL], state[KNOWN_FROM], state[KNOWN_TO] = p, 0, -1
            saving = state[SAVING] + read * n // (len(indices) + 1) - upkeep - 4
            state[SAVING] = 50 + 2 * (d - a) if saving > 0 else max(saving, a - d - 50)
        if source >= 0:
            if kept:
                # The nodes before this level are the same set afterwards, so its slopes stay right.
                low, high = min(source, target), max(source, target)
                at = high if source < target else low - 1
                budget -= _look_from(
                    indptr, indices, weights, order, place, slope, state, at, low, high
                )
            budget -= _move(
                indptr, indices, weights, order, place, width, slope, link, source, target
            )
            _mark_peaks(width, tree, min(source, target), max(source, target) - 1, state[SWEEP])
            log[count, 0], log[count, 1], log[count, 2] = source, target, best
            log[count, 3], log[count, 4], log[count, 5] = p, q, refining
            count += 1
            state[REFINED] = 0
        elif refining:
            state[REFINE_AT] = (level + 1) % (n - 1)
            state[REFINED] += 1
        else:
            _set_key(tree, level, -1)
    return count


@compiled()
def _move(
    indptr: Array, indices: Array, weights: Array, order: Array, place: Array, width: Array,
    slope: Array, link: Array, source: int, target: int,
) -> int:  # fmt: skip
    """Take the node at `source` to `target`, and return the work done."""
    node, own = order[source], slope[source]
    _spread(indptr, indices, weights, node, link, 2)
    pull = width[source] - (width[source - 1] if source else 0)  # its slope as it travels
    if source < target:
        for i in range(np.uint64(source), np.uint64(target)):
            j = i + np.uint64(1)
            pull -= link[order[j]]
            order[i], slope[i], width[i] = order[j], slope[j], width[j] - pull
            place[order[i]] = i
    else:
        for k in range(source, target, -1):
            m, j = np.uint64(k), np.uint64(k - 1)
            pull += link[order[j]]
            order[m], slope[m], width[j] = order[j], slope[j], pull + (width[k - 2] if j else 0)
            place[order[m]] = m
    order[target], slope[target], place[node] = node, own, target
    _spread(indptr, indices, weights, node, link, 0)
    return abs(source - target) + 2 * (indptr[node + 1] - indptr[node])


def _weight_table(indptr: Array, indices: Array, weights: Array) -> Array:
    """The adjacency matrix as one row of bytes, or nothing if that is wasteful or inexact."""
    n = len(indptr) - 1
    if n * n > 32 * len(indices) or weights.max(initial=0) > 255:
        return np.zeros(0, np.uint8)
    table = np.zeros(n * n, np.uint8)
    table[np.repeat(n * np.arange(n), np.diff(indptr)) + indices] = weights
    return table


class Shifter:
    """The arrays that `advance` works on, for one order of one graph."""

    def __init__(
        self, arrays: tuple[Array, Array, Array], order: Array, sweep: bool = False
    ) -> None:
        n = len(order)
        self.order = order.astype(np.uint32)
        place = np.empty_like(self.order)
        place[order] = np.arange(n)
        self.width = measure(*arrays, self.order, place)
        self._tree = np.full(2 << n.bit_length(), -1)
        self._state = np.array([0, 0, -1, 0, 0, sweep, 0, 0])
        scratch = np.zeros(n, np.int64), np.zeros(n, np.int64)
        self._all = (*arrays, self.order, place, self.width, *scratch, self._tree, self._state)
        self._table = np.zeros(0, np.uint8) if sweep else _weight_table(*arrays)
        self._log = np.empty((min(8 * n, 1 << 14), 6), np.int64)
        if n > 1:
            _mark_peaks(self.width, self._tree, 0, n - 2, int(sweep))

    @property
    def done(self) -> bool:
        return bool(self._state[DONE])

    def step(self, refine: bool = False, limit: int | None = None) -> Array:
        """Work for some milliseconds, and return the log rows, which the next call overwrites."""
        log = self._log[:limit]
        return log[
            : advance(*self._all, self._table, bool(refine), log, CHUNK, np.empty(0, np.int64))
        ]

    def gains(self, peak_start: int) -> Array:
        """By position, the gain of each candidate at one peak, and NO_SHIFT elsewhere."""
        self._tree[:] = -1
        node = len(self._tree) // 2 + peak_start
        self._tree[[node >> up for up in range(node.bit_length())]] = 0
        gains = np.full(len(self.order), NO_SHIFT)
        advance(*self._all, self._table, False, self._log, 1, gains)
        return gains
