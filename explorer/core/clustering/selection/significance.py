"""Is a pinch real? Compare it with the pinches of a null model: like data, with no clusters."""

from __future__ import annotations

import numbers
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp

from ...._progress import Progress, advance
from ..graph import IntGraph
from ..neighbours.points import Cloud
from ..prc.hierarchy import Hierarchy, Split
from ..tilo.descent import counting

#: Rewiring stops once the mean edge has been swapped this often, or after this many rounds.
_SWAPS_PER_EDGE, _MAX_ROUNDS = 5, 30
#: The quick test draws between these many times, and stops early once the answer is plain.
_MIN_DRAWS, _MAX_DRAWS = 3, 19
_LEVEL, _PLAINLY_REAL = 0.025, 0.001
#: The quick test looks at a sample of a larger cloud.
_MAX_QUICK_POINTS = 20_000


class CutTest(NamedTuple):
    """How one cut compares with the best cuts of a null model of its block.

    Attributes
    ----------
    pinch_ratio : float
        The cut's own ratio.
    null_ratios : ndarray of shape (n_draws,)
        The ratio at which each draw from the null model is cut, or 1 if it has no valley.
    p_value : float
        The share of draws, counting the data as one, that pinch at least as deeply. Above 0.05,
        noise could well explain the cut.
    null_model : {'rewired', 'cloud'}
        Graphs with the block's degrees, or evenly spread points with the block's shape.
    """

    pinch_ratio: float
    null_ratios: np.ndarray
    p_value: float
    null_model: str


def cut_tests(
    tree: Hierarchy, splits: Iterable[Split], n_draws: int = 19, progress: Progress = None
) -> list[CutTest]:
    """Test each of these cuts of the tree's graph. Cuts of one block share their draws."""
    check_repeats("n_draws", n_draws, 1)
    model, tests = "rewired" if tree._cutter.cloud is None else "cloud", []
    known: dict[bytes, np.ndarray] = {}
    with counting(progress):
        for split in splits:
            rows = np.sort(split.order)
            if split.parent >= 0 and not (small := tree._cutter.small[rows]).all():
                rows = rows[~small]  # small components only travel with this block
            if (key := rows.tobytes()) not in known:
                cuts = _null_cuts(tree, rows, n_draws)
                known[key] = np.array([cut.pinch_ratio if cut else 1.0 for cut in cuts])
            as_deep = int((known[key] <= split.pinch_ratio + 1e-12).sum())
            tests.append(
                CutTest(split.pinch_ratio, known[key], (1 + as_deep) / (1 + n_draws), model)
            )
    return tests


def is_noise(tree: Hierarchy) -> bool:
    """Whether the null model explains the tree's first cut.

    Between clouds that overlap, the neck is no deeper than chance gaps are. So points that fail get
    a second look, with more neighbours.
    """
    cutter = tree._cutter
    if cutter.cloud is None:
        return _is_explained(tree)

    def first_cut(cloud: Cloud) -> Hierarchy:
        rng = np.random.default_rng(cutter.restarts.seed)
        return cutter.on_other(cloud.adjacency(), cloud, rng).grow(2)

    if cutter.cloud.n > _MAX_QUICK_POINTS:
        tree = first_cut(cutter.cloud.sample(_MAX_QUICK_POINTS))
    return _is_explained(tree) and _is_explained(first_cut(cutter.cloud.blurred()))


def _is_explained(tree: Hierarchy) -> bool:
    """One draw that cuts as well as the data says yes. Otherwise a t-test gives the odds of one."""
    from scipy.special import stdtr

    if not tree.splits:
        return True
    own, scores, chance = _score(tree.splits[0]), [], 1.0
    for cut in _null_cuts(tree, np.arange(tree._graph.n), _MAX_DRAWS):
        scores.append(_score(cut))
        if scores[-1] <= own:
            return True
        if (m := len(scores)) >= _MIN_DRAWS:
            spread = np.std(scores, ddof=1) * np.sqrt(1 + 1 / m)
            chance = stdtr(m - 1, (own - np.mean(scores)) / (spread + 1e-9))
            if chance < _PLAINLY_REAL:
                break
    return bool(chance > _LEVEL)


def _score(split: Split | None) -> float:
    return min(split.score, 1.0) if split else 1.0


def _null_cuts(tree: Hierarchy, rows: np.ndarray, n_draws: int) -> Iterator[Split | None]:
    """The first cut of each draw, found with the tree's own settings."""
    cutter = tree._cutter
    cloud, block = cutter.cloud and cutter.cloud.subset(rows), tree._graph.subgraph(rows)
    # Were the draws the same for all data of one size, one unlucky set would mislead them all.
    rng = np.random.default_rng([cutter.restarts.seed, zlib.crc32(block.degrees().tobytes())])
    for _ in range(n_draws):
        noise = cloud and cloud.noise(rng)
        graph = noise.adjacency() if noise else rewired(block, rng)
        splits = cutter.on_other(graph, noise, rng).grow(2).splits
        yield splits[0] if splits else None


def rewired(g: IntGraph, rng: np.random.Generator) -> IntGraph:
    """A random graph in which each node has as many edges as before. The weights are shuffled.

    Edges a–b and c–d become a–d and c–b, unless that would make a loop or repeat an edge. Each
    round pairs off all the edges, and tries every such swap at once.
    """
    tails, heads = g.at_rows(np.arange(g.n)), g.indices.astype(np.int64)
    once = tails < heads
    edges, swapped = np.stack([tails[once], heads[once]]), 0
    m = edges.shape[1]
    half = m // 2

    def keys(ends: np.ndarray) -> np.ndarray:
        return ends.min(axis=0) * g.n + ends.max(axis=0)

    for _ in range(_MAX_ROUNDS):
        advance(0)
        if swapped >= _SWAPS_PER_EDGE * m:
            break
        edges = np.where(rng.random(m) < 0.5, edges, edges[::-1])[:, rng.permutation(m)]
        offered = np.stack([edges[0, : 2 * half], np.roll(edges[1, : 2 * half], half)])
        _, kind, uses = np.unique(
            keys(np.hstack([offered, edges])), return_inverse=True, return_counts=True
        )
        new = (uses[kind[: 2 * half]] == 1) & (offered[0] != offered[1])
        taken = np.flatnonzero(new & np.roll(new, half))
        edges[:, taken] = offered[:, taken]
        swapped += len(taken)
    upper = sp.csr_array((rng.permutation(g.weights[once]), tuple(edges)), (g.n, g.n))
    both = upper + upper.T
    return IntGraph(both.indptr.astype(np.int64), both.indices.astype(np.uint32), both.data, g.unit)


def check_repeats(name: str, value: Any, least: int) -> None:
    if not isinstance(value, numbers.Integral) or int(value) < least:
        raise ValueError(f"{name} must be a whole number from {least} up, not {value!r}.")
