"""The classic procedure's moves of nodes: two votes, judged by the plain normalised cut."""

from functools import partial

import numpy as np
import scipy.sparse as sp

from ..graph import IntGraph
from ..prc.cutter import Cutter
from ..quality import cut_weight, normalized_cut
from .move_nodes import even_ballot, in_cut_components, trials
from .step import Outcome


def classic_moves(cutter: Cutter, labels: np.ndarray) -> Outcome:
    """Labels for the same clusters with a lower normalised cut, if any are found."""
    found = in_cut_components(cutter.g, labels, _best)
    verb = "did not lower" if np.array_equal(found, labels) else "lowered"
    return Outcome(found, f"Moving nodes {verb} the normalised cut.")


def _best(g: IntGraph, labels: np.ndarray) -> np.ndarray:
    best = min(trials(g, labels, [even_ballot, _fitted_ballot]), key=partial(normalized_cut, g))
    is_lower = normalized_cut(g, best) < normalized_cut(g, labels)
    # Where just as much weight is cut as before, only ties have moved, and the valleys stand.
    return best if is_lower and cut_weight(g, best) != cut_weight(g, labels) else labels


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
