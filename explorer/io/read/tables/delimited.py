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
from .layout import SPACES, Layout, find_layout, has_numbered_rows, inner_comments, other_separators
from .table import Column, Table, distinct_headings, without_blank_rows

#: Unless asked, pandas before 3.1 can misread a number's last digit. 3.1 deprecates asking.
_IS_OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
_EXACT_FLOATS = {"float_precision": "round_trip"} if _IS_OLD_PANDAS else {}

HEAD_LINES, HEAD_BYTES = 60, 100_000


def read_delimited(
    name: str, text: str, reading: Reading, nodes: Container[str] | None, is_sheet: bool = False
) -> Table:
    """`nodes` has the graph's names if the table describes nodes, and is None for edges."""
    separator, unit = (",", "row") if is_sheet else (reading.own("separator"), "line")
    if hint := re.match(r"(?i)sep=(.)\n", text):  # Excel's way to name the separator
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    lines = _head(name, text)
    dicts: list[str] = []
    if nodes is None and (gap := edge_dicts.separator_before(lines)):
        text, dicts = edge_dicts.take_out(text)
        lines, separator = _head(name, text), separator or gap
    try:
        layout = find_layout(lines, separator, reading, nodes)
    except csv.Error:
        raise LoadError(
            f"{name} has a huge cell or an unclosed quote near its top. Check that it is a table."
        ) from None
    if not layout.body:
        raise LoadError(f"There are no rows of data in {name}. Export it again.")
    _report(name, unit, layout, reading)
    parser = _Parser(name, _body(name, text, lines, layout, reading), layout, reading)
    parser.answers = [] if is_sheet else other_separators(lines, layout.separator, reading)
    if nodes is None:  # an edge list may be ragged, once each column that counts is named
        parser.has_tails = None not in (reading.source, reading.target, reading.weight)
        if layout.header is None and layout.width > 1 and not parser.answers:
            words = "Read only the first two cells of each row"
            parser.answers = [Answer(words, source=0, target=1, weight=False)]
    table = parser.table(unit)
    if unit == "line" and re.search(r"""'[ "]*[-=+@\t\n]""", text):
        _remove_guards(table, reading)
    table = without_blank_rows(table)
    return edge_dicts.put_back(table, dicts) if dicts else table


def _report(name: str, unit: str, layout: Layout, reading: Reading) -> None:
    reading.note(f"Layout of {name}: {layout.described(unit)}.")
    if layout.titles:
        first = quote(next(filter(None, layout.titles[0].cells)))
        skipped = count(len(layout.titles), unit)
        reading.guess(f"Skipped {skipped} above the table in {name}, starting with {first}.")
    if layout.separator == ";" and not layout.decimal:
        dotted = [c for row in layout.body for c in row.cells if "." in c and cells.is_number(c)]
        if dotted and all(cells.to_number(cell, ",") for cell in dotted):
            reading.guess(
                f"The point in {quote(dotted[0])} of {name} is taken as a decimal mark.",
                reading.answer("Read it as a mark of thousands", "decimal", ","),
            )


def _body(name: str, text: str, lines: list[str], layout: Layout, reading: Reading) -> memoryview:
    """The rows of data. A comment among them leaves an empty line, which keeps the count."""
    above = "".join(f"{line}\n" for line in lines[: layout.body[0].start])
    if any(text.find(mark, len(above)) >= 0 for mark in "#%`"):
        comments = inner_comments(layout.separator, has_numbered_rows(layout.body))
        text, skipped = comments.subn("", text[len(above) :])
        above = ""
        if skipped:
            reading.note(f"Skipped {count(skipped, 'comment line')} inside {name}.")
    if not text.endswith("\n") or text[-2:].isspace():  # blank lines make numbers into text
        text = text.rstrip() + "\n"
    return memoryview(text.encode())[len(above.encode()) :]


