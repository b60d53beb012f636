"""From files to a Network: choose each file's reader, then join what they give."""

from __future__ import annotations

from collections.abc import Container
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from ..._checks import as_real
from ..._words import count
from ...network import Network
from . import headings as hd
from .arrays import read_matrix_market, read_numpy
from .attributes import Placed, is_nearly_unique, take_display_names, take_features, take_labels
from .delimited import read_delimited
from .edges import read_edge_list
from .excel import Workbook
from .files import Source, is_file, open_source
from .graph import RawGraph, from_matrix
from .grids import is_matrix, read_matrix, unique_ids, with_row_names_first
from .join import filled, join_array, join_features, join_nodes, without_total
from .markup import read_markup
from .matlab import read_matlab, read_matlab_features
from .numbered import read_metis, read_pajek
from .reading import LoadError, Reading, quote, some
from .records import read_gml, read_json
from .table import Table, from_frame

GRAPH_READERS = {
    "gml": read_gml,
    "graphml": read_markup,
    "gexf": read_markup,
    "pajek": read_pajek,
    "metis": read_metis,
    "json": read_json,
    "matlab": read_matlab,
}
ARRAY_READERS = {"mtx": read_matrix_market, "numpy": read_numpy}


def read_network(edges: Any, nodes: Any, features: Any, reading: Reading) -> Network:
    listed = _lists_columns(features)
    reading.wanted = list(features) if listed else []
    graph, book = _read_graph(edges, reading)
    tables = []
    old = np.arange(len(graph.names))
    node_table: Any = None
    if nodes is not None:
        node_table = _read_table(nodes, "nodes", reading, set(graph.names))
        if not isinstance(node_table, Table):
            raise LoadError("nodes= takes a table. Pass an array of numbers as features=.")
    elif book and (title := book.titled("nodes")):
        node_table = book.table(title, reading, None, set(graph.names))
    if node_table is not None:
        node_table.preview(reading, "nodes")
        placed, old = join_nodes(graph, node_table, reading)
        tables.append(placed)
    if graph.attributes is not None:
        if not tables:
            graph.attributes.preview(reading, "nodes", "attributes")
        tables.append(Placed(graph.attributes, old))

    giver, values, names = tables[0] if tables else None, None, None
    if features is None and graph.features is not None:
        if (old < 0).any():
            raise LoadError("The node table adds nodes that have no features. Pass features=.")
        values = as_real(graph.features, "features")[old]
        values, giver = join_array(values, "the file", graph.names, reading), None
    elif features is False:
        giver = None
    elif features is not None and not listed:
        given = _read_table(features, "features", reading, set(graph.names))
        if isinstance(given, Table):
            given.preview(reading, "features")
            tables.append(giver := join_features(graph, given, reading))
        else:
            values, giver = join_array(*given, graph.names, reading), None
    elif reading.wanted and not giver:
        raise LoadError("features= lists columns, which needs a node table. Pass one as nodes=.")

    labels = take_labels(tables, reading)
    shown = take_display_names(tables, graph.names, reading)
    if giver:
        values, names = take_features(giver, reading.wanted if listed else None, reading)
    for placed in tables:
        if placed is not giver and (unused := [placed.table.headings[at] for at in placed.free()]):
            reading.note(f"Not used from {placed.table.name}: {some(unused)}.")
    n = len(graph.names)
    return Network(
        sp.coo_array((graph.weights, (graph.rows, graph.columns)), shape=(n, n)),
        names=_own_names(graph.names, edges, reading),
        features=values,
        feature_names=names,
        labels=labels,
        positions=graph.positions,
        display_names=shown,
        notes=reading.notes,
    )


def read_points(
    points: Any, features: Any, affinity: str, n_neighbors: int | None, reading: Reading
) -> Network:
    if features is not None and not _lists_columns(features):
        raise LoadError("features= takes a list of the table's columns, such as ['x', 'y'].")
    reading.wanted = list(features or ())
    table = _read_table(points, "points", reading, set())
    fields: dict[str, Any] = {}
    if isinstance(table, Table):
        table.preview(reading, "nodes")
        table = without_total(table, {}, reading)
        reading.note(f"Read {table.name} as {count(len(table), 'point')}.")
        placed = Placed(table, np.arange(len(table)), _point_ids(table, reading))
        if placed.id is not None:
            fields["names"] = _own_names(unique_ids(table, placed.id), points, reading)
        fields["labels"] = take_labels([placed], reading, guess=True)
        names = fields.get("names", list(range(len(table))))
        fields["display_names"] = take_display_names([placed], names, reading)
        values, fields["feature_names"] = take_features(placed, features, reading)
        if values is None:
            raise LoadError(
                f"No column of {table.name} can serve as a coordinate. Name some in features=, "
                "or read a list of edges with load."
            )
    else:
        values = filled(as_real(table[0], "points"), reading)
        reading.note(f"Read {table[1]} as {count(values.shape[0], 'point')}.")
    joined = Network.from_points(values, affinity, n_neighbors=n_neighbors)
    net = Network(joined.adjacency, features=values, notes=reading.notes + joined._notes, **fields)
    net._affinity = joined._affinity
    return net


