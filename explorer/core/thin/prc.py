"""Pinch ratio clustering: order a block, cut it at its best valley, and repeat."""

from __future__ import annotations

import heapq
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..._words import check_choice
from .cuts import CRITERIA as CRITERIA
from .cuts import Block, Cut, best_cut, margin_of, with_strays_on_larger_side
from .descent import Progress, Search, reporting
from .hierarchy import Hierarchy, Split, check_stop
from .ordering import Restarts, seed_from
from .profile import int_widths
from .starts import ROUGH_SPECTRAL, check_init
from .weights import IntGraph, int_graph

#: The procedure of Heisterkamp & Johnson (2013), as arguments of build_hierarchy.
PAPER: dict[str, Any] = {"criterion": "pinch_ratio", "init": "random", "n_init": 10, "refine": True}
#: A block that has had only its first start queues at this share of its score.
_HOPE = 0.75
#: Before any shift, a second start must score within this factor of the first to go on.
_PROMISING = 1.25


def build_hierarchy(
    graph: Any,
    n_clusters: int | None = None,
    threshold: float | None = None,
    *,
    criterion: str = "auto",
    recursive: bool = True,
    init: Any = "auto",
    n_init: int = 1,
    refine: bool = False,
    n_jobs: int | None = None,
    random_state: Any = 0,
    progress: Progress = None,
) -> Hierarchy:
    """Split until there are `n_clusters`, or no block offers a ratio within `threshold`.

    No choice depends on the stopping rule, so a small hierarchy is the top of a larger one.
    PinchRatioClustering describes the arguments.
    """
    g = int_graph(graph)
    check_choice("criterion", criterion, CRITERIA)
    restarts = Restarts(check_init(init, g.n), n_init, n_jobs, seed_from(random_state))
    splitter = _Splitter(g, criterion, recursive, refine, restarts)
    return splitter.grow(n_clusters, threshold, progress)


class _Finding(NamedTuple):
    """A block's order and its best split, which a second start may still improve on."""

    nodes: np.ndarray
    split: Split | None
    is_final: bool


class _Splitter:
    """Works on each block once. A block is known by its stretch of the hierarchy's order."""

    def __init__(
        self, g: IntGraph, criterion: str, recursive: bool, refine: bool, restarts: Restarts
    ) -> None:
        self.g, self.criterion, self.recursive = g, criterion, recursive
        self.refine, self.restarts = refine, restarts
        self.degrees, self.margin = g.degrees(), margin_of(g)
        self.known: dict[tuple[int, int, bool], _Finding] = {}

    def grow(
        self, n_clusters: int | None, threshold: float | None, progress: Progress
    ) -> Hierarchy:
        check_stop(n_clusters, threshold)
        order = np.arange(self.g.n)
        splits: list[Split] = []
        queue: list[tuple[float, int, int, _Finding]] = []
        waiting, refused = [(0, self.g.n, -1, False)], False
        with reporting(progress) as tick:
            search = Search(self.refine, tick=tick)
            while len(splits) + 1 != n_clusters:
                for start, stop, parent, again in waiting:
                    found = self._find(order[start:stop].copy(), start, again, search)
                    order[start:stop] = found.nodes
                    if found.split or not found.is_final:
                        heapq.heappush(queue, (_priority(found), start, parent, found))
                waiting = []
                if not queue:
                    break
                _, start, parent, (nodes, split, is_final) = heapq.heappop(queue)
                if split is None or not is_final:
                    waiting = [(start, start + len(nodes), parent, True)]
                elif threshold is not None and split.pinch_ratio > threshold:
                    refused = True
                else:
                    waiting = [
                        (*ends, len(splits), False)
                        for ends in pairwise([start, split.middle, split.stop])
                    ]
                    splits.append(replace(split, parent=parent))
                tick(0)
        return Hierarchy(order, splits, not (waiting or refused), self.g, self.grow)

    def _find(self, nodes: np.ndarray, start: int, again: bool, search: Search) -> _Finding:
        key = start, len(nodes), again
        if key not in self.known:
            if again:
                self.known[key] = self._second_look(
                    self.known[start, len(nodes), False], start, search
                )
            elif self.recursive or len(nodes) == self.g.n:
                self.known[key] = self._first_look(nodes, start, search)
            else:
                self.known[key] = self._within_one_order(nodes, start)
        return self.known[key]

    def _first_look(self, nodes: np.ndarray, start: int, search: Search) -> _Finding:
        g, restarts = self.g, self.restarts
        if len(nodes) < g.n:
            g = g.subgraph(nodes)
            if not isinstance(restarts.init, str) or restarts.init == "random":
                restarts = replace(restarts, init=np.arange(g.n))  # go on from the parent's order
        run = restarts.thinnest(g, search, start, g.n)
        cut = self._cut(g, nodes, run.order, run.widths)
        is_final = not restarts.is_auto or g.n <= 3 or (cut is not None and cut.is_clear)
        return (
            self._finding(cut, start, is_final)
            if cut
            else _Finding(nodes[run.order], None, is_final)
        )

    def _second_look(self, first: _Finding, start: int, search: Search) -> _Finding:
        """Try the spectral start, and shift it only if its own best valley comes near the first."""
        g, to_beat = self.g.subgraph(first.nodes), first.split.score if first.split else np.inf
        order = replace(self.restarts, init=ROUGH_SPECTRAL).start(g, search, 0, start, g.n)
        rough = self._cut(g, first.nodes, order, int_widths(g, order))
        if rough is None or rough.score <= _PROMISING * to_beat:
            cut = self._cut(g, first.nodes, *search.descend(g, order)[:2])
            if cut and cut.score < to_beat:
                return self._finding(cut, start, True)
        return first._replace(is_final=True)

    def _within_one_order(self, nodes: np.ndarray, start: int) -> _Finding:
        degrees, widths = self.degrees[nodes], self.root.widths[start : start + len(nodes) - 1]
        cut = best_cut(Block(nodes, widths, degrees, degrees), self.criterion, self.margin)
        return _Finding(nodes, cut and self._as_split(cut, start), True)

    def _cut(
        self, g: IntGraph, nodes: np.ndarray, order: np.ndarray, widths: np.ndarray
    ) -> Cut | None:
        block = Block(nodes[order], widths, g.degrees()[order], self.degrees[nodes[order]])
        return best_cut(block, self.criterion, self.margin)

    def _finding(self, cut: Cut, start: int, is_final: bool) -> _Finding:
        if self.criterion == "auto":
            cut = with_strays_on_larger_side(cut)
        if len(cut.block.nodes) == self.g.n:
            self.root = cut.block
        return _Finding(cut.block.nodes, self._as_split(cut, start), is_final)

    def _as_split(self, cut: Cut, start: int) -> Split:
        unit, valley = self.g.unit, cut.valley
        heights = "width", "left_height", "right_height"
        return Split(
            parent=-1,
            start=start,
            order=cut.block.nodes,
            widths=cut.block.widths * unit,
            valley=valley._replace(**{name: getattr(valley, name) * unit for name in heights}),
            normalized_cut=cut.normalized_cut,
            score=cut.score,
            _graph=self.g,
            _whole_order=None if self.recursive else self.root.nodes,
        )


def _priority(found: _Finding) -> float:
    """A block waits its turn for a second start, but comes up a little early."""
    score = found.split.score if found.split else np.inf
    return score if found.is_final else _HOPE * min(score, 1)
