"""Cut finer than was asked for, and merge back.

In a real network the deepest pinches often cut off whiskers: small groups that hang on by a few
edges. They use up the clusters, and a large group is left whole. A few more cuts do part it, and
merging by modularity then gives the whiskers back to the clusters that they hang on.
"""

import numpy as np

from ..merging import MIN_PIECES, Merger, settled
from ..prc.cutter import Cutter
from ..quality import balanced_cut, matched
from ..selection.levels import is_mesh, saving_of
from .move_nodes import moved
from .step import Outcome, judged

#: Clusters are only whiskers if they save under this share of what others of their number do.
_WHISKER_SAVING = 0.25


def merge_back(cutter: Cutter, labels: np.ndarray) -> Outcome:
    """As many clusters from finer cuts, if they have the lower balanced cut."""
    k, rows, g = int(labels.max()) + 1, ~cutter.small, cutter.main.g
    if len(np.unique(labels[rows])) < k or not balanced_cut(g, labels[rows]):
        return Outcome(labels, "No finer cuts were tried, since the clusters part at gaps.")
    merger = Merger(g, settled(g, cutter.main.grow(max(2 * k, MIN_PIECES)).blocks()))
    doing = f"Cutting into {merger.count:,} pieces and merging them back to {k:,}"
    found = labels
    if k in merger.by_modularity():  # which stops the merging there
        merged = matched(moved(g, merger.labels()), labels[rows])
        found = np.full_like(labels, np.bincount(merged).argmax())
        found[rows] = merged
        # Where every cluster but one is a whisker, the mean cut is no charge, so it cannot judge.
        before = max(saving_of(g, labels[rows]), 0)
        if before < _WHISKER_SAVING * saving_of(g, merged) and not is_mesh(g):
            return Outcome(found, f"{doing} found large groups, where the cuts had only whiskers.")
    return judged(cutter, labels, found, doing)
