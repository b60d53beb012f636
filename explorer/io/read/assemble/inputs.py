"""Hand each argument of a call to its reader."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

import pandas as pd

from ..files import is_file, open_source
from ..formats import format_of
from ..formats.arrays import features_among, graph_among
from ..formats.excel import Workbook
from ..formats.gml import read_gml
from ..formats.markup import read_markup
from ..formats.matlab import read_matlab
from ..formats.matrix_market import read_matrix_market
from ..formats.metis import read_metis
from ..formats.node_link import read_json, read_json_vectors
from ..formats.numpy_arrays import read_numpy
from ..formats.pajek import read_pajek
from ..formats.sif import read_sif
from ..questions import AS_NETWORK, LoadError
from ..raw_graph import RawGraph
from ..reading import Reading
from ..tables.delimited import read_delimited
from ..tables.edge_list import read_edge_list
from ..tables.matrix import read_matrix
from ..tables.roles import find_roles
from ..tables.table import Table, from_frame

GRAPH_READERS = {
    "gml": read_gml,
    "graphml": read_markup,
    "gexf": read_markup,
    "pajek": read_pajek,
    "metis": read_metis,
    "json": read_json,
    "sif": read_sif,
}
ARRAY_READERS = {"mtx": read_matrix_market, "numpy": read_numpy, "matlab": read_matlab}


def read_graph(given: Any, reading: Reading) -> tuple[RawGraph, Workbook | None]:
    """(the graph, the workbook that it came from, whose other sheets may describe its nodes)."""
    book = None
    if isinstance(given, pd.DataFrame):
        table = from_frame(given, "the DataFrame")
    elif not is_file(given):
        raise LoadError(
            f"load takes a path or a DataFrame, not {type(given).__name__}. "
            "For a graph or a matrix in memory, use Network.from_graph."
        )
    else:
        source = open_source(given, reading)
        kind = format_of(source, reading.format)
        if kind in GRAPH_READERS and (graph := GRAPH_READERS[kind](source, reading)):
            return graph, None
        if kind in ARRAY_READERS:
            return graph_among(source.name, ARRAY_READERS[kind](source, reading), reading), None
        if kind == "excel":
            book = Workbook(source)
            table = book.table(reading, None)
        else:
            table = read_delimited(source.name, source.text(reading), reading, None)
    table = find_roles(table, reading)
    return (read_matrix if table.layout.is_matrix else read_edge_list)(table, reading), book


def read_table(given: Any, reading: Reading, nodes: Container[str]) -> Table | tuple[Any, str]:
    """A table about the graph's `nodes` or about points, or (an array, what to call it)."""
    role = "points" if reading.slot == "edges" else reading.slot
    if isinstance(given, Workbook):
        return given.table(reading, nodes)
    if isinstance(given, pd.DataFrame | pd.Series):
        return from_frame(given, f"the {role} DataFrame")
    if not is_file(given):
        return given, "the array"
    source = open_source(given, reading)
    if (kind := format_of(source)) in ARRAY_READERS:
        return features_among(source.name, ARRAY_READERS[kind](source, reading), reading)
    if kind == "json" and (table := read_json_vectors(source, reading)):
        return table
    if kind == "excel":
        return Workbook(source).table(reading, nodes)
    if kind != "table":
        problem = f"{source.name} holds a graph, not a table of {role}."
        if role == "points":
            raise LoadError(problem, AS_NETWORK)
        raise LoadError(problem, belongs_in="edges")
    return read_delimited(source.name, source.text(reading), reading, nodes)


def lists_columns(features: Any) -> bool:
    return isinstance(features, list | tuple) and all(isinstance(item, str) for item in features)


def own_names(names: list[str], given: Any, reading: Reading) -> list[Any]:
    """A DataFrame's integer ids stay integers. A file's names are always text."""
    if not isinstance(given, pd.DataFrame):
        return names
    heading = reading.roles.get("source") or reading.roles.get("id")
    ids = next((cells for title, cells in given.items() if str(title) == heading), given.index)
    if ids.dtype.kind in "iuf" and all(name.removeprefix("-").isdecimal() for name in names):
        numbers = list(map(int, names))
        return list(numbers if len(set(numbers)) == len(names) else names)
    return names
