"""Choosing where to cut one ordered block."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..tilo.padding import CLEAR_PINCH_RATIO, padded_ratios
from ..tilo.profile import Valley, valley_columns, valley_runs

CRITERIA = ("auto", "pinch_ratio", "normalized_cut")
#: A side of this many nodes or fewer, or made of components this small, is only strays.
STRAY_SIZE = 2
#: How much a valley's volume counts beside its depth. Powers from ⅓ to ½ score alike.
_VOLUME_POWER = 0.4


class Block(NamedTuple):
    """Nodes in order, with the widths between them and their degrees, in whole-number units."""

    nodes: np.ndarray
    widths: np.ndarray
    inner: np.ndarray  # the degrees in the graph that the widths are measured in
    degrees: np.ndarray  # those in the whole graph


class Cut(NamedTuple):
    """The lowest `score` is cut first."""

    score: float
    block: Block
    valley: Valley
    normalized_cut: float
    is_clear: bool


def best_cut(block: Block, criterion: str, margin: float, threshold: float = np.inf) -> Cut | None:
    """The block's best valley with a ratio of at most `threshold`, if it has one.

    "auto" offers a valley that parts only strays if the block has no other, of any ratio.
    """
    n, widths = len(block.nodes), block.widths
    first, last = valley_runs(widths)
    joined, gaps = widths[first] > 0, np.flatnonzero(widths == 0)
    first, last = (np.concatenate([ends[joined], gaps]) for ends in (first, last))
    if not len(first):
        return None
    columns = valley_columns(widths, first, last)
    level, width, ratio = (first + last) // 2, columns[2], columns[7]
    smaller = np.minimum(level + 1, n - 1 - level)
    inner = _sides(block.inner, level)
    ncut = (width / np.maximum(inner, 1)).sum(axis=0)
    real = _in_real_component(gaps, n)  # a heavy stray pair must not pass for a peak
    heights = columns if real.all() else valley_columns(widths * real[:-1], first, last)
    padded = padded_ratios(heights, margin)
    if criterion == "auto":
        volume = _sides(block.degrees * real, level)
        strays = parts_only_strays(widths, level)
        rank = np.log(padded) * (volume.prod(axis=0) / (volume.sum(axis=0) + 1)) ** _VOLUME_POWER
        fails = heights[7] > threshold
        best = np.lexsort((-smaller, rank, fails, strays))[0]
        # Blocks differ in size and in how well they are ordered, so between them the ratio is
        # weighed against how much the cut adds to the normalised cut of the whole clustering.
        sides = volume[:, best] + margin
        outer = _sides((block.degrees - block.inner) * real, level[best])
        rise = ((width[best] + margin + outer) / sides).sum() - outer.sum() / sides.sum()
        score = _between_blocks(padded[best], rise) + 2 * strays[best]  # the root is under 2
    else:
        rank = ratio if criterion == "pinch_ratio" else ncut
        fails = ratio > threshold
        best = np.lexsort((-smaller, rank, fails))[0]
        score = rank[best]
    if fails[best]:
        return None
    valley = Valley(*(column[best].item() for column in columns))
    return Cut(
        float(score), block, valley, float(ncut[best]), bool(padded[best] < CLEAR_PINCH_RATIO)
    )


def _between_blocks(padded_ratio: float, rise: float) -> float:
    return np.sqrt(padded_ratio * rise)


def with_strays_on_larger_side(cut: Cut) -> Cut:
    """Turn the block's leading components round, if that brings their larger side to the rest."""
    block, level, n = cut.block, cut.valley.level, len(cut.block.nodes)
    gaps = np.flatnonzero(block.widths == 0)
    if not len(gaps):
        return cut
    head = gaps[0] + 1 if level < gaps[0] else _in_real_component(gaps, n).sum()
    if not (head / 2 < level + 1 < head < n):
        return cut
    turn = np.concatenate([np.arange(head)[::-1], np.arange(head, n)])
    widths = np.concatenate([block.widths[: head - 1][::-1], block.widths[head - 1 :]])
    turned = Block(block.nodes[turn], widths, block.inner[turn], block.degrees[turn])
    first, last = head - 2 - np.array([[cut.valley.last], [cut.valley.first]])
    valley = Valley(*(column.item() for column in valley_columns(widths, first, last)))
    sides = _sides(turned.inner, (first + last) // 2)
    ncut = float((valley.width / np.maximum(sides, 1)).sum())
    return cut._replace(block=turned, valley=valley, normalized_cut=ncut)


def parts_only_strays(widths: np.ndarray, levels: np.ndarray) -> np.ndarray:
    """For each of these levels, whether one side of it is only strays."""
    real = _in_real_component(np.flatnonzero(widths == 0), len(widths) + 1)
    return _sides(real, levels).min(axis=0) <= STRAY_SIZE


def _sides(values: np.ndarray, level: np.ndarray) -> np.ndarray:
    """Two rows: the sum of `values` up to each level, and after it."""
    sums = np.cumsum(values)
    return np.array([sums[level], sums[-1] - sums[level]], float)


def _in_real_component(gaps: np.ndarray, n: int) -> np.ndarray:
    if not len(gaps):
        return np.ones(n, bool)
    sizes = np.diff(np.concatenate([[-1], gaps, [n - 1]]))
    return np.repeat(sizes > STRAY_SIZE, sizes)
