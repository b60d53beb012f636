"""All that has been worked out for one tree. The core does the work, and only the worker asks."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...core.thin.choosing import Choice, choose_count
from ...core.thin.clustering import Clustering, cluster, is_mending
from ...core.thin.prc import build_hierarchy
from ...core.thin.significance import CutTest, cut_tests
from ...core.thin.stability import stability
from ...network import Network
from ...plotting.layout import positions
from ..kit.classes import MAX_CLUSTERS
from ..kit.settings import Values
from .fitted import Fitted
from .result import Checks, Clusters
from .settings import AUTO, TREE_SETTINGS, is_rejoined, joined, tree_arguments
from .tree import Cut, SplitTree

Checkpoint = Callable[..., None] | None
#: Above this size the pictures are sent in stages, and the graph is drawn before it is ordered.
STAGED_NODES = 1_000


class Pinches:
    """PRC on one network, under one choice of TREE_SETTINGS. No work is done until it is asked."""

    def __init__(self, net: Network, values: Values) -> None:
        self.recursive: bool = values["recursive"]
        self._places, self._are_points = positions(net), net._affinity is not None
        self._rejoined_by = net._affinity[0] if net._affinity and is_rejoined(net, values) else None
        self._fitted = Fitted(values["model"]) if values["model"] else None
        self.chosen: Choice | None = None  #: the choice of k, once it has been made
        if self._fitted:
            self.net, self.unsplit, self.chosen = net, self._fitted.tree, self._fitted.choice
        else:
            self.net = joined(net, values)
            self.unsplit = build_hierarchy(self.net, 1, **tree_arguments(values))
        self.others: dict[str, np.ndarray] | None = None  #: the comparison, once asked for
        self._trees: dict[float, SplitTree] = {}
        self._clusterings: dict[tuple[Any, ...], Clustering] = {}
        self._tests: dict[tuple[bytes, int], CutTest] = {}
        self.checked: dict[tuple[Any, ...], Checks] = {}

    @property
    def places(self) -> np.ndarray:
        """Where the nodes are drawn. A small graph runs from left to right as its order does."""
        if self._are_points or self.net.n_nodes > STAGED_NODES:
            return self._places
        order = self.tree().hierarchy.order
        drift = self._places[order, 0] @ (np.arange(len(order)) - (len(order) - 1) / 2)
        return self._places * [-1, 1] if drift < 0 else self._places

    @property
    def is_grown(self) -> bool:
        return bool(self._trees)

    def tree(self, threshold: float = 1.0, checkpoint: Checkpoint = None) -> SplitTree:
        """The tree that has all the splits made under this threshold.

        That is the usual tree, which also shows the splits that are not made, unless the threshold
        turns PRC to a valley that it would otherwise pass over.
        """
        if threshold not in self._trees:
            grown = self.unsplit.grown(MAX_CLUSTERS, threshold, checkpoint)
            tree = SplitTree(self.net, grown, threshold)
            if threshold < 1:
                usual = self.tree(1.0, checkpoint)
                tree = tree if None in map(usual.block_of, grown.splits) else usual
            self._trees[threshold] = tree
        return self._trees[threshold]

    def choice(self, checkpoint: Checkpoint = None) -> Choice:
        if self.chosen is None:
            self.chosen = choose_count(self.unsplit, progress=checkpoint, most=MAX_CLUSTERS)
        return self.chosen

    def clustering(
        self, k: Any, threshold: float, mend: bool, checkpoint: Checkpoint = None
    ) -> Clustering:
        k = self.choice(checkpoint).n_clusters if k == AUTO else k
        key = k, threshold, mend
        if self._fitted and key == self._fitted.question:
            return self._fitted.clustering
        if key not in self._clusterings:
            self._clusterings[key] = cluster(self.unsplit, k, threshold, mend, checkpoint)
        return self._clusterings[key]

    def on_show(self, values: Values, checkpoint: Checkpoint = None) -> Clusters:
        """PRC's cuts, or those made by hand, less any that the tree lacks."""
        tree = self.tree(threshold_of(values), checkpoint)
        if values["cuts"] is None:
            found = self.clustering(values["k"], values["threshold"], mends(values), checkpoint)
            cuts, labels = own_cuts(tree, found), found.labels
        else:
            cuts = [(block, level) for block, level in values["cuts"] if tree.offers(block, level)]
            kept = values["kept_clusters"]
            labels = tree.parted(cuts) if kept is None else np.unique(kept, return_inverse=True)[1]
        return Clusters(self.net, self._rejoined_by, self.places, tree, cuts, labels)

    def check(self, shown: Clusters, values: Values, checkpoint: Checkpoint) -> None:
        if (key := shown_key(values)) not in self.checked:
            tests = [self.test(shown.tree, cut, checkpoint) for cut in shown.cuts]
            stable = stability(self.unsplit, shown.labels, mend=mends(values), progress=checkpoint)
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


def key_of(net: Network, values: Values) -> tuple[Any, ...]:
    return net, *(values[name] for name in TREE_SETTINGS)


def shown_key(values: Values) -> tuple[Any, ...]:
    """The same for two sets of values under which one `Pinches` shows the same clusters."""
    by_hand = str((values["cuts"], values["kept_clusters"]))
    return values["k"], threshold_of(values), by_hand, mends(values)


def threshold_of(values: Values) -> float:
    """The threshold under which the tree on show is grown."""
    return values["threshold" if values["cuts"] is None else "cuts_threshold"]


def mends(values: Values) -> bool:
    return is_mending(values["mend"], values["procedure"])


def own_cuts(tree: SplitTree, found: Clustering) -> list[Cut]:
    blocks = map(tree.block_of, found.tree.splits)
    return [tree.own_cut(block) for block in blocks if block is not None]
