"""Orders for TILO to start from."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

from .descent import Search
from .weights import IntGraph, positions_of, whole_numbers

COARSEST = 24
_DENSE_EIGEN = 200


def by_component(g: IntGraph, start: Callable[[IntGraph], np.ndarray]) -> np.ndarray:
    """Order each connected component by `start`, and line them up, largest first."""
    from scipy.sparse.csgraph import connected_components

    n_parts, part = connected_components(g.matrix(), connection="strong")
    if n_parts == 1 and g.n > 2:
        return start(g)
    sizes = np.bincount(part)
    nodes = np.lexsort((part, -sizes[part]))
    lined_up, at = g.subgraph(nodes), 0
    for size in np.sort(sizes[sizes > 2])[::-1].tolist():
        indptr = lined_up.indptr[at : at + size + 1]
        edges = slice(indptr[0], indptr[-1])
        indices = lined_up.indices[edges] - np.uint32(at)
        piece = IntGraph(indptr - indptr[0], indices, lined_up.weights[edges], g.unit)
        nodes[at : at + size] = nodes[at + start(piece)]
        at += size
    return nodes


def fiedler_order(g: IntGraph) -> np.ndarray:
    """Sort a connected graph by the second eigenvector of its normalised Laplacian."""
    from scipy.sparse.linalg import ArpackNoConvergence, eigsh

    scale = 1 / np.sqrt(g.degrees())
    walk = g.matrix().astype(float)
    walk.data *= g.at_rows(scale) * scale[walk.indices]
    if g.n <= _DENSE_EIGEN:
        vector = np.linalg.eigh(walk.toarray())[1][:, -2]
    else:
        guess = np.random.default_rng(0).normal(size=g.n)
        try:
            vector = eigsh(walk, 2, which="LA", v0=guess, tol=1e-5, maxiter=30)[1][:, 0]
        except ArpackNoConvergence:
            vector = eigsh(sp.csc_array(walk), 2, sigma=1 + 1e-9, v0=guess, tol=1e-6)[1][:, 0]
    vector = vector * scale
    vector /= np.abs(vector).max()
    return np.argsort(np.round(vector if vector[0] <= 0 else -vector, 10), kind="stable")


def multilevel_order(g: IntGraph, rng: np.random.Generator, search: Search) -> np.ndarray:
    """Order a coarse copy of a connected graph, then expand it, shifting at each level."""
    from ._graph_kernels import contract, pair_up, shared_neighbours

    if (np.diff(g.indptr) ** 2).sum() < 200 * len(g.indices) and g.weights.max() < 1e6:
        g = g._replace(weights=g.weights * (1 + shared_neighbours(g.indptr, g.indices)))
    levels = []
    volume = g.degrees().astype(float)
    while g.n > COARSEST:
        group = pair_up(*g.arrays, volume, rng.permutation(g.n))
        levels.append((g, group))
        g = IntGraph(*contract(*g.arrays, np.argsort(group, kind="stable"), group), 1.0)
        volume = np.bincount(group, volume)
    order = fiedler_order(g) if g.n > 2 else np.arange(g.n)
    for finer, group in reversed(levels):
        place = positions_of(search.descend(g, order).order)[group]
        g = finer
        order = np.lexsort((g.matrix() @ place.astype(float) / g.degrees(), place))
    return search.descend(g, order).order if levels else order


def label_order(
    g: IntGraph, labels: np.ndarray, rng: np.random.Generator, search: Search
) -> np.ndarray:
    """Keep each class together, with the classes in a thin order of their own."""
    from ._graph_kernels import contract

    group = np.unique(labels, return_inverse=True)[1].astype(np.int64)
    members = np.argsort(group, kind="stable")
    classes = IntGraph(*contract(*g.arrays, members, group), 1.0)
    place = positions_of(search.descend(classes, by_component(classes, fiedler_order)).order)[group]
    inner = positions_of(by_component(g, lambda piece: multilevel_order(piece, rng, search)))
    return np.lexsort((inner, place))
