"""What a step of refinement is, and the objective that keeps or refuses it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..prc.cutter import Cutter
from ..quality import balanced_cut, cut_weight


class Outcome(NamedTuple):
    """The labels to go on with, which are those given if the step was refused, and why."""

    labels: np.ndarray
    reason: str


Refinement = Callable[[Cutter, np.ndarray], Outcome]


def judged(cutter: Cutter, before: np.ndarray, after: np.ndarray, doing: str) -> Outcome:
    """`after`, if it has the lower balanced cut. `doing` is the subject of the reason."""
    g, both = cutter.main.g, (before[~cutter.small], after[~cutter.small])
    old, new = (balanced_cut(g, labels) for labels in both)
    if new >= old * (1 - 1e-9):
        return Outcome(before, f"{doing} did not lower the balanced cut, which is {old:.3g}.")
    if cut_weight(g, both[0]) == cut_weight(g, both[1]):
        return Outcome(before, f"{doing} only broke ties, and cut just as much weight.")
    return Outcome(after, f"{doing} lowered the balanced cut from {old:.3g} to {new:.3g}.")
