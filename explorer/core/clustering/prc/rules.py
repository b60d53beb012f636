"""The rules that a tree of cuts grows by. The defaults are the paper's."""

import math
from dataclasses import dataclass

from .cuts import Ranking, by_pinch_ratio


@dataclass(frozen=True)
class Rules:
    #: What ranks the valleys.
    rank: Ranking = by_pinch_ratio
    #: With init="auto", a block is ordered a second time, from a spectral start, if it has no
    #: clear pinch and holds at least this share of the nodes.
    second_start: float = math.inf
    #: Whether the graph is cut as if its small components were not there.
    set_aside: bool = False
    #: Whether blocks with no valley are cut too, where more clusters were asked for.
    cut_further: bool = False
