"""Pinch ratio clustering: order a block, cut it at its best valley, and repeat."""

from __future__ import annotations

import heapq
from dataclasses import replace
from typing import Any

import numpy as np

from ..._words import check_choice
from .descent import Search
from .hierarchy import Hierarchy, Split, check_stop
from .ordering import Progress, check_init, reporting, seed_from, thin_order
from .profile import Valley, valley_columns, valley_runs
from .weights import IntGraph, int_graph

CRITERIA = ("auto", "pinch_ratio", "normalized_cut")
PAPER = {"criterion": "pinch_ratio", "init": "random", "n_init": 10, "refine": True}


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
    """Split until there are `n_clusters`, or no ratio is within `threshold`, or no valley is left."""
    g = int_graph(graph)
    check_choice("criterion", criterion, CRITERIA)
    splitter = _Splitter(
        g,
        criterion,
        recursive,
        check_init(init, g.n),
        n_init,
        refine,
        n_jobs,
        seed_from(random_state),
    )
    return splitter.grow(n_clusters, threshold, progress)


class _Splitter:
    def __init__(self, g, criterion, recursive, init, n_init, refine, n_jobs, seed):
        self.__dict__.update(locals())
        self.known = {}
        self.degrees = g.degrees()

    def grow(self, n_clusters, threshold, progress):
        check_stop(n_clusters, threshold)
        order, splits, queue = np.arange(self.g.n), [], []
        fresh, complete = [(0, self.g.n, -1)], True
        with reporting(progress) as tick:
            while len(splits) + 1 != n_clusters:
                for start, stop, parent in fresh:
                    if (start, stop) not in self.known:
                        self.known[start, stop] = self.split(
                            order[start:stop].copy(), start, Search(self.refine, 0, tick)
                        )
                    order[start:stop], split = self.known[start, stop]
                    if split and (threshold is None or split.pinch_ratio <= threshold):
                        heapq.heappush(queue, (split.score, start, replace(split, parent=parent)))
                    elif split:
                        complete = False
                fresh = []
                if not queue:
                    break
                split = heapq.heappop(queue)[2]
                fresh = [
                    (split.start, split.middle, len(splits)),
                    (split.middle, split.stop, len(splits)),
                ]
                splits.append(split)
        return Hierarchy(order, splits, complete and not fresh, self.g, self.grow)

    def split(self, nodes, start, search):
        root = len(nodes) == self.g.n
        if root or self.recursive:
            g = self.g if root else self.g.subgraph(nodes)
            init = self.init
            if not root and not (isinstance(init, str) and init != "random"):
                init = np.arange(g.n)
            run = thin_order(
                g,
                init,
                [self.seed] if root else [self.seed, start, g.n],
                search,
                self.n_init,
                self.n_jobs,
            )
            nodes, widths, degrees = nodes[run.order], run.widths, g.degrees()[run.order]
            if root:
                self.whole = nodes, widths
        else:
            widths, degrees = self.whole[1][start : start + len(nodes) - 1], self.degrees[nodes]
        first, last = valley_runs(widths)
        gaps = np.flatnonzero(widths == 0)
        keep = widths[first] > 0
        first, last = np.r_[first[keep], gaps], np.r_[last[keep], gaps]
        if not len(first):
            return nodes, None
        columns = valley_columns(widths, first, last)
        level, width = (first + last) // 2, columns[2]
        volume = np.cumsum(degrees)[level]
        ncut = width / np.maximum(volume, 1) + width / np.maximum(degrees.sum() - volume, 1)
        size = np.minimum(level + 1, len(nodes) - level - 1)
        m = max(self.degrees.mean(), 1)
        score = {
            "auto": (width + m) / (np.minimum(columns[4], columns[6]) + m),
            "pinch_ratio": columns[7],
            "normalized_cut": ncut,
        }[self.criterion]
        best = np.lexsort((-size, score))[0]
        v, unit = Valley(*(c[best].item() for c in columns)), self.g.unit
        v = v._replace(
            width=v.width * unit,
            left_height=v.left_height * unit,
            right_height=v.right_height * unit,
        )
        return nodes, Split(
            -1,
            start,
            nodes,
            widths * unit,
            v,
            float(ncut[best]),
            float(score[best]),
            self.g,
            None if self.recursive else self.whole[0],
        )
