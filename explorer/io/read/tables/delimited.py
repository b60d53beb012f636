"""Text with separated cells, as a Table. `layout` reads the first lines, and pandas the rest."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections.abc import Container
from functools import partial

import numpy as np
import pandas as pd

from ...._words import count
from ...write.spreadsheet import GUARD
from .. import limits
from ..questions import Answer, LoadError, quote
from ..reading import Reading
from . import cells, edge_dicts
from .layout import (
    SEPARATORS,
    SPACES,
    Layout,
    find_layout,
    find_separator,
    has_numbered_rows,
    inner_comments,
    other_separators,
)
from .table import Column, Table, distinct_headings, without_blank_rows

#: Unless asked, pandas before 3.1 can misread a number's last digit. 3.1 deprecates asking.
_IS_OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
_EXACT_FLOATS = {"float_precision": "round_trip"} if _IS_OLD_PANDAS else {}

HEAD_LINES, HEAD_BYTES = 60, 100_000


def read_delimited(
    name: str, text: str, reading: Reading, nodes: Container[str] | None, is_sheet: bool = False
) -> Table:
    """`nodes` has the graph's names if the table describes nodes, and is None for edges."""
    header, separator = reading.own("header"), "," if is_sheet else reading.own("separator")
    unit = "row" if is_sheet else "line"
    if hint := re.match(r"(?i)sep=(.)\n", text):  # Excel's way to name the separator
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    lines = _head(name, text)
    dicts: list[str] = []
    if nodes is None and (gap := edge_dicts.separator_before(lines)):
        text, dicts = edge_dicts.take_out(text)
        lines, separator = _head(name, text), separator or gap
    separator = separator or find_separator(lines)
    # Outside CSV, a cell such as `"Weird Al" Yankovic` means that quotes are ordinary letters.
    quoting = separator in ",;" or not any(
        separator != SPACES and re.search(r'(^|[\t|])"[^"\t|]*" ?[^"\t| ]', line) for line in lines
    )
    try:
        layout = find_layout(lines, separator, quoting, header, nodes)
    except csv.Error:
        raise LoadError(
            f"{name} has a huge cell or an unclosed quote near its top. Check that it is a table."
        ) from None
    if not layout.body:
        raise LoadError(f"There are no rows of data in {name}. Export it again.")
    if layout.titles:
        first = next(filter(None, layout.titles[0].cells))
        reading.guess(
            f"Skipped {count(len(layout.titles), unit)} above the table in {name}, "
            f"starting with {quote(first)}."
        )
    start = layout.body[0].start
    above = "".join(f"{line}\n" for line in lines[:start])
    if any(text.find(mark, len(above)) >= 0 for mark in "#%`"):
        comments = inner_comments(separator, has_numbered_rows(layout.body))
        text, skipped = comments.subn("", text[len(above) :])
        above = ""
        if skipped:
            reading.note(f"Skipped {count(skipped, 'comment line')} inside {name}.")
    decimal = reading.own("decimal") or _decimal_mark(layout, separator)
    if decimal == ",":
        reading.note(f"The numbers in {name} have decimal commas.")
    elif separator == ";" and not decimal:
        dotted = [c for row in layout.body for c in row.cells if "." in c and cells.is_number(c)]
        if dotted and all(cells.to_number(cell, ",") for cell in dotted):
            reading.guess(
                f"The point in {quote(dotted[0])} of {name} is taken as a decimal mark.",
                reading.answer("Read it as a mark of thousands", "decimal", ","),
            )
    if not text.endswith("\n") or text[-2:].isspace():  # blank lines make numbers into text
        text = text.rstrip() + "\n"
    body = memoryview(text.encode())[len(above.encode()) :]
    others = [] if is_sheet else separator_answers(lines, separator, reading)
    parser = _Parser(name, body, start + 1, separator, quoting, decimal or ".", layout, others)
    del body
    table = parser.table(unit, reading)
    table.decimal = decimal
    if unit == "line" and re.search(r"""'[ "]*[-=+@\t\n]""", text):
        _remove_guards(table, reading)
    table = without_blank_rows(table)
    return edge_dicts.put_back(table, dicts) if dicts else table


