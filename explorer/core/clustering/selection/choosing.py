"""How many clusters? Those that stay the best over the widest range of resolutions.

Modularity at resolution γ is the share of weight inside clusters, less γ times the share expected
there. A low γ favours a few large clusters, and a high γ many small ones. Each candidate is the
best of all for some range of γ, which may be empty. Real clusters are joined far more weakly than
their parts are, so their range is wide. Its width, on a log scale, is their persistence.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...._progress import Progress
from ...._words import count
from ..merging import merges, settled
from ..prc.hierarchy import Hierarchy
from ..quality import between
from ..tilo.descent import counting
from ..tilo.padding import CLEAR_PINCH_RATIO
from .significance import is_noise

#: The tree is cut into this many pieces, and into twice as many while it has more to show.
_FIRST_PIECES, _MAX_PIECES = 24, 192
_RUNNERS_UP = 3
MEASURE = "persistence"


class Choice(NamedTuple):
    """The number of clusters that "auto" chose, and why.

    Attributes
    ----------
    n_clusters : int
        The choice.
    counts, scores : ndarray
        The curve: each number of clusters from 2 up, and its persistence. That is ln(γ₂/γ₁), if
        those clusters have the highest modularity at resolutions from γ₁ to γ₂, and otherwise 0.
    runners_up : list of int
        Up to three other counts that persist, best first.
    measure : str
        The name of the scores.
    is_noise : bool
        Whether a null model explains the first cut, in which case the choice is 1.
    reason : str
        The same, in a sentence.
    """

    n_clusters: int
    counts: np.ndarray
    scores: np.ndarray
    runners_up: list[int]
    measure: str
    is_noise: bool
    reason: str


def choose_count(
    tree: Hierarchy,
    progress: Progress = None,
    most: int | None = None,
    threshold: float | None = None,
) -> Choice:
    """Choose up to `most` clusters for the tree's graph, however far it has been grown."""
    limit, cutter = _FIRST_PIECES, tree._cutter
    main = cutter.main if cutter.sets_aside(threshold) else cutter
    with counting(progress):
        while True:
            tree = main.grow(limit, threshold)
            exhausted = len(tree.splits) + 1 < limit
            scores, peak = _persistence(tree, exhausted)
            if exhausted or limit >= _MAX_PIECES or not _has_more(tree, scores, peak):
                break
            limit *= 2
        noise = len(scores) > 0 and is_noise(cutter.grow(2, threshold))
    choice = choice_from(scores, noise, cutter.cloud is not None)
    if most is None:
        return choice
    held = choice_from(scores[: most - 1], noise, cutter.cloud is not None)
    if choice.n_clusters <= most:
        return held
    beyond = f" Past the limit of {most} here, {choice.n_clusters} would be chosen."
    return held._replace(reason=held.reason + beyond)


def choice_from(scores: np.ndarray, noise: bool, of_points: bool) -> Choice:
    """The choice that follows from the scores of 2, 3, … clusters."""
    ranked = [int(at) + 2 for at in np.argsort(-scores, kind="stable") if scores[at] > 0]
    chosen = 1 if noise or not ranked else ranked.pop(0)
    if noise:
        null = "an even cloud of this shape" if of_points else "a random graph with these degrees"
        reason = f"One cluster: the best pinch is not clearly deeper than that of {null}."
    elif chosen == 1:
        reason = "One cluster: no cut leaves pieces that hold together."
    else:
        reason = (
            f"{count(chosen, 'cluster')} stay the best over the widest range of resolutions, "
            f"a factor of {np.exp(scores.max()):,.1f}."
        )
    counts = np.arange(2, len(scores) + 2)
    if not noise and len(counts) > _MAX_PIECES // 2:
        reason += f" No more than {counts[-1]} were tried."
    return Choice(chosen, counts, scores, ranked[:_RUNNERS_UP], MEASURE, noise, reason)


def _has_more(tree: Hierarchy, scores: np.ndarray, peak: int) -> bool:
    """Whether the last quarter of the cuts still find clusters."""
    late = 3 * len(tree.splits) // 4
    if len(scores) and scores.argmax() >= late:
        return True
    # Modularity alone would stop too soon: on a long ring of cliques, it prefers them in pairs.
    if tree._cutter.cloud is None and peak > late:
        return True
    return bool(np.median([split.pinch_ratio for split in tree.splits[late:]]) < CLEAR_PINCH_RATIO)


def _persistence(tree: Hierarchy, exhausted: bool) -> tuple[np.ndarray, int]:
    """(the scores of 2, 3, … clusters, the count of highest modularity)."""
    g, pieces = tree._graph, tree.blocks()
    if not len(g.indices):
        return np.zeros(0), 1
    member = np.unique(pieces, return_index=True)[1]
    places = np.argsort(tree.order)[member]
    groups, shares = np.zeros(len(member), np.int64), between(g, pieces)
    rows = [_summary(shares, groups)]
    for split in tree.splits:
        groups = np.unique(2 * groups + (places >= split.middle), return_inverse=True)[1]
        if groups.max() + 1 > rows[-1][0]:
            rows.append(_summary(shares, groups))
    if tree._cutter.cloud is None and tree._cutter.set_aside:  # as mending may merge them
        shares = between(g, settled(g, pieces))
        rows += [_summary(shares, groups) for groups in merges(shares)]
    counts, inside, expected, density = np.array(rows).T
    # Candidate i beats j where inside[i] − γ expected[i] is the higher, which bounds γ on one side.
    lead, excess = inside[:, None] - inside, expected[:, None] - expected
    rival = (counts[:, None] != counts) & (np.abs(excess) > 1e-12)
    crossing = lead / np.where(rival, excess, 1)
    low = np.where(rival & (excess < 0), crossing, 0).max(axis=1)
    # Past a cluster's own density, it would be better broken into single nodes.
    high = np.minimum(np.where(rival & (excess > 0), crossing, np.inf).min(axis=1), density)
    # A gap has γ = 0, but only shows that the two sides are joined too weakly for this many edges
    # to tell. Without a floor, any gap would persist for ever.
    floor = 0.5 / np.sqrt(len(g.indices))
    scores = np.zeros(len(member) + 1)
    spans = np.log((np.maximum(high, 0) + floor) / (low + floor))
    np.maximum.at(scores, counts.astype(int), spans)
    # Nothing finer was tried than the last count, so its range has no known end.
    return scores[2 : None if exhausted else -1], int(counts[np.argmax(inside - expected)])


def _summary(shares: np.ndarray, groups: np.ndarray) -> tuple[int, float, float, float]:
    """(clusters, the share inside them, the share expected, the lowest ratio of those two)."""
    inside = np.bincount(groups, (shares * (groups[:, None] == groups)).sum(axis=1))
    expected = np.bincount(groups, shares.sum(axis=1)) ** 2
    return len(inside), inside.sum(), expected.sum(), (inside / np.maximum(expected, 1e-300)).min()
