"""One tree of splits as PinchPanel shows it, with every valley at which a user may cut."""

from __future__ import annotations

import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ...core.clustering.prc.hierarchy import Hierarchy, Split, labels_from_cuts
from ...core.clustering.tilo.profile import valleys, widths
from ...network import Network
from ..kit.classes import class_payload

#: A block offers this many valleys, the lowest in ratio. More could not be told apart on screen.
MAX_VALLEYS = 24
MAX_CELLS = 200

Cut = tuple[int, int]  #: a split's index, and a level in the order of that split's block


@dataclass(eq=False)
class SplitTree:
    """The splits that PRC makes on `net`."""

    net: Network
    hierarchy: Hierarchy

    @cached_property
    def offered(self) -> list[dict[int, Split]]:
        """For each block, by level: PRC's split, and the splits at the block's other valleys."""
        return [_alternatives(split) for split in self.hierarchy.splits]

    def offers(self, block: int, level: int) -> bool:
        return block < len(self.offered) and level in self.offered[block]

    def splits(self, cuts: Iterable[Cut]) -> list[Split]:
        return [self.offered[block][level] for block, level in cuts]

    def block_of(self, split: Split) -> int | None:
        """The index here of a split from another tree, if this one makes it too."""
        return self._blocks.get(_identity(split))

    def holds(self, other: Hierarchy) -> bool:
        return None not in map(self.block_of, other.splits)

    @cached_property
    def _blocks(self) -> dict[tuple[int, int, bytes], int]:
        return {_identity(split): block for block, split in enumerate(self.hierarchy.splits)}

    @cached_property
    def id(self) -> int:
        """The same for two trees that different thresholds have grown alike."""
        return zlib.crc32(
            repr(self.hierarchy).encode()
            + self.hierarchy.order.tobytes()
            + self.hierarchy.blocks().tobytes()
        )

    def own_cut(self, block: int) -> Cut:
        return block, self.hierarchy.splits[block].valley.level

    def own_cuts(self, top: Hierarchy) -> list[Cut]:
        """The splits of a smaller tree, which this one must hold."""
        return [self.own_cut(self._blocks[_identity(split)]) for split in top.splits]

    def parted(self, cuts: Iterable[Cut]) -> np.ndarray:
        return labels_from_cuts(self.hierarchy.order, self.splits(cuts))

    def outermost(self, block: int) -> Cut:
        """A block's cut in the largest block that has the very same valley, to keep it in view."""
        split = self.hierarchy.splits[block]
        found, outer = (block, split.valley.level), split.parent
        while outer >= 0:
            for level, other in self.offered[outer].items():
                alike = (other.valley.width, other.pinch_ratio) == (
                    split.valley.width,
                    split.pinch_ratio,
                )
                if alike and _sides(other) & _sides(split):
                    found = outer, level
            outer = self.hierarchy.splits[outer].parent
        return found

    def whole_widths(self) -> np.ndarray:
        return widths(self.hierarchy._graph, self.hierarchy.order)

    def cells(self) -> np.ndarray:
        """The adjacency matrix in the tree's order, pooled to a drawable size, from 0 to 1."""
        n, edges = self.net.n_nodes, self.net.adjacency.tocoo()
        size = min(n, MAX_CELLS)
        cell = np.argsort(self.hierarchy.order) * size // n
        sums = np.bincount(cell[edges.row] * size + cell[edges.col], edges.data, size * size)
        return np.sqrt(sums / (sums.max() or 1)).reshape(size, size)

    def payload(self, usual: SplitTree | None = None) -> dict[str, Any]:
        """What js/cutting.js reads. A block that the `usual` tree has too only points there."""
        index = np.uint16 if self.net.n_nodes <= 2**16 else np.int32
        blocks = []
        for block, split in enumerate(self.hierarchy.splits):
            like, offered = usual and usual.block_of(split), self.offered[block]
            whole = {
                "start": split.start,
                "level": split.valley.level,
                "order": split.order.astype(index),
                "widths": split.widths.astype(np.float32),
                "nValleys": max(len(valleys(split.widths)), len(offered)),
                "valleys": [_valley(other) for other in offered.values()],
            }
            place = {"parent": split.parent, "outermost": self.outermost(block)}
            blocks.append(place | (whole if like is None else {"like": like}))
        own = {
            "id": self.id,
            "order": self.hierarchy.order.astype(index),
            "blocks": blocks,
            "cells": np.ceil(255 * self.cells()).astype(np.uint8),
        }
        if usual:
            return own
        return own | {
            "widths": None if blocks else self.whole_widths().astype(np.float32),
            "complete": self.hierarchy.complete,
            "recursive": self.hierarchy._cutter.recursive,
            "weighted": bool((self.net.adjacency.data != 1).any()),
            "known": class_payload(self.net),
        }

    def disproofs(
        self, checkpoint: Callable[[], None], usual: SplitTree | None = None
    ) -> list[dict[str, Any]]:
        """For each block that is not the `usual` tree's: by level, each valley's disproof."""
        found: list[dict[str, Any]] = [{} for _ in self.offered]
        for block, offered in enumerate(self.offered):
            if usual is None or usual.block_of(self.hierarchy.splits[block]) is None:
                for level, split in offered.items():
                    checkpoint()
                    if split.disproof is not None:
                        found[block][str(level)] = split.disproof._asdict()
        return found


class Trees:
    """The usual tree, which also shows splits that are not made, and those that differ from it."""

    def __init__(self, net: Network, unsplit: Hierarchy, most: int, checkpoint: Any) -> None:
        self.most = most
        self.usual = SplitTree(net, unsplit.grown(most, None, checkpoint))
        self._others: dict[float, SplitTree] = {}

    def holding(self, top: Hierarchy, threshold: float, checkpoint: Any) -> SplitTree:
        """A tree that has all these splits, which were made under this threshold.

        A threshold can turn PRC to a valley that it would otherwise pass over.
        """
        if threshold < 1 and threshold not in self._others:
            tree = SplitTree(self.usual.net, top.grown(self.most, threshold, checkpoint))
            self._others[threshold] = self.usual if self.usual.holds(tree.hierarchy) else tree
        tree = self._others.get(threshold, self.usual)
        return tree if tree.holds(top) else SplitTree(tree.net, top)


def _identity(split: Split) -> tuple[int, int, bytes]:
    return split.start, split.valley.level, split.order.tobytes()


def _alternatives(split: Split) -> dict[int, Split]:
    level = split.valley.level
    others = [
        valley for valley in valleys(split.widths) if not valley.first <= level <= valley.last
    ]
    others.sort(key=lambda valley: valley.pinch_ratio)
    found = [
        split,
        *(replace(split, valley=valley, is_valley=True) for valley in others[: MAX_VALLEYS - 1]),
    ]
    return {each.valley.level: each for each in sorted(found, key=lambda each: each.valley.level)}


def _sides(split: Split) -> set[bytes]:
    return {np.sort(side).tobytes() for side in np.split(split.order, [split.valley.level + 1])}


def _valley(split: Split) -> dict[str, Any]:
    valley = split.valley
    return {
        "level": valley.level,
        "isValley": split.is_valley,
        "width": valley.width,
        "ratio": valley.pinch_ratio,
        "peaks": [valley.left_peak, valley.right_peak],
        "heights": [valley.left_height, valley.right_height],
    }
