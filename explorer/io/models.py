"""A fitted model as a versioned JSON file. Loading one runs nothing that the file holds."""

from __future__ import annotations

from typing import Any

import numpy as np

from .._words import check_choice
from ..core.clustering.estimator import PinchRatioClustering
from ..core.links.estimator import LinkPredictor
from ..core.metric.estimators import CTML, SPML
from ..core.paths import Measure
from ..core.pipeline import LearnThenCut
from . import saved
from .model_clusters import clusters_from_version_2, pack_clusters, unpack_clusters
from .model_links import pack_links, unpack_links
from .model_metric import pack_metric, unpack_metric
from .model_pipeline import pack_pipeline, unpack_pipeline
from .packed_network import _plain

KIND, VERSION = "model", 3
_CLASSES: dict[str, Any] = {
    kind.__name__: kind for kind in (SPML, CTML, PinchRatioClustering, LearnThenCut, LinkPredictor)
}
_WITH_TABLES = ("SPML", "CTML", "PinchRatioClustering", "LearnThenCut")


def save_model(model: Any, path: saved.PathLike) -> None:
    """Write a fitted model to a JSON file, with no pickle in it.

    A clustering's file holds the graph that was cut, and a link predictor's holds the whole network
    with its features. Share them only with those who may see that.

    Parameters
    ----------
    model : SPML, CTML, PinchRatioClustering, LearnThenCut or LinkPredictor
        The fitted model.
    path : str or path-like
        The file to write.

    Raises
    ------
    ValueError
        The model is of another kind or is not fitted, or the folder does not exist.

    Examples
    --------
    >>> import tempfile
    >>> import explorer as ex
    >>> folder = tempfile.TemporaryDirectory()
    >>> model = ex.PinchRatioClustering(affinity="precomputed").fit(ex.datasets.two_triangles())
    >>> ex.save_model(model, f"{folder.name}/model.json")
    >>> ex.load_model(f"{folder.name}/model.json").labels_
    array([0, 0, 0, 1, 1, 1])
    >>> folder.cleanup()
    """
    saved.write_atomically(path, model_bytes(model))


def model_bytes(model: Any) -> bytes:
    return saved.dumps(KIND, VERSION, _pack(model))


def load_model(path: saved.PathLike) -> Any:
    """The fitted model that `save_model` wrote.

    Parameters
    ----------
    path : str or path-like
        The JSON file. Nothing in it is run.

    Returns
    -------
    SPML, CTML, PinchRatioClustering, LearnThenCut or LinkPredictor
        The model, with the same distances, labels and predictions.

    Raises
    ------
    ValueError
        The file is damaged, holds no model, or comes from a newer version.

    Examples
    --------
    >>> import tempfile
    >>> import explorer as ex
    >>> folder = tempfile.TemporaryDirectory()
    >>> model = ex.PinchRatioClustering(affinity="precomputed").fit(ex.datasets.two_triangles())
    >>> ex.save_model(model, f"{folder.name}/model.json")
    >>> ex.load_model(f"{folder.name}/model.json").labels_
    array([0, 0, 0, 1, 1, 1])
    >>> folder.cleanup()
    """
    document = saved.read(path, KIND, VERSION)
    with saved.damage_reported(KIND):
        return _unpack(migrated(document, document["version"]), *_CLASSES)


def migrated(packed: dict[str, Any], version: int) -> dict[str, Any]:
    """A model that was packed in this version of the format, in today's."""
    for migration in (_from_version_1, _from_version_2)[version - 1 :]:
        packed = migration(packed)
    return packed


def _from_version_1(packed: dict[str, Any]) -> dict[str, Any]:
    """Its default procedure is now called 'classic'."""
    parameters, fitted = dict(packed["parameters"]), dict(packed["fitted"])
    if packed["model"] == "LearnThenCut":
        fitted["clusterer"] = _from_version_1(fitted["clusterer"])
    cuts = packed["model"] in ("PinchRatioClustering", "LearnThenCut")
    if cuts and parameters.get("procedure") != "paper":
        parameters["procedure"] = "classic"
    return packed | {"parameters": parameters, "fitted": fitted}