def separator_answers(lines: list[str], tried: str, reading: Reading) -> list[Answer]:
    return [
        reading.answer(f"Split the cells at {words}", "separator", mark)
        for words, mark in other_separators([line[:2000] for line in lines], tried).items()
    ]


class _Parser:
    """Parses numbers as numbers, and goes back for a column's text only if it is wanted."""

    def __init__(
        self,
        name: str,
        body: memoryview,
        first_line: int,
        separator: str,
        quoting: bool,
        decimal: str,
        layout: Layout,
        other_separators: list[Answer],
    ) -> None:
        self.other_separators = other_separators
        self.name, self.first_line, self.layout = name, first_line, layout
        self.separator, self.quoting, self.decimal = separator, quoting, decimal
        for row in layout.body:
            if row.reach > layout.width:
                raise self._too_wide(row.start + 1, row.reach)
        self.width = max(layout.width, *(len(row.cells) for row in layout.body))
        limits.check_count(name, self.width, "columns")
        # A header of our own fixes the width, whatever the first row holds.
        top = separator.join(map(str, range(self.width)))
        self.data = f"{top}\n".encode() + body
        self.n_lines, self.plain = _survey(self.data, separator)
        limits.check_count(name, self.n_lines, "lines")
        limits.check_count(name, self.n_lines * self.width, "cells")

    def table(self, unit: str, reading: Reading) -> Table:
        layout = self.layout
        sample = [row.cells + [""] * (self.width - len(row.cells)) for row in layout.body]
        is_plain = re.compile(rf"-?\d[\d{self.decimal}]*([eE][-+]?\d+)?").fullmatch
        texts = [at for at in range(self.width) if not all(is_plain(row[at]) for row in sample)]
        arrays = self._read(texts)
        known = set(texts)
        mixed = [at for at, a in enumerate(arrays) if a.dtype.kind not in "if" and at not in known]
        if mixed:
            for at, array in zip(mixed, self._read(mixed, only=True), strict=True):
                arrays[at] = array
        columns = []
        for at, array in enumerate(arrays):
            exact = array.dtype.kind == "O" or (array.dtype.kind == "i" and self.plain)
            columns.append(Column(array, None if exact else partial(self._typed, at)))
        lines = np.arange(self.first_line, self.first_line + len(arrays[0]))
        if len(lines) < self.n_lines and unit == "line":
            breaks = np.zeros(len(lines), dtype=int)
            for array in arrays:
                if array.dtype.kind == "O":
                    breaks += [cell.count("\n") for cell in array]
            lines += breaks.cumsum() - breaks
            reading.note(
                f"A quoted cell on line {lines[(breaks > 0).argmax()]:,} of {self.name} runs on "
                "to the next line."
            )
        for at in range(layout.width, self.width):
            if not (blank := columns[at].blank()).all():
                raise self._too_wide(lines[blank.argmin()], at + 1)
        width = layout.width
        while width > 1 and not (layout.header and layout.header[width - 1]):
            if not columns[width - 1].blank().all():
                break
            width -= 1
        names = layout.header or [f"column {at + 1}" for at in range(width)]
        return Table(
            self.name,
            distinct_headings(names[:width]),
            columns[:width],
            lines,
            unit=unit,
            has_header=layout.header is not None,
            comments=layout.comments,
            sample=[row[:width] for row in sample],
        )

    def _typed(self, at: int) -> np.ndarray:
        return self._read([at], only=True)[0]

    def _read(self, texts: list[int], only: bool = False) -> list[np.ndarray]:
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame = pd.read_csv(
                    io.BytesIO(self.data),
                    sep=r"\s+" if self.separator == SPACES else self.separator,
                    dtype={str(at): object for at in texts},
                    usecols=texts if only else None,
                    decimal=self.decimal,
                    quoting=csv.QUOTE_MINIMAL if self.quoting else csv.QUOTE_NONE,
                    index_col=False,
                    na_filter=False,
                    skip_blank_lines=False,
                    skipinitialspace=b" " in self.data,
                    **_EXACT_FLOATS,
                )
        except pd.errors.ParserError as error:
            if found := re.search(r"in line (\d+), saw (\d+)", str(error)):
                raise self._too_wide(self._line_of(int(found[1]) - 1), int(found[2])) from None
            found = re.search(r"starting at row (\d+)", str(error))
            raise LoadError(
                f"Line {self._line_of(int(found[1])):,} of {self.name} opens a quote that is "
                "never closed. Close it or remove it."
                if found
                else f"{self.name} is not readable as a table ({error}). Export it again."
            ) from None
        return [values.to_numpy() for _, values in frame.items()]

    def _line_of(self, row: int) -> int:
        """The line on which pandas' row starts. It counts a quoted line break as no line."""
        stream = io.TextIOWrapper(io.BytesIO(self.data), encoding="utf-8")
        reader = csv.reader(stream, delimiter=self.separator, skipinitialspace=True)
        try:
            for _ in range(row):
                next(reader)
        except (csv.Error, StopIteration):
            return self.first_line + row - 1
        return self.first_line + reader.line_num - 1

    def _too_wide(self, line: int, found: int) -> LoadError:
        gaps = SEPARATORS.get(self.separator, repr(self.separator))
        return LoadError(
            f"Line {line:,} of {self.name} has {count(found, 'cell')}, and the table has "
            f"{count(self.layout.width, 'column')}. Put quotes round a name that holds {gaps}.",
            *self.other_separators,
        )


