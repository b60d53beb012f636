"""TILO: find a thin order of a graph."""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from ...._progress import Progress
from ...._words import count
from ..graph import IntGraph, int_graph, positions_of
from .descent import Descent, Search, counting
from .padding import has_clear_pinch
from .profile import is_thinner
from .starts import ROUGH_SPECTRAL, Classes, Init, check_init, first_order
from .starts import STARTS as STARTS
from .trace import MAX_SHIFTS, Trace


@dataclass(frozen=True, repr=False, eq=False)
class TiloRun:
    """What `tilo` found.

    Attributes
    ----------
    order : ndarray of shape (n,)
        The rows in an order that no shift can thin.
    widths : ndarray of shape (n - 1,)
        Its widths.
    n_shifts : int
        How many shifts led to it from the winning start.
    trace : Trace or None
        Those shifts, if they were asked for.
    """

    order: np.ndarray
    widths: np.ndarray
    n_shifts: int
    trace: Trace | None

    def __repr__(self) -> str:
        sizes = f"{count(len(self.order), 'node')}, {count(self.n_shifts, 'shift')}"
        return f"TiloRun({sizes}, widest {self.widths.max(initial=0):g})"


def tilo(
    graph: Any,
    init: Any = "auto",
    random_state: Any = 0,
    *,
    refine: bool = False,
    n_init: int = 1,
    n_jobs: int | None = None,
    trace: bool | int = False,
    progress: Progress = None,
) -> TiloRun:
    """Find a thin order of a graph's nodes, by topologically intrinsic lexicographic ordering.

    One order is thinner than another if its widths, sorted largest first, are lower at the first
    place where they differ. TILO shifts one node at a time, widest peak first, until no peak can be
    lowered. That is a local best, so the start matters.

    Parameters
    ----------
    graph : Network, networkx graph or adjacency matrix
        An undirected graph whose weights are similarities.
    init : {'auto', 'multilevel', 'spectral', 'random'}, sequence of int or dict, default='auto'
        The first order. 'multilevel' merges close neighbours, orders the groups, and undoes the
        merges. 'spectral' sorts by the Fiedler vector. 'auto' is multilevel, with a roughly
        spectral start too if that finds no clear pinch. You may also give an order, or `{'labels':
        labels}` to keep another method's clusters together.
    random_state : int, numpy generator or None, default=0
        Fixes the random choices. None draws a new seed each time.
    refine : bool, default=False
        Whether to look for shifts at every level of a peak's flanks, not only at its top. It is
        slower, and can end thinner.
    n_init : int, default=1
        How many times to start. The thinnest order wins.
    n_jobs : int or None, default=None
        How many threads share the starts. None means 1, and -1 all. The result is the same.
    trace : bool or int, default=False
        True keeps the winning start's first 20,000 shifts, and a number keeps that many, with
        snapshots of the rest.
    progress : bool, callable or None, default=None
        True shows a count of the shifts. A function is often called with that count, and may raise
        to cancel.

    Returns
    -------
    TiloRun
        The final `order`, its `widths`, `n_shifts`, and any `trace`.

    Raises
    ------
    ValueError
        The graph or a setting is not valid.

    See Also
    --------
    widths, shifts, thinnest_order, PinchRatioClustering

    References
    ----------
    Johnson, J. (2012). Topological graph clustering with thin position. arXiv:1206.0771.

    Heisterkamp, D. R. and Johnson, J. (2013). Pinch ratio clustering from a topologically intrinsic
    lexicographic ordering.

    Examples
    --------
    >>> from explorer.datasets import worked_example
    >>> run = tilo(worked_example(), init=[0, 1, 2, 3, 4, 5])
    >>> run.order, run.widths, run.n_shifts
    (array([4, 0, 2, 1, 3, 5]), array([2., 3., 2., 3., 2.]), 4)
    """
    g = int_graph(graph)
    restarts = Restarts(check_init(init, g.n), n_init, n_jobs, seed_from(random_state))
    if not isinstance(trace, numbers.Integral | np.bool_) or int(trace) < 0:
        raise ValueError(f"trace must be True, False or the most shifts to keep, not {trace!r}.")
    with counting(progress) as tick:
        search = Search(refine, False, MAX_SHIFTS if trace is True else int(trace), tick)
        best = restarts.thinnest(g, search)
        if restarts.is_auto and not has_clear_pinch(g, best.widths):
            second = replace(restarts, init=ROUGH_SPECTRAL, n_init=1).thinnest(g, search)
            best = thinnest_of([best, second])
    return TiloRun(best.order, best.widths * g.unit, best.n_shifts, best.trace)


@dataclass(frozen=True)
class Restarts:
    """Where descents start, how many there are, and what seeds them."""

    init: Init
    n_init: int
    n_jobs: int | None
    seed: int

    def __post_init__(self) -> None:
        if not isinstance(self.n_init, numbers.Integral) or self.n_init < 1:
            raise ValueError(f"n_init must be a whole number from 1 up, not {self.n_init!r}.")
        if not isinstance(self.n_jobs, numbers.Integral | None) or self.n_jobs == 0:
            raise ValueError(
                f"n_jobs must be a number of threads, -1 for all, or None, not {self.n_jobs!r}."
            )

    @property
    def is_auto(self) -> bool:
        return isinstance(self.init, str) and self.init == "auto"

    def on_nodes(self, rows: np.ndarray) -> Restarts:
        """The same for the subgraph on these rows."""
        if isinstance(self.init, np.ndarray):
            return replace(self, init=np.argsort(positions_of(self.init)[rows]))
        if isinstance(self.init, Classes):
            codes = np.unique(self.init.codes[rows], return_inverse=True)[1]
            return replace(self, init=Classes(codes.astype(np.int64)))
        return self

    def start(self, g: IntGraph, search: Search, number: int, *key: int) -> np.ndarray:
        """The start of one attempt. `key` sets this graph's seeds apart from other graphs'."""
        rng = np.random.default_rng([self.seed, number, *key])
        return first_order(g, self.init, rng, Search(effort=search.effort, tick=search.tick))

    def thinnest(self, g: IntGraph, search: Search, *key: int) -> Descent:
        def attempt(number: int) -> Descent:
            return search.descend(g, self.start(g, search, number, *key))

        if self.n_init == 1 or isinstance(self.init, np.ndarray) or self.init == "spectral":
            return attempt(0)
        from joblib import Parallel, delayed

        pool = Parallel(self.n_jobs, require="sharedmem", return_as="generator")
        return thinnest_of(pool(map(delayed(attempt), range(self.n_init))))


def thinnest_of(descents: Iterable[Descent]) -> Descent:
    """The first on a tie."""
    return reduce(lambda a, b: b if is_thinner(b.widths, a.widths) else a, descents)


def seed_from(random_state: Any) -> int:
    """One whole number from a seed, None, or a NumPy generator of either kind."""
    if isinstance(random_state, numbers.Integral) and int(random_state) >= 0:
        return int(random_state)
    if random_state is None or isinstance(random_state, np.random.Generator):
        return int(np.random.default_rng(random_state).integers(2**31))
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31 - 1))
    raise ValueError(
        "random_state must be a whole number from 0 up, None or a NumPy generator, "
        f"not {random_state!r}."
    )
