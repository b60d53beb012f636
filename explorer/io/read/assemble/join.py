"""Line up a node table, and a table or array of features, with a graph's nodes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...._words import count
from ..questions import Answer, LoadError, quote, some
from ..raw_graph import RawGraph
from ..reading import Pick, Reading
from ..tables import headings as hd
from ..tables.cells import is_whole, same_name
from ..tables.table import Table, without_total
from ..tables.vectors import holds_vectors
from .attributes import Placed, is_nearly_unique
from .features import Fields, from_array


def join_nodes(graph: RawGraph, table: Table, reading: Reading) -> tuple[Placed, np.ndarray]:
    """Put the graph's nodes in the table's order, adding those that only the table has.

    Returns the placed table, and each node's old row, which is −1 for the added ones.
    """
    n = len(graph.names)
    placed, ids, old = _join(graph, table, reading.id, reading)
    if placed.id is None:
        return placed, old
    extra = [name for name, row in zip(ids, old, strict=True) if row < 0]
    unlisted = np.setdiff1d(np.arange(n), old)
    absent = [graph.names[row] for row in unlisted]
    # Names left over on both sides may be one node spelled twice, and many, the wrong table.
    say = reading.guess if (extra and absent) or 2 * len(extra) > len(ids) else reading.note
    if extra:
        say(f"Kept {count(len(extra), 'node')} that no edge names: {some(extra, 3)}.")
    if absent:
        say(f"Kept {count(len(absent), 'node')} that {table.name} lacks: {some(absent, 3)}.")
    old = np.concatenate([old, unlisted])
    new = np.empty(n, dtype=np.int32)
    new[old[old >= 0]] = np.flatnonzero(old >= 0)
    graph.rows, graph.columns = new[graph.rows], new[graph.columns]
    graph.names, graph.numbered, graph.aliases = ids + absent, False, None
    if graph.positions is not None:
        graph.positions = graph.positions[old] if (old >= 0).all() else None
    placed.rows = np.concatenate([np.arange(len(ids)), np.full(len(absent), -1)])
    return placed, old


def join_features(graph: RawGraph, table: Table, reading: Reading) -> Placed:
    """Find each node's row in a table of features. Rows for other nodes are left out."""
    shared = isinstance(reading.id, str) and hd.matching(table.headings, [hd.key(reading.id)])
    pick = reading.id if shared or "id" not in reading.roles else None
    placed, ids, nodes = _join(graph, table, pick, reading)
    placed.rows = np.full(len(graph.names), -1)
    placed.rows[nodes[nodes >= 0]] = np.flatnonzero(nodes >= 0)
    if extra := [ids[row] for row in np.flatnonzero(nodes < 0)]:
        reading.note(f"Left out {count(len(extra), 'row')} for unknown nodes: {some(extra, 3)}.")
    if absent := [graph.names[node] for node in np.flatnonzero(placed.rows < 0)]:
        reading.note(
            f"{table.name} has no row for {count(len(absent), 'node')}: {some(absent, 3)}."
        )
    return placed


def join_array(values: Any, name: str, names: list[str], reading: Reading) -> Fields:
    """Features that have no ids, and so follow the order of the nodes."""
    fields = from_array(values, reading)
    _by_position(name, fields["features"].shape, names, reading)
    reading.note(f"Took {count(fields['features'].shape[1], 'feature')} from {name}.")
    return fields


def _join(
    graph: RawGraph, table: Table, pick: Pick, reading: Reading
) -> tuple[Placed, list[str], np.ndarray]:
    """(the table, in its own order; its ids; the node that each row describes, or −1)."""
    at, known = _find_id(graph, table, pick)
    reading.roles.setdefault("id", None if at is None else table.headings[at])
    if at is None:
        _by_position(table.name, (len(table), len(table.columns)), graph.names, reading)
        ids, nodes = graph.names, np.arange(len(table))
    else:
        table = without_total(table, known, reading)
        ids = table.ids(at)
        nodes, how = match_ids(graph, table, at, ids, known, reading)
        reading.note(f"Joined {count(len(ids), 'row')} of {table.name} to the nodes {how}.")
    return Placed(table, np.arange(len(table)), at, slot=reading.slot), ids, nodes


def namings(graph: RawGraph) -> list[dict[str, int]]:
    """Each node's row, by each kind of name that it has."""
    return [
        {same_name(name): row for row, name in enumerate(names)}
        for names in (graph.names, graph.aliases)
        if names and len(set(names)) == len(names)
    ]


def _other_joins(graph: RawGraph, table: Table, reading: Reading) -> list[Answer]:
    if reading.slot == "features" and "nodes" in reading.slots:  # `id` describes the node table
        return []
    by_position = [Answer("Join its rows by position", id=False)] * (len(table) == len(graph.names))
    return [Answer("Have the id worked out", id=None)] * (reading.id is not None) + by_position


