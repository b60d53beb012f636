"""A fitted model as one of the panel's settings, in the form that `save_model` writes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..._words import count
from ...core.clustering.prc.hierarchy import Hierarchy
from ...core.clustering.procedures import Clustering
from ...io import saved
from ...network import Network
from ..kit.settings import Setting, Values

_KIND = "PinchRatioClustering"


@dataclass(frozen=True)
class FittedModel(Setting):
    @property
    def type_text(self) -> str:
        return "None, or a fitted PinchRatioClustering or LearnThenCut"

    def check(self, value: Any) -> Any:
        if value is None or isinstance(value, dict):
            return value
        from ...io import models

        return models._pack(_clusterer(value))

    def fit(self, value: Any, net: Network) -> Any:
        if value is not None and not _is_graph_of(_unpacked(value), net):
            raise ValueError(
                "This model cut another graph than the panel's. Show it with PinchPanel(model)."
            )
        return value


class Fitted:
    """A model's own clusters, and a tree that goes on cutting as the model would."""

    def __init__(self, packed: dict[str, Any]) -> None:
        model = _unpacked(packed)
        tree, threshold = model.hierarchy_, 1.0 if model.threshold is None else model.threshold
        self.tree = tree.grown(1)
        regrown = tree.grown(model.n_clusters_, model.threshold)
        self.clustering = Clustering(regrown, model.steps_)
        if not np.array_equal(regrown.blocks(), tree.blocks()):
            raise ValueError(
                "This model's tree cannot be grown again, as when it was saved without a seed. "
                "To see its clusters, use PinchPanel(graph, colour_by=model.labels_)."
            )
        self.choice, self.notes = model.choice_, model.notes_
        k = model.n_clusters_
        self.question = k, float(threshold)
        self.settings: Values = {
            "k": "auto" if self.choice else k,
            "threshold": float(threshold),
            "procedure": model.procedure,
            "recursive": bool(model.recursive),
            "mend": bool(model.mend),
            "skip": list(model.skip),
            "seed": model.random_state or 0,
        }


def is_model(value: Any) -> bool:
    return hasattr(value, "get_params")


def network_of(model: Any, graph: Any) -> Network:
    """The graph that a model cut, with the names, features and labels of any `graph` given.

    Its points can be joined again only if they are the very ones that the model joined.
    """
    model = _clusterer(model)
    adjacency, points = adjacency_of(model.hierarchy_), model.hierarchy_._cutter.points
    if graph is None:
        names = getattr(model, "feature_names_in_", None) if model._points is not None else None
        features = points.X if points and model._points is None else model._points
        net = Network(adjacency, features=features, feature_names=names)
    elif (net := Network.from_graph(graph)).n_nodes != adjacency.shape[0]:
        raise ValueError(
            f"The model is for {count(adjacency.shape[0], 'node')}, and this graph has "
            f"{net.n_nodes:,}. Give the graph that it was fitted on, or give none."
        )
    elif points is None or _is_graph_of(model, net):
        return net
    else:
        net = net._replace(adjacency=adjacency)
    if points is None or net.features is None:
        return net
    given = points.X if model._points is None else model._points
    if not _are_equal(net.features, given):
        if _are_equal(net.features, given, in_any_order=True):
            raise ValueError(
                "These are the model's points, but in another order. Give them as they were in fit."
            )
    elif points.metric == "euclidean":
        net.features, net._affinity = points.X, (points.affinity, points.n_neighbors)
    return net


def _are_equal(a: Any, b: Any, in_any_order: bool = False) -> bool:
    if a.shape != b.shape:
        return False
    if in_any_order:  # each row as one number
        mix = np.random.default_rng(0).random(a.shape[1])
        return np.allclose(np.sort(a @ mix), np.sort(b @ mix))
    return not abs(a - b).max()


def _clusterer(model: Any) -> Any:
    from ...io.models import checked_model

    if type(model).__name__ not in (_KIND, "LearnThenCut") and not hasattr(model, "hierarchy_"):
        raise ValueError(
            f"model must be a fitted {_KIND} or LearnThenCut, not a {type(model).__name__}."
        )
    checked_model(model, "model must be")
    return getattr(model, "clusterer_", model)


def _unpacked(packed: dict[str, Any]) -> Any:
    from ...io import models

    with saved.damage_reported(models.KIND):
        return _clusterer(models._unpack(packed, _KIND))


def adjacency_of(tree: Hierarchy) -> Any:
    graph = tree._graph
    return graph.matrix(graph.weights * graph.unit)


def _is_graph_of(model: Any, net: Network) -> bool:
    """The model holds its weights rounded."""
    own = adjacency_of(model.hierarchy_)
    return own.shape == net.adjacency.shape and abs(own - net.adjacency).max() <= 1e-6 * own.max()
