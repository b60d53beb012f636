"""A last pass that mends clusters which an early cut has torn."""

from typing import Any

import numpy as np
import scipy.sparse as sp

from .weights import int_graph


def mended(graph: Any, labels: np.ndarray) -> np.ndarray:
    """Move nodes to the cluster that they are most over-connected to, if the normalised cut falls."""
    g = int_graph(graph)
    A, degrees, k = g.matrix().astype(float), g.degrees().astype(float), labels.max() + 1
    best, lowest = labels, np.inf
    for _ in range(20):
        links = (
            A @ sp.csr_array((np.ones(g.n), labels, np.arange(g.n + 1)), shape=(g.n, k))
        ).toarray()
        volume = np.bincount(labels, degrees, k)
        if not volume.all():
            break
        ncut = (1 - np.bincount(labels, links[np.arange(g.n), labels], k) / volume).sum()
        if ncut >= lowest:
            break
        best, lowest = labels, ncut
        labels = np.where(
            degrees > 0, (links - np.outer(degrees, volume / volume.sum())).argmax(1), labels
        )
    return best
