"""TILO: find a thin order of a graph."""

from __future__ import annotations

import numbers
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..._checks import check_column
from ..._words import check_choice, count
from . import starts
from .descent import Descent, Search
from .profile import is_thinner
from .trace import MAX_SHIFTS, Trace
from .weights import IntGraph, check_order, int_graph

STARTS = ("auto", "spectral", "multilevel", "random")
Progress = bool | Callable[[int], object] | None


@dataclass(frozen=True, repr=False, eq=False)
class TiloRun:
    """A strongly irreducible `order`, its `widths`, and the shifts that led to it."""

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
    """Shift nodes, widest peak first, until no peak can be lowered."""
    g = int_graph(graph)
    init = check_init(init, g.n)
    with reporting(progress) as tick:
        search = Search(refine, MAX_SHIFTS if trace is True else int(trace), tick)
        best = thin_order(g, init, [seed_from(random_state)], search, n_init, n_jobs)
    return TiloRun(best.order, best.widths * g.unit, best.n_shifts, best.trace)


def thin_order(
    g: IntGraph, init: Any, seed: list[int], search: Search, n_init: int, n_jobs: int | None
) -> Descent:
    quiet = Search(tick=search.tick)
    best = None
    for attempt in range(n_init):
        rng = np.random.default_rng([*seed, attempt])
        if isinstance(init, Classes):
            start = starts.label_order(g, init.codes, rng, quiet)
        elif not isinstance(init, str):
            start = init
        elif init == "random":
            start = rng.permutation(g.n)
        elif init == "spectral":
            start = starts.by_component(g, starts.fiedler_order)
        else:
            start = starts.by_component(g, lambda p: starts.multilevel_order(p, rng, quiet))
        run = search.descend(g, start)
        if best is None or is_thinner(run.widths, best.widths):
            best = run
    return best


@dataclass(frozen=True)
class Classes:
    codes: np.ndarray


def check_init(init: Any, n: int) -> Any:
    if isinstance(init, str):
        check_choice("init", init, STARTS)
        return init
    if isinstance(init, dict):
        return Classes(np.unique(check_column(init["labels"], n, "labels"), return_inverse=True)[1])
    return check_order(init, n)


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


@contextmanager
def reporting(progress: Progress) -> Iterator[Callable[[int], None]]:
    total = 0

    def tick(shifts: int) -> None:
        nonlocal total
        total += shifts
        if callable(progress):
            progress(total)

    yield tick
