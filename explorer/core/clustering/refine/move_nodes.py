"""Move single nodes to the cluster that they belong in.

A cut takes one stretch of an order, and a node with links to both sides can lie on the wrong one.
"""

from collections.abc import Callable

import numpy as np

from ...._progress import advance
from ..graph import IntGraph
from ..merging import MAX_SWEEPS
from ..prc.cutter import Cutter
from .step import Outcome, judged


def move_nodes(cutter: Cutter, labels: np.ndarray) -> Outcome:
    """The labels after the moves, if they have the lower balanced cut."""
    return judged(cutter, labels, in_cut_components(cutter.g, labels, lowered), "Moving nodes")


def in_cut_components(
    g: IntGraph, labels: np.ndarray, change: Callable[[IntGraph, np.ndarray], np.ndarray]
) -> np.ndarray:
    """Apply `change` to the components that a cut went through, as only those can be torn.

    The others stay out of it, or a stray could hold a cluster open while its real members left.
    """
    part = g.components()
    is_cut = np.bincount(part, g.row_sums(g.at_rows(labels) != labels[g.indices])) > 0
    nodes, result = np.flatnonzero(is_cut[part]), labels.copy()
    if len(nodes):
        names, codes = np.unique(labels[nodes], return_inverse=True)
        result[nodes] = names[change(g if is_cut.all() else g.subgraph(nodes), codes)]
    return result


def lowered(g: IntGraph, labels: np.ndarray) -> np.ndarray:
    """Move single nodes for as long as that lowers the normalised cut."""
    from .._graph_kernels import lower_cut

    labels, degrees, k = labels.astype(np.int64), g.degrees(), labels.max() + 1
    for _ in range(MAX_SWEEPS):
        advance(0)
        if not lower_cut(*g.arrays, degrees, labels, np.zeros((3, k), np.int64)):
            break
    return labels
