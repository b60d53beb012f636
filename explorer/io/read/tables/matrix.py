"""A table that is a matrix: nodes by nodes, or one kind of node by another."""

from __future__ import annotations

import re

import numpy as np
import pandas as pd

from ...._words import count
from .. import limits
from ..questions import AS_POINTS, Answer, LoadError, quote, some
from ..raw_graph import (
    TWO_MODES,
    RawGraph,
    ask_about_distances,
    ask_about_modes,
    from_cells,
    from_matrix,
    numbers_from_one,
)
from ..reading import Reading
from . import headings as hd
from .cells import same_name
from .ends import likely_ends
from .table import Table

TOTALS = ("total", "totals", "sum", "grandtotal")


def with_row_names_first(table: Table, reading: Reading) -> Table:
    """Where an outer column repeats the headings, bring it to the front and drop any remarks."""
    headings, width = table.headings, len(table.columns)
    if not table.has_header or reading.format == "edges" or not 2 < len(table) < width:
        return table
    for at in (0, width - 1):
        down = set(table.columns[at].text[1])
        if down <= set(headings) and len(down) == len(table) and headings[at] not in down:
            others = [other for other in range(width) if other != at]
            remarks = [o for o in others if headings[o] not in down and not table.holds_numbers(o)]
            if remarks:
                reading.note(f"Not used from {table.name}: {some(headings[o] for o in remarks)}.")
            return table.select([at, *sorted(set(others) - set(remarks))])
    return table


def is_matrix(table: Table, reading: Reading) -> bool:
    """Tell a matrix from an edge list."""
    if reading.format in ("matrix", "edges"):
        return reading.format == "matrix"
    headings, width = table.headings, len(table.columns)
    if (reading.source, reading.target) != (None, None) or width < 3 or table.weight_headings:
        return False
    if not table.has_header:
        if any(line.startswith("%") for line in table.comments) and width <= 4:
            return False  # KONECT
        return _is_bare_square(table) or (width > 4 and bool(reading.two_mode))
    if not all(_is_cells(table, at) for at in range(1, min(width, 50))):
        return False
    # pandas numbers the rows and columns of anything, so a match between those says nothing.
    unnamed = (
        width <= 5 and headings == ["", *map(str, range(width - 1))] and table.holds_numbers(0)
    )
    if unnamed and not reading.two_mode:
        return _is_bare_square(table.select(list(range(1, width))))
    down = table.columns[0].text[1] if len(table) < 2 * width else []
    matched = len(down) - _match(down, headings[1:]).count(None)
    if 2 * matched > width - 1 and headings[0] not in down and not unnamed:
        return True
    if hd.named_ends(headings) or hd.paired_ends(headings):
        return False
    if headings[0] and _is_bare_square(table):
        return True
    first = table.columns[0]
    if first.raw.dtype.kind == "f" or len(first.text[1]) < len(table):
        return False
    if not table.holds_numbers(0) or (width > 4 and not unnamed):
        return True
    if headings[0] or not reading.two_mode:  # with row numbers in front, it is an edge list
        return False
    if (table.parse(1)[0] > 1).any():
        raise LoadError(
            f"The rows of {table.name} are numbered, and each may be a link or a node.",
            Answer("Read it as a list of edges", format="edges"),
            Answer("Read it as a matrix", format="matrix"),
        )
    return True


