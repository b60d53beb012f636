"""Tables as CSV that a spreadsheet opens as text and numbers, never as formulas."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 CSV, with a named index as its first column.

    Text that a spreadsheet would run as a formula gets an apostrophe in front. The byte-order mark
    makes Excel read accents rightly.
    """
    flat = table.reset_index(drop=not any(table.index.names), allow_duplicates=True)
    flat = flat.astype(object).map(_defused).rename(columns=_defused)
    return flat.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _defused(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
