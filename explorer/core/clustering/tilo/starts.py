"""Orders for TILO to start from. No shift can unfold a folded order, so the start matters most."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...._checks import check_column
from ...._progress import advance
from ...._words import check_choice
from ..graph import IntGraph, check_order, positions_of
from .descent import Search
from .fiedler import DENSE, dense_fiedler, fiedler_vector, order_by, orders_of_equals, smoothed

STARTS = ("auto", "spectral", "multilevel", "random")
#: The second start of "auto".
ROUGH_SPECTRAL = "rough spectral"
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


def first_order(g: IntGraph, init: Init, rng: np.random.Generator, search: Search) -> np.ndarray:
    """The order that `init` stands for. "auto" begins as "multilevel" does."""

    def multilevel(part: IntGraph) -> np.ndarray:
        return _by_component(part, lambda piece: _multilevel(piece, rng, search))

    if isinstance(init, np.ndarray):
        return init
    if isinstance(init, Classes):
        return _class_order(g, init.codes, multilevel, search)
    if init == "random":
        return rng.permutation(g.n)
    if init == "spectral":
        return _by_component(g, lambda piece: order_by(fiedler_vector(piece)))
    if init == ROUGH_SPECTRAL:
        return _by_component(g, lambda piece: _rough_spectral(piece, rng, search))
    return multilevel(g)


def _by_component(g: IntGraph, start: Callable[[IntGraph], np.ndarray]) -> np.ndarray:
    """Order each connected component by `start`, and line them up, largest first."""
    part = g.components()
    sizes = np.bincount(part)
    if len(sizes) == 1 and g.n > 2:
        return start(g)
    nodes = np.lexsort((part, -sizes[part]))
    lined_up, at = g.subgraph(nodes), 0

    def stretch(length: int) -> IntGraph:
        indptr = lined_up.indptr[at : at + length + 1]
        edges = slice(indptr[0], indptr[-1])
        indices = lined_up.indices[edges] - np.uint32(at)
        return IntGraph(indptr - indptr[0], indices, lined_up.weights[edges], g.unit)

    for size in np.sort(sizes[sizes > _COARSEST])[::-1].tolist():
        nodes[at : at + size] = nodes[at + start(stretch(size))]
        at += size
        advance(0)
    # Every start orders so small a component by its Fiedler vector, and there may be thousands.
    for size in np.unique(sizes[(sizes > 2) & (sizes <= _COARSEST)])[::-1].tolist():
        length = size * int((sizes == size).sum())
        firsts = np.arange(at, at + length, size)[:, None]
        nodes[at : at + length] = nodes[firsts + orders_of_equals(stretch(length), size)].ravel()
        at += length
    return nodes


class _Level(NamedTuple):
    graph: IntGraph
    volume: np.ndarray
    group: np.ndarray  # for each node of the level before, the node here that it went into


def _coarsen(g: IntGraph, size: int, rng: np.random.Generator, search: Search) -> list[_Level]:
    """Ever smaller copies of a connected graph, in which close neighbours have merged."""
    from .._graph_kernels import pair_up

    g = _favour_triangles(g) if g.n > size else g
    levels = [_Level(g, g.degrees().astype(float), np.zeros(0, np.int64))]
    while g.n > size:
        volume = levels[-1].volume
        group = pair_up(*g.arrays, volume, rng.permutation(g.n))
        g = g.merged(group)
        levels.append(_Level(g, np.bincount(group, volume), group))
        search.tick(0)
    return levels


def _favour_triangles(g: IntGraph) -> IntGraph:
    """Multiply each weight by one plus its ends' shared neighbours. Bridges have few."""
    from .._graph_kernels import shared_neighbours

    if (np.diff(g.indptr) ** 2).sum() > _MAX_SHARING_DEGREE * len(g.indices):
        return g
    factor = 1 + shared_neighbours(g.indptr, g.indices)
    excess = max((int(g.weights.sum()) * int(factor.max())).bit_length() - 58, 0)
    return g._replace(weights=np.maximum(g.weights >> excess, 1) * factor)


def _multilevel(g: IntGraph, rng: np.random.Generator, search: Search) -> np.ndarray:
    """Order the coarsest copy, then shift and expand, level by level."""
    from .._graph_kernels import nudged

    levels = _coarsen(g, _COARSEST, rng, search)
    order = order_by(dense_fiedler(levels[-1].graph, levels[-1].volume))
    for coarse, fine in zip(levels[:0:-1], levels[-2::-1], strict=True):
        place = positions_of(search.descend(coarse.graph, order).order)[coarse.group]
        order = nudged(*fine.graph.arrays, place).argsort(kind="stable")
    return order


def _rough_spectral(g: IntGraph, rng: np.random.Generator, search: Search) -> np.ndarray:
    """A coarse copy gives the vector's broad shape, and smoothing gives its detail."""
    if g.n <= DENSE:
        return order_by(fiedler_vector(g))
    levels = _coarsen(g, DENSE, rng, search)
    guess = dense_fiedler(levels[-1].graph, levels[-1].volume)
    for level in levels[:0:-1]:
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
    return order
