"""Numbers that are no measurements: codes for categories, and codes for a blank."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from ..questions import Answer, some
from ..reading import Reading, as_list
from ..tables import headings as hd
from ..tables.cells import MISSING, TRUTH, are_whole, is_number, same_name, to_number
from ..tables.table import Table, spell
from .attributes import Placed, is_varied, pick_column

#: What whole numbers usually stand for under these headings is a category.
CODES = {
    *("code", "type", "kind", "category", "status", "gender", "sex", "race", "ethnicity"),
    *("religion", "dorm", "major", "department", "dept", "office", "school", "team", "party"),
    *("occupation", "country", "state", "region", "city", "district", "zip", "postcode"),
}
#: A report asks about this many columns at most. A wider table holds counts or measurements.
MAX_ASKED = 60


def declare(tables: list[Placed], reading: Reading) -> None:
    """Carry out the caller's `categorical` and `missing`."""
    for pick in as_list(reading.categorical):
        placed, at = pick_column(tables, pick, "categorical")
        placed.table.columns[at].is_category = True
    if isinstance(reading.missing, dict):
        for pick, marks in reading.missing.items():
            placed, at = pick_column(tables, pick, "missing")
            if not _blank(placed, at, marks, reading) and as_list(marks):
                reading.note(
                    f"No cell under {placed.table.title(at)} has the value given for a blank."
                )
    elif reading.missing is not None:
        for placed in tables:
            for at in placed.free():
                marks = as_list(reading.missing)
                with reading.at(placed.slot):
                    if is_yes_or_no(placed.table.parse(at)[0]):
                        marks = [mark for mark in marks if blank_numbers(mark) not in ([0], [1])]
                _blank(placed, at, marks, reading)


def is_yes_or_no(numbers: np.ndarray) -> bool:
    """Whether a column has just 0 and 1. A code for every column would leave it one value."""
    return np.unique(numbers[~np.isnan(numbers)]).tolist() == [0, 1]


def blank_numbers(marks: Any) -> list[float]:
    """The numbers among the values that mean a blank."""
    return [to_number(text) or 0.0 for text in map(spell, as_list(marks)) if is_number(text)]


def _blank(placed: Placed, at: int, marks: Any, reading: Reading) -> bool:
    """Whether any cell matched: a number however it is written, and text as it is typed."""
    if at == placed.id:
        return False
    table, column = placed.table, placed.table.columns[at]
    with reading.at(placed.slot):
        gaps = np.isin(table.parse(at)[0], blank_numbers(marks))
    if not column.is_numeric:
        texts = {same_name(spell(mark).strip()) for mark in as_list(marks)}
        gaps &= column.where(lambda cell: cell.lower() not in TRUTH)
        gaps |= column.where(lambda cell: same_name(cell) in texts)
    if gaps.any():
        table.columns[at] = column.blanked(gaps)
    reading.blank_codes[table.headings[at]] = [spell(mark).strip() for mark in as_list(marks)]
    return bool(gaps.any())


def is_category(table: Table, at: int) -> bool:
    """Whether a column is text, or holds codes: they are declared so, or look like 02139."""
    column = table.columns[at]
    if column.is_category or not table.holds_numbers(at):
        return True
    typed = [row[at] for row in table.sample or ()]
    if not column.declared_text and not any(re.fullmatch(r"0\d{3,}", cell) for cell in typed):
        return False
    found = [cell for cell in column.text[1] if cell.lower() not in MISSING]
    if not all(cell.removeprefix("-").isdecimal() for cell in found):
        return False
    # Some programs declare every attribute as text, so numbers that seldom repeat stay numbers.
    return any(re.match(r"0\d", cell) for cell in found) or not is_varied(table, at)


def doubt_codes(table: Table, numbers: dict[int, np.ndarray], reading: Reading) -> None:
    """Ask about the columns of `numbers` that look like codes."""
    codes, blanks = [], {}
    for at, cells in numbers.items() if len(numbers) <= MAX_ASKED else ():
        values, times = np.unique(cells[~np.isnan(cells)], return_counts=True)
        if _starts_with_a_blank(values) and times[0] > 1:
            blanks[table.headings[at]], values = int(values[0]), values[1:]
        is_coded = not table.columns[at].is_category and len(values) <= times.sum() / 4
        if is_coded and _are_codes(table.headings[at], values):
            codes.append(at)
    if codes:
        _ask(
            reading,
            f"The numbers under {table.titles(codes)} in {table.name} are taken as amounts, but "
            "look like codes.",
            Answer("Take them as categories", categorical=[table.headings[at] for at in codes]),
            Answer("Keep them as numbers", categorical=[]),
        )
    if blanks:
        marks = " or ".join(map(str, sorted(set(blanks.values()))))
        _ask(
            reading,
            f"Under {some(blanks)} in {table.name}, {marks} lies far below the other values, and "
            "may stand for a blank.",
            Answer(f"Take that {marks} as a blank", missing=blanks),
            Answer("Keep it as a value", missing=[]),
        )


def _ask(reading: Reading, doubt: str, *answers: Answer) -> None:
    """A caller who answered for other columns is not asked again, but is told of these."""
    reading.guess(doubt, *answers)
    if as_list(reading.arguments()[next(iter(answers[0].arguments))]):
        reading.note(doubt)


def _starts_with_a_blank(values: np.ndarray) -> bool:
    """Whether a 0 or a −99 is further below the other values than those are apart."""
    if len(values) < 3 or values[0] > 0 or not are_whole(values[:1]):
        return False
    return bool(values[1] - values[0] > max(values[-1] - values[1], 9) and values[1] >= 0)


def _are_codes(heading: str, values: np.ndarray) -> bool:
    """Counts and ratings start near 0. Codes often run from far above it, as only years do too."""
    if len(values) < 3 or not are_whole(values) or hd.mentions(heading, hd.MEASURES | hd.TIMES):
        return False
    are_years = values[0] > 1000 and values[-1] < 2200
    return hd.mentions(heading, CODES) or bool(values[0] > np.ptp(values) and not are_years)
