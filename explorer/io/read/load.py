"""`load` and `load_points`."""

from __future__ import annotations

import os
from typing import Any

from ..._words import check_choice
from ...network import Network
from .reading import Pick, Reading

FORMATS = (
    *("edges", "matrix", "excel", "gml", "graphml", "gexf", "pajek", "mtx", "metis", "json"),
    *("matlab", "numpy"),
)


def load(
    edges: Any,
    nodes: Any = None,
    features: Any = None,
    *,
    source: Pick = None,
    target: Pick = None,
    weight: Pick = None,
    distances: bool | None = None,
    two_mode: str | None = None,
    id: Pick = None,
    name: Pick = None,
    label: Pick = None,
    format: str | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Network:
    """Read a network from a file or a DataFrame. `net.report` says what was read and changed.

    Most files need only their path. Where one is ambiguous, the error names the argument that
    settles it. A column is given by its heading or its position from 0.

    Args:
        edges: An edge list, an adjacency matrix or a graph file, gzipped or not.
        nodes: A table with one row for each node, which is joined by id.
        features: A file, a DataFrame, an array, or a list of the node table's headings. None
            takes that table's columns, less the id, name and label. False takes none.
        source, target, weight: Columns of the edge list. weight=False gives every edge weight 1.
        distances: True turns each number d into the weight 1/d. False keeps it as a similarity.
        two_mode: For a table of people by events, the nodes are its "rows", "columns" or "both".
        id, name, label: The node table's id, display name and class. False says that it has none.
        format: "edges", "matrix", "excel", "gml", "graphml", "gexf", "pajek", "mtx", "metis",
            "json", "matlab" or "numpy".
        sheet: The Excel sheet or MATLAB variable that holds the edges.
        header, separator: Whether the first file has a header, and what separates its cells.
        decimal: "." or ",".
        encoding: The text files' encoding, if it is not UTF-8.

    Raises:
        ValueError: A file is missing, damaged, ambiguous or past a limit, or has a bad row.

    >>> import io
    >>> load(io.StringIO("from,to\\nAda,Bo\\nBo,Cy")).names
    ['Ada', 'Bo', 'Cy']
    """
    reading = Reading(
        source=source,
        target=target,
        weight=weight,
        distances=distances,
        two_mode=two_mode,
        id=id,
        name=name,
        label=label,
        format=format,
        sheet=sheet,
        header=header,
        separator=separator,
        decimal=decimal,
        encoding=encoding,
    )
    return load_with(reading, edges, nodes, features)


def load_points(
    table: Any,
    features: list[str] | None = None,
    *,
    affinity: str = "knn",
    n_neighbors: int | None = None,
    id: Pick = None,
    name: Pick = None,
    label: Pick = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Network:
    """Read a table with one point in each row, and join them as `Network.from_points` does.

    The columns become `net.features`, less the id, name and label, or `features` lists the ones
    to use. The other arguments are those of `load` and `Network.from_points`.

    Raises:
        ValueError: The file is missing, damaged, ambiguous or past a limit, or has a bad row.

    >>> import io
    >>> load_points(io.StringIO("x,class\\n0,a\\n1,a\\n5,b\\n6,b"), n_neighbors=1)
    Network(4 nodes, 2 edges, 1 feature, 2 classes)
    """
    reading = Reading(
        id=id,
        name=name,
        label=label,
        sheet=sheet,
        header=header,
        separator=separator,
        decimal=decimal,
        encoding=encoding,
    )
    return load_points_with(reading, table, features, affinity, n_neighbors)


def load_with(reading: Reading, edges: Any, nodes: Any = None, features: Any = None) -> Network:
    """`load`, for a caller that wants to see the `Reading` afterwards."""
    from .assemble import read_network  # which imports pandas

    _check(reading)
    net = read_network(edges, nodes, features, reading)
    net._origin = _call("load", edges, {"nodes": nodes, "features": features}, reading)
    return net


def load_points_with(
    reading: Reading,
    table: Any,
    features: Any = None,
    affinity: str = "knn",
    n_neighbors: int | None = None,
) -> Network:
    from .assemble import read_points

    _check(reading)
    net = read_points(table, features, affinity, n_neighbors, reading)
    graph = {"affinity": None if affinity == "knn" else affinity, "n_neighbors": n_neighbors}
    net._origin = _call("load_points", table, {"features": features} | graph, reading)
    return net


def _check(reading: Reading) -> None:
    check_choice("format", reading.format, (None, *FORMATS))
    check_choice("two_mode", reading.two_mode, (None, "rows", "columns", "both"))
    check_choice("decimal", reading.decimal, (None, ".", ","))
    check_choice("header", reading.header, (None, True, False))
    check_choice("distances", reading.distances, (None, True, False))
    gap = reading.separator
    if gap is not None and not (
        isinstance(gap, str)
        and len(gap) == 1
        and gap.isascii()
        and not gap.isalnum()
        and gap not in '"\r\n\0'
    ):
        raise ValueError(f"separator must be one mark, such as ';' or '\\t', not {gap!r}.")
    if not isinstance(reading.encoding, str | None):
        raise ValueError(f"encoding must be a name, such as 'cp1252', not {reading.encoding!r}.")


def _call(function: str, first: Any, others: dict[str, Any], reading: Reading) -> str | None:
    """The call as Python, or None if an argument lives only in memory."""
    arguments = []
    for keyword, value in {"": first, **others, **reading.arguments()}.items():
        value = os.fspath(value) if isinstance(value, os.PathLike) else value
        items = value if isinstance(value, list | tuple) and keyword else [value]
        if value is None:
            continue
        if not all(type(item) in (str, int, bool) for item in items):
            return None
        arguments.append(f"{keyword}={value!r}".removeprefix("="))
    return f"ex.{function}({', '.join(arguments)})"
