"""All that has been worked out for one graph. The core does the work, and only the worker asks."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from ..._columns import swamping_notes
from ...core.clustering.notes import clique_notes
from ...core.clustering.prc.hierarchy import Hierarchy
from ...core.clustering.procedures import PROCEDURES, Clustering, build_hierarchy, cluster
from ...core.clustering.selection.choosing import Choice, choose_count
from ...core.clustering.selection.significance import CutTest, cut_tests
from ...core.clustering.selection.stability import stability
from ...network import Network
from ...plotting.layout import positions
from ..kit.classes import MAX_CLUSTERS
from ..kit.settings import Values
from .fitted import Fitted, adjacency_of
from .moves import followed, moves_between
from .result import Checks, Clusters
from .settings import (
    AUTO,
    TREE_SETTINGS,
    is_rejoined,
    joined,
    procedure_in,
    rules_off,
    skipped,
    tree_arguments,
)
from .tree import Cut, SplitTree, Trees

Checkpoint = Callable[..., None] | None
#: Above this size the pictures are sent in stages, and the graph is drawn before it is ordered.
STAGED_NODES = 1_000


class Pinches:
    """PRC on one network, under one choice of TREE_SETTINGS. No work is done until it is asked."""

    def __init__(self, net: Network, values: Values) -> None:
        self._places, self._are_points = positions(net), net._affinity is not None
        self._rejoined_by = net._affinity[0] if net._affinity and is_rejoined(net, values) else None
        self._fitted = Fitted(values["model"]) if values["model"] else None
        self.chosen: Choice | None = None  #: the choice of k, once it has been made
        if self._fitted:
            self.unsplit, self.chosen = self._fitted.tree, self._fitted.choice
        else:
            net = joined(net, values)
            self.unsplit = build_hierarchy(net, 1, **tree_arguments(values))
        self.net = _as_cut(net, self.unsplit)
        self.switches = PROCEDURES[values["procedure"]].step_names(self._are_points)
        self.others: dict[str, np.ndarray] | None = None  #: the comparison, once asked for
        self._trees: dict[int, Trees] = {}
        self._clusterings: dict[tuple[Any, ...], Clustering] = {}
        self._tests: dict[tuple[bytes, int], CutTest] = {}
        self.checked: dict[tuple[Any, ...], Checks] = {}

    @property
    def places(self) -> np.ndarray:
        """Where the nodes are drawn. A small graph runs from left to right as its order does."""
        if self._are_points or self.net.n_nodes > STAGED_NODES:
            return self._places
        order = self.unsplit.grown(MAX_CLUSTERS).order
        drift = self._places[order, 0] @ (np.arange(len(order)) - (len(order) - 1) / 2)
        return self._places * [-1, 1] if drift < 0 else self._places

    @cached_property
    def notes(self) -> list[str]:
        """Those of a fitted model's `notes_`."""
        if self._fitted:
            return self._fitted.notes
        if self._are_points:
            notes = swamping_notes(self.net.features, self.net.feature_names)
            return [f"{note} Give that to Network.from_points or load_points." for note in notes]
        return clique_notes(self.unsplit._graph)

    @property
    def is_grown(self) -> bool:
        return bool(self._trees)

    def trees(self, values: Values, checkpoint: Checkpoint = None) -> Trees:
        """They are grown to the first of 40, 80, 160, … clusters that holds those asked for."""
        k = self.choice(checkpoint).fine if values["k"] == AUTO else values["k"]
        k, most = max(k, max(values["kept_clusters"] or [0]) + 1), MAX_CLUSTERS
        while most < min(k, self.net.n_nodes):
            most *= 2
        if most not in self._trees:
            self._trees[most] = Trees(self.net, self.unsplit, most, checkpoint)
        return self._trees[most]

    def choice(self, checkpoint: Checkpoint = None) -> Choice:
        if self.chosen is None:
            self.chosen = choose_count(self.unsplit, progress=checkpoint)
        return self.chosen

    def clustering(
        self, k: Any, threshold: float, values: Values, checkpoint: Checkpoint = None
    ) -> Clustering:
        k = self.choice(checkpoint).n_clusters if k == AUTO else k
        key = k, threshold, skipped(values)
        if self._fitted and (k, threshold) == self._fitted.question:
            return self._fitted.clustering
        if key not in self._clusterings:
            procedure = procedure_in(values)
            self._clusterings[key] = cluster(self.unsplit, procedure, k, threshold, checkpoint)
        return self._clusterings[key]

    def on_show(self, values: Values, checkpoint: Checkpoint = None) -> Clusters:
        """PRC's clusters after some step, or those that cuts by hand make of them."""
        threshold = threshold_of(values)
        found = self.clustering(values["k"], threshold, values, checkpoint)
        tree = self.trees(values, checkpoint).holding(found.tree, threshold, checkpoint)
        own, steps = tree.own_cuts(found.tree), found.steps
        if values["cuts"] is None:
            names = [step.name for step in steps]
            steps = steps[: names.index(values["until"]) + 1] if values["until"] in names else steps
            labels = steps[-1].labels
            cuts = own[: labels.max()]
        else:
            cuts = [(block, level) for block, level in values["cuts"] if tree.offers(block, level)]
            if values["kept_clusters"] is None:
                moves = moves_between(found.tree._graph, found.tree.blocks(), found.labels)
                by_prc = tree.parted(cut for cut in cuts if cut in own)
                labels = followed(tree.parted(cuts), by_prc, moves)
            else:
                labels = np.unique(values["kept_clusters"], return_inverse=True)[1]
            steps = []
        return Clusters(self.net, self._rejoined_by, self.places, tree, cuts, labels, steps)

    def check(self, shown: Clusters, values: Values, checkpoint: Checkpoint) -> None:
        def again(tree: Hierarchy, k: int) -> np.ndarray:
            return cluster(tree, procedure_in(values), k).labels

        if (key := shown_key(shown, values)) not in self.checked:
            tests = [self.test(shown.tree, cut, checkpoint) for cut in shown.cuts]
            stable = stability(self.unsplit, shown.labels, again, progress=checkpoint)
            self.checked[key] = Checks(tests, stable)

    def test(self, tree: SplitTree, cut: Cut, checkpoint: Checkpoint) -> CutTest:
        if (key := (tree.hierarchy.splits[cut[0]].order.tobytes(), cut[1])) not in self._tests:
            (self._tests[key],) = cut_tests(self.unsplit, tree.splits([cut]), progress=checkpoint)
        return self._tests[key]

    def tests_made(self, tree: SplitTree) -> dict[Cut, CutTest]:
        """Each valley of this tree that has been tested, whichever clusters were then on show."""
        blocks = {split.order.tobytes(): at for at, split in enumerate(tree.hierarchy.splits)}
        tests = self._tests.items()
        return {(blocks[order], level): test for (order, level), test in tests if order in blocks}


def _as_cut(net: Network, tree: Hierarchy) -> Network:
    """Where the procedure has joined the points in its own way, the network with those edges."""
    points = tree._cutter.points
    if net._affinity is None or points is None or points.n_neighbors is not None or points.plain:
        return net
    cut = net._replace(adjacency=adjacency_of(tree), positions=positions(net))
    cut._affinity = net._affinity
    return cut


def key_of(net: Network, values: Values) -> tuple[Any, ...]:
    return net, rules_off(values["skip"]), *(values[name] for name in TREE_SETTINGS)


def shown_key(shown: Clusters, values: Values) -> tuple[Any, ...]:
    """The same for clusters that have the same checks."""
    return shown.tree.id, str(shown.cuts), shown.labels.tobytes(), skipped(values)


def threshold_of(values: Values) -> float:
    """The threshold under which the tree on show is grown."""
    return values["threshold" if values["cuts"] is None else "cuts_threshold"]
