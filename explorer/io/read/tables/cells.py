"""What one cell's text means."""

import math
import re
import unicodedata
from collections import Counter

import numpy as np

#: Spellings of "no value" in a column of numbers. In a column of names they are names.
MISSING = {"", "na", "n/a", "n.a.", "nan", "null", "none", "<na>", "?", "-", "–", "—", "."}
MISSING |= {"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
TRUTH = {"true": 1.0, "false": 0.0}
#: Follows a workbook's formula whose result was never saved. No column that is used may hold one.
UNCALCULATED = " (not calculated)"

_PLAIN = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|infinity)", re.ASCII)
_COMMA = re.compile(r"[-+]?(\d{1,3}([.\s]\d{3})+|\d*),\d+([eE][-+]?\d+)?")
_FLOAT = re.compile(r"\d+\.0|\d([.,](?P<decimals>\d+))?[eE]\+(?P<power>\d\d)", re.ASCII)
_WRAPPING = re.compile(r"np\.\w+|array|tensor|,?\s*dtype=[\w.]+|[\[\](){}]")
_ENTRY = re.compile(r"(\d+:)?-?((0|[1-9]\d*)(\.\d*)?|\.\d+)([eE][-+]?\d+)?|nan|\.\.\.")
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}([, ']\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}([. ']\d{3})+(,\d*)?"),
}


def to_number(cell: str, decimal: str = ".") -> float | None:
    """The cell's value: NaN if it is missing, and None if it is text."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    cell = cell.lower()
    if cell in MISSING:
        return math.nan
    if cell.endswith(UNCALCULATED):
        return math.inf
    if cell in TRUTH:
        return TRUTH[cell]
    scale = 1
    if cell.endswith("%"):
        cell, scale = cell[:-1].rstrip(), 100
    cell = cell.strip("$€£ ")
    if _GROUPED[decimal].fullmatch(cell):
        cell = re.sub(r"[, ']" if decimal == "." else r"[. ']", "", cell)
    if decimal == ",":
        if "." in cell:
            return None
        cell = cell.replace(",", ".")
    return float(cell) / scale if len(cell) < 400 and _PLAIN.fullmatch(cell) else None


def is_number(cell: str) -> bool:
    """Whether the cell holds a number, under either decimal mark."""
    value = to_number(cell)
    return bool(_COMMA.fullmatch(cell[:400])) if value is None else not math.isnan(value)


def is_text(cell: str) -> bool:
    return cell.lower() not in MISSING and not is_number(cell)


def is_whole(cell: str) -> bool:
    """Whether the cell is a whole number as Python would print it: 7, but not 007 or 7.0."""
    return cell.isascii() and cell.isdigit() and len(cell) < 19 and (cell[0] != "0" or cell == "0")


def is_whole_number(cell: str) -> bool:
    """The same, or as pandas and NumPy write one from a float: 7.0 or 7.000e+00."""
    is_float = re.fullmatch(r"\d+\.0|\d(\.\d+)?[eE]\+\d\d", cell, re.ASCII)
    return float(cell).is_integer() if is_float else is_whole(cell)


def vector_entries(cell: str) -> list[str]:
    bare = _WRAPPING.sub("", cell).replace(": ", ":")
    if re.search(r"\d,\d", bare) and re.search(r"[;|]|\d \d", bare):
        bare = bare.replace(",", ".")
    return re.findall(r"[^,;|\s]+", bare)


def is_vector(cell: str, expected: bool = False) -> bool:
    """If a vector is `expected`, 1,0 and 100,200,300 are vectors, and not numbers."""
    entries = vector_entries(cell[:2000])[:50]
    if not entries or not all(map(_ENTRY.fullmatch, entries)):
        return False
    if not is_number(cell):
        return len(entries) > 1 or "[" in cell or (expected and ":" in cell)
    return expected and (len(entries) > 2 or re.fullmatch("[01],[01]", cell) is not None)


def are_rounded(names: list[str]) -> np.ndarray:
    """Which are long numbers that have lost digits, to Excel's 1.4E+18 or to a 64-bit float."""
    rounded = np.zeros(len(names), dtype=bool)
    if "+" in (text := "".join(names)) or ".0" in text:
        for at, found in enumerate(map(_FLOAT.fullmatch, names)):
            if found:
                size = float(found[0].replace(",", "."))
                is_cut = size >= 1e11 and int(found["power"] or 0) > len(found["decimals"] or "")
                rounded[at] = is_cut or size > 2**53
    return rounded


def comma_numbers(cells: list[str]) -> tuple[list[str], list[str]]:
    """The numbers whose comma must be a decimal mark, and those like 1,234, where it may be."""
    found = [cell for cell in cells if "," in cell and _COMMA.fullmatch(cell[:400])]
    unsure = [cell for cell in found if _GROUPED["."].fullmatch(cell)]
    return [cell for cell in found if not _GROUPED["."].fullmatch(cell)], unsure


def same_name(name: str) -> str:
    """One spelling for names that differ only in how accents and spaces are stored."""
    return name if name.isascii() else unicodedata.normalize("NFC", name).replace("\xa0", " ")


def lookalikes(names: list[str]) -> list[str]:
    """The first names that differ only in case, width, a full stop or the .0 of a number."""
    text = "\0".join([*names, ""])  # one string folds far faster than many
    folded = unicodedata.normalize("NFKC", text).lower().replace(".0\0", "\0").replace(".\0", "\0")
    folds = folded.split("\0")[:-1] if folded != text else []
    if len(set(folds)) == len(folds) or len(folds) != len(names):
        return []
    twin = Counter(folds).most_common(1)[0][0]
    return [name for name, fold in zip(names, folds, strict=True) if fold == twin]


def are_whole(values: np.ndarray) -> bool:
    """Whether all are whole numbers. One that is missing or infinite is not."""
    return bool((np.isfinite(values) & (values == np.floor(values))).all())


def has_fractions(cells: np.ndarray) -> bool:
    """Whether these are numbers, and one of them lies between whole ones."""
    return cells.dtype.kind == "f" and bool((cells > np.floor(cells)).any())
