"""Keep small components from using up clusters.

A gap between components is a perfect pinch, and a real network has dozens of tiny components. So
the main part is cut as if they were not there. They travel with the larger side of each cut, and
are split off only when no valley or other sound cut is left.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..graph import IntGraph
from ..tilo.descent import Search
from ..tilo.profile import Valley, int_widths, valley_columns
from .cuts import NO_BETTER_THAN_CHANCE
from .hierarchy import Split
from .splitter import Growth

Grow = Callable[[int | None, float | None], Growth]
#: Added to the scores of cuts among small components, which come after all others.
_LAST = 4.0


def in_small_components(g: IntGraph) -> np.ndarray:
    """Whether each node's component has fewer nodes than the square root of the largest's."""
    part = g.components()
    sizes = np.bincount(part)
    return (sizes**2 < sizes.max())[part]


class SmallAside:
    """Grows the main part's tree, and puts the small components back into it."""

    def __init__(
        self, g: IntGraph, small: np.ndarray, recursive: bool, grow_main: Grow, grow_rest: Grow
    ) -> None:
        self.g, self.recursive, self.grow_main, self.grow_rest = g, recursive, grow_main, grow_rest
        self.main_rows, self.small_rows = map(np.flatnonzero, (~small, small))
        rest = g.subgraph(self.small_rows)
        lined_up = Search().descend(rest, np.argsort(rest.components(), kind="stable"))
        self.small, self.widths = self.small_rows[lined_up.order], lined_up.widths * self.g.unit

    def grow(self, n_clusters: int | None, threshold: float | None) -> Growth:
        tree, size = self._main_tree(n_clusters, threshold), len(self.small)
        splits = []
        # The main part's block that carries the small components, and the end that they are at.
        start, stop, parent, in_front = 0, len(tree.order), -1, False
        for index, split in enumerate(tree.splits):
            lifted = self._moved(split, self.main_rows, size * (split.start >= stop))
            if (split.start, split.stop) == (start, stop):
                in_front = self.recursive and split.middle - start > stop - split.middle
                lifted = self._with_small(lifted, in_front)
                start, stop = (start, split.middle) if in_front else (split.middle, stop)
                parent = index
            splits.append(lifted)
        order, at = self.main_rows[tree.order], start if in_front else stop
        small, complete = self.small, False
        if tree.complete and len(splits) + 1 != n_clusters:
            splits.append(self._parting(order[start:stop], start, parent, in_front))
            rest = self.grow_rest(n_clusters and n_clusters - len(splits), threshold)
            small, complete, first = self.small_rows[rest.order], rest.complete, len(splits)
            for split in rest.splits:
                moved = self._moved(split, self.small_rows, at)
                score = split.score + _LAST
                splits.append(replace(moved, parent=split.parent + first, score=score))
        return Growth(np.insert(order, at, small), splits, complete)

    def _main_tree(self, n_clusters: int | None, threshold: float | None) -> Growth:
        """A cut that is no better than chance waits until the small components are split off."""
        tree = self.grow_main(n_clusters, threshold)
        sound = [split.score < NO_BETTER_THAN_CHANCE for split in tree.splits]
        if n_clusters is None or all(sound):
            return tree
        n_small = len(self.grow_rest(None, threshold).splits) + 1
        fewer = max(sound.index(False) + 1, n_clusters - n_small)
        return self.grow_main(fewer, threshold)._replace(complete=True)

    def _moved(self, split: Split, rows: np.ndarray, offset: int) -> Split:
        """A split of the subgraph on `rows`, in the whole graph's terms."""
        whole = split._whole_order
        if whole is not None:
            whole = np.concatenate([self.main_rows[:offset], rows[whole]])
        start, order = split.start + offset, rows[split.order]
        return replace(split, start=start, order=order, _graph=self.g, _whole_order=whole)

    def _with_small(self, split: Split, in_front: bool) -> Split:
        order, widths = self._joined(split.order, split.widths, in_front)
        ends = np.array([[split.valley.first], [split.valley.last]]) + len(self.small) * in_front
        valley = _valley(widths, *ends)
        sides = np.split(self.g.subgraph(order).degrees() * self.g.unit, [valley.level + 1])
        ncut = float(sum(valley.width / side.sum() for side in sides if valley.width))
        return replace(split, order=order, widths=widths, valley=valley, normalized_cut=ncut)

    def _parting(self, block: np.ndarray, start: int, parent: int, in_front: bool) -> Split:
        """The cut between the small components and the block that carries them."""
        own = int_widths(self.g.subgraph(block), np.arange(len(block))) * self.g.unit
        order, widths = self._joined(block, own, in_front)
        gap = np.array([len(self.small if in_front else block) - 1])
        valley = _valley(widths, gap, gap)
        return Split(parent, start, order, widths, valley, 0.0, _LAST, self.g, None)

    def _joined(
        self, order: np.ndarray, widths: np.ndarray, in_front: bool
    ) -> tuple[np.ndarray, np.ndarray]:
        step = -1 if in_front else 1
        orders, profiles = [order, self.small], [widths, np.zeros(1), self.widths]
        return np.concatenate(orders[::step]), np.concatenate(profiles[::step])


def _valley(widths: np.ndarray, first: np.ndarray, last: np.ndarray) -> Valley:
    return Valley(*(column.item() for column in valley_columns(widths, first, last)))
