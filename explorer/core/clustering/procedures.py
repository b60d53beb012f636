"""The procedures, each a short list of named steps. Estimators and panels get their labels here.

`build_hierarchy` joins any points and starts a tree of cuts. `cluster` grows that tree as far as
it must, and refines its blocks.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from ..._affinity import neighbour_count
from ..._progress import Progress
from ..._words import check_choice, count
from ...network import Network
from .graph import int_graph
from .neighbours.points import Points
from .prc.cuts import by_normalized_cut, by_pinch_ratio, by_ratio_and_size, without_slivers
from .prc.cutter import Cutter
from .prc.hierarchy import Hierarchy
from .prc.rules import Rules
from .refine.classic_moves import classic_moves
from .refine.connect import connect
from .refine.fit_gaussians import fit_gaussians
from .refine.merge_back import merge_back
from .refine.move_nodes import move_nodes
from .refine.step import Refinement
from .selection.choosing import Choice, choose_count
from .tilo.descent import counting
from .tilo.ordering import Restarts, seed_from
from .tilo.starts import check_init

#: What each `criterion` ranks the valleys by. 'auto' leaves that to the procedure.
CRITERIA = {"auto": None, "pinch_ratio": by_pinch_ratio, "normalized_cut": by_normalized_cut}
#: The rules of cutting that can be switched off, each with what the paper does instead.
_RULES_OFF: dict[str, dict[str, Any]] = {
    "weigh_sizes": {"rank": by_pinch_ratio},
    "set_aside": {"set_aside": False},
    "second_start": {"second_start": np.inf},
    "cut_further": {"cut_further": False},
}
REFINEMENTS = ("move_nodes", "merge_back", "fit_gaussians", "connect")
#: Every step that can be switched off, in the order that they act.
STEPS = (*_RULES_OFF, *REFINEMENTS)


@dataclass(frozen=True)
class Procedure:
    """How points are joined, the rules that a graph is cut by, and what refines the clusters."""

    plain_graph: bool = True
    rules: Rules = field(default_factory=Rules)
    refine_graph: dict[str, Refinement] = field(default_factory=dict)
    refine_points: dict[str, Refinement] = field(default_factory=dict)
    #: Arguments of `build_hierarchy` that it overrides.
    fixed: dict[str, Any] = field(default_factory=dict)

    def without(self, names: Iterable[str]) -> Procedure:
        """The same with these STEPS switched off."""
        names = list(names)
        for name in names:
            check_choice("A step to skip", name, STEPS)
        off = {key: value for name in names for key, value in _RULES_OFF.get(name, {}).items()}
        graph, points = (
            {name: step for name, step in steps.items() if name not in names}
            for steps in (self.refine_graph, self.refine_points)
        )
        rules = replace(self.rules, **off)
        return replace(self, rules=rules, refine_graph=graph, refine_points=points)

    def step_names(self, for_points: bool) -> list[str]:
        """Those of STEPS that act on points, or on a graph."""
        rules = [name for name in _RULES_OFF if self.without([name]).rules != self.rules]
        if for_points:  # among them a small component is a tight, remote cluster
            return [*(name for name in rules if name != "set_aside"), *self.refine_points]
        return [*rules, *self.refine_graph]


PAPER = Procedure(fixed={"criterion": "auto", "init": "random", "n_init": 10, "refine": True})
CLASSIC = Procedure(
    rules=Rules(by_ratio_and_size, second_start=0),
    refine_graph={"move_nodes": classic_moves},
    refine_points={"move_nodes": classic_moves},
)
DEFAULT = Procedure(
    plain_graph=False,
    rules=Rules(without_slivers, second_start=0.25, set_aside=True, cut_further=True),
    refine_graph={"move_nodes": move_nodes, "merge_back": merge_back, "connect": connect},
    refine_points={"move_nodes": move_nodes, "fit_gaussians": fit_gaussians, "connect": connect},
)
PROCEDURES = {"default": DEFAULT, "classic": CLASSIC, "paper": PAPER}


def procedure_of(name: str, skip: Sequence[str] = (), mend: bool = True) -> Procedure:
    """The procedure that PinchRatioClustering's settings ask for."""
    check_choice("procedure", name, PROCEDURES)
    if not isinstance(skip, list | tuple):
        raise ValueError(f"skip must be a list, such as ['connect'], not {skip!r}.")
    return PROCEDURES[name].without([*skip, *(() if mend else REFINEMENTS)])


class Step(NamedTuple):
    """One step on the way from the cuts to the clusters.

    Attributes
    ----------
    name : str
        'cut', or a name that `skip` takes.
    kept : bool
        Whether it changed the clusters.
    n_moved : int
        How many nodes it gave another cluster. For the cuts that is 0.
    reason : str
        What it did, or why it was refused, in a sentence.
    labels : ndarray of shape (n,)
        Each node's cluster after it.
    """

    name: str
    kept: bool
    n_moved: int
    reason: str
    labels: np.ndarray

    def __repr__(self) -> str:
        return f"Step({self.name!r}, kept={self.kept}, n_moved={self.n_moved}, {self.reason!r})"


