"""Matrix Market, which SciPy parses once its header has been checked."""

from __future__ import annotations

import io
import re
from typing import Any

import scipy.io

from .. import limits
from ..files import Source
from ..questions import LoadError, parsing
from ..reading import Reading
from . import AS_EDGE_LIST


def read_matrix_market(source: Source, reading: Reading) -> dict[str, Any]:
    name = source.name
    text = source.text(reading)
    top = re.match(r"\s*%+ ?MatrixMarket(.*)((?:\s*+%.*+)*+\s*+)(.*)", text, re.IGNORECASE)
    sizes = top[3].split() if top else []
    if not top or len(sizes) not in (2, 3) or not all(re.fullmatch(r"\d{1,30}", s) for s in sizes):
        problem = f"{name} does not start with a %%MatrixMarket line and then its size."
        raise LoadError(problem, AS_EDGE_LIST)
    height, width, *entries = map(int, sizes)
    limits.check_count(name, max(height, width), "nodes")
    promised = entries[0] if entries else height * width
    limits.check_count(name, promised, "cells")
    body = text[top.end() :]
    if promised > 2 * len(body):
        raise LoadError(f"{name} promises {promised:,} entries and is too short. Export it again.")
    # SciPy stops at the first character that is no part of a number, and would read 1,5 as 1.
    banner = re.sub(r"(unsigned-)?integer", "real", top[1].lower())
    if re.search("[%dD+]", body):  # comments, Fortran's 1.5D+01, and plus signs
        body = re.sub(r"%.*|(?<=\s)\+", "", re.sub(r"(?<=[\d.])[dD](?=[-+]?\d)", "e", body))
    digits = re.sub(r"(?i)nan|inf", "000", body) if "n" in body.lower() else body
    if odd := re.search(r"[^-+.\deE\s]", digits, re.ASCII):
        line = text.count("\n", 0, top.end()) + body.count("\n", 0, odd.start()) + 1
        raise LoadError(f"Line {line:,} of {name} holds {odd[0]!r}, where numbers belong. Mend it.")
    comments = "\n%" * (text.count("\n", 0, top.start(3)) - 1)  # keeps the lines' numbers
    tidy = f"%%MatrixMarket{banner}{comments}\n{' '.join(sizes)}{body.rstrip()}\n"
    with parsing(name, "Matrix Market"):
        return {"": scipy.io.mmread(io.BytesIO(tidy.encode()), spmatrix=False)}
