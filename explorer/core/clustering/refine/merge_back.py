"""Cut finer than was asked for, and merge back.

In a real network the deepest pinches often cut off whiskers: small groups that hang on by a few
edges. They use up the clusters, and a large group is left whole. A few more cuts do part it, and
merging by modularity then gives the whiskers back to the clusters that they hang on.
"""

from __future__ import annotations

import numpy as np

from ..graph import IntGraph
from ..merging import merges, settled
from ..prc.cutter import Cutter
from ..prc.hierarchy import Hierarchy
from ..quality import MAX_WIDENING, between, cut_share, matched
from .move_nodes import fitted_vote
from .step import Outcome

#: Clusters stand as they are if the next cut is this many times as dense as any between them.
_CLEAR_GAP = 1.5
#: A mesh or a road map can be parted anywhere by cutting less than this share of its weight. There
#: modularity would only even out the sizes.
_MESH_CUT_SHARE = 0.03
#: Past this, the tables between pieces grow costly, and a few whiskers matter little.
_MAX_CLUSTERS = 200


def merge_back(cutter: Cutter, labels: np.ndarray) -> Outcome:
    """Cut finer and merge back, if that describes the graph more briefly."""
    found = _merged_back(cutter, labels)
    return Outcome(found, "Finer cuts are merged back only if they shorten the description.")


def _merged_back(cutter: Cutter, labels: np.ndarray) -> np.ndarray:
    """As many clusters from finer cuts, if they fit the graph better. Otherwise `labels`."""
    k, rows = int(labels.max()) + 1, np.flatnonzero(~cutter.small)
    if not 1 < k <= _MAX_CLUSTERS or len(np.unique(labels[rows])) < k:
        return labels
    main, g = cutter.main, cutter.main.g
    if _stands_clear(main.grow(k + 1), k, between(g, labels[rows])):
        return labels
    pieces = settled(g, main.grow(2 * k + 4).blocks())
    groups = next((each for each in merges(between(g, pieces)) if each.max() + 1 == k), None)
    if groups is None:
        return labels
    found = fitted_vote(g, groups[pieces])
    if not _is_better(g, found, labels[rows]):
        return labels
    found = matched(found, labels[rows])
    result = np.full_like(labels, np.bincount(found).argmax())
    result[rows] = found
    return result


def _stands_clear(finer: Hierarchy, k: int, shares: np.ndarray) -> bool:
    """A cut's density is its weight over the weight expected from the degrees alone."""
    if len(finer.splits) < k:
        return True
    g, split = finer._graph, finer.splits[k - 1]
    degrees = g.degrees().astype(float)
    sides = [degrees[side].sum() for side in np.split(split.order, [split.valley.level + 1])]
    if not min(sides):
        return True
    next_density = split.valley.width / g.unit * degrees.sum() / (sides[0] * sides[1])
    volume = shares.sum(axis=1)
    densities = shares / np.outer(volume, volume)
    np.fill_diagonal(densities, 0)
    return bool(next_density >= _CLEAR_GAP * densities.max())


def _is_better(g: IntGraph, found: np.ndarray, before: np.ndarray) -> bool:
    return (
        _description_length(g, found) < _description_length(g, before)
        and cut_share(g, found) >= _MESH_CUT_SHARE
        and _normalized_cut(g, found) <= MAX_WIDENING * _normalized_cut(g, before)
    )


def _normalized_cut(g: IntGraph, labels: np.ndarray) -> float:
    shares = between(g, labels)
    volume = shares.sum(axis=1)
    return float((1 - shares.diagonal()[volume > 0] / volume[volume > 0]).sum())


def _description_length(g: IntGraph, labels: np.ndarray) -> float:
    """What it costs to list the labels, less what they save in listing the edges, in nats.

    The saving is the log-likelihood of a planted partition with these degrees. Any sparse graph
    can be split so as to save something, but a split that is only chance costs more than that.
    """
    from scipy.special import entr, rel_entr

    shares = between(g, labels)
    inside, expected = shares.diagonal(), shares.sum(axis=1) ** 2
    outside = rel_entr(max(1 - inside.sum(), 0), 1 - expected.sum())
    saving = (rel_entr(inside, expected).sum() + outside) * len(g.indices) / 2
    return float(g.n * entr(np.bincount(labels) / g.n).sum() - saving)