class Clustering(NamedTuple):
    """The cuts that were made, each step from them to the clusters, and any choice of k."""

    tree: Hierarchy
    steps: list[Step]
    choice: Choice | None = None

    @property
    def labels(self) -> np.ndarray:
        return self.steps[-1].labels

    @property
    def moved(self) -> np.ndarray:
        """The rows that refinement took out of the block that the cuts put them in."""
        return np.flatnonzero(self.tree.blocks() != self.labels)


def build_hierarchy(
    data: Any,
    n_clusters: int | None = None,
    threshold: float | None = None,
    *,
    procedure: Procedure = DEFAULT,
    progress: Progress = None,
    **settings: Any,
) -> Hierarchy:
    """Split a graph or Points until there are `n_clusters`, or no valley is within `threshold`.

    With `n_clusters=1` nothing is ordered yet, and `grown` goes on from there. No choice depends
    on `n_clusters`, so a small tree is the top of a larger one. `cutter_for` takes the `settings`.
    """
    with counting(progress):
        graph, points = _graph_and_points(data, procedure.plain_graph)
        return cutter_for(graph, points, procedure, **settings).grow(n_clusters, threshold)


def _graph_and_points(data: Any, plain: bool) -> tuple[Any, Points | None]:
    if isinstance(data, Points):
        points = replace(data, plain=plain)
        return points.adjacency(), points
    if not isinstance(data, Network) or data._affinity is None:
        return data, None
    affinity, k = data._affinity
    if k is None and not plain:  # no graph was asked for, so the points are the data
        return _graph_and_points(Points(data.features), plain)
    k = max(neighbour_count(data.n_nodes) if k is None else k, 1)
    return data, Points(data.features, affinity=affinity, n_neighbors=k)


def cutter_for(graph: Any, points: Points | None, procedure: Procedure, **settings: Any) -> Cutter:
    """`settings` are PinchRatioClustering's, from `criterion` to `random_state`."""

    def make(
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
        rules = replace(procedure.rules, rank=CRITERIA[criterion] or procedure.rules.rank)
        restarts = Restarts(check_init(init, g.n), n_init, n_jobs, seed_from(random_state))
        return Cutter(g, points, rules, recursive, refine, restarts)

    return make(**settings | procedure.fixed)


def cluster(
    tree: Hierarchy,
    procedure: Procedure,
    n_clusters: int | str | None,
    threshold: float | None = None,
    progress: Progress = None,
) -> Clustering:
    """Split until there are `n_clusters` or no valley is within `threshold`, and then refine.

    `tree` gives the graph and the rules of cutting. How far it has been grown makes no difference.
    """
    with counting(progress):
        choice, k = None, n_clusters
        if isinstance(k, str) and k == "auto":
            choice = choose_count(tree, threshold)
            k = choice.n_clusters
        tree = tree.grown(k, threshold)  # type: ignore[arg-type]  # it refuses any other word
        if k is None or threshold not in (None, 1):  # the valleys alone are to decide
            procedure = procedure.without(["merge_back"])
        steps = _cutting_steps(tree, threshold)
        return Clustering(
            tree, steps + _refining_steps(tree._cutter, procedure, steps[-1].labels), choice
        )


def _refining_steps(cutter: Cutter, procedure: Procedure, labels: np.ndarray) -> list[Step]:
    refinements = procedure.refine_graph if cutter.points is None else procedure.refine_points
    steps = []
    for name, refinement in refinements.items() if labels.any() else ():
        after, reason = refinement(cutter, labels)
        n_moved, labels = int((after != labels).sum()), after
        steps.append(Step(name, n_moved > 0, n_moved, reason, labels))
    return steps


def _cutting_steps(tree: Hierarchy, threshold: float | None) -> list[Step]:
    valleys = [at for at, split in enumerate(tree.splits) if split.is_valley]
    n_valleys = next((at for at, index in enumerate(valleys) if at != index), len(valleys))
    ratio = max((split.pinch_ratio for split in tree.splits[:n_valleys]), default=None)
    reason = "Made no cut at a valley."
    if ratio is not None:
        reason = f"Cut at {count(n_valleys, 'valley')}, with pinch ratios up to {ratio:.2f}."
    if tree._cutter.sets_aside(threshold):
        reason += f" Set aside {count(int(tree._cutter.small.sum()), 'node')} in small components."
    steps = [Step("cut", True, 0, reason, tree.labels(range(n_valleys)))]
    if n_further := len(tree.splits) - len(valleys):
        reason = (
            f"No valley was left, so made {count(n_further, 'cut')} by the lowest normalised cut. "
            "Such cuts are no pinches."
        )
        steps.append(Step("cut_further", True, 0, reason, tree.blocks()))
    return steps
