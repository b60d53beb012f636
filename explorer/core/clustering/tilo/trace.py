"""The record of a TILO run, from which any of its orders can be had again."""

from __future__ import annotations

import numbers
from typing import Any

import numpy as np

from ...._words import count
from ..graph import IntGraph

MAX_SHIFTS = 20_000
MAX_SNAPSHOTS = 256
#: The snapshots together hold no more node numbers than this, unless there are only eight.
_MAX_SNAPSHOT_NUMBERS = 4_000_000


class Trace:
    """The shifts of one run, in the order made.

    Attributes
    ----------
    start : ndarray
        The order before any shift.
    source, target : ndarray
        The position that each shift took a node from, and to.
    gain : ndarray
        How far each lowered the level that it attacked.
    peak : ndarray
        One row (p, q) for each: the levels of the peak that it worked on.
    refining : ndarray of bool
        Whether each worked on a flank of that peak and not on its top.
    n_shifts : int
        How many shifts the run made.
    thinned : bool
        True if the run was too long to keep, so the arrays hold only its first shifts.
    steps, snapshots : ndarray
        Evenly spaced step numbers, with the first and last, and their orders.
    """

    def __init__(self, g: IntGraph, start: np.ndarray, refine: bool, max_shifts: int) -> None:
        self.start = start
        self.n_shifts = 0
        self._graph, self._refine, self._max_shifts = g, refine, max_shifts
        self._rows = [np.zeros((0, 6), np.int64)]
        self._orders = [start.astype(np.int32)]
        self._stride = 16

    def _until_snapshot(self) -> int:
        return self._stride - self.n_shifts % self._stride

    def _record(self, rows: np.ndarray, order: np.ndarray) -> None:
        if self.n_shifts < self._max_shifts:
            self._rows.append(rows[: self._max_shifts - self.n_shifts].copy())
        self.n_shifts += len(rows)
        if len(rows) and self.n_shifts % self._stride == 0:
            self._orders.append(order.astype(np.int32))
            if len(self._orders) >= min(MAX_SNAPSHOTS, max(8, _MAX_SNAPSHOT_NUMBERS // len(order))):
                self._orders, self._stride = self._orders[::2], 2 * self._stride

    def _close(self, order: np.ndarray) -> None:
        rows = np.concatenate(self._rows)
        self.source, self.target, self.peak = rows[:, 0], rows[:, 1], rows[:, 3:5]
        self.gain, self.refining = rows[:, 2] * self._graph.unit, rows[:, 5] > 0
        self.thinned = self.n_shifts > len(rows)
        self.steps = np.arange(len(self._orders)) * self._stride
        if self.steps[-1] < self.n_shifts:
            self.steps = np.append(self.steps, self.n_shifts)
            self._orders.append(order.astype(np.int32))
        self.snapshots = np.array(self._orders)
        del self._rows, self._orders

    def order_at(self, step: Any) -> np.ndarray:
        """The order after `step` shifts. Past the kept shifts, TILO runs again to find it.

        Parameters
        ----------
        step : int
            From 0 to `n_shifts`.

        Returns
        -------
        ndarray of shape (n,)
            The rows in that order.
        """
        from ._shift_kernels import Shifter

        if not isinstance(step, numbers.Integral) or not 0 <= int(step) <= self.n_shifts:
            raise ValueError(f"step must be from 0 to {self.n_shifts:,}, not {step!r}.")
        step = int(step)
        nearest = np.searchsorted(self.steps, step, side="right") - 1
        at, order = int(self.steps[nearest]), self.snapshots[nearest].astype(np.int64)
        if step == at or step <= len(self.source):
            nodes = order.tolist()
            for source, target in zip(self.source[at:step], self.target[at:step], strict=True):
                nodes.insert(target, nodes.pop(source))
            return np.array(nodes)
        if self._refine:  # a snapshot does not say which level refining had reached
            at, order = 0, self.start
        shifter = Shifter(self._graph.arrays, order)
        while at < step:
            at += len(shifter.step(self._refine, step - at))
        return shifter.order.astype(np.int64)

    def __repr__(self) -> str:
        kept = f", thinned to {count(len(self.steps), 'snapshot')}" if self.thinned else ""
        return f"Trace({count(self.n_shifts, 'shift')}{kept})"
