"""The tree that the default procedure grew for files of version 2. Only migrations use this.

Such a panel file names each cut made by hand as a block of that tree and a level in its order.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from ..._progress import Progress
from ...network import Network
from .prc.hierarchy import Hierarchy, labels_from_cuts
from .procedures import CLASSIC, PROCEDURES, Procedure, build_hierarchy

#: That default cut as the classic procedure does, with small components set aside.
_OLD_DEFAULT = replace(CLASSIC, rules=replace(CLASSIC.rules, set_aside=True))
#: The panel grew its tree this far.
_OLD_BLOCKS = 40


def old_procedure(name: str, criterion: str = "auto") -> Procedure:
    """What grew the tree under these settings. Any other criterion set nothing aside."""
    if name != "default":
        return PROCEDURES[name]
    return _OLD_DEFAULT if criterion == "auto" else CLASSIC


def old_tree(
    net: Network,
    procedure: str = "default",
    recursive: bool = True,
    seed: int = 0,
    threshold: float = 1.0,
    progress: Progress = None,
) -> Hierarchy:
    """The tree that the panel showed for these settings, on the edges that `net` has."""
    return build_hierarchy(
        net,
        _OLD_BLOCKS,
        threshold,
        procedure=old_procedure(procedure),
        recursive=recursive,
        random_state=seed,
        progress=progress,
    )


def old_clusters(tree: Hierarchy, cuts: Iterable[tuple[int, int]]) -> np.ndarray:
    """The clusters that these (block, level) pairs leave. A pair that is in no block is dropped."""
    splits = [
        tree.splits[block].at_level(level)
        for block, level in cuts
        if 0 <= block < len(tree.splits) and 0 <= level < len(tree.splits[block].widths)
    ]
    return labels_from_cuts(tree.order, splits)
