"""Nodes and edges that the user has added to a graph or taken from it.

An edit is ["link", u, v], ["unlink", u, v], ["remove", u] or ["add", x, y]. Nodes are named by
ids that no edit changes: the graph's own rows, and then n, n + 1, … for the added ones.
"""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp

from ...network import Network
from ...plotting.layout import positions
from ..kit.settings import is_rows


class Edited(NamedTuple):
    net: Network  #: with positions on the scale that "add" uses
    ids: list[int]  #: each row's id
    n_ids: int  #: the number of ids, those of removed nodes included
    added: list[Any]  #: the new nodes' names
    weights: dict[tuple[int, int], float]  #: the edges that were set, by their ends' ids


def is_edit(edit: Any) -> bool:
    kind, *rest = edit
    if kind == "add":
        return len(rest) == 2 and all(type(at) in (int, float) and abs(at) < 1e6 for at in rest)
    return (
        is_rows(rest) and len(set(rest)) == len(rest) == {"remove": 1, "link": 2, "unlink": 2}[kind]
    )


def surviving_ids(n: int, edits: list[Any]) -> list[int]:
    """The ids left after `edits` on a graph of n nodes. Raises ValueError if one cannot be made."""
    ids = dict.fromkeys(range(n))
    for kind, *nodes in edits:
        if kind == "add":
            ids[n], n = None, n + 1
        elif absent := [node for node in nodes if node not in ids]:
            raise ValueError(f"An edit names node {absent[0]}, which is not in the graph.")
        elif kind == "remove":
            del ids[nodes[0]]
    if not ids:
        raise ValueError("That would remove the last node. A graph needs at least one.")
    return list(ids)


def apply_edits(net: Network, edits: list[Any]) -> Edited:
    """A new edge takes the median weight. A new node is named by its id."""
    places = positions(net) - positions(net).min(axis=0)
    added = np.reshape([edit[1:] for edit in edits if edit[0] == "add"], (-1, 2))
    n_ids = net.n_nodes + len(added)
    usual = float(np.median(net.adjacency.data)) if net.n_edges else 1.0
    weights = {
        (min(ends), max(ends)): usual if kind == "link" else 0.0
        for kind, *ends in edits
        if kind in ("link", "unlink")
    }
    adjacency = sp.lil_array(net.adjacency) if edits else net.adjacency
    if edits:
        adjacency.resize(n_ids, n_ids)
    for (u, v), weight in weights.items():
        adjacency[u, v] = adjacency[v, u] = weight
    fresh, taken = [], set(net.display_names) | set(map(str, net.names))
    for node in range(net.n_nodes, n_ids):
        fresh.append(f"new {node}" if str(node) in taken else node)
    whole = Network(
        adjacency,
        names=net.names + fresh,
        display_names=net.display_names + fresh,
        positions=np.vstack([places / (places.max() or 1), added]),
    )
    ids = surviving_ids(net.n_nodes, edits)
    return Edited(whole if len(ids) == n_ids else whole.subgraph(ids), ids, n_ids, fresh, weights)


def completed(order: list[int], ids: list[int]) -> list[int]:
    """An order of just these ids: those that `order` has, and then the rest."""
    present = set(ids)
    return [node for node in dict.fromkeys(order + ids) if node in present]


def carried_over(
    orders: list[list[int]], moves: list[list[int]], ids: list[int]
) -> list[list[int]]:
    """The same moves in a graph that now has these ids. `orders` are those before and after each.

    A removed node's own moves go, and a new node stands last.
    """
    kept = []
    for (before, after), (source, _) in zip(pairwise(orders), moves, strict=True):
        if (node := before[source]) in ids:
            move = [completed(order, ids).index(node) for order in (before, after)]
            kept += [move] * (move[0] != move[1])
    return kept
