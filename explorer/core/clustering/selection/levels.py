"""The candidate clusterings that a tree offers, and two scores for each.

Modularity at resolution γ is the share of weight inside clusters, less γ times the share expected
there. A low γ favours a few large clusters, and a high γ many small ones. Each candidate is the
best of all for some range of γ, which may be empty. Real clusters are joined far more weakly than
their parts are, so their range is wide. Its width, on a log scale, is their *persistence*.

Knowing the clusters makes the edges cheaper to list, but the clusters must be listed too. The net
*saving* is positive only if they explain more than chance would.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...._progress import advance
from ..graph import IntGraph, whole_numbers
from ..merging import Merger, settled
from ..prc.hierarchy import Hierarchy

#: Among points and in a mesh, resolutions below this are all alike.
_MESH_FLOOR = 0.002

#: A graph is a mesh if its paths are this many times as long as a random graph's.
_MESH_STRETCH = 2


class Levels(NamedTuple):
    """For each candidate, its number of clusters and its two scores."""

    counts: np.ndarray
    persistence: np.ndarray
    saving: np.ndarray


def mesh_levels(tree: Hierarchy) -> Levels:
    """For points or a mesh, the tree's own levels. One counts for less if a deep pinch is next.

    They are judged on the weights' square roots, which make less of a thin place that is chance.
    """
    g = tree._graph
    softened = g._replace(weights=whole_numbers(np.sqrt(g.weights))[0])
    rows = [_summary(merger) for merger in _undoing_cuts(tree, softened)]
    counts, inside, expected, density, _ = np.array(rows[::-1]).T
    ratios = np.array([1, *(split.pinch_ratio for split in tree.splits), 1])
    # No pinch, however deep, takes anything from the last of the true gaps.
    next_ratio = np.where((ratios[:-1] == 0) & (ratios[1:] > 0), 1, ratios[1:])
    persistence = _persistence(counts, inside, expected, density, _MESH_FLOOR)
    return Levels(counts.astype(int), persistence * np.sqrt(next_ratio), np.zeros(len(counts)))


def network_levels(tree: Hierarchy) -> Levels:
    """The tree's own levels, and those of merging its blocks by modularity."""
    g = tree._graph
    rows = [_summary(merger) for merger in _undoing_cuts(tree, g)]
    merger = Merger(g, settled(g, tree.blocks()))
    rows += [_summary(merger), *(_summary(merger) for _ in merger.by_modularity())]
    counts, inside, expected, density, entropy = np.array(rows).T
    floor = 1 / (4 * np.sqrt(len(g.indices) / 2))  # more edges can show a weaker tie
    persistence = _persistence(counts, inside, expected, density, floor)
    return Levels(counts.astype(int), persistence, _saving(g, counts, inside, expected, entropy))


def saving_of(g: IntGraph, labels: np.ndarray) -> float:
    """How much these clusters shorten the graph's description, in nats."""
    counts, inside, expected, _, entropy = np.array([_summary(Merger(g, labels))]).T
    return _saving(g, counts, inside, expected, entropy).item()


def is_mesh(g: IntGraph) -> bool:
    """Whether nodes lie many steps apart, as on a map. In most real networks they do not.

    The saving takes the links inside a cluster to be random. In a mesh they are not, so every
    further cut would seem to save more, and the saving is not used.
    """
    from scipy.sparse.csgraph import dijkstra

    links = g.matrix(np.ones(len(g.indices))).copy()
    sources = np.linspace(0, g.n - 1, 4).astype(int)
    steps = dijkstra(links, unweighted=True, indices=sources)
    # In a random graph, a node reaches the others in about ln n / ln(mean degree) steps.
    stretch = steps[np.isfinite(steps)].mean() * np.log(len(g.indices) / g.n) / np.log(g.n)
    return bool(stretch > _MESH_STRETCH)


def _undoing_cuts(tree: Hierarchy, g: IntGraph) -> Iterator[Merger]:
    along, merger = tree.blocks()[tree.order], Merger(g, tree.blocks())
    yield merger
    for split in reversed(tree.splits):
        merger.merge(along[split.middle - 1], along[split.middle])
        yield merger


def _summary(merger: Merger) -> tuple[int, float, float, float, float]:
    """(clusters, the share inside, the share expected, their lowest ratio, the sizes' entropy)."""
    live = merger.sizes > 0
    inside, expected, sizes = merger.inside[live], merger.volume[live] ** 2, merger.sizes[live]
    density, sizes = (inside / np.maximum(expected, 1e-300)).min(), sizes / sizes.sum()
    return merger.count, inside.sum(), expected.sum(), density, -sizes @ np.log(sizes)


def _persistence(
    counts: np.ndarray, inside: np.ndarray, expected: np.ndarray, density: np.ndarray, floor: float
) -> np.ndarray:
    low, high = np.zeros((2, len(counts)))
    for i in range(len(counts)):
        # It beats a rival where inside − γ expected is the higher, which bounds γ on one side.
        lead, excess = inside[i] - inside, expected[i] - expected
        rival = (counts != counts[i]) & (np.abs(excess) > 1e-12)
        crossing = lead / np.where(rival, excess, 1)
        low[i] = crossing.max(where=rival & (excess < 0), initial=0)
        # Past a cluster's own density, it would be better broken into single nodes.
        high[i] = crossing.min(where=rival & (excess > 0), initial=density[i])
        advance(0)
    # A gap has γ = 0, but only shows that the two sides are joined too weakly to tell. Without a
    # floor, any gap would persist for ever.
    return np.maximum(np.log((np.maximum(high, 0) + floor) / (low + floor)), 0)


def _saving(
    g: IntGraph, counts: np.ndarray, inside: np.ndarray, expected: np.ndarray, entropy: np.ndarray
) -> np.ndarray:
    """m KL(p ‖ q) − n H − k ln n, in nats, under a planted partition with these degrees."""
    from scipy.special import rel_entr

    weights = g.weights.astype(float)
    # Where a few edges hold most of the weight, there is only as much evidence as those few give.
    m = weights.sum() ** 2 / (weights @ weights) / 2
    p, q = (np.clip(share, 0, 1 - 1e-12) for share in (inside, expected))
    divergence = np.where(p > q, rel_entr(p, q) + rel_entr(1 - p, 1 - q), 0)
    return m * divergence - g.n * entropy - counts * np.log(g.n)
