"""Cells that each hold a whole vector, such as `1,0,0`, `[0.5 0.25]` or `3:1 17:2`."""

from __future__ import annotations

from typing import Any

import numpy as np
import scipy.sparse as sp

from .. import limits
from ..questions import LoadError
from . import headings as hd
from .cells import MISSING, are_whole, is_number, is_vector, vector_entries
from .table import Table

VECTORS = {"feature", "features", "feat", "feats", "vector", "vec", "embedding", "emb", "words"}
#: Several numbers that are no measurements.
_CODES = {"phone", "telephone", "tel", "mobile", "fax", "zip", "postcode", "date", "address", "id"}
_DRAWING = {"pos", "position", "color", "colour", "rgb", "layout", "coordinates", "coords"}


def is_expected(table: Table, at: int) -> bool:
    return hd.mentions(table.headings[at], VECTORS)


def holds_vectors(table: Table, at: int) -> bool:
    column, heading, expected = table.columns[at], table.headings[at], is_expected(table, at)
    if column.is_numeric:  # as is a column of 1,0 and 0,1 where commas may mark decimals
        typed = [row[at] for row in table.sample or ()] if expected else []
        return bool(typed) and all(is_vector(cell, True) for cell in typed)
    other = hd.key(heading) in hd.NAMES + hd.CLASSES or hd.mentions(heading, _CODES)
    if other or (table.unit == "node" and hd.key(heading) in _DRAWING):
        return False
    found = [cell for cell in column.raw[:: len(table) // 20 + 1] if cell]
    vectors = sum(is_vector(cell.strip(), expected) for cell in found)
    # In lists of indices, 7 and 3,12 look like numbers.
    short = sum(map(is_number, found)) if expected and vectors else 0
    return 2 * (vectors + short) > len(found)


def is_ragged(table: Table, at: int) -> bool:
    return len({len(vector_entries(cell)) for cell in table.columns[at].text[1]} - {0}) > 1


def read_vectors(table: Table, at: int, rows: np.ndarray) -> tuple[Any, list[str], str]:
    """(a row for each of `rows`, the columns' names, what the cells were taken for).

    Vectors of one length give an array, with NaN where there is none. Lists of indices, or of
    `index:value`, give a sparse matrix.
    """
    heading, (codes, distinct) = table.headings[at], table.columns[at].text
    codes = np.where(rows < 0, len(distinct), codes[rows])
    pairs = any(":" in cell for cell in distinct)

    def fault(code: int, problem: str) -> LoadError:
        return table.fault(at, table.columns[at].text[0] == code, problem)

    vectors = []
    for code, cell in enumerate([*distinct, ""]):
        entries = [] if cell.lower() in MISSING else vector_entries(cell)
        if "..." in entries:
            raise fault(code, "which NumPy cut short. Write each vector with its tolist()")
        try:
            parts = [entry.split(":") for entry in entries] if pairs else entries
            vectors.append(np.array(parts, dtype=float).reshape(len(entries), 1 + pairs))
            np.asarray_chkfinite(vectors[-1][~np.isnan(vectors[-1])])
        except ValueError:
            raise fault(code, "which is not a list of finite numbers. Mend it") from None
    lengths = np.array([len(vector) for vector in vectors])
    usual = int(np.bincount(lengths[lengths > 0]).argmax())
    odd = (lengths > 0) & (lengths != usual)
    if not pairs and not odd.any():
        limits.check_count(table.name, len(rows) * usual, "cells")
        block = np.array([v[:, 0] if len(v) else np.full(usual, np.nan) for v in vectors])
        return block[codes], [f"{heading}[{i}]" for i in range(usual)], "vectors"
    found = np.concatenate(vectors)
    ids, columns = np.unique(found[:, 0], return_inverse=True)
    values = found[:, 1] if pairs else np.ones(len(found))
    owners = np.repeat(np.arange(len(vectors)), lengths)
    block = sp.csr_array((values, (owners, columns)), shape=(len(vectors), len(ids)))
    # Indices are whole, and seldom come twice in a cell.
    if not pairs and (not are_whole(ids) or ids[0] < 0 or block.nnz < 0.9 * len(found)):
        raise fault(int(odd.argmax()), f"where the other vectors have {usual} entries. Mend it")
    kind = "pairs of an index and a value" if pairs else "lists of the features that a node has"
    return block[codes], [f"{heading}[{id:.0f}]" for id in ids], kind
