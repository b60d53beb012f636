"""How many clusters? Those that persist longest, unless others describe a network far better."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...._progress import Progress
from ..merging import MIN_PIECES
from ..notes import clique_notes
from ..prc.hierarchy import Hierarchy
from ..tilo.descent import counting
from ..tilo.padding import CLEAR_PINCH_RATIO
from .levels import Levels, is_mesh, mesh_levels, network_levels
from .significance import is_noise

#: Only counts up to this share of the pieces are judged. Those above have too few finer rivals.
_JUDGED_SHARE = 0.75
#: The most persistent clusters are chosen if they save this share of the most that any do.
_ENOUGH_SAVING = 0.7
#: The saving has a flat top. The fewest clusters that save this share of the most stand for it.
_NEAR_BEST = 0.95
#: Another level is reported if it stays the best while the resolution grows by this factor.
_OTHER_LEVEL = 2
_RUNNERS_UP = 3


class Choice(NamedTuple):
    """The number of clusters that "auto" chose, and why.

    Attributes
    ----------
    n_clusters : int
        The choice.
    counts, scores : ndarray
        The curve: each number of clusters from 2 up, and its persistence. That is ln(γ₂/γ₁), if
        those clusters have the highest modularity at resolutions from γ₁ to γ₂, and otherwise 0.
        For points and meshes it is multiplied by the square root of the next cut's pinch ratio.
    runners_up : list of int
        Up to three other counts that persist, best first.
    measure : str
        The name of the scores.
    is_noise : bool
        Whether a null model explains the first cut, in which case the choice is 1.
    reason : str
        The same, in words.
    coarse, fine : int
        Where two levels hold, their numbers of clusters, and the choice is one of them. Otherwise
        both equal the choice.
    """

    n_clusters: int
    counts: np.ndarray
    scores: np.ndarray
    runners_up: list[int]
    measure: str
    is_noise: bool
    reason: str
    coarse: int
    fine: int


def choice_of(
    chosen: int, scores: np.ndarray, noise: bool, reason: str, levels: tuple[int, int] | None = None
) -> Choice:
    """A Choice, with what follows from the `scores` of 2, 3, … clusters."""
    ranked = [int(at) + 2 for at in np.argsort(-scores, kind="stable") if scores[at] > 0]
    others = [each for each in ranked if each != chosen][:_RUNNERS_UP]
    counts, levels = np.arange(2, len(scores) + 2), levels or (chosen, chosen)
    return Choice(chosen, counts, scores, others, "persistence", noise, reason, *levels)


def choose_count(
    tree: Hierarchy, threshold: float | None = None, progress: Progress = None
) -> Choice:
    """Choose the number of clusters for the tree's graph, however far it has been grown."""
    cutter = tree._cutter.main if tree._cutter.sets_aside(threshold) else tree._cutter
    if not len(cutter.g.indices):
        return choice_of(1, np.zeros(0), False, "One cluster: the graph has no edges.")
    is_network = cutter.points is None
    by_saving = is_network and not is_mesh(cutter.g)
    with counting(progress):
        n_pieces, noise = MIN_PIECES, None
        while True:
            tree = cutter.grow(n_pieces, threshold)
            levels = network_levels(tree) if by_saving else mesh_levels(tree)
            most = min(len(tree.splits) + 1, int(_JUDGED_SHARE * n_pieces))
            if noise is None:
                saves = levels.saving.max() > 0
                noise = not saves and bool(tree.splits) and is_noise(cutter.grow(2, threshold))
            exhausted = len(tree.splits) + 1 < n_pieces
            if noise or exhausted or not _has_more(tree, levels, most):
                break
            n_pieces *= 2
    choice = _chosen(levels, most, noise, is_network)
    notes = clique_notes(cutter.g) if choice.n_clusters > 1 and is_network else []
    return choice._replace(reason=" ".join([choice.reason, *notes]))


def _has_more(tree: Hierarchy, levels: Levels, most: int) -> bool:
    """Whether there may be more than `most` clusters: most of the later cuts are clear pinches."""
    if levels.counts[levels.saving.argmax()] > most:
        return True
    late = [split.pinch_ratio for split in tree.splits[most // 2 :]]
    return bool(np.median(late) < CLEAR_PINCH_RATIO)


def _chosen(levels: Levels, most: int, noise: bool, is_network: bool) -> Choice:
    counts, saving = levels.counts, levels.saving
    persistence = np.where((counts > 1) & (counts <= most), levels.persistence, 0)
    scores = np.zeros(counts.max() + 1)
    np.maximum.at(scores, counts, persistence)
    scores = scores[2 : most + 1]
    if noise:
        null = "a random graph with these degrees" if is_network else "an even cloud of this shape"
        reason = f"One cluster: the best cut is not clearly better than that of {null}."
        return choice_of(1, scores, True, reason)
    saves = saving.max() > 0
    if not (persistence.any() or saves):
        return choice_of(1, scores, False, "One cluster: no cut leaves pieces that hold together.")
    # Far past the shortest description, it is only whiskers that persist.
    limit = 2 * counts[saving.argmax()] if saves else most
    lasting = chosen = int(np.argmax(persistence * (counts <= limit)))
    reason = (
        f"{counts[lasting]:,} clusters stay the best over the widest range of resolutions, "
        f"a factor of {np.exp(persistence[lasting]):,.1f}."
    )
    others = [at for at in np.argsort(-persistence) if persistence[at] >= np.log(_OTHER_LEVEL)]
    if saves:
        near_best = np.flatnonzero(saving >= _NEAR_BEST * saving.max())
        briefest = int(near_best[np.lexsort((-saving[near_best], counts[near_best]))[0]])
        if saving[lasting] < _ENOUGH_SAVING * saving.max() or not persistence[lasting]:
            chosen = briefest
            reason = f"{counts[chosen]:,} clusters describe the network about as briefly as any."
        if counts[lasting] < counts[briefest]:
            others = [lasting, briefest, *others]
        others = [at for at in others if saving[at] > 0]
    k = int(counts[chosen])
    other = next((int(counts[at]) for at in others if counts[at] != k), k)
    if other != k:
        reason += f" A {'finer' if other > k else 'coarser'} level of {other:,} holds too."
    return choice_of(k, scores, False, reason, (min(k, other), max(k, other)))