class _Parser:
    """Parses numbers as numbers, and goes back for a column's text only if it is wanted."""

    def __init__(self, name: str, body: memoryview, layout: Layout, reading: Reading) -> None:
        self.name, self.layout, self.reading = name, layout, reading
        self.first_line = layout.body[0].start + 1
        self.width = max(layout.width, *(len(row.cells) for row in layout.body))
        limits.check_count(name, self.width, "columns")
        # A header of our own fixes the width, whatever the first row holds.
        top = layout.separator.join(map(str, range(self.width)))
        self.data = f"{top}\n".encode() + body
        self.n_lines, self.plain = _survey(self.data, layout.separator)
        limits.check_count(name, self.n_lines, "lines")
        limits.check_count(name, self.n_lines * self.width, "cells")
        #: The ways round a row that is too wide, and whether its last cells are simply not used.
        self.answers: list[Answer] = []
        self.has_tails = False

    def table(self, unit: str) -> Table:
        layout, width = self.layout, self.width
        header = layout.header.cells if layout.header else []
        for row in layout.body:
            if any(row.cells[layout.width :]):
                self._too_wide(row.start + 1, len(row.cells))
        sample = [row.cells + [""] * (width - len(row.cells)) for row in layout.body]
        columns = self._columns(sample)
        lines = self._lines(columns, unit)
        while width > 1 and not any(header[width - 1 : width]):
            if not (blank := columns[width - 1].blank()).all():
                if width <= layout.width:
                    break
                self._too_wide(lines[blank.argmin()], width)
            width -= 1
        headings = distinct_headings(header[:width] or [f"column {at + 1}" for at in range(width)])
        sample = [row[:width] for row in sample]
        return Table(self.name, headings, columns[:width], lines, unit, layout, sample)

    def _columns(self, sample: list[list[str]]) -> list[Column]:
        is_plain = re.compile(rf"-?\d[\d{self.layout.decimal or '.'}]*([eE][-+]?\d+)?").fullmatch
        texts = {at for at in range(self.width) if not all(is_plain(row[at]) for row in sample)}
        arrays = self._read(texts)
        if mixed := {at for at, a in enumerate(arrays) if a.dtype.kind not in "if"} - texts:
            arrays = self._read(texts | mixed)
        exact = "Oi" if self.plain else "O"
        return [
            Column(array, None if array.dtype.kind in exact else partial(self._typed, at))
            for at, array in enumerate(arrays)
        ]

    def _lines(self, columns: list[Column], unit: str) -> np.ndarray:
        """The line on which each row starts."""
        lines = np.arange(self.first_line, self.first_line + len(columns[0].raw))
        if len(lines) < self.n_lines and unit == "line":
            breaks = np.zeros(len(lines), dtype=int)
            for column in columns:
                if not column.is_numeric:
                    breaks += [cell.count("\n") for cell in column.raw]
            lines += breaks.cumsum() - breaks
            self.reading.note(
                f"A quoted cell on line {lines[(breaks > 0).argmax()]:,} of {self.name} runs on "
                "to the next line."
            )
        return lines

    def _typed(self, at: int) -> np.ndarray:
        return self._read({at}, [at])[0]

    def _read(self, texts: set[int], only: list[int] | None = None) -> list[np.ndarray]:
        layout = self.layout
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                frame = pd.read_csv(
                    io.BytesIO(self.data),
                    sep=r"\s+" if layout.separator == SPACES else layout.separator,
                    dtype={str(at): object for at in texts},
                    usecols=only,
                    decimal=layout.decimal or ".",
                    quoting=csv.QUOTE_MINIMAL if layout.quoting else csv.QUOTE_NONE,
                    index_col=False,
                    na_filter=False,
                    skip_blank_lines=False,
                    skipinitialspace=b" " in self.data,
                    **_EXACT_FLOATS,
                )
        except pd.errors.ParserError as error:
            if found := re.search(r"in line (\d+), saw (\d+)", str(error)):
                self._too_wide(self._line_of(int(found[1]) - 1), int(found[2]))
                return self._read(texts, list(range(self.width)))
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
        reader = csv.reader(stream, delimiter=self.layout.separator, skipinitialspace=True)
        try:
            for _ in range(row):
                next(reader)
        except (csv.Error, StopIteration):
            return self.first_line + row - 1
        return self.first_line + reader.line_num - 1

    def _too_wide(self, line: int, found: int) -> None:
        if not self.has_tails:
            raise LoadError(
                f"Line {line:,} of {self.name} has {count(found, 'cell')}, and the table has "
                f"{count(self.layout.width, 'column')}. Put quotes round a name that holds "
                f"{self.layout.gaps}.",
                *self.answers,
            ) from None
        self.reading.note(
            f"Some rows of {self.name} run on past its columns. That part is not used."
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
