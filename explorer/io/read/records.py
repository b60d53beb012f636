"""Formats that list nodes and edges with their attributes: what they share, GML and JSON."""

from __future__ import annotations

import json
import re
from typing import Any

import numpy as np

from ..._words import count
from . import headings as hd
from . import limits
from .cells import same_name
from .edges import read_weights
from .files import Source
from .graph import RawGraph
from .reading import LoadError, Reading, parsing, quote, some
from .table import Table, spell, text_column

#: Attributes that say how a program drew a node, not what the node is.
DRAWING = {"x", "y", "z", "r", "g", "b", "size", "color", "colour", "shape", "fx", "fy", "vx", "vy"}


class Records:
    """Collects a file's nodes and edges, in any order."""

    def __init__(self, name: str, kind: str) -> None:
        self.name, self.kind = name, kind
        self.row_of: dict[str, int] = {}
        self._loosely: dict[str, int] = {}
        self.ends: list[tuple[str, str]] = []
        self.undirected: list[bool] = []
        #: Each edge's line, in formats that are read line by line.
        self.lines: list[int] = []
        #: The values of each attribute, by row, and what stands in for the absent ones.
        self.values: dict[str, dict[str, dict[int, Any]]] = {"node": {}, "edge": {}}
        self.defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}}

    def node(self, node: Any, attributes: dict[str, Any], line: int | None = None) -> None:
        key, row = spell(node), len(self.row_of)
        if not key or key in self.row_of:
            where = f"Line {line:,}" if line else f"Node {row + 1:,}"
            problem = f"repeats the id {quote(key)}" if key else "has no id"
            raise LoadError(f"{where} of {self.name} {problem}. Give each node its own id.")
        limits.check_count(self.name, row + 1, "nodes")
        self.row_of[key] = row
        self._keep("node", row, attributes)

    def edge(
        self,
        source: Any,
        target: Any,
        attributes: dict[str, Any],
        undirected: bool,
        line: int | None = None,
    ) -> None:
        ends = spell(source), spell(target)
        if not all(ends):
            where = f"Line {line:,}" if line else f"Edge {len(self.ends) + 1:,}"
            raise LoadError(f"{where} of {self.name} lacks a source or a target. Give it both.")
        self._keep("edge", len(self.ends), attributes)
        self.ends.append(ends)
        self.undirected.append(undirected)
        if line:
            self.lines.append(line)

    def graph(self, reading: Reading, named_by: tuple[str, ...] = ()) -> RawGraph:
        """`named_by` has the attributes that name a node where its id is a mere number."""
        declared = len(self.row_of)
        flat = [self._row(end) for pair in self.ends for end in pair]
        ids = list(self.row_of)
        if not ids:
            raise LoadError(
                f"{self.name} has no nodes. Check that it holds a graph in {self.kind}."
            )
        reading.note(
            f"Read {self.name} as {self.kind}, with {count(declared or len(ids), 'node')} and "
            f"{count(len(self.ends), 'edge')}."
        )
        if declared and (extra := ids[declared:]):
            reading.note(
                f"Added {count(len(extra), 'node')} that only edges name: {some(extra, 3)}."
            )
        ends = np.array(flat, dtype=np.int32).reshape(-1, 2)
        edges = self._table("edge", len(ends))
        if edges.columns:
            edges.preview(reading, "edges", "attributes")
        weights = read_weights(edges, set(), reading, sparse=True) if len(ends) else np.ones(0)
        graph = RawGraph(ids, ends[:, 0], ends[:, 1], weights)
        graph.mirror(np.array(self.undirected, dtype=bool))
        values = self.values["node"]
        for heading in named_by:
            names = [spell(values.get(heading, {}).get(row)) or id for row, id in enumerate(ids)]
            if heading in values and len(set(names)) == len(ids):
                graph.names, graph.aliases = names, ids
                del values[heading]
                break
        graph.positions = self._take_drawing(reading)
        if values:
            graph.attributes = table = self._table("node", len(ids))
            if graph.aliases is None and (shown := hd.matching(table.headings, hd.NAMES)):
                graph.aliases = table.columns[shown[0]].strings()
        return graph

    def _row(self, end: str) -> int:
        """The row of an edge's end, which is added if no node has that id."""
        if end not in self.row_of:
            if not self._loosely:
                self._loosely = {same_name(id.strip()): row for id, row in self.row_of.items()}
            if (row := self._loosely.get(same_name(end.strip()))) is not None:
                return row
        return self.row_of.setdefault(end, len(self.row_of))

    def _keep(self, kind: str, row: int, attributes: dict[str, Any]) -> None:
        for heading, value in attributes.items():
            if isinstance(value, list) and all(isinstance(item, int | float) for item in value):
                self._keep(kind, row, {f"{heading}[{i}]": item for i, item in enumerate(value)})
            elif not isinstance(value, dict | list):
                self.values[kind].setdefault(heading, {})[row] = value

    def _table(self, kind: str, size: int) -> Table:
        values, defaults = self.values[kind], self.defaults[kind]
        limits.check_count(self.name, len(values), "columns")
        limits.check_count(self.name, size * len(values), "cells")
        columns = [
            text_column(cells.get(row, defaults.get(heading)) for row in range(size))
            for heading, cells in values.items()
        ]
        if kind == "edge" and self.lines:
            return Table(self.name, list(values), columns, np.array(self.lines), "line")
        return Table(self.name, list(values), columns, np.arange(1, size + 1), kind)

    def _take_drawing(self, reading: Reading) -> np.ndarray | None:
        """Positions, from x and y. With them go the attributes for colour and size."""
        values = self.values["node"]
        try:
            places = np.array(
                [[float(values[axis][row]) for axis in "xy"] for row in range(len(self.row_of))]
            )
        except (KeyError, TypeError, ValueError, OverflowError):
            return None
        drawing = [h for h in values if h in DRAWING and h not in reading.wanted]
        for heading in drawing:
            del values[heading]
        if drawing:
            reading.note(f"Kept for drawing, and not as features: {some(drawing, 8)}.")
        return places if np.isfinite(places).all() and np.ptp(places, axis=0).any() else None