def _find_id(graph: RawGraph, table: Table, pick: Pick) -> tuple[int | None, dict[str, int]]:
    """(the column that names the most nodes, the row of each name that it is matched to)."""
    rows_by = namings(graph) or [{}]
    if pick is False:
        return None, rows_by[0]
    headings = table.headings
    if pick is not None:
        sure = likely = [table.find(pick, "id")]
    else:
        sure = hd.matching(headings, hd.IDS)
        suffixed = [at for at in range(min(len(headings), 50)) if hd.is_id(headings[at])]
        sure += [at for at in suffixed if at == 0 or is_nearly_unique(table, at)]
        texts = [at for at in range(min(len(headings), 50)) if not table.holds_numbers(at)]
        # Unheaded numbers are ids only in front: elsewhere a rank or an age could pass for one.
        front = [0] if table.columns[0].raw.dtype.kind != "f" else []
        others = [*hd.matching(headings, hd.NAMES), *front, *texts]
        likely = sure + [at for at in others if is_nearly_unique(table, at)]
        named = 0 in texts and not holds_vectors(table, 0)
        sure = sure or [at for at in likely if at == 0 and (named or not headings[0])]

    def matches(candidate: tuple[int, dict[str, int]]) -> int:
        return int((_look_up(table.columns[candidate[0]].text[1], candidate[1]) >= 0).sum())

    if likely:
        best = max(((at, known) for at in dict.fromkeys(likely) for known in rows_by), key=matches)
        share = matches(best) / min(len(table), len(graph.names))
        # Numbers under a heading such as "age" must match in full to be taken for ids.
        enough = share == 1 if table.holds_numbers(best[0]) else share > 0.5
        if enough or (share and best[0] in sure):
            return best
    return (sure[0] if sure else None), rows_by[0]


def match_ids(
    graph: RawGraph, table: Table, at: int, ids: list[str], known: dict[str, int], reading: Reading
) -> tuple[np.ndarray, str]:
    """(the node that each id names, or −1; how they were matched, in words)."""
    n, nodes = len(graph.names), _look_up(ids, known)
    column = f"column {table.title(at)}" if table.headings[at] else "first column"
    if graph.numbered and (nodes < 0).any():
        if set(ids) == set(map(str, range(n))):
            return np.array(list(map(int, ids))), "by ids that count from 0"
        if len(ids) == n:
            return np.arange(n), "by position, as the graph has no ids"
        raise LoadError(
            f"The graph has {count(n, 'node')}, numbered from 1, but {table.name} has "
            f"{count(len(ids), 'row')} and the id {quote(ids[(nodes < 0).argmax()])}. "
            "Give it one row for each node."
        )
    if (nodes < 0).all():
        raise LoadError(
            f"No id in {table.name} is a node of the graph. Its {column} starts "
            f"{quote(ids[0])}, and the graph has {some(graph.names, 3)}. Spell them alike.",
            *_other_joins(graph, table, reading),
        )
    if loose := [row for row in np.flatnonzero(nodes >= 0) if same_name(ids[row]) not in known]:
        reading.guess(
            f"Matched {count(len(loose), 'id')} of {table.name} by value, despite leading zeros or "
            f"a .0: {quote(ids[loose[0]])} is taken as {quote(graph.names[nodes[loose[0]]])}."
        )
    return nodes, f"by {column}"


def _look_up(ids: list[str], known: dict[str, int]) -> np.ndarray:
    """Each id's node, or −1. Numbers that are left over on both sides match by their value."""
    nodes = np.array([known.get(same_name(name), -1) for name in ids])
    strays = _by_value((ids[row], row) for row in np.flatnonzero(nodes < 0).tolist())
    if strays:
        taken = set(nodes.tolist())
        spare = _by_value((name, node) for name, node in known.items() if node not in taken)
        for value in strays.keys() & spare.keys():
            if len(strays[value]) == len(spare[value]) == 1:
                nodes[strays[value]] = spare[value]
    return nodes


def _by_value(named: Iterable[tuple[str, int]]) -> dict[str, list[int]]:
    """A spreadsheet drops the zeros of 007, and a float adds to it the .0 of 7.0."""
    found: dict[str, list[int]] = {}
    for name, row in named:
        if (digits := name.removesuffix(".0")).isdecimal():
            found.setdefault(digits.lstrip("0"), []).append(row)
    return found


def _by_position(name: str, shape: tuple[int, int], names: list[str], reading: Reading) -> None:
    height, width = shape
    if height == len(names):
        order = f"the order of the nodes: {some(names, 3)}"
        reading.guess(f"{name} has no ids, so its rows follow {order}.")
        return
    cure = "Give it one row for each node, or a column of ids."
    if width == len(names):
        cure = "Transpose it."
    elif height > len(names) and all(map(is_whole, names)):
        cure = "If some nodes have no edges, add a node table that lists every node."
    raise LoadError(
        f"There are {count(height, 'row')} and no ids in {name}, but the graph has "
        f"{count(len(names), 'node')}. {cure}"
    )
