"""The TILO project: from widths, slopes and shifts to TILO and PRC."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..core.clustering.graph import check_order, int_graph
from ..core.clustering.procedures import CLASSIC, build_hierarchy
from ..core.clustering.tilo import profile
from ..core.clustering.tilo.descent import Search
from ..core.clustering.tilo.ordering import tilo as reference_tilo
from ..network import Network
from ..panels.rubber_band.own_shifts import fault_in
from .answers import as_array, as_nodes, expect
from .exercise import Wrong
from .stages import Run, lent, stage

TITLE = "Build TILO and PRC"
Rng = np.random.Generator


def network(seed: int) -> Network:
    """Four groups in a row, with whole weights, and the rows shuffled."""
    rng = np.random.default_rng(seed)
    group = np.repeat(np.arange(4), rng.integers(6, 11, size=4))
    n, apart = len(group), abs(group[:, None] - group)
    linked = rng.random((n, n)) < np.select([apart == 0, apart == 1], [0.75, 0.04])
    upper = np.triu(linked | np.eye(n, k=1, dtype=bool), 1) * rng.integers(1, 4, (n, n))
    rows = rng.permutation(n)
    return Network((upper + upper.T)[np.ix_(rows, rows)], labels=group[rows])


def _graph(rng: Rng, n: int, heaviest: int, degree: float) -> np.ndarray:
    upper = np.triu(rng.random((n, n)) < degree / n, 1) * rng.integers(1, heaviest + 1, (n, n))
    return (upper + upper.T).astype(float)


def _orders(rng: Rng, how_many: int = 40) -> Iterator[tuple[np.ndarray, list[int]]]:
    """Small graphs, half of them full of ties, in orders at which TILO has begun, or finished."""
    for trial in range(how_many):
        n = 5 + trial % 10
        A, order = _graph(rng, n, 9 if trial % 4 > 1 else 1, 2.5 + trial % 3), rng.permutation(n)
        if trial % 2:
            trace: Any = reference_tilo(A, order, trace=True).trace
            order = trace.order_at(rng.integers(trace.n_shifts // 2, trace.n_shifts + 1))
        yield A, order.tolist()


def _profiles(rng: Rng) -> Iterator[tuple[np.ndarray]]:
    for trial in range(120):
        yield (rng.integers(0, 4 + trial % 3 * 4, size=1 + trial % 12).astype(float),)


def _show(values: Any) -> str:
    return " ".join(f"{value:g}" for value in values)


def _rows(answer: Any, width: int, what: str) -> list[tuple[float, ...]]:
    if answer is None:
        raise Wrong("Your function returned None. If there are none, return an empty list.")
    table = as_array(answer)
    if table.size and (table.ndim != 2 or table.shape[1] != width):
        raise Wrong(f"Return a list of {what}. Yours has the shape {table.shape}.")
    return [tuple(row) for row in table.reshape(-1, width).tolist()]


@stage(
    "Widths",
    lambda rng: _orders(rng, 12),
    [
        "`A[np.ix_(order, order)]` is the adjacency matrix with its rows and columns in order.",
        "In that matrix, the edges that cross level i fill the block `[: i + 1, i + 1 :]`.",
    ],
    "You can now measure any order.",
)
def widths(run: Run, A: np.ndarray, order: list[int]) -> None:
    wanted = profile.widths(A, order)
    mistakes = {
        "Those are the widths of the order 0, 1, 2, … Use `order`.": profile.widths(
            A, range(len(A))
        ),
        "You counted the edges. Add up their weights.": profile.widths(1.0 * (A > 0), order),
        "You counted each edge at both its ends.": 2 * wanted,
        "There are only n − 1 levels. The last position has no gap after it.": [*wanted, 0],
    }
    expect(run(A, order), wanted, mistakes, given=f"the order {_show(order)}")


@stage(
    "Slopes",
    lambda rng: ((A, order, int(rng.integers(len(A) - 1))) for A, order in _orders(rng, 12)),
    [
        "Put the matrix in order first, so that row k belongs to the node at position k.",
        "Level i has the positions 0 to i inside the band. Take each row's sum over the columns "
        "outside, less its sum over those inside.",
    ],
    "A slope says which way a node is pulled, and how hard.",
)
def slopes(run: Run, A: np.ndarray, order: list[int], level: int) -> None:
    wanted = profile.slopes(A, order, level)
    mistakes = {
        "The sign is the wrong way round. It is outside less inside.": -wanted,
        "Those are listed by node. List them by position.": wanted[np.argsort(order)],
        "Level i has position i inside the band too.": profile.slopes(A, order, max(level - 1, 0)),
    }
    expect(run(A, order, level), wanted, mistakes, given=f"level {level} of {_show(order)}")


def _check_runs(answer: Any, wanted: list[tuple[int, int]], b: np.ndarray, kind: str) -> None:
    found = _rows(answer, 2, "pairs (first, last)")
    if sorted(found) == wanted:
        return
    odd = {*found} ^ {*wanted}
    hint = ""
    if any(first == 0 or last == len(b) - 1 for first, last in odd):
        ends = "can be" if kind == "peak" else "is never"
        hint = f" A run at either end {ends} a {kind}."
    elif any(first < last for first, last in odd):
        hint = f" A run of equal widths is one {kind}, and only if both its neighbours allow."
    yours = [(int(first), int(last)) for first, last in found]
    raise Wrong(f"The widths {_show(b)} have the {kind}s {wanted}, and you gave {yours}.{hint}")


@stage(
    "Peaks",
    _profiles,
    [
        "First split the profile into runs of equal widths. A helper for that will serve twice.",
        "Compare each run with the width before it and the one after. Beyond an end, use −1.",
    ],
    "Flat tops and the two ends are where this usually goes wrong, and you have them right.",
)
def peaks(run: Run, b: np.ndarray) -> None:
    _check_runs(run(b), [peak[:2] for peak in profile.peaks(b)], b, "peak")


@stage(
    "Valleys",
    _profiles,
    ["It is the test for a peak, turned over.", "A valley needs a higher width on both sides."],
    "These bound each peak's flanks, and later they are the places to cut.",
)
def valleys(run: Run, b: np.ndarray) -> None:
    _check_runs(run(b), [valley[:2] for valley in profile.valleys(b)], b, "valley")


def _peaks_of_orders(rng: Rng) -> Iterator[tuple[np.ndarray, list[int], tuple[int, int]]]:
    path = np.eye(7, k=1) + np.eye(7, k=-1)  # one long flat top, which random orders seldom have
    for A, order in (path, list(range(7))), *_orders(rng, 120):
        for peak in profile.peaks(profile.widths(A, order)):
            yield A, order, peak[:2]


@stage(
    "The shifts at one peak",
    _peaks_of_orders,
    [
        "The left flank starts just after the valley before the peak, or at 0. The right flank "
        "ends at the first level of the valley after it, or at n − 1.",
        "From the left, use the slopes at level p, and the partner at position p + 1. From the "
        "right, use the slopes at level q, and the partner at position q.",
    ],
    "That was the hard part. The rest of TILO is bookkeeping.",
)
def shifts_at(run: Run, A: np.ndarray, order: list[int], peak: tuple[int, int]) -> None:
    rows = _rows(run(A, order, peak), 3, "triples (source, target, gain)")
    found = {row[:2]: row[2] for row in rows}
    every = {(each.source, each.target): each.gain for each in profile.candidates(A, order, peak)}
    here = f"With the widths {_show(profile.widths(A, order))}, at the peak {peak}"
    if len(found) < len(rows):
        raise Wrong(f"{here}, you list a shift twice.")
    for (source, target), gain in found.items():
        move, wanted = f"from {source:g} to {target:g}", every.get((int(source), int(target)))
        if wanted is None or (source, target) not in every:
            raise Wrong(
                f"{here}, you list a move {move}. Its node must stand on this peak's own flank, "
                "have a slope that pulls it over the peak, and land at p + 1 or at q."
            )
        if not np.isclose(gain, wanted):
            partner = A[order[int(source)], order[int(target)]]
            hint = " Take off twice the edge to the partner." * bool(partner and gain > wanted)
            raise Wrong(f"{here}, the move {move} gains {wanted:g}, and you gave {gain:g}.{hint}")
        if wanted <= 0:
            raise Wrong(f"{here}, the move {move} gains {wanted:g}. Keep only gains above 0.")
    for (source, target), gain in every.items():
        if gain > 0 and (source, target) not in found:
            raise Wrong(
                f"{here}, you missed the shift from {source} to {target}, of gain {gain:g}."
            )


@stage(
    "The next shift",
    lambda rng: _orders(rng, 120),
    [
        "Ask each peak for its shifts. The widest may have none, so do not stop there.",
        "Return only the source and the target, or None once every peak has been tried.",
    ],
    "Now watch it run, in the panel below.",
)
def next_shift(run: Run, A: np.ndarray, order: list[int]) -> None:
    names = [str(row) for row in range(len(A))]
    if fault := fault_in(run(A, order), int_graph(A), np.array(order), names):
        widths = _show(profile.widths(A, order))
        raise Wrong(f"The order {_show(order)} has the widths {widths}. {fault}")


@stage(
    "TILO",
    lambda rng: _orders(rng, 20),
    [
        "Ask for the next shift until there is none.",
        "A shift is not a swap. Take the node out with `pop`, and put it back with `insert`.",
    ],
    "You have written TILO.",
)
def tilo(run: Run, A: np.ndarray, start: list[int]) -> None:
    order = as_nodes(run(A, start), len(A), len(A))
    here = f"From the order {_show(start)} you reached {_show(order)}"
    if left := profile.shifts(A, order):
        raise Wrong(f"{here}, which still has a shift from {left[0].source} to {left[0].target}.")
    if not profile.shifts(A, start) and order != start:
        raise Wrong(f"{here}, but the first had no shift. Start from the order that is given.")
    if order != start and not profile.is_thinner(*(profile.widths(A, o) for o in (order, start))):
        raise Wrong(f"{here}, which is no thinner. Every shift makes an order thinner.")
    if start != order and not _can_reach(A, start, order):
        raise Wrong(f"{here}, and no series of shifts does that. Did you swap two nodes?")


def _can_reach(A: np.ndarray, start: list[int], end: list[int], limit: int = 300) -> bool:
    """Whether shifts lead from one order to the other, or might, after `limit` orders."""
    g, waiting = int_graph(A), [tuple(start)]
    seen: set[tuple[int, ...]] = set()
    while waiting and len(seen) < limit:
        if (order := waiting.pop()) == tuple(end):
            return True
        if order not in seen:
            seen.add(order)
            moves = reversed(profile.shifts(g, order))
            waiting += [tuple(profile.moved(order, s.source, s.target).tolist()) for s in moves]
    return bool(waiting)


@stage(
    "The best cut",
    _profiles,
    [
        "For each valley, find the largest width anywhere to its left, and anywhere to its right.",
        "Divide by the smaller of the two. With no valley at all, return None.",
    ],
    "That is the score by which PRC chooses.",
)
def best_cut(run: Run, b: np.ndarray) -> None:
    answer, found = run(b), profile.valleys(b)
    here = f"For the widths {_show(b)}"
    if (answer is None) != (not found):
        wanted = "a pair (ratio, level)" if found else "None, since there is no valley"
        raise Wrong(f"{here}, return {wanted}.")
    if found:
        ratio, level = as_array(answer, (2,))
        lowest = min(valley.pinch_ratio for valley in found)
        best = [v for v in found if v.pinch_ratio == lowest]
        if not np.isclose(ratio, lowest):
            raise Wrong(
                f"{here}, the lowest pinch ratio is {lowest:.3g}, and you gave {ratio:.3g}. Divide "
                "by the smaller of the largest widths on the two sides, however far off they are."
            )
        if not any(level in range(v.first, v.last + 1) for v in best):
            raise Wrong(f"{here}, that valley is at level {best[0].first}, and not {level:g}.")


def _thin(A: np.ndarray, start: Any) -> list[int]:
    """TILO, taking the peaks in the same turn as the kit's PRC does."""
    g = int_graph(A)
    return Search().descend(g, check_order(list(start), g.n)).order.tolist()


