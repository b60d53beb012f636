"""Clusters made by hand in one tree, kept in another, as when the network has been corrected."""

from collections.abc import Callable

import numpy as np

from ..kit.settings import Values
from .tree import Cut, SplitTree


def nearest_cuts(tree: SplitTree, kept: list[int], checkpoint: Callable[[], None]) -> Values:
    """The cuts that come nearest to the clusters `kept`, in which a new node has −1.

    A new node joins the cluster that most of its part of the tree is in. If the cuts then give
    the very same clusters, nothing else needs keeping.
    """
    wanted = np.array(kept)
    old = wanted >= 0
    cuts: list[Cut] = []
    while True:
        checkpoint()
        splits = tree.hierarchy.splits
        reached = [
            b for b, s in enumerate(splits) if s.parent < 0 or tree.own_cut(s.parent) in cuts
        ]
        options = [cuts] + [[*cuts, (b, level)] for b in reached for level in tree.offered[b]]
        best = min(options, key=lambda each: _disagreement(tree.parted(each)[old], wanted[old]))
        if best is cuts:
            break
        cuts = best
    parts = tree.parted(cuts)
    for part in np.unique(parts[~old]):
        votes = wanted[old & (parts == part)]
        wanted[~old & (parts == part)] = np.bincount(votes if len(votes) else wanted[old]).argmax()
    return {
        "cuts": [list(cut) for cut in cuts],
        "kept_clusters": _along(wanted, tree).tolist() if _disagreement(parts, wanted) else None,
    }


def _disagreement(a: np.ndarray, b: np.ndarray) -> int:
    """How many ordered pairs of nodes are together under one of these and apart under the other."""

    def together(labels: np.ndarray) -> int:
        return int((np.bincount(labels) ** 2).sum())

    return together(a) + together(b) - 2 * together(a * (b.max() + 1) + b)


def _along(labels: np.ndarray, tree: SplitTree) -> np.ndarray:
    """Numbered by where each cluster's middle is in the tree's order, as the tree's own are."""
    labels = np.unique(labels, return_inverse=True)[1]
    middles = np.bincount(labels, np.argsort(tree.hierarchy.order)) / np.bincount(labels)
    return np.argsort(np.argsort(middles))[labels]
