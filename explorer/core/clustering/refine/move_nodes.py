"""Move nodes between clusters, to rejoin those that an early cut has torn.

Between weakly separated blocks, the deepest valley often runs through the middle of one. Moving
single nodes cannot always undo that, so the nodes also take a vote, in which each may belong
partly to several clusters.
"""

from collections.abc import Callable

import numpy as np
import scipy.sparse as sp

from ...._progress import advance
from ..graph import IntGraph
from ..merging import MAX_SWEEPS
from ..prc.cutter import Cutter
from ..quality import balanced_cut, normalized_cut
from .step import Outcome, judged

#: Clusters that on average lose a smaller share of their edges than this need no vote.
_MIN_CUT_SHARE_FOR_VOTE = 0.05
#: A round of voting handles (edge ends + nodes) × clusters numbers. Past these, there is no vote.
_MAX_VOTE, _MAX_VOTE_CLUSTERS = 50_000_000, 50
_ROUNDS = 40

Ballot = Callable[[sp.csr_array, np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def move_nodes(cutter: Cutter, labels: np.ndarray) -> Outcome:
    """The labels after the moves, if they have the lower balanced cut."""
    return judged(cutter, labels, moved(cutter.g, labels), "Moving nodes")


def moved(g: IntGraph, labels: np.ndarray) -> np.ndarray:
    """The better result of single moves, with a vote first or without."""

    def best(part: IntGraph, codes: np.ndarray) -> np.ndarray:
        return min(trials(part, codes, [even_ballot]), key=lambda each: balanced_cut(part, each))

    return in_cut_components(g, labels, best)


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


def trials(g: IntGraph, labels: np.ndarray, ballots: list[Ballot]) -> list[np.ndarray]:
    """The results of single moves from `labels`, and from each vote that empties no cluster."""
    k, starts = int(labels.max()) + 1, [labels]
    is_affordable = k <= _MAX_VOTE_CLUSTERS and (len(g.indices) + g.n) * k <= _MAX_VOTE
    if is_affordable and normalized_cut(g, labels) > _MIN_CUT_SHARE_FOR_VOTE * k:
        weights = g.weights.astype(float)
        A = g.matrix(weights * (weights.sum() / (weights @ weights)))  # a typical edge weighs 1
        starts += [_voted(A, labels, k, ballot) for ballot in ballots]
    return [_settled(g, each, k) for each in starts if np.bincount(each, None, k).all()]


def _settled(g: IntGraph, labels: np.ndarray, k: int) -> np.ndarray:
    """Move single nodes for as long as that lowers the normalised cut."""
    from .._graph_kernels import lower_cut

    labels, degrees = labels.astype(np.int64), g.degrees()
    for _ in range(MAX_SWEEPS):
        advance(0)
        if not lower_cut(*g.arrays, degrees, labels, np.zeros((3, k), np.int64)):
            break
    return labels


def _voted(A: sp.csr_array, labels: np.ndarray, k: int, ballot: Ballot) -> np.ndarray:
    degrees = A.sum(axis=1)
    shares = earlier = (labels[:, None] == np.arange(k)).astype(float)
    for _ in range(_ROUNDS):
        advance(0)
        support = ballot(A, degrees, shares, earlier)
        odds = np.exp(support - support.max(axis=1, keepdims=True))
        earlier, shares = shares, (shares + odds / odds.sum(axis=1, keepdims=True)) / 2
        if np.abs(shares - earlier).max() < 0.01:
            break
    return shares.argmax(axis=1)


def even_ballot(
    A: sp.csr_array, degrees: np.ndarray, shares: np.ndarray, earlier: np.ndarray
) -> np.ndarray:
    """How over-connected each node is to each cluster. It pulls towards equal sizes."""
    total = degrees.sum()
    excess = A @ shares / degrees[:, None] - degrees @ shares / total
    return 2 * excess / np.sqrt((degrees @ excess**2).sum() / total + 1e-12)