def _clusterings(rng: Rng) -> Iterator[tuple[np.ndarray, list[int], int]]:
    """Only graphs in which no choice is left open: no flat valley, and none of width 0."""
    made = 0
    while made < 24:
        n, k = int(rng.integers(12, 24)), (1, 2, 3, 4, 5, 30)[made % 6]
        A, order = _graph(rng, n, 1000, 3), rng.permutation(n)
        ring = np.roll(np.diag(rng.integers(1, 1000, n)), 1, axis=1)
        A += ring + ring.T
        splits = build_hierarchy(
            A, k, procedure=CLASSIC, criterion="pinch_ratio", init=order
        ).splits
        if all(s.valley.first == s.valley.last and s.pinch_ratio > 0 for s in splits):
            made += 1
            yield A, order.tolist(), k


@stage(
    "PRC",
    _clusterings,
    [
        "Keep a list of blocks. Each is a list of nodes of the whole graph, in a thin order.",
        "Thin a block on its own subgraph: `thin(A[np.ix_(block, block)], range(len(block)))` "
        "gives positions in the block, which you must turn back into nodes.",
        "Stop at k blocks, or sooner if no block has a valley.",
    ],
    "You have written the published PRC.",
)
def prc(run: Run, A: np.ndarray, order: list[int], k: int) -> None:
    def together(**options: Any) -> np.ndarray:
        tree = build_hierarchy(
            A, k, procedure=CLASSIC, criterion="pinch_ratio", init=order, **options
        )
        labels = tree.labels(range(len(tree.splits)))
        return labels[:, None] == labels

    labels = as_array(run(A, order, k, lent(_thin)), (len(A),))
    found, wanted = labels[:, None] == labels, together()
    if (found == wanted).all():
        return
    if (found == together(recursive=False)).all():
        raise Wrong("You cut one order many times. Thin each new block on its own subgraph.")
    sizes = [
        sorted(np.unique(same.argmax(axis=1), return_counts=True)[1]) for same in (found, wanted)
    ]
    hint = " Give the labels by node, and not by position." * (sizes[0] == sizes[1])
    raise Wrong(
        f"On a graph of {len(A)} nodes with k = {k}, your clusters are not PRC's. Yours have the "
        f"sizes {_show(sizes[0])}, and PRC's {_show(sizes[1])}.{hint}"
    )