def _read_graph(given: Any, reading: Reading) -> tuple[RawGraph, Workbook | None]:
    book = None
    if isinstance(given, pd.DataFrame):
        table = from_frame(given, "the DataFrame")
    elif not is_file(given):
        raise LoadError(
            f"load takes a path or a DataFrame, not {type(given).__name__}. "
            "For a graph or a matrix in memory, use Network.from_graph."
        )
    else:
        source = open_source(given)
        kind = _format(source, reading.format)
        if kind in GRAPH_READERS:
            return GRAPH_READERS[kind](source, reading), None
        if kind in ARRAY_READERS:
            matrix = ARRAY_READERS[kind](source, reading)
            return from_matrix(source.name, matrix, "a matrix", reading), None
        if kind == "excel":
            book = Workbook(source)
            table = book.table(book.choose("edges", reading.sheet), reading, reading.header, None)
        else:
            text = source.text(reading.encoding)
            table = read_delimited(
                source.name, text, reading, header=reading.header, separator=reading.separator
            )
    table.preview(reading, "edges")
    table = with_row_names_first(table, reading)
    if is_matrix(table, reading):
        table.preview(reading, "edges", "matrix")
        return read_matrix(table, reading), book
    return read_edge_list(table, reading), book


def _format(source: Source, asked: str | None) -> str:
    if asked in ("edges", "matrix"):  # these lay out a table, which may be in a workbook
        return "excel" if source.format == "excel" else "table"
    return asked or source.format


def _read_table(
    given: Any, role: str, reading: Reading, nodes: Container[str]
) -> Table | tuple[Any, str]:
    """A table about nodes, or (an array, what to call it)."""
    if isinstance(given, pd.DataFrame | pd.Series):
        return from_frame(given, f"the {role} DataFrame")
    if not is_file(given):
        return given, "the array"
    source = open_source(given)
    # These three arguments describe the first file, which is the table of points or the edges.
    first = reading if role == "points" else Reading()
    if (kind := source.format) in ARRAY_READERS:
        return ARRAY_READERS[kind](source, reading), source.name
    if kind == "matlab":
        return read_matlab_features(source, reading, first.sheet), source.name
    if kind == "excel":
        book = Workbook(source)
        title = book.choose("nodes" if role == "nodes" else "features", first.sheet)
        return book.table(title, reading, first.header, nodes)
    if kind != "table":
        raise LoadError(f"{source.name} is not a table of {role}. Give a graph to load first.")
    text = source.text(reading.encoding)
    return read_delimited(
        source.name, text, reading, header=first.header, separator=first.separator, nodes=nodes
    )


def _lists_columns(features: Any) -> bool:
    return isinstance(features, list | tuple) and all(isinstance(item, str) for item in features)


def _point_ids(table: Table, reading: Reading) -> int | None:
    if reading.id is not None:
        at = None if reading.id is False else table.find(reading.id, "id")
    else:
        named = hd.matching(table.headings, hd.IDS)
        first = not table.headings[0] or hd.is_id(table.headings[0]) or not table.holds_numbers(0)
        if first and is_nearly_unique(table, 0) and len(table.columns[0].text[1]) == len(table):
            named.append(0)
        taken = [*reading.wanted, reading.label, reading.name]
        at = next((at for at in named if table.headings[at] not in taken), None)
    reading.roles["id"] = None if at is None else table.headings[at]
    if at is not None:
        reading.note(f"{quote(table.headings[at] or 'The first column')} names the points.")
    return at


def _own_names(names: list[str], given: Any, reading: Reading) -> list[Any]:
    """A DataFrame's integer ids stay integers. A file's names are always text."""
    if not isinstance(given, pd.DataFrame):
        return names
    heading = reading.roles.get("source") or reading.roles.get("id")
    ids = next((cells for title, cells in given.items() if str(title) == heading), given.index)
    if ids.dtype.kind in "iuf" and all(name.removeprefix("-").isdecimal() for name in names):
        numbers = list(map(int, names))
        return list(numbers if len(set(numbers)) == len(names) else names)
    return names
