"""Node-link JSON, as networkx, D3, Vega, graphology and Cytoscape write it."""

from __future__ import annotations

import json
from typing import Any

import numpy as np

from .. import limits
from ..files import Source
from ..questions import LoadError, parsing
from ..raw_graph import RawGraph
from ..reading import Reading
from ..tables.table import Table, spell, text_column
from .records import Records, is_numbers

#: What Cytoscape records about its own display, beside an element's data or among it.
_VIEW = {"selected", "SUID", "shared_name", "shared_interaction"}


def read_json(source: Source, reading: Reading) -> RawGraph:
    listed, links, undirected = _lists(source.name, _parse(source, reading))
    nodes = [_fields(node, ("id",)) for node in listed]
    edges = [_fields(link, ("source", "target", "weight")) for link in links]
    pairs = [[_pop_end(edge, "source", "from"), _pop_end(edge, "target", "to")] for edge in edges]
    # A field of the node itself outranks one of the same name among its attributes.
    own = {key for node in listed if isinstance(node, dict) for key in node}
    keys = sorted(("id", "key", "name", "label"), key=lambda key: key not in own)
    id_key = _id_key(nodes, keys, {spell(end) for pair in pairs for end in pair})
    echoes = id_key and all(spell(node.get("value")) == spell(node.get(id_key)) for node in nodes)
    records = Records(source.name, "node-link JSON", typed=True)
    for row, node in enumerate(nodes):
        if node.get("index") == row:
            del node["index"]
        if echoes:  # as networkx writes for Cytoscape
            node.pop("value", None)
        records.node(node.pop(id_key, None) if id_key else row, node)
    for pair, edge in zip(pairs, edges, strict=True):
        edge.pop("key", None)
        directed = edge.pop("directed", not edge.pop("undirected", undirected))
        records.edge(pair, edge, not directed)
    return records.graph(reading, named_by=() if id_key else ("id", "name", "label"))


def read_json_vectors(source: Source, reading: Reading) -> Table | None:
    """Features given as {node: [numbers]}, if that is what the file holds."""
    data = _parse(source, reading)
    if not (isinstance(data, dict) and data and all(map(is_numbers, data.values()))):
        return None
    columns = [text_column(data), text_column(data.values())]
    return Table(source.name, ["id", "feature"], columns, np.arange(len(data)) + 1, "entry")


def _parse(source: Source, reading: Reading) -> Any:
    limits.check_bytes(source.name, len(source.data), limits.MAX_VERBOSE_BYTES)
    text = source.text(reading)
    limits.check_count(source.name, text.count("{") + text.count("["), "JSON objects")
    with parsing(source.name, "JSON"):
        return json.loads(text)


def _lists(name: str, data: Any) -> tuple[list[Any], list[Any], bool]:
    """(the nodes, the links, whether the file says that links have no direction)."""
    data = {"elements": data} if isinstance(data, list) else data
    for wrapper in ("graph", "elements"):
        if isinstance(data, dict) and "nodes" not in data and type(data.get(wrapper)) is dict:
            data = data | data[wrapper]
    data = data if isinstance(data, dict) else {}
    listed, links = data.get("nodes", []), data.get("links", data.get("edges"))
    if links is None and isinstance(mixed := data.get("elements"), list):
        listed = [item for item in mixed if _is_cytoscape_node(item)]
        links = [item for item in mixed if not _is_cytoscape_node(item)]
    if not isinstance(links, list) or not isinstance(listed, list | dict):
        raise LoadError(
            f"{name} is not node-link JSON. It needs a list of 'nodes', and a list of 'links' or "
            "'edges' that each have a 'source' and a 'target'."
        )
    if isinstance(listed, dict):
        listed = [{**_fields(node, ()), "id": key} for key, node in listed.items()]
    kind = options.get("type") if isinstance(options := data.get("options"), dict) else None
    return listed, links, data.get("directed") is False or kind == "undirected"


def _is_cytoscape_node(item: Any) -> bool:
    if not isinstance(item, dict) or not isinstance(item.get("data"), dict):
        return False
    is_link = any(fields.keys() >= {"source", "target"} for fields in (item, item["data"]))
    return item.get("group") == "nodes" or (item.get("group") != "edges" and not is_link)


def _fields(item: Any, positional: tuple[str, ...]) -> dict[str, Any]:
    """An object's fields, with those that some programs nest brought to the top."""
    if not isinstance(item, dict):
        return dict(zip(positional, item if isinstance(item, list) else [item], strict=False))
    fields = dict(item)
    data = fields.get("data")
    if isinstance(data, dict) and positional[:1] and positional[0] in data.keys() - fields.keys():
        kept = {key: value for key, value in data.items() if key not in _VIEW}  # Cytoscape
        fields = {"data": kept, "position": fields.get("position") or {}}
    for wrapper in ("data", "attributes", "metadata", "position"):
        if isinstance(fields.get(wrapper), dict):
            fields = fields.pop(wrapper) | fields
    return fields


def _pop_end(edge: dict[str, Any], *keys: str) -> Any:
    """A D3 simulation replaces each end by its node."""
    end = next((edge.pop(key) for key in keys if key in edge), None)
    return end.get("id", end.get("index")) if isinstance(end, dict) else end


def _id_key(nodes: list[dict[str, Any]], keys: list[str], ends: set[str]) -> str | None:
    """The field by which links name the nodes, or None if they give positions in the list."""
    keys = [key for key in keys if any(key in node for node in nodes)]
    found = {key: len(ends & {spell(node.get(key)) for node in nodes}) for key in keys}
    best = max(found, key=found.__getitem__, default=None)
    by_position = ends <= set(map(str, range(len(nodes))))
    return None if by_position and (best is None or found[best] < len(ends)) else best
