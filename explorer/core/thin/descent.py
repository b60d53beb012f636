"""One descent: shift an order until it is strongly irreducible."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .trace import Trace
from .weights import IntGraph


class Descent(NamedTuple):
    order: np.ndarray
    widths: np.ndarray  # in the graph's whole-number units
    n_shifts: int
    trace: Trace | None


@dataclass(frozen=True)
class Search:
    """The settings that every descent of one run shares."""

    refine: bool = False
    max_trace: int = 0
    #: Called between chunks of work with the number of new shifts. It may raise, to cancel.
    tick: Callable[[int], None] = lambda shifts: None

    def descend(self, g: IntGraph, start: np.ndarray) -> Descent:
        from ._shift_kernels import Shifter

        shifter = Shifter(g.arrays, start)
        trace = Trace(g, start, self.refine, self.max_trace) if self.max_trace else None
        n_shifts = 0
        while not shifter.done:
            rows = shifter.step(self.refine, trace._until_snapshot() if trace else None)
            n_shifts += len(rows)
            if trace:
                trace._record(rows, shifter.order)
            self.tick(len(rows))
        if trace:
            trace._close(shifter.order)
        return Descent(shifter.order.astype(np.int64), shifter.width[:-1], n_shifts, trace)
