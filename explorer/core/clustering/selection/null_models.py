"""Null models: data like the user's, with no clusters."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from .... import _affinity
from ...._progress import advance
from ..graph import IntGraph
from ..neighbours.points import Points

#: Rewiring stops once the mean edge has been swapped this often, or after this many rounds.
_SWAPS_PER_EDGE, _MAX_ROUNDS = 5, 30
#: A cloud's shape is read from at most this many of its points, along at most this many axes.
_SHAPE_POINTS, _SHAPE_AXES = 300, 32


def even_clouds(points: Points, rng: np.random.Generator) -> Iterator[Points]:
    """Draws of as many points, spread evenly through a box with the same spread along each axis.

    Of all single clouds, an even one has the deepest pinches, since it has no dense middle.
    """
    X = points.X
    if points.metric != "precomputed" and X.shape[1] <= _SHAPE_AXES:
        X = X if isinstance(X, np.ndarray) else X.toarray()
        values = [np.unique(column) for column in X.T]
        if max(map(len, values)) ** 2 <= points.n:
            yield from (replace(points, X=each) for each in _on_grid(X, values, rng))
    spreads, n = _spreads(points), len(np.unique(points.originals))
    while True:
        yield replace(points, X=rng.random((n, len(spreads))) * spreads, metric="euclidean")


def _on_grid(
    X: np.ndarray, values: list[np.ndarray], rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """The same for columns with few `values`, such as yes and no, rounded as those columns are.

    The step between two values is a gap that every such table has, so it is no sign of clusters.
    """
    low, high, mean = X.min(axis=0), X.max(axis=0), X.mean(axis=0)
    step = np.array([np.diff(each).min() if len(each) > 1 else 1 for each in values])
    _, sizes, axes = np.linalg.svd(X - mean, full_matrices=False)
    sides = np.sqrt(12 / len(X)) * sizes[:, None] * axes
    while True:
        box = mean + (rng.random((len(X), len(sides))) - 0.5) @ sides
        yield np.clip(low + np.round((box - low) / step) * step, low, high)


def _spreads(points: Points) -> np.ndarray:
    """In proportion, along the principal axes. Classical scaling needs only distances."""
    gaps = _affinity.distances(points.sample(_SHAPE_POINTS).X, points.metric)[0]
    squares = (gaps / (gaps.max() or 1)) ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    variances = np.linalg.eigvalsh(-squares)[::-1][:_SHAPE_AXES]
    advance(0)
    spreads = np.sqrt(variances[variances > 1e-9 * max(variances[0], 0)])
    return spreads if len(spreads) else np.ones(1)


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