def _head(name: str, text: str) -> list[str]:
    """The first lines, with enough of them beyond any opening comments."""
    lines: list[str] = []
    at = used = size = 0
    while at < len(text) and used < HEAD_LINES and (size < HEAD_BYTES or used < 5):
        end = text.find("\n", at)
        end = len(text) if end < 0 else end
        if end - at > limits.MAX_LINE_BYTES:
            raise LoadError(
                f"Line {len(lines) + 1:,} of {name} is longer than the limit of "
                f"{limits.MAX_LINE_BYTES // limits.MB} MB. Check that the file is a table."
            )
        lines.append(line := text[at:end])
        at = end + 1
        if line.strip(" \t,;") and (line[0] not in "#%" or len(lines) > 2_000):
            used, size = used + 1, size + len(line)
        elif len(lines) > 100_000:
            break
    if not any(line.strip() for line in lines):
        raise LoadError(f"There are no rows of data at the top of {name}. Export it again.")
    return lines


def _remove_guards(table: Table, reading: Reading) -> None:
    changed = any(map(GUARD.search, table.headings))
    table.headings = [GUARD.sub("", text) for text in table.headings]
    for at, column in enumerate(table.columns):
        if not column.is_numeric and any(map(GUARD.search, column.raw)):
            bare = [GUARD.sub("", text) for text in column.raw]
            table.columns[at], changed = Column(np.array(bare, dtype=object)), True
    if changed:
        reading.note(
            f"Removed the apostrophe that guards text starting with =, +, - or @ in {table.name}."
        )


def _decimal_mark(layout: Layout, separator: str) -> str | None:
    if separator == ",":
        return None
    sample = [cell for row in layout.body for cell in row.cells]
    sure, unsure = cells.comma_numbers(sample)
    points = sum(
        "." in cell and cells.to_number(cell, ",") is None
        for cell in sample
        if cells.is_number(cell)
    )
    return "," if (sure or (unsure and separator == ";")) and not points else None


def _survey(data: bytes, separator: str) -> tuple[int, bool]:
    """(rows below the header, whether no cell starts like 007, +7 or -7), piece by piece."""
    codes = np.frombuffer(data, dtype=np.uint8)
    signs = [ord(sign) for sign in "+-" if sign.encode() in data]
    n_lines, plain = -1, True
    for at in range(0, len(codes), 2**16):
        piece = codes[at : at + 2**16 + 2]
        n_lines += int(np.count_nonzero(piece[: 2**16] == ord("\n")))
        before, first, second = piece[:-2], piece[1:-1], piece[2:]
        odd = first == ord("0")
        for sign in signs:
            odd |= first == sign
        starts = before <= ord(",")  # as do line ends, tabs, spaces and quotes
        odd &= starts if separator <= "," else starts | (before == ord(separator))
        plain = plain and not (odd.any() and (odd & (second - ord("0") < 10)).any())
    return n_lines, plain
