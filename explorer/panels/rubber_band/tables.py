"""RubberBandPanel's tables."""

from typing import Any

import pandas as pd

from ...core.clustering.tilo import profile
from ...core.clustering.tilo.ordering import TiloRun
from ..kit.settings import Values
from . import payloads
from .compute import Runs, order_on_show


def tables(result: Runs, values: Values) -> dict[str, pd.DataFrame]:
    names = result.edited.net.names
    order = order_on_show(result, "start", values)
    ordered = pd.DataFrame(
        {"position": range(len(order)), "width": [*profile.widths(result.graph, order), 0.0]},
        index=pd.Index([names[row] for row in order], name="node", tupleize_cols=False),
    )
    found = {"order": ordered, "shifts": _shifts(result.first, names)}
    if "yours" in result.lanes:
        found["your_shifts"] = _shifts(result.lanes["yours"], names)
    return found


def _shifts(run: TiloRun, names: list[Any]) -> pd.DataFrame:
    trace = payloads.trace_of(run)
    rows, moved = trace.start.tolist(), []
    for source, target in zip(trace.source, trace.target, strict=True):
        moved.append(names[rows[source]])
        rows.insert(target, rows.pop(source))
    return pd.DataFrame(
        {"node": moved, "from": trace.source, "to": trace.target, "gain": trace.gain},
        index=pd.RangeIndex(1, len(moved) + 1, name="shift"),
    )
