"""The tree of splits that PRC makes, and the ways to cut it."""

from __future__ import annotations

import numbers
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from ...._words import count
from ..graph import IntGraph
from ..tilo.pinch import Disproof, pinch_disproof
from ..tilo.profile import Valley


@dataclass(frozen=True, eq=False)
class Split:
    """One block, cut in two at a valley of its order.

    Attributes
    ----------
    parent : int
        The index of the split that made this block, or −1.
    start : int
        Where the block begins in the hierarchy's order.
    order, widths : ndarray
        The block's rows and widths when it was cut.
    valley : Valley
        Where it was cut, in that order's positions, with the two peaks and the ratio.
    normalized_cut : float
        The valley's width over each side's volume, added up.
    score : float
        What the split competed with. The lowest goes first.
    is_valley : bool
        False if the block had no valley, and was cut at its lowest normalised cut: no pinch.
    """

    parent: int
    start: int
    order: np.ndarray = field(repr=False)
    widths: np.ndarray = field(repr=False)
    valley: Valley
    normalized_cut: float
    score: float
    _graph: IntGraph = field(repr=False)
    _whole_order: np.ndarray | None = field(repr=False)  # set where one order serves every block
    is_valley: bool = True

    @property
    def middle(self) -> int:
        return self.start + self.valley.level + 1

    @property
    def stop(self) -> int:
        return self.start + len(self.order)

    @property
    def pinch_ratio(self) -> float:
        return self.valley.pinch_ratio

    @property
    def is_pinch_cluster(self) -> bool:
        return self.disproof is None

    @cached_property
    def disproof(self) -> Disproof | None:
        """Moves that show the left side to be no pinch cluster of the graph that was ordered.

        That is the block's own subgraph, or the whole graph if one order serves every block.
        """
        if self._whole_order is not None:
            return pinch_disproof(self._graph, self._whole_order[: self.middle])
        found = pinch_disproof(self._graph.subgraph(self.order), np.arange(self.valley.level + 1))
        return found and found._replace(nodes=self.order[found.nodes].tolist())


@dataclass(frozen=True, eq=False, repr=False)
class Hierarchy:
    """PRC's tree of splits.

    Attributes
    ----------
    order : ndarray of shape (n,)
        The rows, in an order in which every block is one stretch.
    splits : list of Split
        The splits, in the order made.
    complete : bool
        Whether no block has a valley left.
    """

    order: np.ndarray
    splits: list[Split]
    complete: bool
    _graph: IntGraph
    _cutter: Any  # the Cutter that made it, and can grow it further

    def chosen(self, n_clusters: int | None = None, threshold: float | None = None) -> list[int]:
        """The splits that give at most `n_clusters`, using no pinch ratio above `threshold`.

        It only picks among this tree's splits. `grown` also finds other valleys that pass.

        Parameters
        ----------
        n_clusters : int or None, default=None
            The most clusters.
        threshold : float or None, default=None
            The highest pinch ratio.

        Returns
        -------
        list of int
            Indices into `splits`.
        """
        check_stop(n_clusters, threshold)
        taken = {-1: None}
        for index, split in enumerate(self.splits):
            if len(taken) == n_clusters:
                break
            if split.parent in taken and (threshold is None or split.pinch_ratio <= threshold):
                taken[index] = None
        return list(taken)[1:]

    def labels(self, splits: Iterable[int]) -> np.ndarray:
        """Each row's cluster, numbered along `order`, once these splits and their ancestors cut.

        Parameters
        ----------
        splits : iterable of int
            Indices into `splits`.

        Returns
        -------
        ndarray of shape (n,)
            The clusters, with no refinement.
        """
        cuts = np.zeros(len(self.order), np.int64)
        for index in splits:
            if not 0 <= index < len(self.splits):
                raise ValueError(f"There is no split {index}: the last is {len(self.splits) - 1}.")
            while index >= 0 and not cuts[self.splits[index].middle]:
                cuts[self.splits[index].middle] = 1
                index = self.splits[index].parent
        labels = np.empty_like(cuts)
        labels[self.order] = np.cumsum(cuts)
        return labels

    def blocks(self) -> np.ndarray:
        """Each row's block, numbered along `order`, once every split is made."""
        return self.labels(range(len(self.splits)))

    def grown(
        self, n_clusters: int | None = None, threshold: float | None = None, progress: Any = None
    ) -> Hierarchy:
        """The hierarchy with another stopping rule. No block is ordered twice.

        Parameters
        ----------
        n_clusters : int or None, default=None
            The most clusters.
        threshold : float or None, default=None
            The highest pinch ratio.
        progress : bool, callable or None, default=None
            True shows a count of the shifts. A function is often called with that count, and may
            raise to cancel.

        Returns
        -------
        Hierarchy
            A new tree.
        """
        return self._cutter.grow(n_clusters, threshold, progress)

    def linkage(self) -> np.ndarray:
        """SciPy's linkage matrix. The last split is at height 1, the one before at 2, and so on.

        The nodes of a block that is not split join at height 0.
        """
        n = len(self.order)
        cut_at = [split.middle for split in self.splits]
        rows: list[tuple[int, int, int, int]] = []
        tree_at = self.order.tolist()  # by position, the tree whose leaves start there
        edges = sorted([0, *cut_at, n])
        for start, stop in pairwise(edges):
            step = 1  # joining pairs, then pairs of pairs, keeps SciPy's recursion shallow
            while step < stop - start:
                for left in range(start, stop - step, 2 * step):
                    size = min(2 * step, stop - left)
                    rows.append((tree_at[left], tree_at[left + step], 0, size))
                    tree_at[left] = n + len(rows) - 1
                step *= 2
        for height, split in enumerate(reversed(self.splits), start=1):
            rows.append((tree_at[split.start], tree_at[split.middle], height, len(split.order)))
            tree_at[split.start] = n + len(rows) - 1
        return np.array(rows, float).reshape(-1, 4)

    def __repr__(self) -> str:
        return f"Hierarchy({count(len(self.order), 'node')}, {count(len(self.splits), 'split')})"


def labels_from_cuts(order: np.ndarray, cuts: Iterable[Split]) -> np.ndarray:
    """Clusters from any cuts, numbered along `order`. Only a cut can part two nodes."""
    labels = np.zeros(len(order), dtype=np.int64)
    for split in cuts:
        side = np.zeros_like(labels)
        side[split.order] = 1 + (np.arange(len(split.order)) > split.valley.level)
        labels = np.unique(3 * labels + side, return_inverse=True)[1]
    first = np.unique(labels[order], return_index=True)[1]
    return np.argsort(np.argsort(first))[labels]


def check_stop(n_clusters: Any, threshold: Any) -> None:
    if n_clusters is not None and not (
        isinstance(n_clusters, numbers.Integral) and int(n_clusters) >= 1
    ):
        raise ValueError(
            f"n_clusters must be a whole number from 1 up, 'auto' or None, not {n_clusters!r}."
        )
    if threshold is not None and not (
        isinstance(threshold, numbers.Real) and 0 <= float(threshold) <= 1
    ):
        raise ValueError(
            f"threshold must be a pinch ratio from 0 to 1, or None, not {threshold!r}."
        )
