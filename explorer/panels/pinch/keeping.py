"""Clusters from a saved file, or from before a correction, kept in today's tree."""

from collections.abc import Callable

import numpy as np

from ..kit.settings import Values
from .tree import Cut, SplitTree


def nearest_cuts(tree: SplitTree, kept: list[int], checkpoint: Callable[[], None]) -> Values:
    """The clusters `kept`, with one for each new node, which has −1, and the nearest cuts to them.

    A new node joins the cluster that it has most weight to, or else that of its part of the tree.
    """
    labels = np.array(kept)
    cuts = _best_cuts(tree, labels, checkpoint)
    parts, new, weights = tree.parted(cuts), labels < 0, tree.net.adjacency
    for node in np.flatnonzero(new):
        edges = slice(*weights.indptr[node : node + 2])
        near, mates = weights.indices[edges], np.flatnonzero(parts == parts[node])
        voters = [(near, weights.data[edges]), (mates, None), (slice(None), None)]
        tallies = (np.bincount(np.array(kept)[rows] + 1, each)[1:] for rows, each in voters)
        labels[node] = next(tally.argmax() for tally in tallies if tally.any())
    labels = np.unique(labels, return_inverse=True)[1]
    return {"cuts": [list(cut) for cut in cuts], "kept_clusters": labels.tolist()}


def _best_cuts(tree: SplitTree, labels: np.ndarray, checkpoint: Callable[[], None]) -> list[Cut]:
    """One at a time, the cut that most lowers the number of pairs on which the two disagree."""
    splits, n_labels = tree.hierarchy.splits, labels.max() + 1
    parts, cuts = np.zeros(len(labels), np.int64), list[Cut]()

    def best_in(block: int) -> tuple[int, int]:
        order, levels = splits[block].order, [*tree.offered[block]]
        is_old, own = labels[order] >= 0, parts[order]
        gains = _parted_pairs(own, is_old) - 2 * _parted_pairs(
            own * n_labels + labels[order], is_old
        )
        return max((int(gains[level]), level) for level in levels)

    best = {0: best_in(0)} if splits else {}
    while best and len(cuts) + 1 < len(np.unique(labels[labels >= 0])):
        checkpoint()
        block = max(best, key=lambda each: best[each][0])
        gain, level = best[block]
        if gain <= 0:
            break
        cuts.append((block, level))
        cut, parts = splits[block], tree.parted(cuts[-1:]) + 3 * parts
        parts = np.unique(parts, return_inverse=True)[1]
        opened = [at for at, split in enumerate(splits) if split.parent == block]
        for other in [*best, *(opened if cuts[-1] == tree.own_cut(block) else ())]:
            if splits[other].start < cut.stop and cut.start < splits[other].stop:
                best[other] = best_in(other)
    return cuts


def _parted_pairs(groups: np.ndarray, is_counted: np.ndarray) -> np.ndarray:
    """For each level of an order, how many pairs from one group have it between them."""
    _, codes, sizes = np.unique(groups[is_counted], return_inverse=True, return_counts=True)
    ranks = np.argsort(np.argsort(codes, kind="stable")) - (sizes.cumsum() - sizes)[codes]
    steps = np.zeros(len(groups), np.int64)
    steps[is_counted] = sizes[codes] - 1 - 2 * ranks
    return steps.cumsum()
