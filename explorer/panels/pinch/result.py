"""The clusters that PinchPanel shows for one set of values."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...core.clustering.procedures import Step
from ...core.clustering.selection.choosing import Choice
from ...core.clustering.selection.significance import CutTest
from ...core.clustering.selection.stability import Stability
from ...network import Network
from ..kit.settings import Values
from .tree import Cut, SplitTree

#: A cut with a p-value above this is marked as one that noise could explain.
NOISE_LEVEL = 0.05
#: A node whose stability is below this is drawn hollow.
UNSURE_BELOW = 0.8


class Checks(NamedTuple):
    """The test of each cut on show, and the stability of the clusters that they leave."""

    tests: list[CutTest]
    stability: Stability

    @property
    def unsure(self) -> np.ndarray:
        return self.stability.nodes < UNSURE_BELOW


@dataclass(frozen=True, eq=False)
class Clusters:
    """The last three are None until someone has asked for them."""

    net: Network  #: the network that is cut
    rejoined_by: str | None  #: the affinity, if that network's points were joined anew
    places: np.ndarray
    tree: SplitTree
    cuts: list[Cut]
    labels: np.ndarray
    steps: list[Step]  #: those that led to the labels. There are none for cuts by hand
    choice: Choice | None = None
    checks: Checks | None = None
    others: dict[str, np.ndarray] | None = None  #: other methods' clusters

    def focus(self, values: Values) -> Cut | None:
        """The valley that the profile is about."""
        if values["valley"] is not None and self.tree.offers(*values["valley"]):
            return values["valley"][0], values["valley"][1]
        if not self.tree.offered:
            return None
        last = self.cuts[-1] if self.cuts else self.tree.own_cut(0)
        return self.tree.outermost(last[0]) if values["cuts"] is None else last
