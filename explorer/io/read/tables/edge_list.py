"""A table with one row for each edge."""

from __future__ import annotations

import re
from typing import Any

import numpy as np
import pandas as pd

from ...._words import count
from .. import limits
from ..questions import Answer, LoadError, some
from ..raw_graph import TWO_MODES, RawGraph, ask_about_modes, two_mode
from ..reading import Reading
from . import headings as hd
from .cells import MISSING, is_number, is_whole, is_whole_number, lookalikes, to_number
from .ends import find_ends
from .table import Column, Table, merge_names
from .weights import read_weights


def read_edge_list(table: Table, reading: Reading) -> RawGraph:
    limits.check_count(table.name, len(table), "edges")
    ends = find_ends(table, reading)
    table = _without_repeated_header(table, ends, reading)
    reading.roles.update(source=table.headings[ends[0]], target=table.headings[ends[1]])
    sources, targets = (table.columns[at] for at in ends)
    for at in ends:
        table.check_names(at)
    reading.note(
        f"Read {table.name} as a list of {count(len(table), 'edge')}, from "
        f"{table.title(ends[0])} to {table.title(ends[1])}."
    )
    if reading.two_mode is None:
        _check_kinds(table, ends, reading)
    weights = read_weights(table, ends, reading)
    if reading.two_mode:
        rows, _, down = _number_nodes(sources, sources)
        columns, _, across = _number_nodes(targets, targets)
        rows, down = _without_missing(table, rows, down, reading)
        columns, across = _without_missing(table, columns, across, reading)
        return two_mode(table.name, _linking(down, rows, columns, weights), across, reading)
    rows, columns, names = _number_nodes(sources, targets)
    limits.check_count(table.name, len(names), "nodes")
    numbered = sources.is_whole and targets.is_whole
    # Only a typed row can be a header, and not one that ends in a dict or comes from an array.
    if not table.has_header and reading.own("header") is None and table.sample:
        check = _note_column_numbers if numbered else _check_first_row
        check(table, RawGraph(names, rows, columns, weights), reading)
    if not numbered:
        _note_spellings(names, (sources, targets), reading)
        (rows, columns), names = _without_missing(table, np.stack([rows, columns]), names, reading)
    graph = _linking(names, rows, columns, weights)
    # Some such lists give every edge both ways all the same, and each then counts once.
    undirected = _undirected(table)
    if undirected.any() and ((cells := graph.matrix().tocsr()) != cells.T).nnz:
        graph.mirror(undirected)
    return graph


def _check_kinds(table: Table, ends: tuple[int, int], reading: Reading) -> None:
    """User 1 and film 1 are not one node. Their headings, or a link from 1 to 1, tell."""
    if re.match(r"bip\b", table.declared):
        raise ask_about_modes(f"{table.name} says that it is bipartite, with its rows first")
    headings, (first, second) = (
        [table.headings[at] for at in ends],
        (table.columns[at] for at in ends),
    )
    kinds = [set(hd.words(heading)) - {"id"} for heading in headings]
    if not (first.is_numeric and second.is_numeric) or kinds[0] & kinds[1]:
        return
    if hd.named_ends(headings) or hd.paired_ends(headings) or hd.RELATIONS & (kinds[0] | kinds[1]):
        return
    if not any(hd.mentions(h, hd.ENTITIES) for h in headings):
        return
    cause = f"{table.titles(ends)} of {table.name} sound like two kinds of node, and share numbers"
    if not first.distinct().isin(second.distinct()).any():
        return
    plainly = all(hd.is_id(heading) and hd.mentions(heading, hd.KINDS) for heading in headings)
    if plainly or (first.raw == second.raw).any():
        raise ask_about_modes(cause, Answer("Take them as one kind of node", two_mode=False))
    reading.guess(f"{cause}. The same number is taken as the same node.", *TWO_MODES)


def _without_missing(
    table: Table, codes: np.ndarray, names: list[str], reading: Reading
) -> tuple[np.ndarray, list[str]]:
    """Among numbers, a word such as NA is no node, and gets the code −1. Among names, it is one."""
    if MISSING.isdisjoint(map(str.lower, names)):
        return codes, names
    words = some(name for name in names if name.lower() in MISSING)
    kept = [at for at, name in enumerate(names) if name.lower() not in MISSING]
    if not kept or not all(is_number(names[at]) for at in kept):
        reading.guess(f"{table.name} has {words}, taken as a name and not as a missing one.")
        return codes, names
    reading.guess(
        f"Among the numbers of {table.name}, {words} is no node, so its rows give no edge."
    )
    kept.sort(key=lambda at: to_number(names[at]) or 0)
    place = np.full(len(names), -1)
    place[kept] = np.arange(len(kept))
    return place[codes], [names[at] for at in kept]


def _linking(names: list[str], rows: Any, columns: Any, weights: np.ndarray) -> RawGraph:
    """The graph, less the rows that lack an end."""
    if min(rows.min(), columns.min()) < 0:
        weights = np.where((rows < 0) | (columns < 0), np.nan, weights)
    return RawGraph(names, rows, columns, weights)


