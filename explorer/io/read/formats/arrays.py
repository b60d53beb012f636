"""What MATLAB, NumPy and Matrix Market files share: named arrays, one of which is wanted."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from .. import limits
from ..questions import AS_POINTS, Answer, LoadError, quote, some
from ..raw_graph import RawGraph, from_matrix
from ..reading import Reading
from ..tables import headings as hd
from ..tables.cells import are_whole
from ..tables.edge_list import read_edge_list
from ..tables.roles import as_edge_list
from ..tables.table import Column, Table, from_frame, text_column

GRAPHS = ("a", "adjacency", "adj", "network", "w", "graph", "edges", "edgeindex", "edgelist")
FEATURES = ("features", "attributes", "attrb", "x", "fea")


def graph_among(name: str, arrays: dict[str, Any], reading: Reading) -> RawGraph:
    """The adjacency matrix or list of edges, with whatever is saved beside it."""
    shapes = {key: value.shape for key, value in arrays.items() if _is_matrix(value)}
    square = [key for key, shape in shapes.items() if shape[0] == shape[1] > 1]
    chosen = _choose(name, arrays, square, GRAPHS, reading)
    array, rest = arrays[chosen], {key: arrays[key] for key in arrays if key != chosen}
    if array.dtype.names or array.dtype.kind in "SU" or _is_asked_as_list(array, reading):
        graph = read_edge_list(_edge_table(name, array, rest, reading), reading)
    else:
        kind = f"a matrix, {quote(chosen)}," if chosen else "a matrix"
        others = [AS_POINTS] * (len(arrays) == 1)
        if _may_list_edges(array):
            others.insert(0, Answer("Read it as a list of edges", source=0, target=1))
            if array.shape[0] == array.shape[1] and not np.array_equal(array, array.T):
                reading.guess(f"The array in {name} is taken as an adjacency matrix.", others[0])
        graph = from_matrix(name, array, kind, reading, *others)
        _describe_nodes(name, graph, rest)
    if rest:
        reading.note(f"Not used: the variables {some(rest)}.")
    return graph


def features_among(name: str, arrays: dict[str, Any], reading: Reading) -> Any:
    array = arrays[_choose(name, arrays, [], FEATURES, reading)]
    return from_frame(pd.DataFrame(array), name) if array.dtype.names else (array, name)


def as_table(name: str, array: np.ndarray, headings: list[str]) -> Table:
    limits.check_count(name, len(headings), "columns")
    cells = array.astype(str) if array.dtype.kind == "S" else array
    return from_frame(pd.DataFrame(cells, columns=headings), name).laid_out(header=None)


def _choose(
    name: str, arrays: dict[str, Any], likely: list[str], usual: tuple[str, ...], reading: Reading
) -> str:
    every = [key for key, value in arrays.items() if _is_matrix(value)]
    if len(arrays) == 1:  # which may also be a table of names, or have named fields
        [(key, array)] = arrays.items()
        is_table = array.ndim == 2 and array.dtype.kind in "SU"
        if array.size and (array.ndim == 1 if array.dtype.names else is_table):
            return key
    if not every:
        raise LoadError(f"{name} holds no matrix of numbers. Save one, with rows and columns.")
    pick = reading.own("sheet")
    if pick in every or every == [""]:
        return pick if pick in every else ""
    likely = likely or [key for key in every if min(arrays[key].shape) > 1] or every
    named = hd.matching([key.rsplit(".", 1)[-1] for key in likely], usual)
    if pick is None and (len(likely) == 1 or len(named) == 1):
        return likely[named[0] if named else 0]
    answers = [reading.answer(f"Read {quote(key)}", "sheet", key) for key in likely[:20]]
    raise LoadError(f"{name} holds the matrices {some(every, 10)}.", *answers)


def _is_matrix(value: Any) -> bool:
    return value.ndim == 2 and value.dtype.kind in "biufc" and 0 not in value.shape


def _is_asked_as_list(array: Any, reading: Reading) -> bool:
    asked = reading.format == "edges" or (reading.source, reading.target) != (None, None)
    return asked and not sp.issparse(array) and array.dtype.kind != "c"


def _lies_on_its_side(array: np.ndarray) -> bool:
    """Whether each column would be an edge, as in PyTorch Geometric's `edge_index`."""
    height, width = array.shape
    return height in (2, 3) and width > height


def _may_list_edges(array: Any) -> bool:
    if sp.issparse(array) or array.dtype.kind not in "iuf":
        return False
    rows = array.T if _lies_on_its_side(array) else array
    ends = rows[:, :2]
    sound = 1 < rows.shape[1] <= 4 and are_whole(ends)
    return bool(sound and np.mean(ends[:, 0] == ends[:, 1]) < 0.25)


def _edge_table(name: str, array: Any, rest: dict[str, Any], reading: Reading) -> Table:
    """The array as a table. Weights that are saved beside it are taken out of `rest`."""
    if array.dtype.names:
        table = from_frame(pd.DataFrame(array), name)
    else:
        # Two rows of three are two weighted edges only if they cannot be three plain ones.
        if _lies_on_its_side(array) and (array.dtype.kind in "SU" or _may_list_edges(array)):
            reading.guess(f"The array in {name} is wide, so each column is taken as an edge.")
            array = array.T
        table = as_table(name, array, [f"column {at + 1}" for at in range(array.shape[1])])
    for key in list(rest):
        if hd.key(key) in hd.WEIGHTS and (column := _as_column(rest[key], len(table))):
            table.headings.append(key)
            table.columns.append(column)
            del rest[key]
    table.preview(reading, "edges")
    return as_edge_list(table, reading)


def _describe_nodes(name: str, graph: RawGraph, rest: dict[str, Any]) -> None:
    """Take the names, classes and features out of `rest`."""
    n, columns = len(graph.names), {}
    for key, value in list(rest.items()):
        leaf = key.rsplit(".", 1)[-1]
        if _is_matrix(value) and value.shape[0] == n and hd.key(leaf) in FEATURES:
            graph.features = rest.pop(key)
        elif column := _as_column(value, n):
            columns[leaf] = column
            del rest[key]
    if columns:
        graph.describe(name, columns)


def _as_column(value: Any, n: int) -> Column | None:
    if sp.issparse(value) or value.size != n or n not in value.shape:
        return None
    if value.dtype.kind in "biuf":
        return Column(value.ravel().astype(np.float64))
    cells = [np.ravel(cell) for cell in value.ravel()]
    return text_column(cell[0] if cell.size else "" for cell in cells)
