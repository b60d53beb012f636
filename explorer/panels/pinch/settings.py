"""PinchPanel's examples and settings."""

from dataclasses import dataclass, replace
from typing import Any, Self

import ipywidgets as widgets

from ...core.clustering.procedures import PROCEDURES, REFINEMENTS, STEPS, Procedure, procedure_of
from ...network import Network
from ...plotting.layout import positions
from ..kit.classes import MAX_CLUSTERS, classes
from ..kit.settings import (
    Choice,
    Example,
    Integer,
    Real,
    Structured,
    Toggle,
    Values,
    is_index,
    is_rows,
    to_control,
)
from .alone import Alone
from .fitted import FittedModel
from .naming import ClusterNames

AUTO = "auto"
#: Above this size a live panel works out only what it is asked for.
MAX_NODES_AHEAD = 5_000
#: The settings that change the tree, so that cuts made by hand no longer mean anything.
TREE_SETTINGS = ("example", "n_neighbors", "procedure", "recursive", "seed", "model")
_MAX_NEIGHBOURS = 30
_CUT_SETTINGS = (*TREE_SETTINGS, "k", "threshold")


@dataclass(frozen=True)
class ClusterCount(Integer):
    @property
    def type_text(self) -> str:
        return f"{AUTO!r} or {super().type_text}"

    def with_default(self, value: Any) -> Self:
        return replace(self, default=value)

    def check(self, value: Any) -> Any:
        if not isinstance(value, str):
            return super().check(value)
        if value != AUTO:
            raise ValueError(f"{self.name} must be {self.type_text}, not {value!r}.")
        return value


@dataclass(frozen=True)
class NeighbourCount(Integer):
    """None, which leaves it to the procedure, is the first stop of the slider."""

    @property
    def type_text(self) -> str:
        return f"None or {super().type_text}"

    def with_default(self, value: Any) -> Self:
        return replace(self, default=value, high=max(self.high, value or 0))

    def check(self, value: Any) -> Any:
        return None if value is None else super().check(value)

    def limits(self) -> dict[str, Any]:
        counts = [None, *range(self.low, self.high + 1)]
        return {"options": tuple((str(each or AUTO), to_control(each)) for each in counts)}

    def control(self) -> widgets.ValueWidget:
        shown = {"value": to_control(self.default), "label": str(self.default or AUTO)}
        return widgets.SelectionSlider(**shown, **self._control_options())


def _is_cut(value: Any) -> bool:
    return is_rows(value) and len(value) == 2


def _are_cuts(value: Any) -> bool:
    return value is None or (isinstance(value, list) and all(map(_is_cut, value)))


EXAMPLES = {
    "bottle": Example("Bottle with two necks", "bottle"),
    "two_triangles": Example("Two triangles", "two_triangles"),
    "karate": Example("Karate club", "karate"),
    "les_miserables": Example("Les Misérables", "les_miserables"),
    "planted_partition": Example("Three planted groups", "planted_partition"),
    "two_moons": Example("Two moons (points)", "two_moons"),
    "iris": Example("Iris (points)", "iris"),
    "digits": Example("Digits (1,797 points)", "digits"),
}

