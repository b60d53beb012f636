"""One descent: shift an order until it is strongly irreducible, or its allowance is spent."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...._progress import Progress, reporting
from ..graph import IntGraph, positions_of
from .profile import int_widths
from .trace import Trace

_GATHER_ROUNDS = 10
#: Neighbours within about this share of the order from a node's aim pull on it alike.
_GATHER_REACH = 0.05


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
    #: If set, shifting gets this many steps of work for each node and edge end. An order that
    #: needs more is gathered instead, and is not strongly irreducible.
    effort: int | None = None

    def descend(self, g: IntGraph, start: np.ndarray) -> Descent:
        from ._shift_kernels import CHUNK, Shifter

        trace = Trace(g, start, self.refine, self.max_trace) if self.max_trace else None
        # Renumbered along the order, a large graph is read from nearby memory. No shift changes.
        renumber = g.n > 30_000 and not trace
        arrays, order = (
            (g.subgraph(start).arrays, np.arange(g.n)) if renumber else (g.arrays, start)
        )
        shifter, n_shifts = Shifter(arrays, order, self.sweep), 0
        allowed = np.inf if self.effort is None else self.effort * (g.n + len(g.indices))
        while not shifter.done and allowed > 0:
            allowed -= CHUNK
            rows = shifter.step(self.refine, trace._until_snapshot() if trace else None)
            n_shifts += len(rows)
            if trace:
                trace._record(rows, shifter.order)
            self.tick(len(rows))
        if trace:
            trace._close(shifter.order)
        order = start[shifter.order] if renumber else shifter.order.astype(np.int64)
        if shifter.done:
            return Descent(order, shifter.width[:-1], n_shifts, trace)
        order = self._gathered(g, order)
        return Descent(order, int_widths(g, order), n_shifts, trace)

    def _gathered(self, g: IntGraph, order: np.ndarray) -> np.ndarray:
        """Move all nodes at once towards the nearest crowd of their neighbours, a few times over.

        That deepens the valleys much as shifting would, in a fixed number of passes over the edges.
        """
        linked = np.flatnonzero(np.diff(g.indptr))
        firsts, weights = g.indptr[linked], g.weights.astype(float)
        for _ in range(_GATHER_ROUNDS):
            aim = positions_of(order).astype(float)
            ends = aim[g.indices]
            for _ in range(3):  # steps towards a median, which far neighbours do not drag about
                pull = weights / (np.abs(ends - g.at_rows(aim)) + _GATHER_REACH * g.n)
                aim[linked] = np.add.reduceat(pull * ends, firsts) / np.add.reduceat(pull, firsts)
            order = aim.argsort(kind="stable")
            self.tick(0)
        return order


_TICK: ContextVar[Callable[[int], None] | None] = ContextVar("shifts", default=None)


@contextmanager
def counting(progress: Progress) -> Iterator[Callable[[int], None]]:
    """A `tick` for Search. A block inside another adds to its count, unless it has a `progress`."""
    if progress is None and (outer := _TICK.get()):
        yield outer
        return
    with reporting(progress, "TILO", unit="shifts") as tick:
        token = _TICK.set(tick)
        try:
            yield tick
        finally:
            _TICK.reset(token)
