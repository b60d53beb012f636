"""A last pass that mends clusters which an early cut has torn.

Between weakly separated blocks, the deepest valley often runs through the middle of one. Moving
single nodes cannot always undo that, so the nodes also take a vote, in which each may belong
partly to several clusters. Of all the results, the one with the lowest normalised cut is kept.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import scipy.sparse as sp

from ...._progress import advance
from ..graph import IntGraph, int_graph
from ..prc.cutter import Cutter
from .step import Outcome

#: Clusters that on average lose a smaller share of their edges than this need no vote.
_MIN_CUT_SHARE_FOR_VOTE = 0.05
#: A round of voting handles (edge ends + nodes) × clusters numbers. Past these, there is no vote.
_MAX_VOTE, _MAX_VOTE_CLUSTERS = 50_000_000, 50
_ROUNDS = 40
_SWEEPS = 30


def move_nodes(cutter: Cutter, labels: np.ndarray) -> Outcome:
    """Move nodes between clusters, if that lowers the normalised cut."""
    return Outcome(mended(cutter.g, labels), "Nodes move only if the normalised cut falls.")


def mended(graph: Any, labels: np.ndarray) -> np.ndarray:
    """Labels for the same clusters with a lower normalised cut, if any are found."""
    g = int_graph(graph)
    # Only a component that a cut went through can be torn. The others stay out of it, or a stray
    # could hold a cluster open while all its real members left.
    part = g.components()
    is_cut = np.bincount(part, g.row_sums(g.at_rows(labels) != labels[g.indices])) > 0
    nodes, result = np.flatnonzero(is_cut[part]), labels.copy()
    if len(nodes):
        names, codes = np.unique(labels[nodes], return_inverse=True)
        result[nodes] = names[_mend(g if is_cut.all() else g.subgraph(nodes), codes, len(names))]
    return result


def fitted_vote(g: IntGraph, labels: np.ndarray) -> np.ndarray:
    """The labels after a vote that suits unequal clusters, unless that would empty one."""
    k = int(labels.max()) + 1
    if not _is_affordable(g, k) or not g.degrees().all():
        return labels
    found = _vote(_voting_weights(g), labels, k, _fitted_ballot)
    return found if np.bincount(found, None, k).all() else labels


def _is_affordable(g: IntGraph, k: int) -> bool:
    return k <= _MAX_VOTE_CLUSTERS and (len(g.indices) + g.n) * k <= _MAX_VOTE


def _voting_weights(g: IntGraph) -> sp.csr_array:
    """In these units, a typical edge weighs 1 however the weights are spread."""
    weights = g.weights.astype(float)
    return g.matrix(weights * (weights.sum() / (weights @ weights)))


def _mend(g: IntGraph, labels: np.ndarray, k: int) -> np.ndarray:
    degrees = g.degrees()
    before, crossing = _cut(g, degrees, labels, k)
    trials = [labels]
    if before > _MIN_CUT_SHARE_FOR_VOTE * k and _is_affordable(g, k):
        A = _voting_weights(g)
        trials += [_vote(A, labels, k, ballot) for ballot in (_even_ballot, _fitted_ballot)]
    results = [_settle(g, degrees, t, k) for t in trials if np.bincount(t, None, k).all()]
    scores = [_cut(g, degrees, result, k) for result in results]
    best = int(np.argmin([score for score, _ in scores]))
    # Where just as much weight is cut as before, only ties have moved, and the valleys stand.
    if scores[best][0] >= before or scores[best][1] == crossing:
        return labels
    return results[best]


def _cut(g: IntGraph, degrees: np.ndarray, labels: np.ndarray, k: int) -> tuple[float, int]:
    """The normalised cut, and the weight between clusters."""
    leaving = g.row_sums(g.weights * (g.at_rows(labels) != labels[g.indices]))
    shares = np.bincount(labels, leaving, k) / np.bincount(labels, degrees, k)
    return float(shares.sum()), int(leaving.sum())


def _settle(g: IntGraph, degrees: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """Move single nodes for as long as that lowers the normalised cut."""
    from .._graph_kernels import lower_cut

    labels = labels.astype(np.int64)
    for _ in range(_SWEEPS):
        if not lower_cut(*g.arrays, degrees, labels, np.zeros((3, k), np.int64)):
            break
    return labels


Ballot = Callable[[sp.csr_array, np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def _vote(A: sp.csr_array, labels: np.ndarray, k: int, ballot: Ballot) -> np.ndarray:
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


def _even_ballot(
    A: sp.csr_array, degrees: np.ndarray, shares: np.ndarray, earlier: np.ndarray
) -> np.ndarray:
    """How over-connected each node is to each cluster. It pulls towards equal sizes."""
    total = degrees.sum()
    excess = A @ shares / degrees[:, None] - degrees @ shares / total
    return 2 * excess / np.sqrt((degrees @ excess**2).sum() / total + 1e-12)


def _fitted_ballot(
    A: sp.csr_array, degrees: np.ndarray, shares: np.ndarray, earlier: np.ndarray
) -> np.ndarray:
    """Log-likelihoods under a planted partition fitted to the shares. It suits unequal sizes."""
    links, volume = A @ shares, degrees @ shares + 1e-9
    inside, total = np.einsum("ij,ij->j", shares, links), volume.sum()
    rate_in = inside / volume**2
    rate_out = max(total - inside.sum(), 1e-3) / max(total**2 - volume @ volume, 1e-3)
    pull = np.log(np.maximum(rate_in / rate_out, 1))
    # Part of the neighbours' opinion is only an echo of the node's own, a round earlier.
    echo = pull * earlier * (A @ (shares * (1 - shares)))
    expected = np.outer(degrees, (rate_in - rate_out) * volume)
    return pull * (links - echo) - expected + np.log(shares.mean(axis=0) + 1e-9)