def _from_version_2(packed: dict[str, Any]) -> dict[str, Any]:
    """Counts were not weighted unless that was asked for, and tables were not encoded."""
    fitted, parameters = packed["fitted"], dict(packed["parameters"])
    if packed["model"] in ("SPML", "CTML"):
        parameters.setdefault("weighting", None)
    if packed["model"] == "LinkPredictor":
        parameters["scale"] = "standard"
    if packed["model"] == "LearnThenCut":
        fitted = fitted | {part: _from_version_2(fitted[part]) for part in ("learner", "clusterer")}
        if parameters.get("weighting") is None:
            parameters["weighting"] = "auto" if parameters.get("use_links") else None
    if packed["model"] == "PinchRatioClustering":
        fitted = clusters_from_version_2(fitted)
    return packed | {"parameters": parameters, "fitted": fitted}


def checked_model(model: Any, opening: str, names: tuple[str, ...] = _WITH_TABLES) -> str:
    """The name of a fitted model's class. `opening` begins the message if it is none of `names`."""
    for name in names:
        if isinstance(model, _CLASSES[name]):
            if not any(hasattr(model, part) for part in ("history_", "labels_", "network_")):
                raise ValueError(f"This {name} is not fitted. Call its fit method first.")
            return name
    raise ValueError(
        f"{opening} a fitted {', '.join(names[:-1])} or {names[-1]}, not a {type(model).__name__}."
    )


def _pack(model: Any) -> dict[str, Any]:
    name = checked_model(model, "save_model takes", tuple(_CLASSES))
    if name == "LearnThenCut":
        fitted = {"learner": _pack(model.learner_), "clusterer": _pack(model.clusterer_)}
        fitted |= pack_pipeline(model)
    elif name == "LinkPredictor":
        fitted = pack_links(model)
    else:
        fitted = (pack_clusters if name == "PinchRatioClustering" else pack_metric)(model)
    parameters, now = (
        {key: _pack_parameter(key, value) for key, value in each.items()}
        for each in (model._as_fitted, model.get_params(deep=False))
    )
    changed = {key: value for key, value in now.items() if value != parameters[key]}
    return {"model": name, "parameters": parameters, "changed": changed, "fitted": fitted}


def _unpack(packed: dict[str, Any], *allowed: str) -> Any:
    """The fit is rebuilt under its own parameters, and any that were set since come after."""
    name, fitted = packed["model"], packed["fitted"]
    check_choice("its model", name, allowed)
    model = _CLASSES[name](**_unpack_parameters(packed["parameters"]))
    model._as_fitted = model.get_params(deep=False)
    if name == "LearnThenCut":
        model.learner_ = _unpack(fitted["learner"], "SPML", "CTML")
        model.clusterer_ = _unpack(fitted["clusterer"], "PinchRatioClustering")
        unpack_pipeline(model, fitted)
    elif name == "LinkPredictor":
        unpack_links(model, fitted)
    else:
        (unpack_clusters if name == "PinchRatioClustering" else unpack_metric)(model, fitted)
    return model.set_params(**_unpack_parameters(packed.get("changed", {})))


def _unpack_parameters(packed: dict[str, Any]) -> dict[str, Any]:
    parameters = dict(packed)
    if isinstance(measure := parameters.get("measure"), dict):
        parameters["measure"] = Measure(measure["name"], **measure["options"])
    if "skip" in parameters:
        parameters["skip"] = tuple(parameters["skip"])
    return parameters


def _pack_parameter(name: str, value: Any) -> Any:
    """A parameter as JSON. A function, a generator or a matrix is only of use in fitting: None."""
    if name == "skip":
        return [str(step) for step in value]
    if name == "init" and isinstance(value, dict):
        return {"labels": [str(label) for label in value["labels"]]}
    if name == "init" and not isinstance(value, str):
        return [int(row) for row in value]
    if isinstance(value, Measure) and isinstance(value._source, str):
        options = {key: _plain(option) for key, option in value._options.items()}
        return {"name": value._source, "options": options}
    value = value.item() if isinstance(value, np.generic) else value
    return value if isinstance(value, str | int | float) else None
