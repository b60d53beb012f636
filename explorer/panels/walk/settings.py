"""WalkPanel's examples and settings."""

from typing import Any

from ...network import Network
from ..kit.rows import Rows
from ..kit.rules import Rules
from ..kit.settings import Choice, Example, Integer, Structured, Values, is_index, is_pairs
from ..kit.state import State
from .compute import COPIES, EXACT, SHARES

MAX_NODES = 3_000

CHARTS = ("walks", "ranking", "katz", "growth")

_OWN_GRAPH = ("example",)


def _stops(name: str, default: Any, options: Any, doc: str) -> Choice:
    return Choice(name, name, default, {option: str(option) for option in options}, doc=doc)


EXAMPLES = {
    "karate": Example("Karate club", "karate"),
    "bottle": Example("Bottle", "bottle"),
    "two_triangles": Example("Two triangles", "two_triangles"),
    "les_miserables": Example("Les Misérables", "les_miserables"),
    "planted_partition": Example("Three communities", "planted_partition"),
}

SETTINGS = (
    Structured(
        "start",
        "a row index, or None",
        None,
        is_index,
        reset_by=_OWN_GRAPH,
        doc="The node that the walkers leave from. None picks one far from the target.",
    ),
    Structured(
        "target",
        "a row index, or None",
        None,
        is_index,
        reset_by=_OWN_GRAPH,
        doc="The node at which they turn back. None picks one far from the start, or a hub in a "
        "graph of over 1,000 edges.",
    ),
    Structured(
        "edits",
        "a list of distinct pairs of rows",
        [],
        is_pairs,
        has_pieces=True,
        reset_by=_OWN_GRAPH,
        doc="Changes to the panel's copy of the graph. A pair that is an edge is removed, and any "
        "other is added.",
    ),
    Integer(
        "seed",
        "Seed",
        0,
        hint="Another seed sends out other walkers.",
        doc="Fixes the walkers' steps.",
    ),
)

VIEW_SETTINGS = (
    _stops("chart", "walks", CHARTS, "The chart beside the graph."),
    Structured(
        "frame",
        "a whole number, or None for the last",
        None,
        is_index,
        reset_by=_OWN_GRAPH,
        doc="The frame on show in the replay of the walkers.",
    ),
    _stops("measure", "commute", EXACT, "The path measure in the 'ranking' chart."),
    _stops(
        "alpha_share",
        0.5,
        SHARES,
        "Katz's α, as a share of the limit at which the scores become infinite.",
    ),
    _stops("copies", 1, COPIES, "How many copies replace each node in the 'growth' chart."),
)


def check(net: Network, values: Values) -> None:
    n = net.n_nodes
    if n < 2:
        raise ValueError("A walk needs two nodes, and this graph has one. Give a larger graph.")
    if n > MAX_NODES:
        raise ValueError(
            f"WalkPanel takes up to {MAX_NODES:,} nodes, and this graph has {n:,}. Give it "
            'net.subgraph(rows), or use explorer.remoteness(graph, "approximate_commute").'
        )
    ends = [row for row in (values["start"], values["target"]) if row is not None]
    if (row := max([0, *ends, *map(max, values["edits"])])) >= n:
        raise ValueError(f"This graph has no row {row}. Use rows from 0 to {n - 1}.")
    if len({*ends}) < len(ends):
        raise ValueError("The start and the target are the same node. Pick two nodes.")


def _carried(old: State, found: Any, rows: Rows) -> Values:
    """An edit that the new network has already made is done with."""
    pairs = [pair for pair in old.values["edits"] if _is_still_an_edit(old.net, rows, pair)]
    ends = {name: rows.one(old.values[name]) for name in ("start", "target")}
    return ends | {"edits": rows.pairs(pairs, "edit"), "frame": old.values["frame"]}


def _is_still_an_edit(net: Network, rows: Rows, pair: list[int]) -> bool:
    new = tuple(rows.of(pair))
    return len(new) < 2 or bool(net.adjacency[tuple(pair)]) == bool(rows.net.adjacency[new])


RULES = Rules("WalkPanel", EXAMPLES, SETTINGS, VIEW_SETTINGS, check=check, carried=_carried)


def chart_on_show(values: Values, pictures: list[str]) -> str:
    """The chart that was chosen, or the first that is on show."""
    shown = [name for name in CHARTS if name in pictures]
    return values["chart"] if values["chart"] in shown or not shown else shown[0]
