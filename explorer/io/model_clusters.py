"""The fitted part of a PinchRatioClustering, within a model file."""

from typing import Any

import numpy as np
import scipy.sparse as sp

from .._checks import check_features
from ..core.clustering.estimator import PinchRatioClustering
from ..core.clustering.graph import IntGraph
from ..core.clustering.neighbours.points import Cloud
from ..core.clustering.prc.hierarchy import Hierarchy, Split
from ..core.clustering.procedures import build_hierarchy
from ..core.clustering.selection.choosing import Choice, choice_from
from ..core.clustering.tilo.profile import Valley
from ..network import check_nodes
from .packed_network import _pack_matrix, _unpack_matrix
from .saved import pack_array, unpack_array


def pack_clusters(model: PinchRatioClustering) -> dict[str, Any]:
    tree = model.hierarchy_
    graph = tree._graph
    names = getattr(model, "feature_names_in_", None)
    return {
        "labels": pack_array(model.labels_),
        "moved": pack_array(model.moved_),
        "strays": pack_array(model.strays_),
        "n_features": model.n_features_in_,
        "feature_names": None if names is None else [str(name) for name in names],
        "points": _pack_matrix(model._points),
        "edges": _pack_matrix(sp.triu(graph.matrix(graph.weights))),
        "unit": graph.unit,
        "order": pack_array(tree.order),
        "complete": bool(tree.complete),
        "one_order": any(split._whole_order is not None for split in tree.splits),
        "seed": tree._cutter.restarts.seed,
        "choice": model.choice_ and _pack_choice(model.choice_),
        "cloud": _pack_cloud(tree._cutter.cloud) if model._points is None else None,
        "splits": [_pack_split(split) for split in tree.splits],
    }


def unpack_clusters(model: PinchRatioClustering, fitted: dict[str, Any]) -> None:
    """Give `model` its fitted attributes. Compiled code trusts these arrays, so check them all."""
    order = unpack_array(fitted["order"])
    n = len(order)
    order = check_nodes(order, n, "order")
    graph = _unpack_graph(fitted, n)
    splits: list[Split] = []
    for packed in fitted["splits"]:
        splits.append(_unpack_split(packed, splits, order, graph, fitted["one_order"]))
    model.n_clusters_ = len(splits) + 1
    model.pinch_ratios_ = np.array([split.pinch_ratio for split in splits])
    labels = unpack_array(fitted["labels"])
    if labels.shape != (n,) or not np.isin(labels, range(model.n_clusters_)).all():
        raise ValueError("its labels do not fit its splits")
    model.labels_ = labels.astype(np.int64)
    model.moved_ = check_nodes(unpack_array(fitted["moved"]), n, "moved nodes")
    model.strays_ = check_nodes(unpack_array(fitted["strays"]), n, "strays")
    model.n_features_in_ = int(fitted["n_features"])
    points = _unpack_matrix(fitted["points"], n, model.n_features_in_)
    model._points = None if points is None else check_features(points, n, "points")
    if fitted["feature_names"] is not None:
        model.feature_names_in_ = np.array([*map(str, fitted["feature_names"])], dtype=object)
    cloud = _unpack_cloud(fitted.get("cloud"), n) if points is None else model._cloud()
    seed = {"random_state": fitted.get("seed", model.random_state)}
    cutter = build_hierarchy(graph, 1, cloud=cloud, **model._tree_arguments() | seed)._cutter
    model.hierarchy_ = Hierarchy(order, splits, bool(fitted["complete"]), graph, cutter)
    model.choice_ = _unpack_choice(fitted.get("choice"), cloud is not None)


def _pack_choice(choice: Choice) -> dict[str, Any]:
    return {"scores": choice.scores.tolist(), "is_noise": choice.is_noise}


def _unpack_choice(packed: dict[str, Any] | None, of_points: bool) -> Choice | None:
    if packed is None:
        return None
    scores = np.array([float(score) for score in packed["scores"]])
    return choice_from(scores, bool(packed["is_noise"]), of_points)


def _pack_cloud(cloud: Cloud | None) -> dict[str, Any] | None:
    """The points behind a Network that was made from points."""
    if cloud is None:
        return None
    joining = {"affinity": cloud.affinity, "n_neighbors": cloud.n_neighbors}
    return {"points": _pack_matrix(cloud.points), "width": cloud.points.shape[1], **joining}


def _unpack_cloud(packed: dict[str, Any] | None, n: int) -> Cloud | None:
    if packed is None:
        return None
    points = check_features(_unpack_matrix(packed["points"], n, int(packed["width"])), n, "points")
    return Cloud(points, affinity=str(packed["affinity"]), n_neighbors=int(packed["n_neighbors"]))


def _unpack_graph(fitted: dict[str, Any], n: int) -> IntGraph:
    upper, unit = sp.csr_array(_unpack_matrix(fitted["edges"], n, n)), float(fitted["unit"])
    whole = upper.dtype == np.int64 and (upper.data > 0).all() and not sp.tril(upper).nnz
    if not (whole and upper.data.sum(dtype=float) < 2**60 and 0 < unit < np.inf):
        raise ValueError("its graph's weights are not valid")
    both = sp.csr_array(upper + upper.T)
    both.sort_indices()
    return IntGraph(both.indptr.astype(np.int64), both.indices.astype(np.uint32), both.data, unit)


def _pack_split(split: Split) -> dict[str, Any]:
    return {
        "parent": split.parent,
        "start": split.start,
        "order": pack_array(split.order),
        "widths": pack_array(split.widths),
        "valley": split.valley._asdict(),
        "normalized_cut": split.normalized_cut,
        "score": split.score,
    }


def _unpack_split(
    packed: dict[str, Any],
    earlier: list[Split],
    whole_order: np.ndarray,
    graph: IntGraph,
    one_order: bool,
) -> Split:
    order = check_nodes(unpack_array(packed["order"]), graph.n, "block")
    valley: dict[str, Any] = {
        name: (float if name.endswith(("width", "height", "ratio")) else int)(value)
        for name, value in packed["valley"].items()
    }
    split = Split(
        parent=int(packed["parent"]),
        start=int(packed["start"]),
        order=order,
        widths=unpack_array(packed["widths"]),
        valley=Valley(**valley),
        normalized_cut=float(packed["normalized_cut"]),
        score=float(packed["score"]),
        _graph=graph,
        _whole_order=whole_order if one_order else None,
    )
    blocks = [(0, graph.n)] if not earlier and split.parent == -1 else []
    if 0 <= split.parent < len(earlier):
        above = earlier[split.parent]
        blocks = [(above.start, above.middle), (above.middle, above.stop)]
    if not (
        (split.start, split.stop) in blocks
        and split.start < split.middle < split.stop
        and split.widths.shape == (len(order) - 1,)
        and np.array_equal(np.sort(order), np.sort(whole_order[split.start : split.stop]))
    ):
        raise ValueError(f"its split {len(earlier)} does not fit its tree")
    return split
