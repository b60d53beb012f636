"""Between a networkx graph's attributes and a Network's arrays."""

from __future__ import annotations

from collections.abc import Container, Hashable, Iterable
from typing import Any

import numpy as np
import scipy.sparse as sp

from ._checks import Matrix, as_real


def edges_of(graph: Any, weight: Hashable) -> sp.coo_array:
    """Every edge, both ways if it is undirected. One that lacks the attribute has weight 1."""
    row_of = {node: row for row, node in enumerate(graph)}
    if not row_of:
        raise ValueError("The graph is empty. Give it at least one node.")
    if weight not in ("weight", None) and graph.number_of_edges():
        _check_present(weight, [data for _, _, data in graph.edges(data=True)], "edge")
    arcs = [(row_of[u], row_of[v], data.get(weight, 1)) for u, v, data in graph.edges(data=True)]
    if not graph.is_directed():
        arcs += [(v, u, value) for u, v, value in arcs if u != v]
    rows, columns, weights = zip(*arcs, strict=True) if arcs else ((), (), ())
    ends = np.array(rows, dtype=np.int32), np.array(columns, dtype=np.int32)
    return sp.coo_array((as_real(weights, "edge weights"), ends), shape=(len(row_of),) * 2)


def node_values(graph: Any, attribute: str) -> list[Any]:
    """Each node's value, or the graph's default for it, or None."""
    default = graph.graph.get("node_default", {}).get(attribute)
    if default is None:
        _check_present(attribute, graph.nodes.values(), "node")
    return [data.get(attribute, default) for data in graph.nodes.values()]


def attribute_names(graph: Any, features: Any) -> list[str]:
    """The attributes that `features` names, if that is what it does."""
    if isinstance(features, str):
        return [features]
    if not isinstance(features, list | tuple) or not all(isinstance(f, str) for f in features):
        return []
    known = {key for data in graph.nodes.values() for key in data}
    try:
        np.array(features, dtype=float)
    except ValueError:
        return list(features)
    return list(features) if known.issuperset(features) else []  # else numbers, given as text


def weight_of(graph: Any, weight: Hashable) -> tuple[Hashable, list[str]]:
    """The edge attribute that holds the weights, and a note on it or on any that are not used."""
    keys = {key: None for _, _, data in graph.edges(data=True) for key in data}
    if weight != "weight" or weight in keys or not keys:
        return weight, []
    if len(alike := [key for key in keys if str(key).strip().lower() == "weight"]) == 1:
        return alike[0], [f"The edge attribute {alike[0]!r} gives the weights."]
    return weight, [f"Every edge has weight 1. To use one of {_listed(keys)}, give it as weight=."]


def unused_notes(graph: Any, used: Iterable[Any]) -> list[str]:
    """Any attribute could be the class, so none becomes a feature unless it is named."""
    keys = {key: None for data in graph.nodes.values() for key in data}
    unused = [key for key in keys if key not in {*used}]
    words = f"The nodes also have {_listed(unused)}. To use any, name it in features= or labels=."
    return [words] * bool(unused)


def _listed(keys: Iterable[Any]) -> str:
    names = [*map(repr, keys)]
    return ", ".join(names[:12]) + f" and {len(names) - 12:,} more" * (len(names) > 12)


def build_graph(nodes: list[Any], adjacency: sp.csr_array, columns: dict[str, list[Any]]) -> Any:
    """An undirected graph with an attribute for each of `columns`."""
    import networkx as nx

    graph = nx.Graph()
    for row, node in enumerate(nodes):
        graph.add_node(node, **{name: column[row] for name, column in columns.items()})
    edges = sp.triu(adjacency, format="coo")
    ends = zip(edges.row.tolist(), edges.col.tolist(), edges.data.tolist(), strict=True)
    graph.add_weighted_edges_from((nodes[u], nodes[v], weight) for u, v, weight in ends)
    return graph


def add_features(graph: Any, features: Matrix, names: list[str], taken: Container[str]) -> None:
    """An attribute for each feature, under a name that is not `taken`. A dense NaN gives none."""
    titles: dict[str, None] = {}
    for name in names:
        while name in taken or name in titles:
            name += " (feature)"
        titles[name] = None
    keys, nodes = list(titles), list(graph.nodes.values())
    if isinstance(features, np.ndarray):
        for data, values in zip(nodes, features.tolist(), strict=True):
            data.update((k, v) for k, v in zip(keys, values, strict=True) if v == v)
        return
    # The GraphML and GEXF writers declare only the attributes that some node has.
    graph.graph["node_default"] = dict.fromkeys(keys, 0.0)
    nodes[0].update(graph.graph["node_default"])
    cells = features.tocoo()
    for row, column, value in zip(cells.row, cells.col, cells.data.tolist(), strict=True):
        nodes[row][keys[column]] = value


def _check_present(attribute: Hashable, items: Iterable[dict[Any, Any]], kind: str) -> None:
    if not any(attribute in data for data in items):
        known = list(dict.fromkeys(key for data in items for key in data))
        others = f"They have {', '.join(map(repr, known[:12]))}." if known else "They have none."
        raise ValueError(f"No {kind} has the attribute {attribute!r}. {others}")
