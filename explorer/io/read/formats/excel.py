"""Excel workbooks. A sheet is written out as CSV, so that one set of rules lays out all tables."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections.abc import Container
from typing import Any

from .. import limits
from ..files import Source
from ..questions import Answer, LoadError, parsing, quote, some
from ..reading import Reading
from ..tables import headings as hd
from ..tables.cells import UNCALCULATED
from ..tables.delimited import read_delimited
from ..tables.table import Table, spell

SHEETS = {
    "edges": ("edges", "edgelist", "links", "ties", "connections", "adjacency", "matrix"),
    "nodes": ("nodes", "nodelist", "vertices", "elements", "attributes"),
    "features": ("features", "points"),
}
REMARKS = {"read", "readme", "notes", "about", "info", "legend", "codebook", "instructions"}
LAST_ROW = 2**20


class Workbook:
    def __init__(self, source: Source) -> None:
        self.name = source.name
        archive = source.archive(limits.MAX_VERBOSE_BYTES)
        if not any(part.startswith("xl/") for part in archive.namelist()):
            raise LoadError(
                f"{self.name} is a zip archive, but not an Excel workbook. "
                "Unpack it, or save it as .xlsx or CSV."
            )
        with parsing(self.name, "an Excel workbook"), warnings.catch_warnings(action="ignore"):
            has_formulas = self.placeholders = False
            for part in archive.infolist():
                xml = archive.read(part)
                has_formulas |= bool(re.search(rb"<(\w+:)?f[ >/]", xml))
                # A library that calculates nothing writes 0, and asks Excel to do it on opening.
                self.placeholders |= bool(re.search(rb'fullCalcOnLoad="(1|true)"', xml))
                if b"<!ENTITY" in xml:
                    raise LoadError(f"{self.name} declares XML entities. Save it again in Excel.")
            self.sheets = _sheets(source, data_only=True)
            self.formulas = _sheets(source, data_only=False) if has_formulas else {}
            self.filled = [title for title in self.sheets if self._has_cells(title)]

    def titled(self, role: str) -> str | None:
        """The sheet whose title says that it has this role."""
        found = hd.matching(self.filled, SHEETS[role])
        return self.filled[found[0]] if found else None

    def table(self, reading: Reading, nodes: Container[str] | None) -> Table:
        """The sheet for the slot that is being read. `nodes` is as for `read_delimited`."""
        role = "features" if reading.slot == "edges" and nodes is not None else reading.slot
        reading.sheets[reading.slot] = self.filled
        title = self._choose(role, reading)
        rows = []
        with parsing(self.name, "an Excel workbook"), warnings.catch_warnings(action="ignore"):
            formulas = self._rows(self.formulas[title]) if self.formulas else iter(())
            for row in self._rows(self.sheets[title]):
                cells = [_shown(cell) for cell in row]
                for at, typed in enumerate(next(formulas, ())):
                    if typed.data_type == "f" and self._lacks_result(row[at]):
                        cells[at] = f"{getattr(typed.value, 'text', typed.value)}{UNCALCULATED}"
                while cells and not cells[-1]:
                    cells.pop()
                rows.append(cells)
        width = max(map(len, rows), default=0)
        limits.check_count(self.name, width * len(rows), "spreadsheet cells")
        margin = min((next(i for i, c in enumerate(r) if c) for r in rows if r), default=0)
        writer = csv.writer(out := io.StringIO(), lineterminator="\n")
        writer.writerows((row + [""] * (width - len(row)))[margin:] for row in rows)
        name = self.name if len(self.sheets) == 1 else f"{self.name} (sheet {quote(title)})"
        return read_delimited(name, out.getvalue(), reading, nodes, is_sheet=True)

    def _choose(self, role: str, reading: Reading) -> str:
        titles, pick = list(self.sheets), reading.own("sheet")
        if isinstance(pick, int) and 0 <= pick < len(titles):
            return titles[pick]
        if pick is not None and (found := hd.matching(titles, [hd.key(str(pick))])):
            return str(pick) if pick in titles else titles[found[0]]
        if not self.filled:
            raise LoadError(f"There are no rows of data in {self.name}. Export it again.")
        likely = [t for t in self.filled if REMARKS.isdisjoint(hd.words(t))]
        likely = [t for t in likely if role != "edges" or t != self.titled("nodes")]
        if pick is None and (self.titled(role) or len(likely) <= 1):
            return self.titled(role) or (likely or self.filled)[0]
        answers = [
            reading.answer(f"Read the sheet {quote(title)}", "sheet", title)
            for title in (likely or self.filled)[:20]
        ]
        if role == "edges" and len(likely) == 2 and "nodes" not in reading.slots:
            for edges, others in (likely, likely[::-1]):
                words = f"Take the edges from {quote(edges)} and the nodes from {quote(others)}"
                both = reading.by_slot("sheet") | {"edges": edges, "nodes": others}
                answers.append(Answer(words, sheet=both))
        wrong = "" if pick is None else f", and no {pick!r}"
        raise LoadError(f"{self.name} has the sheets {some(titles, 10)}{wrong}.", *answers)

    def _has_cells(self, title: str) -> bool:
        sheet = (self.formulas or self.sheets)[title]
        return any(cell.value is not None for row in self._rows(sheet) for cell in row)

    def _lacks_result(self, cell: Any) -> bool:
        if cell.value is None:
            return bool(cell.data_type != "str")  # whose result is empty text
        return self.placeholders and cell.value == 0

    def _rows(self, sheet: Any) -> Any:
        sheet.reset_dimensions()  # the size that a sheet claims is often wrong
        cells = 0
        for number, row in enumerate(sheet.iter_rows()):
            cells += len(row)
            limits.check_count(self.name, cells, "spreadsheet cells")
            if number >= LAST_ROW:
                raise LoadError(f"{self.name} has a row past Excel's limit. Save it again.")
            yield row


def _sheets(source: Source, data_only: bool) -> dict[str, Any]:
    import openpyxl

    book = openpyxl.load_workbook(
        io.BytesIO(source.data), read_only=True, data_only=data_only, keep_links=False
    )
    return {sheet.title: sheet for sheet in book.worksheets}


def _shown(cell: Any) -> str:
    """The cell's value as text, with the leading zeros that a format such as 000 shows."""
    value = cell.value
    if type(value) is int and re.fullmatch("00+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    # A workbook spells a carriage return as _x000D_, and a tab or a line feed likewise.
    return re.sub(r"\n|_x000[9A]_", " ", re.sub(r"\r|_x000[Dd]_", "", spell(value)))