SETTINGS = (
    NeighbourCount(
        "n_neighbors",
        "Neighbours",
        None,
        low=1,
        high=_MAX_NEIGHBOURS,
        slider=True,
        applies=lambda net, values: net._affinity is not None,
        hint="How many near points each point is joined to, or which of them sets σ",
        doc="For a network made from points: how many near points each is joined to, or in a "
        "Gaussian graph which of them sets σ. None leaves that to the procedure, as in "
        "`PinchRatioClustering`. It starts at the network's own.",
    ),
    Choice(
        "procedure",
        "Procedure",
        "default",
        {"default": "The kit's", "classic": "Classic", "paper": "The paper's"},
        hint="The paper's takes the best of ten random starts, and the lowest ratio outright",
        doc="'paper' takes the thinnest of ten random starts, cuts at the lowest ratio however "
        "small the piece, and never refines. The default prefers cuts that leave two large pieces "
        "to cuts that trim off a few nodes, and then refines the clusters. 'classic' cuts, and "
        "then moves single nodes. It never merges clusters.",
    ),
    Toggle(
        "recursive",
        "Reorder each block before cutting it",
        True,
        folded=True,
        doc="Whether each block, a piece left by the cuts so far, is ordered again before it is "
        "cut. If False, one order serves every cut.",
    ),
    Toggle(
        "mend",
        "Refine the clusters",
        True,
        folded=True,
        applies=lambda net, values: bool(PROCEDURES[values["procedure"]].refine_graph),
        doc="Whether to refine the clusters after the cuts, by moving nodes between them. The "
        "graph rings the nodes that moved.",
    ),
    Structured(
        "skip",
        f"a list from {', '.join(map(repr, STEPS))}",
        [],
        lambda value: isinstance(value, list) and set(value) <= set(STEPS),
        doc="The steps that are switched off, as in `PinchRatioClustering`. As a control, it is "
        "the row of steps under the pictures.",
    ),
    Integer("seed", "Seed", 0, folded=True, doc="Fixes the random choices."),
    FittedModel(
        "model",
        "Fitted model",
        None,
        reset_by=(*TREE_SETTINGS[:-1], "mend", "skip"),
        doc="A model to show as it is, on the graph that it cut. Moving `k` then gives the "
        "model's own `cut`. A change to any setting above puts the model aside.",
    ),
)
VIEW_SETTINGS = (
    ClusterCount(
        "k",
        "Clusters",
        2,
        low=1,
        slider=True,
        is_input=True,
        is_edit=True,
        none_means=MAX_CLUSTERS,
        doc="The most clusters, or 'auto' to have their number chosen. Your own network, or a "
        "change of example, starts at the number of known classes, or at 'auto' if it has none. "
        "If you give only `k`, there is no limit on the ratio. None means "
        f"{MAX_CLUSTERS}.",
    ),
    Real(
        "threshold",
        "Ratio threshold",
        1.0,
        is_input=True,
        is_edit=True,
        none_means=1.0,
        doc="The highest pinch ratio to cut at. If you give only `threshold`, `k` goes to "
        f"{MAX_CLUSTERS}. If you give both, both hold. 1 or None sets no limit.",
    ),
    Structured(
        "cuts",
        "None or a list of [block, level] pairs",
        None,
        _are_cuts,
        reset_by=_CUT_SETTINGS,
        is_input=True,
        is_edit=True,
        doc="Cuts made by hand, in place of PRC's. A block is the index of a split in the tree, "
        "and a level is the gap after that position in the block's order. A pair that names no "
        "valley is left out, with a note. Those that PRC makes too, for this `k`, keep their "
        "refinement. The others are exact.",
    ),
    Real(
        "cuts_threshold",
        "Threshold of the tree that is cut by hand",
        1.0,
        reset_by=_CUT_SETTINGS,
        is_input=True,
        doc="Which tree `cuts` refers to: the one grown under this threshold. A click on a valley "
        "sets it, because a threshold can make PRC choose other valleys, and so other blocks.",
    ),
    Structured(
        "kept_clusters",
        "None or a list with each node's cluster",
        None,
        lambda value: value is None or (value and is_rows([label + 1 for label in value])),
        reset_by=(*_CUT_SETTINGS, "cuts"),
        is_input=True,
        is_edit=True,
        doc="Clusters from a saved file that today's method does not give, or cut by hand before "
        "the network was corrected. `cuts` then holds the valleys that come nearest to them. "
        "Another cut ends this.",
    ),
    Structured(
        "until",
        f"None or one of {', '.join(map(repr, ('cut', 'cut_further', *REFINEMENTS)))}",
        None,
        lambda value: value is None or value in ("cut", "cut_further", "refine", *REFINEMENTS),
        reset_by=(*_CUT_SETTINGS, "cuts"),
        is_input=True,
        doc="Show the clusters as they were after this one of the model's `steps_`, such as "
        "'cut', and say what it did. None, or a step that was not taken, shows the final clusters.",
    ),
    Structured(
        "valley",
        "None or a [block, level] pair",
        None,
        lambda value: value is None or _is_cut(value),
        reset_by=(*_CUT_SETTINGS, "cuts"),
        doc="The valley that the profile and the caption are about. None means the last cut.",
    ),
    Structured(
        "step",
        "None or a whole number",
        None,
        is_index,
        reset_by=(*_CUT_SETTINGS, "cuts", "valley"),
        doc="The move on show in that valley's disproof: the moves that show it cuts off no pinch "
        "cluster. None closes the disproof.",
    ),
    Choice(
        "tab",
        "Picture",
        "graph",
        {"graph": "Graph", "matrix": "Matrix", "compare": "Compare"},
        doc="Which of the three pictures that take turns is on show.",
    ),
    Choice(
        "check",
        "Check against noise",
        AUTO,
        {AUTO: "When there are no labels", True: "Yes", False: "No"},
        is_input=True,
        doc="Whether to test each cut against a null model, and measure each node's stability. "
        "That takes about as long as 30 fits. 'auto' does it on screen, in the background, for a "
        f"network with no known classes and up to {MAX_NODES_AHEAD:,} nodes. With True, `tables` "
        "and `figure` wait for it.",
    ),
    ClusterNames(
        "cluster_names",
        "Names of the clusters",
        [],
        reset_by=("example",),
        is_edit=True,
        doc="Your names for clusters, each with one member of its cluster, by row or by name: "
        "`{'Officers': 33}`. A name follows that node when the clusters change.",
    ),
    Alone(
        "alone",
        "Nodes opened alone",
        None,
        reset_by=("example",),
        is_edit=True,
        doc="Nodes to open in a second panel beneath this one, which is `opened`. It is read back "
        "as a dict of the rows and that panel's settings, so one saved file holds both panels.",
    ),
)


def is_rejoined(net: Network, values: Values) -> bool:
    return net._affinity is not None and net._affinity[1] != values["n_neighbors"]


def joining(values: Values) -> dict[str, Any]:
    """The arguments of `Network.from_points`. Only the default procedure groups copies."""
    plain = {} if values["procedure"] == "default" else {"group_copies": False}
    return {"n_neighbors": values["n_neighbors"], **plain}


def joined(net: Network, values: Values) -> Network:
    """The network that is cut: the one given, or its points with another number of neighbours."""
    if net._affinity is None or not is_rejoined(net, values):
        return net
    anew = Network.from_points(net.features, net._affinity[0], **joining(values))
    net = net._replace(adjacency=anew.adjacency, positions=positions(net))
    net._affinity = anew._affinity
    return net


def is_checked_unasked(net: Network) -> bool:
    return net.n_nodes <= MAX_NODES_AHEAD and classes(net) is None


def skipped(values: Values) -> frozenset[str]:
    return frozenset([*values["skip"], *(() if values["mend"] else REFINEMENTS)])


def rules_off(skip: list[str]) -> frozenset[str]:
    """Those of the steps that change the tree."""
    return frozenset(skip) - {*REFINEMENTS}


def procedure_in(values: Values) -> Procedure:
    return procedure_of(values["procedure"], values["skip"], values["mend"])


def tree_arguments(values: Values) -> dict[str, Any]:
    procedure, seed = procedure_in(values), values["seed"]
    return {"procedure": procedure, "recursive": values["recursive"], "random_state": seed}
