"""Orders for TILO to start from. No shift can unfold a folded order, so the start matters most."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..._checks import check_column
from ..._words import check_choice
from .descent import Search
from .fiedler import DENSE, dense_fiedler, fiedler_vector, order_by, smoothed
from .weights import IntGraph, check_order, positions_of

STARTS = ("auto", "spectral", "multilevel", "random")
_COARSEST = 12
#: Counting shared neighbours is skipped where the mean edge ends at a node of higher degree.
_MAX_SHARING_DEGREE = 200


@dataclass(frozen=True)
class Classes:
    """Another method's labels, numbered from 0."""

    codes: np.ndarray


Init = str | np.ndarray | Classes


def check_init(init: Any, n: int) -> Init:
    """A start's name, an order, or the classes in {"labels": ...}."""
    if isinstance(init, str):
        check_choice("init", init, STARTS)
        return init
    if isinstance(init, dict):
        if set(init) != {"labels"}:
            raise ValueError('To start from labels, give init={"labels": labels} and no other key.')
        names = [str(label) for label in check_column(init["labels"], n, "labels")]
        return Classes(np.unique(names, return_inverse=True)[1].astype(np.int64))
    try:
        return check_order(init, n)
    except ValueError as error:
        raise ValueError(f'{error} To start from labels, give init={{"labels": labels}}.') from None


def first_orders(g: IntGraph, init: Init, rng: np.random.Generator, search: Search) -> np.ndarray:
    """One start in each row: two for "auto", and one for the rest."""

    def multilevel(piece: IntGraph) -> list[np.ndarray]:
        return [_multilevel(_coarsen(piece, rng, search), search)]

    def both(piece: IntGraph) -> list[np.ndarray]:
        levels = _coarsen(piece, rng, search)
        return [_multilevel(levels, search), _rough_spectral(piece, levels)]

    if isinstance(init, np.ndarray):
        return init[None]
    if isinstance(init, Classes):
        return _class_order(g, init.codes, lambda part: _by_component(part, multilevel)[0], search)
    if init == "random":
        return rng.permutation(g.n)[None]
    if init == "auto":
        return _by_component(g, both, rows=2)
    return _by_component(g, multilevel if init == "multilevel" else _spectral)


def _by_component(
    g: IntGraph, start: Callable[[IntGraph], list[np.ndarray]], rows: int = 1
) -> np.ndarray:
    """Order each connected component by `start`, and line them up, largest first."""
    part = g.components()
    sizes = np.bincount(part)
    if len(sizes) == 1 and g.n > 2:
        return np.array(start(g))
    nodes = np.lexsort((part, -sizes[part]))
    lined_up, orders, at = g.subgraph(nodes), np.tile(nodes, (rows, 1)), 0
    for size in np.sort(sizes[sizes > 2])[::-1].tolist():
        indptr = lined_up.indptr[at : at + size + 1]
        edges = slice(indptr[0], indptr[-1])
        indices = lined_up.indices[edges] - np.uint32(at)
        piece = IntGraph(indptr - indptr[0], indices, lined_up.weights[edges], g.unit)
        orders[:, at : at + size] = nodes[at + np.array(start(piece))]
        at += size
    return orders


def _spectral(g: IntGraph) -> list[np.ndarray]:
    return [order_by(fiedler_vector(g))]


class _Level(NamedTuple):
    graph: IntGraph
    volume: np.ndarray
    group: np.ndarray  # for each node of the level before, the node here that it went into


def _coarsen(g: IntGraph, rng: np.random.Generator, search: Search) -> list[_Level]:
    """Ever smaller copies of a connected graph, in which close neighbours have merged."""
    from ._graph_kernels import pair_up

    g = _favour_triangles(g) if g.n > _COARSEST else g
    levels = [_Level(g, g.degrees().astype(float), np.zeros(0, np.int64))]
    while g.n > _COARSEST:
        volume = levels[-1].volume
        group = pair_up(*g.arrays, volume, rng.permutation(g.n))
        g = g.merged(group)
        levels.append(_Level(g, np.bincount(group, volume), group))
        search.tick(0)
    return levels


def _favour_triangles(g: IntGraph) -> IntGraph:
    """Multiply each weight by one plus its ends' shared neighbours. Bridges have few."""
    from ._graph_kernels import shared_neighbours

    if (np.diff(g.indptr) ** 2).sum() > _MAX_SHARING_DEGREE * len(g.indices):
        return g
    factor = 1 + shared_neighbours(g.indptr, g.indices)
    excess = max((int(g.weights.sum()) * int(factor.max())).bit_length() - 58, 0)
    return g._replace(weights=np.maximum(g.weights >> excess, 1) * factor)


def _multilevel(levels: list[_Level], search: Search) -> np.ndarray:
    """Order the coarsest copy, then shift and expand, level by level."""
    order = order_by(dense_fiedler(levels[-1].graph, levels[-1].volume))
    for coarse, fine in zip(levels[:0:-1], levels[-2::-1], strict=True):
        place = positions_of(search.descend(coarse.graph, order).order)[coarse.group]
        order = _siblings_by_pull(fine.graph, place)
    return order


def _siblings_by_pull(g: IntGraph, place: np.ndarray) -> np.ndarray:
    """Sort by `place`, and nodes that share one by their neighbours' mean place."""
    pull = g.matrix(g.weights.astype(float)) @ place / np.maximum(g.degrees(), 1)
    return np.argsort(place + pull / (g.n + 1), kind="stable")


def _rough_spectral(g: IntGraph, levels: list[_Level]) -> np.ndarray:
    """A coarse copy gives the vector's broad shape, and smoothing gives its detail."""
    if g.n <= DENSE:
        return order_by(fiedler_vector(g))
    depth = next(i for i, level in enumerate(levels) if level.graph.n <= DENSE)
    guess = dense_fiedler(levels[depth].graph, levels[depth].volume)
    for level in levels[depth:0:-1]:
        guess = guess[level.group]
    return order_by(smoothed(g, guess))


def _class_order(
    g: IntGraph, codes: np.ndarray, start: Callable[[IntGraph], np.ndarray], search: Search
) -> np.ndarray:
    """The classes in a thin order, each one ordered inside and turned to face its neighbours."""
    classes = g.merged(codes)
    place = positions_of(search.descend(classes, start(classes)).order)[codes]
    ahead = g.row_sums(g.weights * np.sign(place[g.indices] - g.at_rows(place)))
    order = np.argsort(place, kind="stable")
    for members in np.split(order, np.cumsum(np.bincount(place))[:-1]):
        if len(members) > 1:
            inner = members[start(g.subgraph(members))]
            leans_forward = ahead[inner] @ np.linspace(-1, 1, len(inner)) >= 0
            members[:] = inner if leans_forward else inner[::-1]
    return order[None]
