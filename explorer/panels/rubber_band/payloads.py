"""TILO's runs, in the form that the rubber band's view replays."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ...core.clustering.graph import IntGraph
from ...core.clustering.prc.cuts import parts_only_strays
from ...core.clustering.tilo import profile
from ...core.clustering.tilo.ordering import TiloRun
from ...core.clustering.tilo.trace import Trace
from ...network import Network
from ...plotting.layout import all_edges

#: The most node numbers sent as snapshots, and as slopes: each well under a megabyte.
_MAX_SNAPSHOT_NUMBERS, _MAX_SLOPE_NUMBERS = 300_000, 120_000
_MAX_CANDIDATES = 4


def trace_of(run: TiloRun) -> Trace:
    assert run.trace is not None
    return run.trace


def links_payload(net: Network) -> dict[str, Any]:
    """Every edge at full precision, from which the view adds up an order's widths."""
    edges = all_edges(net)
    weight = None if (edges.weight == 1).all() else edges.weight
    return {"source": _rows(edges.source), "target": _rows(edges.target), "weight": weight}


def lane_payload(run: TiloRun, title: str) -> dict[str, Any]:
    trace = trace_of(run)
    lane = {"title": title, "nShifts": run.n_shifts, "start": _rows(trace.start)}
    lane |= {"final": _rows(run.order), "band": default_band(run)}
    if trace.thinned:
        kept = kept_snapshots(trace)
        return lane | {"steps": trace.steps[kept], "snapshots": _rows(trace.snapshots[kept])}
    moves = {"source": trace.source, "target": trace.target, "peak": trace.peak}
    lane |= {name: _rows(column) for name, column in moves.items()}
    return lane | {"gain": trace.gain.astype(np.float32), "refining": trace.refining}


def kept_snapshots(trace: Trace) -> np.ndarray:
    frames = min(len(trace.steps), _MAX_SNAPSHOT_NUMBERS // len(trace.start))
    return np.linspace(0, len(trace.steps) - 1, frames).round().astype(int)


def shown_step(run: TiloRun, step: int) -> int:
    """The step on the screen: the last one at or before `step` that the view holds."""
    trace = trace_of(run)
    if not trace.thinned:
        return min(step, run.n_shifts)
    steps = trace.steps[kept_snapshots(trace)]
    return int(steps[steps <= step][-1])


def default_band(run: TiloRun) -> int:
    """How many nodes the band holds at first: as far as the final order's tightest pinch.

    A gap between components has the lowest ratio of all, but one that parts only a few nodes from
    the rest shows nothing. So a gap is taken only if it parts the graph more evenly than the
    tightest pinch that an edge crosses, or than the middle of the largest component.
    """
    n, gaps = len(run.order), np.flatnonzero(run.widths == 0)
    if crossed := [valley for valley in profile.valleys(run.widths) if valley.width > 0]:
        pinch = min(crossed, key=lambda valley: valley.pinch_ratio).level + 1
    else:
        ends = np.r_[0, gaps + 1, n]
        largest = np.diff(ends).argmax()
        pinch = int(ends[largest] + ends[largest + 1] + 1) // 2
    between_parts = gaps[~parts_only_strays(run.widths, gaps)] + 1
    return max([pinch, *between_parts.tolist()], key=lambda inside: min(inside, n - inside))


def slopes_fit(run: TiloRun) -> bool:
    """Whether the slopes of every step are few enough to send at once."""
    return run.n_shifts <= 2_000 and run.n_shifts * len(run.order) <= _MAX_SLOPE_NUMBERS


def choices_payload(
    g: IntGraph, orders: Iterable[np.ndarray], checkpoint: Callable[[], None], refine: bool = False
) -> dict[str, Any]:
    """What TILO weighs up in each order: its peak, the slopes there, and the best candidates.

    With `refine`, an order with no shift at any peak's top may still have one on a flank.
    """
    rows: list[dict[str, Any] | None] = []
    slopes = []
    for order in orders:
        checkpoint()
        if shift := profile.next_shift(g, order):
            best, levels = profile.candidates(g, order, shift.peak)[:_MAX_CANDIDATES], shift.peak
        elif refine and (shift := profile.next_shift(g, order, refine=True)):
            level = shift.target - (shift.source < shift.target)
            best, levels = [shift], (level, level)
        else:
            rows.append(None)
            slopes.append(np.zeros(g.n))
            continue
        rows.append({"peak": levels, "moves": [(m.source, m.target, m.gain) for m in best]})
        slopes.append(slopes_at(g, order, levels))
    table = np.array(slopes, np.float32)
    small = np.array_equal(table, table.clip(-127, 127).round())
    return {"rows": rows, "slopes": table.astype(np.int8) if small else table}


def slopes_at(g: IntGraph, order: np.ndarray, peak: tuple[int, int]) -> np.ndarray:
    """A node before the peak is tested at the peak's first level, and one after at its last."""
    first, last = (profile.slopes(g, order, level) for level in peak)
    return np.where(np.arange(g.n) <= peak[0], first, last)


def _rows(array: np.ndarray) -> np.ndarray:
    return array.astype(np.uint16)
