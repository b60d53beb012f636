"""Is a cut real? Compare it with the best cuts of a null model: like data, with no clusters."""

from __future__ import annotations

import numbers
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ...._progress import Progress
from ..neighbours.points import Points
from ..prc.hierarchy import Hierarchy, Split
from ..tilo.descent import counting
from ..tilo.padding import margin_of
from .null_models import even_clouds, rewired

#: A draw is as good as the data if its score is within this factor. No null model is exact, and in
#: a large graph a difference of no interest would otherwise be significant.
_AS_GOOD = 1.05
#: The quick test draws between these many times, and stops early once the answer is plain.
_MIN_DRAWS, _MAX_DRAWS = 3, 19
_LEVEL, _PLAINLY_REAL = 0.025, 0.001
#: The quick test looks at a sample of a larger cloud.
_MAX_QUICK_POINTS = 20_000
#: The second look takes a sample, with more neighbours. Chance gaps close up, and dips remain.
_BLURRED_POINTS, _BLURRED_REACH = 2_000, 6


class CutTest(NamedTuple):
    """How one cut compares with the best cuts of a null model of its block.

    Attributes
    ----------
    pinch_ratio : float
        The cut's own ratio.
    null_ratios : ndarray of shape (n_draws,)
        The ratio at which each draw from the null model is cut, or 1 if it has no valley.
    p_value : float
        The share of draws, counting the data as one, whose score is as low or within 5% of it.
        Above 0.05, noise could well explain the cut.
    null_model : {'rewired', 'cloud'}
        Graphs with the block's degrees, or evenly spread points with the block's shape.
    score : float
        What is compared. For a graph, it is the normalised cut within the block, on the weights'
        square roots. For points, it is the pinch ratio with the mean degree added to both widths.
    null_scores : ndarray of shape (n_draws,)
        The same for each draw.
    """

    pinch_ratio: float
    null_ratios: np.ndarray
    p_value: float
    null_model: str
    score: float
    null_scores: np.ndarray


def cut_tests(
    tree: Hierarchy, splits: Iterable[Split], n_draws: int = 19, progress: Progress = None
) -> list[CutTest]:
    """Test each of these cuts of the tree's graph. Cuts of one block share their draws."""
    check_repeats("n_draws", n_draws, 1)
    model, tests = "rewired" if tree._cutter.points is None else "cloud", []
    score = _normalized_cut if model == "rewired" else _padded_ratio
    known: dict[bytes, np.ndarray] = {}
    with counting(progress):
        for split in splits:
            rows = np.sort(split.order)
            if split.parent >= 0 and not (small := tree._cutter.small[rows]).all():
                rows = rows[~small]  # small components only travel with this block
            if (key := rows.tobytes()) not in known:
                cuts = _null_cuts(tree, rows, n_draws)
                known[key] = np.array(
                    [(cut.pinch_ratio if cut else 1, score(cut)) for cut in cuts]
                )
            (ratios, scores), own = known[key].T, score(split)
            p_value = (1 + int((scores <= _AS_GOOD * own).sum())) / (1 + n_draws)
            tests.append(CutTest(split.pinch_ratio, ratios, p_value, model, own, scores))
    return tests


def is_noise(tree: Hierarchy) -> bool:
    """Whether the null model explains the tree's first cut.

    Between clouds that overlap, the neck is no deeper than chance gaps are. So points that fail get
    a second look, with more neighbours.
    """
    cutter, points = tree._cutter, tree._cutter.points
    if points is None:
        return _is_explained(tree)

    def first_cut(others: Points) -> Hierarchy:
        rng = np.random.default_rng(cutter.restarts.seed)
        return cutter.on_other(others.adjacency(), others, rng).grow(2)

    if points.n > _MAX_QUICK_POINTS:
        tree = first_cut(points.sample(_MAX_QUICK_POINTS))
    blurred = Points(points.sample(_BLURRED_POINTS).X, points.metric, reach=_BLURRED_REACH)
    return _is_explained(tree) and _is_explained(first_cut(blurred))


def _is_explained(tree: Hierarchy) -> bool:
    """One draw that cuts as well as the data says yes. Otherwise a t-test gives the odds of one."""
    from scipy.special import stdtr

    def score(split: Split | None) -> float:
        """Among points both count: a spiral's best cut is no deep pinch, but it is cheap."""
        cut = _normalized_cut(split)
        return cut if tree._cutter.points is None else np.sqrt(cut * _padded_ratio(split))

    if not tree.splits:
        return True
    own, logs, chance = np.log(_AS_GOOD * score(tree.splits[0])), [], 1.0
    for cut in _null_cuts(tree, np.arange(tree._graph.n), _MAX_DRAWS):
        logs.append(np.log(score(cut)))
        if logs[-1] <= own:
            return True
        if (m := len(logs)) >= _MIN_DRAWS:
            spread = np.std(logs, ddof=1) * np.sqrt(1 + 1 / m)
            chance = stdtr(m - 1, (own - np.mean(logs)) / (spread + 1e-9))
            if chance < _PLAINLY_REAL:
                break
    return bool(chance > _LEVEL)


def _padded_ratio(split: Split | None) -> float:
    """For points. Any cut across a long, bent cluster has a lower normalised cut than a box's."""
    if split is None or not split.is_valley:
        return 1.0
    margin, valley = margin_of(split._graph) * split._graph.unit, split.valley
    return (valley.width + margin) / (min(valley.left_height, valley.right_height) + margin)


def _normalized_cut(split: Split | None) -> float:
    """For a graph, where it tells planted cuts from noise far better than the ratio does.

    With square roots, a few heavy edges that fall together by chance do not pass for a cluster.
    One mean edge is added to the cut, or a stray pair would score a perfect 0.
    """
    if split is None or not len((g := split._graph.subgraph(split.order)).weights):
        return 2.0  # the most that a normalised cut can be
    weights, size = np.sqrt(g.weights), split.valley.level + 1
    left, pad = slice(g.indptr[size]), weights.mean()
    cut, volume = weights[left][g.indices[left] >= size].sum() + pad, weights[left].sum()
    return float(cut / (volume + pad) + cut / (weights.sum() - volume + pad))


def _null_cuts(tree: Hierarchy, rows: np.ndarray, n_draws: int) -> Iterator[Split | None]:
    """The first cut of each draw, found with the tree's own settings."""
    cutter, block = tree._cutter, tree._graph.subgraph(rows)
    # Were the draws the same for all data of one size, one unlucky set would mislead them all.
    rng = np.random.default_rng([cutter.restarts.seed, zlib.crc32(block.degrees().tobytes())])
    clouds = cutter.points and even_clouds(cutter.points.subset(rows), rng)
    for _ in range(n_draws):
        noise = next(clouds) if clouds else None
        graph = noise.adjacency() if noise else rewired(block, rng)
        splits = cutter.on_other(graph, noise, rng).grow(2).splits
        yield splits[0] if splits else None


def check_repeats(name: str, value: Any, least: int) -> None:
    if not isinstance(value, numbers.Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number from {least} up, not {value!r}.")
