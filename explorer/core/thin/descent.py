"""One descent: shift an order until it is strongly irreducible."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .trace import Trace
from .weights import IntGraph

Progress = bool | Callable[[int], object] | None


class Descent(NamedTuple):
    order: np.ndarray
    widths: np.ndarray  # in the graph's whole-number units
    n_shifts: int
    trace: Trace | None


@dataclass(frozen=True)
class Search:
    """The settings that every descent of one run shares."""

    refine: bool = False
    #: Take peaks from left to right, which is about twice as quick as taking the widest first.
    sweep: bool = True
    max_trace: int = 0
    #: Called between chunks of work with the number of new shifts. It may raise, to cancel.
    tick: Callable[[int], None] = lambda shifts: None

    def descend(self, g: IntGraph, start: np.ndarray) -> Descent:
        from ._shift_kernels import Shifter

        trace = Trace(g, start, self.refine, self.max_trace) if self.max_trace else None
        # Renumbered along the order, a large graph is read from nearby memory. No shift changes.
        renumber = g.n > 30_000 and not trace
        arrays, order = (
            (g.subgraph(start).arrays, np.arange(g.n)) if renumber else (g.arrays, start)
        )
        shifter, n_shifts = Shifter(arrays, order, self.sweep), 0
        while not shifter.done:
            rows = shifter.step(self.refine, trace._until_snapshot() if trace else None)
            n_shifts += len(rows)
            if trace:
                trace._record(rows, shifter.order)
            self.tick(len(rows))
        if trace:
            trace._close(shifter.order)
        order = start[shifter.order] if renumber else shifter.order.astype(np.int64)
        return Descent(order, shifter.width[:-1], n_shifts, trace)


@contextmanager
def reporting(progress: Progress) -> Iterator[Callable[[int], None]]:
    """A `tick` for Search. Once the block is left, it stops any thread that is still at work."""
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise ValueError(f"progress must be True, False or a function, not {progress!r}.")
    total, running, lock, bar = 0, True, threading.Lock(), None
    if progress is True:
        from tqdm.auto import tqdm

        bar = tqdm(desc="TILO", unit=" shifts", unit_scale=True)

    def tick(shifts: int) -> None:
        nonlocal total
        with lock:
            if not running:
                raise CancelledError
            total += shifts
            if bar is not None:
                bar.update(shifts)
            elif callable(progress):
                progress(total)

    try:
        yield tick
    finally:
        running = False
        if bar is not None:
            bar.close()
