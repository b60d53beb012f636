"""Edge lists whose rows end in a dict of attributes, as networkx writes `a b {'weight': 2}`.

A dict may hold the separator, so it is swapped for a number while the table is parsed.
"""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from .. import limits
from ..questions import LoadError
from .table import Column, Table, distinct_headings

_DICT = re.compile(r"""(?m)"?\{(['"\d][^\n]*)?\}"?[ \t]*$""")
_TEXT = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_TOKEN = re.compile(rf"""{_TEXT}|[\[\](){{}},:]|[^\[\](){{}},:'"]+""")


def separator_before(lines: list[str]) -> str | None:
    """What separates the cells, if the last of these lines ends in a dict."""
    last = next(line for line in reversed(lines) if line.strip())
    found = last.rstrip().endswith(("}", '}"')) and _DICT.search(last[:100_000])
    if not found or not (before := last[: found.start()].rstrip(" ")):
        return None
    if before[-1] in "\t,;|":
        return before[-1]
    if len(before) < found.start():
        return " "
    return before[-1] if before[-1] in ":~&@/=>" else None


def take_out(text: str) -> tuple[str, list[str]]:
    """(the text with −1, −2 and so on in place of the distinct dicts, those dicts)."""
    places: dict[str, int] = {}

    def number(found: re.Match[str]) -> str:
        inside = (found[1] or "").replace('""', '"') if found[0][0] == '"' else found[1] or ""
        return str(-places.setdefault(inside, len(places) + 1))

    return _DICT.sub(number, text), list(places)


def put_back(table: Table, dicts: list[str]) -> Table:
    """Replace the last column by one for each attribute."""
    places = -table.parse(len(table.columns) - 1)[0]
    if not table.has_header and table.columns[-1].raw[0] in (2, "2"):  # pandas' header 0,1,2
        table, places = table.take(np.arange(1, len(table))), places[1:]
    fits = np.isin(places, np.arange(1, len(dicts) + 1))
    if not fits.all() or (len(table.columns) != 3 and not table.has_header):
        raise LoadError(
            f"{table.where(fits.argmin())} is not two names and then a dict of attributes. If the "
            "names hold spaces, write the file again with a tab as the delimiter."
        )
    parsed = list(map(_entries, dicts))
    keys = list(dict.fromkeys(key for entries in parsed for key in entries))
    limits.check_count(table.name, len(keys) * len(table), "cells")
    rows = places.astype(int) - 1
    cells = [np.array([entries.get(key, "") for entries in parsed], dtype=object) for key in keys]
    return replace(
        table.laid_out(decimal="."),
        headings=distinct_headings(table.headings[:-1] + keys),
        columns=table.columns[:-1] + [Column(column[rows]) for column in cells],
        sample=None,
        weight_headings=("weight",),
    )


def _entries(inside: str) -> dict[str, str]:
    """The keys and values as text. Nothing is evaluated."""
    entries, key, part, depth = {}, "", "", 0
    for token in [*_TOKEN.findall(inside), ","]:
        depth += (token in "[({") - (token in "])}")
        if depth or token not in ":,":
            part += token
            continue
        bare = re.sub(r"^np\.\w+\((.*)\)$|^np\.(True|False)_$", r"\1\2", part.strip()).strip("'\"")
        if token == "," and key:
            entries[key] = bare
        key, part = bare if token == ":" else "", ""
    return entries
