"""Merging the pieces of a graph, in the order that modularity prefers."""

from collections.abc import Iterator

import numpy as np

from .graph import IntGraph

_SWEEPS = 30


def settled(g: IntGraph, labels: np.ndarray) -> np.ndarray:
    """Move single nodes for as long as that raises modularity. No cluster is emptied."""
    from ._graph_kernels import raise_modularity

    labels, degrees = labels.copy(), g.degrees()
    for _ in range(_SWEEPS):
        scratch = np.zeros((2, labels.max() + 1), np.int64)
        if not raise_modularity(*g.arrays, degrees, labels, scratch):
            break
    return labels


def merges(shares: np.ndarray) -> Iterator[np.ndarray]:
    """Each piece's group, from all apart to all in one. Each merge adds most to modularity."""
    volume = shares.sum(axis=1)
    gain, groups = shares - np.outer(volume, volume), np.arange(len(shares))
    yield groups
    while len(gain) > 1:
        np.fill_diagonal(gain, -np.inf)
        a, b = sorted(divmod(int(gain.argmax()), len(gain)))
        gain[a] += gain[b]
        gain[:, a] += gain[:, b]
        gain = np.delete(np.delete(gain, b, 0), b, 1)
        groups = np.where(groups == b, a, groups - (groups > b))
        yield groups
