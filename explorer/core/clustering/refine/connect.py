"""Make each cluster one piece, within each component of the graph.

Neither a valley nor a moving node takes care to leave a cluster connected. But nothing in the
graph says that two pieces with no edge between them belong together.
"""

import numpy as np
import scipy.sparse as sp

from ...._words import count
from ..graph import IntGraph
from ..prc.cutter import Cutter
from .step import Outcome


def connect(cutter: Cutter, labels: np.ndarray) -> Outcome:
    """Each cluster keeps its largest piece. The others join the cluster that they link to most."""
    g, labels = cutter.g, labels.copy()
    tails, heads, part = g.at_rows(np.arange(g.n)), g.indices, g.components()
    piece, loose = _loose_pieces(g, labels, part)
    if not (n_loose := len(np.unique(piece[loose]))):
        return Outcome(labels, "Every cluster was already in one piece.")
    while loose.any():  # a piece that touches only loose ones waits for those to be placed
        edges = loose[tails] & ~loose[heads]
        ends = piece[tails[edges]], labels[heads[edges]]
        links = sp.csr_array((g.weights[edges], ends), (piece.max() + 1, labels.max() + 1))
        placed = (np.diff(links.indptr) > 0)[piece]
        labels[placed] = links.argmax(axis=1)[piece[placed]]
        loose &= ~placed
    cut_off = count(n_loose, "piece")
    return Outcome(labels, f"Gave {cut_off} with no link to their own cluster to a neighbour.")


def _loose_pieces(g: IntGraph, labels: np.ndarray, part: np.ndarray) -> tuple[np.ndarray, ...]:
    """(each node's piece, whether its cluster has a larger piece in the same component)."""
    within = g.at_rows(labels) == labels[g.indices]
    indptr = np.concatenate([[0], g.row_sums(within).cumsum()])
    piece = IntGraph(indptr, g.indices[within], g.weights[within], g.unit).components()
    by_size = np.lexsort((piece, -np.bincount(piece)[piece]))
    first = np.unique((labels * g.n + part)[by_size], return_index=True)[1]
    return piece, ~np.isin(piece, piece[by_size[first]])
