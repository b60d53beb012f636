"""The classic procedure's moves of nodes: two votes, judged by the plain normalised cut.

Between weakly separated blocks, the deepest valley often runs through the middle of one. Moving
single nodes cannot always undo that, so the nodes first take a vote, in which each may belong
partly to several clusters. The default has `merge_back` for this.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import scipy.sparse as sp

from ...._progress import advance
from ..graph import IntGraph
from ..prc.cutter import Cutter
from ..quality import cut_weight, normalized_cut
from .move_nodes import in_cut_components, lowered
from .step import Outcome

#: Clusters that on average lose a smaller share of their edges than this need no vote.
_MIN_CUT_SHARE_FOR_VOTE = 0.05
#: A round of voting handles (edge ends + nodes) × clusters numbers. Past these, there is no vote.
_MAX_VOTE, _MAX_VOTE_CLUSTERS = 50_000_000, 50
_ROUNDS = 40

Ballot = Callable[[sp.csr_array, np.ndarray, np.ndarray, np.ndarray], np.ndarray]


def classic_moves(cutter: Cutter, labels: np.ndarray) -> Outcome:
    """Labels for the same clusters with a lower normalised cut, if any are found."""
    found = in_cut_components(cutter.g, labels, _best)
    verb = "did not lower" if np.array_equal(found, labels) else "lowered"
    return Outcome(found, f"Moving nodes {verb} the normalised cut.")


def _best(g: IntGraph, labels: np.ndarray) -> np.ndarray:
    best = min(_trials(g, labels), key=partial(normalized_cut, g))
    is_lower = normalized_cut(g, best) < normalized_cut(g, labels)
    # Where just as much weight is cut as before, only ties have moved, and the valleys stand.
    return best if is_lower and cut_weight(g, best) != cut_weight(g, labels) else labels


def _trials(g: IntGraph, labels: np.ndarray) -> list[np.ndarray]:
    """The results of single moves from `labels`, and from each vote that empties no cluster."""
    k, starts = int(labels.max()) + 1, [labels]
    is_affordable = k <= _MAX_VOTE_CLUSTERS and (len(g.indices) + g.n) * k <= _MAX_VOTE
    if is_affordable and normalized_cut(g, labels) > _MIN_CUT_SHARE_FOR_VOTE * k:
        weights = g.weights.astype(float)
        A = g.matrix(weights * (weights.sum() / (weights @ weights)))  # a typical edge weighs 1
        starts += [_voted(A, labels, k, ballot) for ballot in (_even_ballot, _fitted_ballot)]
    return [lowered(g, each) for each in starts if np.bincount(each, None, k).all()]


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
