"""`load_points`: a table with a point in each row."""

from __future__ import annotations

from typing import Any

import numpy as np

from ...._checks import as_real
from ...._columns import swamping_notes
from ...._words import count
from ....network import Network
from ..formats.arrays import as_table
from ..questions import AS_NETWORK, LoadError, quote
from ..reading import Reading
from ..tables import headings as hd
from ..tables.table import Table, without_total
from ..tables.vectors import holds_vectors
from .attributes import Placed, is_nearly_unique
from .features import Fields, from_array
from .graph import describe
from .inputs import lists_columns, own_names, read_table


def read_points(points: Any, features: Any, reading: Reading, graph: dict[str, Any]) -> Network:
    if features is not None and not lists_columns(features):
        raise ValueError("The features of points are a list of headings, such as ['x', 'y'].")
    reading.wanted = None if features is None else list(features)
    table = read_table(points, reading, set())
    if not isinstance(table, Table) and _is_narrow(array := table[0]):
        table = as_table(table[1], array, [f"x{at}" for at in range(array.shape[1])])
    if isinstance(table, Table):
        fields = _from_table(table, points, reading)
    else:
        fields = describe([], from_array(as_real(table[0], "points"), reading), [], reading)
        reading.note(f"Read {table[1]} as {count(fields['features'].shape[0], 'point')}.")
    joined = Network.from_points(fields.pop("features"), **graph)
    swamping = swamping_notes(joined.features, fields.get("feature_names") or joined.feature_names)
    notes = [*reading.report(), joined._notes[0], *swamping]  # by the file's own headings
    net = Network(joined.adjacency, features=joined.features, notes=notes, **fields)
    net._affinity = joined._affinity
    return net


def _from_table(table: Table, given: Any, reading: Reading) -> Fields:
    table.preview(reading, "nodes")
    table = without_total(table, {}, reading)
    reading.note(f"Read {table.name} as {count(len(table), 'point')}.")
    placed = Placed(table, np.arange(len(table)), _point_ids(table, reading), are_points=True)
    names = None if placed.id is None else own_names(table.ids(placed.id), given, reading)
    fields = describe([placed], placed, names or list(range(len(table))), reading)
    if "features" not in fields:
        problem = f"No column of {table.name} can serve as a coordinate."
        raise LoadError(problem, *[AS_NETWORK] * (len(table.columns) > 1))
    return fields | {"names": names}


def _is_narrow(array: Any) -> bool:
    """Whether the columns of an array are few enough, and sound enough, to be given roles."""
    if not isinstance(array, np.ndarray) or array.ndim != 2 or array.dtype.kind not in "iuf":
        return False
    return 0 < array.shape[1] <= 1000 and 0 < array.size < 10**7 and bool(np.isfinite(array).all())


def _point_ids(table: Table, reading: Reading) -> int | None:
    if reading.id is not None:
        at = None if reading.id is False else table.find(reading.id, "id")
    else:
        named = hd.matching(table.headings, hd.IDS)
        first = not table.headings[0] or hd.is_id(table.headings[0]) or not table.holds_numbers(0)
        first = first and not holds_vectors(table, 0)
        if first and is_nearly_unique(table, 0) and len(table.columns[0].text[1]) == len(table):
            named.append(0)
        taken = [*(reading.wanted or ()), reading.label, reading.name]
        at = next((at for at in named if table.headings[at] not in taken), None)
    reading.roles["id"] = None if at is None else table.headings[at]
    if at is not None:
        reading.note(f"{quote(table.headings[at] or 'The first column')} names the points.")
    return at
