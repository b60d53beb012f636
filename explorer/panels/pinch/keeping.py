"""Clusters made by hand in one tree, kept in another, as when the network has been corrected."""

from collections.abc import Callable

import numpy as np

from ..kit.settings import Values
from .tree import Cut, SplitTree


def nearest_cuts(tree: SplitTree, kept: list[int], checkpoint: Callable[[], None]) -> Values:
    """The clusters `kept`, with one for each new node, which has −1, and the nearest cuts to them.

    A new node joins the cluster that it has most weight to, or else that of its part of the tree.
    """
    labels, splits = np.array(kept), tree.hierarchy.splits
    old = labels >= 0
    cuts: list[Cut] = []
    for _ in np.unique(labels[old])[1:]:
        checkpoint()
        reached = [
            b for b, s in enumerate(splits) if s.parent < 0 or tree.own_cut(s.parent) in cuts
        ]
        options = [cuts] + [[*cuts, (b, level)] for b in reached for level in tree.offered[b]]
        cuts = min(options, key=lambda each: _disagreement(tree.parted(each)[old], labels[old]))
    parts, members = tree.parted(cuts), labels[:, None] == np.arange(labels.max() + 1)
    for node in np.flatnonzero(~old):
        votes = (tree.net.adjacency[[node]] @ members)[0], members[parts == parts[node]].sum(axis=0)
        labels[node] = next((each.argmax() for each in votes if each.any()), labels[old][0])
    labels = np.unique(labels, return_inverse=True)[1]
    return {"cuts": [list(cut) for cut in cuts], "kept_clusters": labels.tolist()}


def _disagreement(a: np.ndarray, b: np.ndarray) -> int:
    """How many ordered pairs of nodes are together under one of these and apart under the other."""

    def together(labels: np.ndarray) -> int:
        return int((np.bincount(labels) ** 2).sum())

    return together(a) + together(b) - 2 * together(a * (b.max() + 1) + b)
