"""A table that is a matrix: nodes by nodes, or one kind of node by another."""

from __future__ import annotations

import re

import numpy as np
import pandas as pd

from ...._words import count
from .. import limits, raw_graph
from ..questions import AS_POINTS, Answer, quote, some
from ..raw_graph import LIKE_TWO_MODES, TWO_MODES, RawGraph, from_cells, from_matrix
from ..reading import Reading
from . import headings as hd
from .cells import same_name
from .ends import likely_ends
from .table import Table, without_total


def read_matrix(table: Table, reading: Reading) -> RawGraph:
    name, named, width = table.name, table.layout.has_row_names, len(table.columns)
    raw_graph.ask_about_distances(name, table.headings[0], reading)
    if named:
        table = without_total(table, (), reading)
        if hd.key(table.headings[-1]) in hd.TOTALS:
            reading.note(f"Skipped the column {quote(table.headings[-1])} in {name}.")
            table, width = table.select(list(range(width - 1))), width - 1
    down, across = table.ids(0) if named else table.headings, table.headings[named:]
    cells = np.column_stack([table.numbers(at, reading) for at in range(named, width)])
    if not (named or table.has_header):
        others = [] if len(table) == width else [*likely_ends(table), AS_POINTS]
        return from_matrix(name, cells, "a matrix", reading, *others)
    if not named:
        reading.note(f"Read {name} as a matrix whose rows follow its {width:,} headings.")
        across = raw_graph.numbers_from_one(width) if reading.two_mode else down
        return from_cells(name, cells, down, across, reading)
    reading.note(
        f"Read {name} as a matrix with {count(len(down), 'named row')} and "
        f"{count(len(across), 'column')}."
    )
    if reading.two_mode:
        return from_cells(name, cells, down, across, reading)
    if table.has_header or len(down) != len(across):
        across = _as_row_names(table, down, reading)
        names = list(dict.fromkeys(down + across))
        limits.check_count(name, len(names) ** 2, "cells")
        square = pd.DataFrame(cells, down, across).reindex(names, columns=names, fill_value=0)
        cells, down = square.to_numpy(), names
    return from_cells(name, cells, down, down, reading)


def _as_row_names(table: Table, down: list[str], reading: Reading) -> list[str]:
    """The headings, spelled as their rows are. Any row or column with no partner is a question."""
    headings = table.headings[1:]
    row_of = dict(zip(match_headings(down, headings), down, strict=True))
    across = [row_of.get(at, heading) for at, heading in enumerate(headings)]
    if across != headings:
        reading.note("Its rows and columns spell some names differently. The rows' are kept.")
    if set(down).isdisjoint(across):
        cause = f"{table.name} has other names on its rows than on its columns"
        reading.ask(f"{cause}, {LIKE_TWO_MODES}", *TWO_MODES, *likely_ends(table), AS_POINTS)
    rows, columns = pd.Index(down), pd.Index(across)
    lone = {"column": rows.difference(columns, False), "row": columns.difference(rows, False)}
    problems = " and ".join(f"no {side} for {some(own)}" for side, own in lone.items() if len(own))
    if problems:
        reading.ask(
            f"The rows of {table.name} differ from its columns: it has {problems}. If a name is "
            "misspelled, mend it.",
            Answer("Take every row and column as a node", two_mode=False),
            *TWO_MODES,
        )
        reading.note(f"It has {problems}. Each is a node all the same.")
    if not columns.intersection(rows).equals(rows.intersection(columns)):
        reading.note("Its columns are in another order than its rows, and are matched by name.")
    return across


def match_headings(down: list[str], across: list[str]) -> list[int | None]:
    """The column of each row. R heads the column of row '1' as 'X1', and that of 'a b' 'a.b'."""
    place = {same_name(name): at for at, name in enumerate(across)}
    exact = [place.get(same_name(name)) for name in down]
    place = {hd.key(name): at for at, name in enumerate(across)}
    if len(across) > 3:  # R heads nameless columns V1, V2 and so on, as it does an edge list's
        place = {key[1:]: at for key, at in place.items() if re.fullmatch(r"v\d+", key)} | place
    loose = [place.get(key, place.get(f"x{key}")) for key in map(hd.key, down)]
    found = [at for at in loose if at is not None]
    better = loose.count(None) < exact.count(None) and len(set(found)) == len(found)
    return loose if better and 2 * len(found) > len(down) else exact
