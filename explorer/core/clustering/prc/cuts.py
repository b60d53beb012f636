"""Choosing where to cut one ordered block."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..tilo.padding import CLEAR_PINCH_RATIO, padded_ratios
from ..tilo.profile import Valley, valley_columns, valley_runs

#: These are added to the scores of cuts that must wait until no good valley is left.
NO_VALLEY, _STRAYS, NO_BETTER_THAN_CHANCE = 10, 20, 30
#: A side of this many nodes or fewer, or made of components this small, is only strays.
STRAY_SIZE = 2
#: If the best valley parts under this share of its block, the most even of those that score within
#: this factor of it is cut. Peeling off one sliver at a time would take quadratic time.
_SLIVER, _NEAR_TIE = 0.05, 1.4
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
    is_valley: bool = True


class Offers(NamedTuple):
    """A block's valleys, with what a ranking may want to know of each."""

    block: Block
    level: np.ndarray
    ratio: np.ndarray
    padded_ratio: np.ndarray
    normalized_cut: np.ndarray
    margin: float
    real: np.ndarray  # for each node, whether it is no stray


#: For each valley: its rank in its own block, the score that it competes with other blocks by, and
#: whether it is taken only as a last resort. Lower is better.
Ranking = Callable[[Offers], tuple[np.ndarray, np.ndarray, np.ndarray]]


def by_pinch_ratio(offers: Offers) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return offers.ratio, offers.ratio, np.zeros(len(offers.level), bool)


def by_normalized_cut(offers: Offers) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return offers.normalized_cut, offers.normalized_cut, np.zeros(len(offers.level), bool)


def by_ratio_and_size(offers: Offers) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Within a block, a deep pinch may cut off little, but a shallow one must part a lot."""
    score, strays = _score(offers)
    volume = _sides(offers.block.degrees * offers.real, offers.level)
    size = volume.prod(axis=0) / (volume.sum(axis=0) + 1)
    return np.log(offers.padded_ratio) * size**_VOLUME_POWER, score + 2 * strays, strays


def without_slivers(offers: Offers) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """As `by_ratio_and_size`, but a sliver gives way to an even cut that scores nearly as well."""
    rank, score, strays = by_ratio_and_size(offers)
    volume = _sides(offers.block.degrees * offers.real, offers.level)
    smaller, best = volume.min(axis=0), np.lexsort((rank, strays))[0]
    if smaller[best] < _SLIVER * volume[:, best].sum():
        rank = np.where(score <= _NEAR_TIE * score[best], -smaller, np.exp(rank))
    return rank, score + _STRAYS * strays, strays


def _score(offers: Offers) -> tuple[np.ndarray, np.ndarray]:
    """(what each valley competes with other blocks by, whether it parts only strays).

    That is the geometric mean of the padded ratio and the rise in the normalised cut. A badly
    ordered block has high peaks, which flatter its ratio, but the order cannot change the cut.
    """
    rise = _rise(offers.block, offers.level, offers.margin, offers.real)
    return np.sqrt(offers.padded_ratio * rise), parts_only_strays(offers.block.widths, offers.level)


#: The rankings that keep strays from using up clusters.
SPARE_STRAYS = without_slivers, by_ratio_and_size


def best_cut(block: Block, rank: Ranking, margin: float, threshold: float = np.inf) -> Cut | None:
    """The block's best valley with a ratio of at most `threshold`, if it has one.

    A last resort is offered only if the block has no other valley, of any ratio.
    """
    n, widths = len(block.nodes), block.widths
    first, last = valley_runs(widths)
    joined, gaps = widths[first] > 0, np.flatnonzero(widths == 0)
    first, last = (np.concatenate([ends[joined], gaps]) for ends in (first, last))
    if not len(first):
        return None
    columns = valley_columns(widths, first, last)
    level, ratio = (first + last) // 2, columns[7]
    ncut = _normalized_cuts(block, level)
    real = _in_real_component(gaps, n)  # a heavy stray pair must not pass for a peak
    heights = columns if real.all() else valley_columns(widths * real[:-1], first, last)
    padded = padded_ratios(heights, margin)
    ranks, scores, last_resort = rank(Offers(block, level, ratio, padded, ncut, margin, real))
    fails = (heights[7] if rank in SPARE_STRAYS else ratio) > threshold
    best = np.lexsort((-np.minimum(level + 1, n - 1 - level), ranks, fails, last_resort))[0]
    if fails[best]:
        return None
    valley = Valley(*(column[best].item() for column in columns))
    is_clear = bool(padded[best] < CLEAR_PINCH_RATIO)
    return Cut(float(scores[best]), block, valley, float(ncut[best]), is_clear)


def further_cut(block: Block, margin: float, allowed: np.ndarray) -> Cut | None:
    """The `allowed` level of lowest normalised cut, for a block that has no valley."""
    levels = np.flatnonzero(allowed & (block.widths > 0))
    if not len(levels):
        return None
    ncut = _normalized_cuts(block, levels)
    level, lowest = levels[[ncut.argmin()]], float(ncut.min())
    valley = Valley(*(column.item() for column in valley_columns(block.widths, level, level)))
    # A split at random has a normalised cut of 1 on average.
    tier = NO_VALLEY if lowest < 1 else NO_BETTER_THAN_CHANCE
    score = tier + _rise(block, level, margin, True).item()
    return Cut(score, block, valley, lowest, False, False)


def _normalized_cuts(block: Block, level: np.ndarray) -> np.ndarray:
    return (block.widths[level] / np.maximum(_sides(block.inner, level), 1)).sum(axis=0)


def _rise(block: Block, level: np.ndarray, margin: float, real: np.ndarray | bool) -> np.ndarray:
    """How much a cut at each level adds to the normalised cut of the whole clustering, padded."""
    sides = _sides(block.degrees * real, level) + margin
    outer = _sides((block.degrees - block.inner) * real, level)
    after = ((block.widths[level] + margin + outer) / sides).sum(axis=0)
    return after - outer.sum(axis=0) / sides.sum(axis=0)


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
