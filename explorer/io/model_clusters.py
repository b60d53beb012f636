"""The fitted part of a PinchRatioClustering, within a model file."""

from typing import Any

import numpy as np
import scipy.sparse as sp

from .._checks import check_features
from .._words import count
from ..core.clustering.estimator import PinchRatioClustering
from ..core.clustering.graph import IntGraph
from ..core.clustering.neighbours.points import Points
from ..core.clustering.old_tree import old_procedure
from ..core.clustering.prc.hierarchy import Hierarchy, Split
from ..core.clustering.procedures import Clustering, Step, cutter_for
from ..core.clustering.selection.choosing import Choice, choice_of
from ..core.clustering.tilo.profile import Valley
from ..network import check_nodes
from .packed_network import _pack_matrix, _unpack_matrix
from .saved import pack_array, unpack_array


def pack_clusters(model: PinchRatioClustering) -> dict[str, Any]:
    tree = model.hierarchy_
    graph = tree._graph
    names = getattr(model, "feature_names_in_", None)
    return {
        "steps": [_pack_step(step) for step in model.steps_],
        "old_tree": model._has_old_tree,
        "notes": model._swamping,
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
        "cloud": _pack_cloud(tree._cutter.points) if model._points is None else None,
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
    model.n_features_in_ = int(fitted["n_features"])
    points = _unpack_matrix(fitted["points"], n, model.n_features_in_)
    model._points = None if points is None else check_features(points, n, "points")
    if fitted["feature_names"] is not None:
        model.feature_names_in_ = np.array([*map(str, fitted["feature_names"])], dtype=object)
    model._settle()
    cloud = _unpack_cloud(fitted.get("cloud"), n) if points is None else model._own_points()
    if "notes" in fitted or points is None:
        model._swamping = [str(note) for note in fitted.get("notes", [])]
    # A tree that an earlier default began must go on growing by the same rules.
    model._has_old_tree = bool(fitted["old_tree"])
    procedure = model._procedure
    if model._has_old_tree:
        procedure = old_procedure(model.procedure, model.criterion)
    seed = {"random_state": fitted.get("seed", model.random_state)}
    cutter = cutter_for(graph, cloud, procedure, **model._tree_settings() | seed)
    tree = Hierarchy(order, splits, bool(fitted["complete"]), graph, cutter)
    steps = [_unpack_step(packed, n, len(splits) + 1) for packed in fitted["steps"]]
    model._adopt(Clustering(tree, steps, _unpack_choice(fitted["choice"])))


def clusters_from_version_2(fitted: dict[str, Any]) -> dict[str, Any]:
    """It held only the last labels, every cut was at a valley, and a choice held only its curve."""
    order = unpack_array(fitted["order"])
    cuts = np.zeros(len(order), np.int64)
    cuts[[each["start"] + Valley(**each["valley"]).level + 1 for each in fitted["splits"]]] = 1
    blocks = cuts.cumsum()[np.argsort(order)]
    labels = unpack_array(fitted["labels"])
    n_moved = int((labels != blocks).sum())
    reason = "This model was saved before its steps of refinement were recorded one by one."
    steps = [
        Step("cut", True, 0, f"Cut at {count(int(cuts.sum()), 'valley')}.", blocks),
        Step("refine", n_moved > 0, n_moved, reason, labels),
    ]
    choice = fitted.get("choice")
    if choice is not None:
        scores = [0.0, *choice["scores"]]
        k = 1 if choice["is_noise"] else int(np.argmax(scores)) + 1
        reason = f"{k:,} clusters stay the best over the widest range of resolutions."
        if k == 1:
            reason = "One cluster: noise could explain the cuts."
        choice = choice | {"n_clusters": k, "coarse": k, "fine": k, "reason": reason}
    return fitted | {
        "steps": [_pack_step(step) for step in steps],
        "splits": [split | {"is_valley": True} for split in fitted["splits"]],
        "choice": choice,
        "old_tree": True,
    }


def _pack_step(step: Step) -> dict[str, Any]:
    return step._asdict() | {"labels": pack_array(step.labels)}


def _unpack_step(packed: dict[str, Any], n: int, n_clusters: int) -> Step:
    labels = unpack_array(packed["labels"])
    if labels.shape != (n,) or not np.isin(labels, range(n_clusters)).all():
        raise ValueError("its labels do not fit its splits")
    name, reason, labels = str(packed["name"]), str(packed["reason"]), labels.astype(np.int64)
    return Step(name, bool(packed["kept"]), int(packed["n_moved"]), reason, labels)


def _pack_choice(choice: Choice) -> dict[str, Any]:
    names = "n_clusters", "is_noise", "reason", "coarse", "fine"
    return {"scores": choice.scores.tolist()} | {name: getattr(choice, name) for name in names}


def _unpack_choice(packed: dict[str, Any] | None) -> Choice | None:
    if packed is None:
        return None
    scores = np.array([float(score) for score in packed["scores"]])
    k, coarse, fine = (int(packed[name]) for name in ("n_clusters", "coarse", "fine"))
    return choice_of(k, scores, bool(packed["is_noise"]), str(packed["reason"]), (coarse, fine))


def _pack_cloud(points: Points | None) -> dict[str, Any] | None:
    """The points behind a Network that was made from points."""
    if points is None:
        return None
    joining = {"affinity": points.affinity, "n_neighbors": points.n_neighbors}
    return {"points": _pack_matrix(points.X), "width": points.X.shape[1], **joining}


def _unpack_cloud(packed: dict[str, Any] | None, n: int) -> Points | None:
    if packed is None:
        return None
    X = check_features(_unpack_matrix(packed["points"], n, int(packed["width"])), n, "points")
    k = packed["n_neighbors"]
    return Points(X, affinity=str(packed["affinity"]), n_neighbors=k if k is None else int(k))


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
        "is_valley": split.is_valley,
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
        is_valley=bool(packed["is_valley"]),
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
