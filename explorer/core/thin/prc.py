"""Pinch ratio clustering: order a block, cut it at its best valley, and repeat."""

from __future__ import annotations

import heapq
from dataclasses import replace
from typing import Any

import numpy as np

from ..._words import check_choice
from .cuts import CRITERIA as CRITERIA
from .cuts import Block, Cut, best_cut, with_strays_on_larger_side
from .descent import Progress, Search, reporting
from .hierarchy import Hierarchy, Split, check_stop
from .ordering import Restarts, seed_from
from .starts import check_init
from .weights import IntGraph, int_graph

#: The procedure of Heisterkamp & Johnson (2013), as arguments of build_hierarchy.
PAPER: dict[str, Any] = {"criterion": "pinch_ratio", "init": "random", "n_init": 10, "refine": True}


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


class _Splitter:
    """Finds each block's split once. A block is known by its stretch of the hierarchy's order."""

    def __init__(
        self, g: IntGraph, criterion: str, recursive: bool, refine: bool, restarts: Restarts
    ) -> None:
        self.g, self.criterion, self.recursive = g, criterion, recursive
        self.refine, self.restarts = refine, restarts
        self.degrees = g.degrees()
        self.margin = float(self.degrees.sum() / max(np.count_nonzero(self.degrees), 1)) or 1.0
        self.known: dict[tuple[int, int], tuple[np.ndarray, Split | None]] = {}
        self.root: Block

    def grow(
        self, n_clusters: int | None, threshold: float | None, progress: Progress
    ) -> Hierarchy:
        check_stop(n_clusters, threshold)
        order = np.arange(self.g.n)
        splits: list[Split] = []
        queue: list[tuple[float, int, Split]] = []
        unseen, refused = [(0, self.g.n)], False
        with reporting(progress) as tick:
            search = Search(self.refine, tick=tick)
            while unseen and len(splits) + 1 != n_clusters:
                for start, stop in unseen:
                    if (start, stop) not in self.known:
                        self.known[start, stop] = self._split(order[start:stop], start, search)
                    order[start:stop], split = self.known[start, stop]
                    if split and threshold is not None and split.pinch_ratio > threshold:
                        refused = True
                    elif split:
                        child = replace(split, parent=len(splits) - 1)
                        heapq.heappush(queue, (split.score, start, child))
                unseen = []
                if queue:
                    splits.append(split := heapq.heappop(queue)[2])
                    unseen = [(split.start, split.middle), (split.middle, split.stop)]
                tick(0)
        return Hierarchy(order, splits, not (unseen or refused), self.g, self.grow)

    def _split(
        self, nodes: np.ndarray, start: int, search: Search
    ) -> tuple[np.ndarray, Split | None]:
        """The block's new order, and its best split."""
        is_root = len(nodes) == self.g.n
        if is_root or self.recursive:
            blocks = self._orders(nodes, start, search)
        else:
            degrees, widths = self.degrees[nodes], self.root.widths[start : start + len(nodes) - 1]
            blocks = [Block(nodes.copy(), widths, degrees, degrees)]
        cuts = [cut for block in blocks if (cut := best_cut(block, self.criterion, self.margin))]
        if not cuts:
            return blocks[0].nodes, None
        best = min(cuts, key=lambda cut: cut.score)
        if self.criterion == "auto" and (is_root or self.recursive):
            best = with_strays_on_larger_side(best)
        if is_root:
            self.root = best.block
        return best.block.nodes, self._as_split(best, start)

    def _orders(self, nodes: np.ndarray, start: int, search: Search) -> list[Block]:
        """Thin orders of the block's own subgraph."""
        if len(nodes) == self.g.n:
            g, descents = self.g, self.restarts.descents(self.g, search)
        else:
            g, restarts = self.g.subgraph(nodes), self.restarts
            if not isinstance(restarts.init, str) or restarts.init == "random":
                restarts = replace(restarts, init=np.arange(g.n))  # go on from the parent's order
            descents = restarts.descents(g, search, start, g.n)
        inner, degrees = g.degrees(), self.degrees[nodes]
        return [Block(nodes[o], widths, inner[o], degrees[o]) for o, widths, _, _ in descents]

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
