"""The fitted part of an SPML or a CTML, within a model file."""

from typing import Any

import numpy as np

from .._table import Source
from .._words import check_choice
from ..core.features.encoder import N_BINS, Block, Encoder, table_encoder
from ..core.features.weighting import Weighting
from ..core.metric.estimators import CTML, SPML
from ..core.metric.forms import FORMS, Metric
from ..core.metric.settings import check_count
from . import saved


def pack_metric(model: SPML | CTML) -> dict[str, Any]:
    idf = model._encoder.weighting.idf
    return {
        "form": model._metric.form,
        "values": saved.pack_array(model._metric.values),
        "feature_names": model._columns or None,
        "names_are_text": hasattr(model, "feature_names_in_"),
        "idf": None if idf is None else saved.pack_array(idf),
        "table": [_pack_block(block) for block in model._encoder.blocks],
        "steps": model._steps,
        "history": {name: saved.pack_array(column) for name, column in model.history_.items()},
    }


def unpack_metric(model: SPML | CTML, fitted: dict[str, Any]) -> None:
    """Files from release 1.0 have no "names_are_text", "idf" or "steps", and 1.1 no "table"."""
    settings = model._settings()
    form, values, names = (
        fitted["form"],
        saved.unpack_array(fitted["values"]),
        fitted["feature_names"],
    )
    check_choice("its form", form, FORMS)
    d = len(values)
    rank = settings.for_width(d).rank
    most = {"diagonal": (d,), "full": (d, d), "factor": (d, min(rank or d, d))}[form]
    fits = values.shape == most or (form == "factor" and values.ndim == 2 and values.shape < most)
    if not (d and fits and np.isfinite(values).all()):
        raise ValueError(f"its {form} metric, of shape {values.shape}, is not valid")
    blocks = [_unpack_block(packed) for packed in fitted.get("table", [])]
    encoder = table_encoder(blocks) if blocks else Encoder()
    columns = sorted(column for block in blocks for column in block.source.columns)
    if columns != list(range(len(columns))) or len(encoder.origins(d)) != d:
        raise ValueError("its table does not fit its metric")
    if names is not None and [type(name) for name in names] != [str] * (len(columns) or d):
        raise ValueError("its feature names do not fit its metric")
    history = {name: saved.unpack_array(column) for name, column in fitted["history"].items()}
    if {column.shape for column in history.values()} != {(len(history["step"]),)}:
        raise ValueError("its history is ragged")
    idf = None if fitted.get("idf") is None else saved.unpack_array(fitted["idf"])
    if idf is not None and not (idf.shape == (d,) and ((idf >= 1) & (idf < 100)).all()):
        raise ValueError("its weighting does not fit its metric")
    named = bool(fitted.get("names_are_text", True))
    if idf is not None:
        encoder = Encoder(Weighting(idf), groups=np.zeros(d, int))
    model._set_fitted(Metric(form, values), history, names, named=named, encoder=encoder)
    model._steps = fitted.get("steps", model._steps)
    check_count("its number of steps", model._steps, 2**60)


def _pack_block(block: Block) -> dict[str, Any]:
    quantiles = None if block.quantiles is None else saved.pack_array(block.quantiles)
    arrays = {"quantiles": quantiles, "means": saved.pack_array(block.means)}
    return block.source._asdict() | arrays | {"codes": block.codes}


def _unpack_block(packed: dict[str, Any]) -> Block:
    source = Source(
        str(packed["name"]), [*map(int, packed["columns"])], bool(packed["is_category"])
    )
    quantiles = packed["quantiles"] and saved.unpack_array(packed["quantiles"])
    means = saved.unpack_array(packed["means"])
    if means.shape != (len(source.columns) if quantiles is None else N_BINS,):
        raise ValueError(f"its column {source.name!r:.40} is not valid")
    return Block(source, quantiles, means, [*map(str, packed["codes"])])
