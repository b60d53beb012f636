"""Remarks on data whose clusters could mislead."""

from __future__ import annotations

import numpy as np

from ..._progress import advance
from .graph import IntGraph

#: A graph is made of cliques if listing their members takes under this many names for each edge.
#: Listing the edges takes two.
_NAMES_PER_EDGE = 0.6


def clique_notes(g: IntGraph) -> list[str]:
    """A remark, if the graph looks like the projection of a two-mode network."""
    if names_per_edge(g, _NAMES_PER_EDGE) >= _NAMES_PER_EDGE:
        return []
    return [
        "This network is made of overlapping cliques, as when people are linked for sharing a "
        "club. Such a projection makes cliques even of random memberships, and they beat the test "
        "for noise. So its clusters may be no more than its largest groups."
    ]


def names_per_edge(g: IntGraph, enough: float = np.inf) -> float:
    """Cover the edges greedily with cliques, and count their members for each edge.

    The first cliques are the cheapest, since later ones cover some edges again. So once the count
    passes `enough` over a fair sample, that is returned.
    """
    from ._graph_kernels import cover_with_cliques

    is_covered, marks = np.zeros(len(g.indices), bool), np.zeros((2, g.n), np.int64)
    names = ends = 0
    for u in np.random.default_rng(0).permutation(g.n).tolist():
        more_names, more_ends = cover_with_cliques(g.indptr, g.indices, u, is_covered, marks)
        names, ends = names + more_names, ends + more_ends
        advance(0)
        if names > 300 and 2 * names > enough * ends:
            break
    return 2 * names / ends if ends else np.inf
