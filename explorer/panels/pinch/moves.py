"""What refinement moved, in a form that outlasts a cut by hand. js/moves.js has the same rule.

Each node that refinement took out of its block has an *anchor*: the nearest node of its new
cluster that was in that block all along. Whatever is then cut or joined by hand, the node goes
where its anchor goes. So one cut by hand leaves the other clusters as they were.
"""

from typing import NamedTuple

import numpy as np

from ...core.clustering.graph import IntGraph


class Moves(NamedTuple):
    nodes: np.ndarray
    anchors: np.ndarray


def moves_between(g: IntGraph, blocks: np.ndarray, labels: np.ndarray) -> Moves:
    """A node with no path to an anchor gets any node of the block that its cluster began as."""
    has_moved = blocks != labels
    tails, heads = g.at_rows(np.arange(g.n)), g.indices
    edges = np.flatnonzero(has_moved[tails] & (labels[tails] == labels[heads]))
    edges = edges[np.argsort(-g.weights[edges], kind="stable")]
    anchors = np.where(has_moved, -1, np.arange(g.n))
    while len(ready := edges[anchors[heads[edges]] >= 0]):
        reached, heaviest = np.unique(tails[ready], return_index=True)
        anchors[reached] = anchors[heads[ready[heaviest]]]
        edges = edges[anchors[tails[edges]] < 0]
    anchors = np.where(anchors < 0, np.unique(blocks, return_index=True)[1][labels], anchors)
    return Moves(np.flatnonzero(has_moved), anchors[has_moved])


def followed(parts: np.ndarray, by_prc: np.ndarray, moves: Moves) -> np.ndarray:
    """The `parts` that some cuts leave, with the moves that cross one of PRC's cuts among them.

    `by_prc` holds the parts that those alone leave. A part that would be emptied keeps its nodes.
    """
    crosses = by_prc[moves.nodes] != by_prc[moves.anchors]
    labels = parts.copy()
    labels[moves.nodes[crosses]] = parts[moves.anchors[crosses]]
    while (is_empty := np.bincount(labels, minlength=parts.max() + 1) == 0).any():
        labels = np.where(is_empty[parts], parts, labels)
    return labels
