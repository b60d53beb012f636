"""A graph and the rules to cut it by, from which its trees of cuts are grown."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...._progress import Progress
from ..graph import IntGraph, int_graph
from ..neighbours.points import Points
from ..tilo.descent import counting
from ..tilo.ordering import Restarts, seed_from
from .hierarchy import Hierarchy, check_stop
from .rules import Rules
from .small_components import SmallAside, in_small_components
from .splitter import Growth, Splitter


@dataclass(frozen=True, eq=False)
class Cutter:
    """It keeps the order of each block that it has met, so a larger tree repeats no work."""

    g: IntGraph
    #: What the graph was made from, if anything.
    points: Points | None
    rules: Rules
    recursive: bool
    refine: bool
    restarts: Restarts

    @cached_property
    def small(self) -> np.ndarray:
        """Which nodes are set aside. Among points, a small component is a tight, remote cluster."""
        if not self.rules.set_aside or self.points is not None:
            return np.zeros(self.g.n, bool)
        return in_small_components(self.g)

    def grow(
        self, n_clusters: int | None, threshold: float | None = None, progress: Progress = None
    ) -> Hierarchy:
        check_stop(n_clusters, threshold)
        with counting(progress):
            return Hierarchy(*self._growth(n_clusters, threshold), self.g, self)

    def _growth(self, n_clusters: int | None, threshold: float | None) -> Growth:
        splitter = self._aside if self.sets_aside(threshold) else self._splitter
        return splitter.grow(n_clusters, threshold)

    def sets_aside(self, threshold: float | None) -> bool:
        """A threshold asks for every pinch that passes it, which a gap always does."""
        return threshold in (None, 1) and bool(self.small.any())

    def on_nodes(self, rows: np.ndarray) -> Cutter:
        """The same for a subgraph."""
        return replace(self, g=self.g.subgraph(rows), restarts=self.restarts.on_nodes(rows))

    def on_other(self, graph: Any, points: Points | None, rng: np.random.Generator) -> Cutter:
        """The same for other data, with a new seed. A start that was given cannot carry over."""
        init = self.restarts.init if isinstance(self.restarts.init, str) else "auto"
        restarts = replace(self.restarts, init=init, seed=seed_from(rng))
        return replace(self, g=int_graph(graph), points=points, restarts=restarts)

    @cached_property
    def main(self) -> Cutter:
        """The same without the nodes that are set aside."""
        return self.on_nodes(np.flatnonzero(~self.small)) if self.small.any() else self

    @cached_property
    def _aside(self) -> SmallAside:
        rest = self.on_nodes(np.flatnonzero(self.small))
        return SmallAside(self.g, self.small, self.recursive, self.main._growth, rest._growth)

    @cached_property
    def _splitter(self) -> Splitter:
        originals = np.arange(self.g.n) if self.points is None else self.points.originals
        return Splitter(self.g, self.rules, self.recursive, self.refine, self.restarts, originals)