def _without_repeated_header(table: Table, ends: tuple[int, int], reading: Reading) -> Table:
    """Files that were joined end to end repeat their header."""
    repeats = np.full(len(table), table.has_header)
    for at in ends:
        column = table.columns[at]
        if column.is_numeric or table.headings[at] not in column.text[1]:
            return table
        repeats &= column.text[0] == column.text[1].index(table.headings[at])
    if not repeats.any() or repeats.all():
        return table
    reading.note(f"{table.where(repeats.argmax())} repeats the header. Such rows are skipped.")
    return table.take(~repeats)


def _number_nodes(sources: Column, targets: Column) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Whole numbers are put in rising order, and other names in the order in which they come."""
    if sources.is_whole and targets.is_whole and min(sources.raw.min(), targets.raw.min()) >= 0:
        first, second = sources.raw, targets.raw
        top = int(max(first.max(), second.max()))
        if top < 8 * len(first):  # a lookup table beats hashing
            used = np.zeros(top + 1, dtype=bool)
            used[first] = used[second] = True
            place = used.cumsum(dtype=np.int32) - 1
            names = [f"{number}" for number in np.flatnonzero(used).tolist()]
            return place.take(first), place.take(second), names
        codes, ids = pd.factorize(np.concatenate([first, second]), sort=True)
        return codes[: len(first)], codes[len(first) :], list(map(str, ids.tolist()))
    (first, from_names), (second, to_names) = sources.text, targets.text
    merged, names = merge_names(from_names + to_names)
    first, second = merged[first], merged[len(from_names) :][second]
    if all(map(is_whole, names)):
        order = np.argsort(list(map(int, names)))
    elif all(name.isdecimal() or is_whole_number(name) for name in names):
        order = np.argsort(list(map(float, names)), kind="stable")
    else:
        order = pd.unique(np.column_stack([first, second]).ravel())
    place = np.empty(len(names), dtype=np.int32)
    place[order] = np.arange(len(names))
    return place[first], place[second], np.array(names, dtype=object)[order].tolist()


def _check_first_row(table: Table, graph: RawGraph, reading: Reading) -> None:
    """Two words that appear nowhere else may be a header in words that `headings` lacks."""
    times = np.bincount(np.concatenate([graph.rows, graph.columns]))
    alone = (times[graph.rows] == 1) & (times[graph.columns] == 1)
    pair = [graph.names[graph.rows[0]], graph.names[graph.columns[0]]]
    if not alone[0] or len(table) == 1 or all(map(is_whole, pair)):
        return
    if len(table) >= 10 and alone[1:].mean() < 0.05:
        raise LoadError(
            f"{table.where(0)} holds {some(pair)}, which appear nowhere else.",
            _as_header(reading),
            reading.answer("Take it as an edge", "header", False),
        )
    reading.guess(f"{table.where(0)}, {some(pair)}, is taken as an edge.", _as_header(reading))


def _as_header(reading: Reading) -> Answer:
    return reading.answer("Take the first row as a header", "header", True)


def _note_column_numbers(table: Table, graph: RawGraph, reading: Reading) -> None:
    """pandas heads nameless columns 0 and 1, which then pass for an edge."""
    first = graph.rows[0]
    if (graph.names[first], graph.names[graph.columns[0]]) != ("0", "1"):
        return
    alone = first not in graph.rows[1:] and first not in graph.columns
    again = graph.columns[0] in graph.columns[1:][graph.rows[1:] == first]
    third = len(table.columns) > 2 and table.columns[2].raw[0] == 2
    if len(table) > 1 and (alone or again or third):
        reading.guess(f"{table.where(0)}, '0' and '1', is taken as an edge.", _as_header(reading))


def _note_spellings(names: list[str], ends: tuple[Column, Column], reading: Reading) -> None:
    text = "".join(names)
    merged = not text.isascii() and len({*ends[0].text[1], *ends[1].text[1]}) > len(names)
    if merged or any(column.tidied for column in ends):
        reading.note("Spaces round a name do not count, nor how its accents and spaces are stored.")
    floats = [name for name in names if not is_whole(name)] if ".0" in text or "+" in text else []
    plain = {f"{float(name):.0f}": name for name in floats if is_whole_number(name)}
    both = plain.keys() & names if plain else ()
    if twins := [min(both), plain[min(both)]] if both else lookalikes(names):
        reading.guess(f"Names that are nearly the same, such as {some(twins)}, are separate nodes.")


def _undirected(table: Table) -> np.ndarray:
    """Which rows have no direction, by KONECT's first line or Gephi's Type column."""
    for at in hd.matching(table.headings, ["type"]):
        codes, kinds = table.columns[at].text
        return np.array([kind.lower() == "undirected" for kind in kinds])[codes]
    return np.array(bool(re.match(r"(sym|undirected)\b", table.declared)))