def read_matrix(table: Table, reading: Reading) -> RawGraph:
    width = len(table.columns)
    if not table.has_header and table.holds_numbers(0):
        others = [] if len(table) == width else [*likely_ends(table), AS_POINTS]
        return from_matrix(table.name, _cells(table, 0, reading), "a matrix", reading, *others)
    if (
        table.has_header
        and hd.mentions(table.headings[0], hd.DISTANCES)
        and reading.weight is not False
    ):
        ask_about_distances(table.name, table.headings[0], reading)
    if table.headings[0] and width == len(table) and table.holds_numbers(0):
        reading.note(f"Read {table.name} as a matrix whose rows follow its {width:,} headings.")
        names = table.headings
        across = numbers_from_one(width) if reading.two_mode else names
        return from_cells(table.name, _cells(table, 0, reading), names, across, reading)
    table = _without_totals(table, reading)
    down, across = table.ids(0), table.headings[1:]
    cells = _cells(table, 1, reading)
    reading.note(
        f"Read {table.name} as a matrix with {count(len(down), 'named row')} and "
        f"{count(len(across), 'column')}."
    )
    if reading.two_mode:
        return from_cells(table.name, cells, down, across, reading)
    if not table.has_header and len(down) == len(across):
        return from_cells(table.name, cells, down, down, reading)
    across = _as_row_names(table, down, reading)
    names = list(dict.fromkeys(down + across))
    if not pd.Index(across).intersection(down).equals(pd.Index(down).intersection(across)):
        reading.note("Its columns are in another order than its rows, and are matched by name.")
    limits.check_count(table.name, len(names) ** 2, "cells")
    square = pd.DataFrame(cells, down, across).reindex(index=names, columns=names, fill_value=0)
    return from_cells(table.name, square.to_numpy(), names, names, reading)


def _as_row_names(table: Table, down: list[str], reading: Reading) -> list[str]:
    """The headings, spelled as their rows are. Any row or column with no partner is a question."""
    headings = table.headings[1:]
    row_of = {
        at: name for name, at in zip(down, _match(down, headings), strict=True) if at is not None
    }
    across = [row_of.get(at, heading) for at, heading in enumerate(headings)]
    if across != headings:
        reading.note("Its rows and columns spell some names differently. The rows' are kept.")
    rows, columns = pd.Index(down), pd.Index(across)
    lone = {"column": rows.difference(columns, False), "row": columns.difference(rows, False)}
    problems = " and ".join(f"no {side} for {some(own)}" for side, own in lone.items() if len(own))
    if problems and reading.two_mode is None:
        if not row_of:
            cause = f"{table.name} has other names on its rows than on its columns"
            raise ask_about_modes(cause, *likely_ends(table), AS_POINTS)
        raise LoadError(
            f"The rows of {table.name} differ from its columns: it has {problems}. If a name is "
            "misspelled, mend it.",
            Answer("Take every row and column as a node", two_mode=False),
            *TWO_MODES,
        )
    if problems:
        reading.note(f"It has {problems}. Each is a node all the same.")
    return across


def _match(down: list[str], across: list[str]) -> list[int | None]:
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


def _is_cells(table: Table, at: int) -> bool:
    return table.holds_numbers(at) or not table.parse(at)[1].any()


def _is_bare_square(table: Table) -> bool:
    """Three or four rows of numbers are more often edges, unless they look like adjacency."""
    width = len(table.columns)
    if len(table) == width - 1 > 2 and not table.has_header and not table.holds_numbers(0):
        return all(_is_cells(table, at) for at in range(1, width))  # names down the side only
    if len(table) != width or not all(table.holds_numbers(at) for at in range(min(width, 50))):
        return False
    if width > 4:
        return True
    cells = np.column_stack([table.parse(at)[0] for at in range(width)])
    diagonal = cells.diagonal()
    return bool(
        not diagonal.any() or (np.ptp(diagonal) < 1e-9 and abs(cells - cells.T).max() < 1e-9)
    )


def _cells(table: Table, start: int, reading: Reading) -> np.ndarray:
    return np.column_stack([table.numbers(at, reading) for at in range(start, len(table.columns))])


def _without_totals(table: Table, reading: Reading) -> Table:
    if len(table) > 1 and hd.key(last := table.cell(-1, 0)) in TOTALS:
        reading.note(f"Skipped the row {quote(last)} in {table.name}.")
        table = table.take(np.arange(len(table) - 1))
    if hd.key(table.headings[-1]) in TOTALS:
        reading.note(f"Skipped the column {quote(table.headings[-1])} in {table.name}.")
        table = table.select(list(range(len(table.columns) - 1)))
    return table