def read_gml(source: Source, reading: Reading) -> RawGraph:
    import networkx as nx

    limits.check_bytes(source.name, len(source.data), limits.MAX_VERBOSE_BYTES)
    # networkx wants ASCII, refuses a repeated edge outside a multigraph, and reads 1e-5 as 1.
    text = source.text(reading.encoding).encode("ascii", "xmlcharrefreplace").decode()
    text = re.sub(r"(?m)^[ \t]*multigraph[ \t]+\d", "", text, count=1)
    if not re.search(r"\bmultigraph\s+1", text):
        text = re.sub(
            r'("[^"]*"|#.*)|\bgraph\s*\[', lambda m: m[1] or f"{m[0]} multigraph 1 ", text
        )
    text = re.sub(r'("[^"]*")|(?<=\s)(-?\d+)(?=[eE][-+]?\d)', lambda m: m[1] or f"{m[2]}.0", text)
    with parsing(source.name, "GML"):
        try:
            parsed = nx.parse_gml(text, label=None)
        except nx.NetworkXError as error:
            raise ValueError(re.sub(r"at \((\d+), \d+\)", r"on line \1", str(error))) from None
    records = Records(source.name, "GML")
    for node, attributes in parsed.nodes(data=True):
        drawn = attributes.get("graphics")
        place = {axis: drawn[axis] for axis in "xy" if axis in drawn} if type(drawn) is dict else {}
        records.node(node, place | attributes)
    for start, end, attributes in parsed.edges(data=True):
        records.edge(start, end, attributes, not parsed.is_directed())
    return records.graph(reading, named_by=("label", "name"))


def read_json(source: Source, reading: Reading) -> RawGraph:
    """Node-link data, as networkx, D3, Vega, graphology and Cytoscape write it."""
    name = source.name
    limits.check_bytes(name, len(source.data), limits.MAX_VERBOSE_BYTES)
    text = source.text(reading.encoding)
    limits.check_count(name, text.count("{") + text.count("["), "JSON objects")
    with parsing(name, "JSON"):
        data = json.loads(text)
    data = {"links": data} if isinstance(data, list) else data
    for wrapper in ("graph", "elements"):
        if isinstance(data, dict) and "nodes" not in data and type(data.get(wrapper)) is dict:
            data = data[wrapper]
    links = data.get("links", data.get("edges")) if isinstance(data, dict) else None
    if not isinstance(links, list) or not isinstance(data.get("nodes", []), list | dict):
        raise LoadError(
            f"{name} is not node-link JSON. It needs a list of 'nodes', and a list of 'links' or "
            "'edges' that each have a 'source' and a 'target'."
        )
    listed = data.get("nodes", [])
    if isinstance(listed, dict):
        listed = [{**_fields(node, ()), "id": key} for key, node in listed.items()]
    nodes = [_fields(node, ("id",)) for node in listed]
    edges = [_fields(link, ("source", "target", "weight")) for link in links]
    pairs = [
        [_end(edge.pop(end, edge.pop(other, None))) for end, other in _END_KEYS] for edge in edges
    ]
    id_key = _id_key(nodes, {spell(end) for pair in pairs for end in pair})
    records = Records(name, "node-link JSON")
    for row, node in enumerate(nodes):
        if node.get("index") == row:
            del node["index"]
        records.node(node.pop(id_key, None) if id_key else row, node)
    for (start, end), edge in zip(pairs, edges, strict=True):
        edge.pop("key", None)
        records.edge(start, end, edge, data.get("directed") is False)
    return records.graph(reading, named_by=() if id_key else ("id", "name", "label"))


_END_KEYS = (("source", "from"), ("target", "to"))


def _fields(item: Any, positional: tuple[str, ...]) -> dict[str, Any]:
    """An object's fields, with those that some programs nest brought to the top."""
    if not isinstance(item, dict):
        return dict(zip(positional, item if isinstance(item, list) else [item], strict=False))
    fields = dict(item)
    for wrapper in ("data", "attributes", "metadata", "position"):
        if isinstance(fields.get(wrapper), dict):
            fields = fields.pop(wrapper) | fields
    return fields


def _end(end: Any) -> Any:
    """A D3 simulation replaces each end by its node."""
    return end.get("id", end.get("index")) if isinstance(end, dict) else end


def _id_key(nodes: list[dict[str, Any]], ends: set[str]) -> str | None:
    """The field by which links name the nodes, or None if they give positions in the list."""
    keys = [key for key in ("id", "key", "name", "label") if any(key in node for node in nodes)]
    found = {key: len(ends & {spell(node.get(key)) for node in nodes}) for key in keys}
    best = max(found, key=found.__getitem__, default=None)
    by_position = ends <= set(map(str, range(len(nodes))))
    return None if by_position and (best is None or found[best] < len(ends)) else best
