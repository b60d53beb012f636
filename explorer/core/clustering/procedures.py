"""The procedures, each a short list of steps. Estimators and panels all get their labels here."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from ..._progress import Progress
from ..._words import check_choice, count
from .graph import int_graph
from .neighbours.points import Cloud
from .prc.cuts import CRITERIA
from .prc.cutter import Cutter
from .prc.hierarchy import Hierarchy
from .refine.gaussian_borders import fit_gaussians
from .refine.merge_back import merge_back
from .refine.move_nodes import move_nodes
from .refine.step import Refinement
from .tilo.descent import counting
from .tilo.ordering import Restarts, seed_from
from .tilo.starts import check_init


@dataclass(frozen=True)
class Procedure:
    """How points are joined, how a graph is cut, and what refines the clusters."""

    plain_graph: bool = True
    set_aside: bool = False
    refine_graph: tuple[Refinement, ...] = ()
    refine_points: tuple[Refinement, ...] = ()
    #: Arguments of `build_hierarchy` that it overrides.
    fixed: dict[str, Any] = field(default_factory=dict)


PAPER = Procedure(
    fixed={"criterion": "pinch_ratio", "init": "random", "n_init": 10, "refine": True}
)
CLASSIC = Procedure(refine_graph=(move_nodes,), refine_points=(move_nodes,))
DEFAULT = Procedure(
    plain_graph=False,
    set_aside=True,
    refine_graph=(move_nodes, merge_back),
    refine_points=(move_nodes, fit_gaussians),
)
PROCEDURES = {"default": DEFAULT, "classic": CLASSIC, "paper": PAPER}


class Step(NamedTuple):
    """One step of a fit: its name, whether it was kept, how many nodes it moved, and why."""

    name: str
    kept: bool
    n_moved: int
    reason: str
    labels: np.ndarray


class Clustering(NamedTuple):
    """The cuts that were made, and each step from them to the clusters."""

    tree: Hierarchy
    steps: list[Step]

    @property
    def labels(self) -> np.ndarray:
        return self.steps[-1].labels

    @property
    def moved(self) -> np.ndarray:
        """The rows that refinement took out of the block that the cuts put them in."""
        return np.flatnonzero(self.steps[0].labels != self.labels)


def adjusted(procedure: Procedure, criterion: str, mend: bool) -> Procedure:
    """The procedure under the settings that take steps out of it."""
    if criterion != "auto":
        procedure = replace(
            procedure,
            set_aside=False,
            refine_graph=procedure.refine_graph[:1],
            refine_points=procedure.refine_points[:1],
        )
    return procedure if mend else replace(procedure, refine_graph=(), refine_points=())


def build_hierarchy(
    graph: Any,
    n_clusters: int | None = None,
    threshold: float | None = None,
    *,
    procedure: Procedure = DEFAULT,
    cloud: Cloud | None = None,
    progress: Progress = None,
    **settings: Any,
) -> Hierarchy:
    """Split until there are `n_clusters`, or no block has a valley within `threshold`."""
    cutter = _cutter(graph, cloud or Cloud.of(graph), procedure, **settings | procedure.fixed)
    return cutter.grow(n_clusters, threshold, progress)


def _cutter(
    graph: Any,
    cloud: Cloud | None,
    procedure: Procedure,
    criterion: str = "auto",
    recursive: bool = True,
    init: Any = "auto",
    n_init: int = 1,
    refine: bool = False,
    n_jobs: int | None = None,
    random_state: Any = 0,
) -> Cutter:
    g = int_graph(graph)
    check_choice("criterion", criterion, CRITERIA)
    restarts = Restarts(check_init(init, g.n), n_init, n_jobs, seed_from(random_state))
    set_aside = procedure.set_aside and criterion == "auto"
    return Cutter(g, cloud, criterion, recursive, refine, restarts, set_aside)


def cluster(
    tree: Hierarchy,
    procedure: Procedure,
    n_clusters: int | None,
    threshold: float | None = None,
    progress: Progress = None,
) -> Clustering:
    """Split until there are `n_clusters` or no valley is within `threshold`, and then refine."""
    with counting(progress):
        tree = tree.grown(n_clusters, threshold)
        cutter = tree._cutter
        steps = [Step("cut", True, 0, f"Made {count(len(tree.splits), 'cut')}.", tree.blocks())]
        for step in procedure.refine_graph if cutter.cloud is None else procedure.refine_points:
            if step is not merge_back or threshold in (None, 1):  # finer cuts might break it
                labels, reason = step(cutter, steps[-1].labels)
                n_moved = int((labels != steps[-1].labels).sum())
                steps.append(Step(step.__name__, n_moved > 0, n_moved, reason, labels))
    return Clustering(tree, steps)
