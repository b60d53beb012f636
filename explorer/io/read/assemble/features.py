"""Turn the columns of a table that have no other role into features, and fill in their blanks."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse as sp

from ...._checks import as_real
from ...._words import count
from .. import limits
from ..questions import Answer, LoadError, quote, some
from ..reading import Reading, as_list
from ..tables import headings as hd
from ..tables import vectors
from ..tables.table import Table
from .attributes import Placed, is_nearly_unique, is_varied, note_lookalikes
from .codes import blank_numbers, doubt_codes, is_category, is_yes_or_no

#: Features with more cells than this are kept sparse, if they are mostly categories.
DENSE_CELLS = 2_000_000

#: Some of the arguments of `Network`.
Fields = dict[str, Any]


def take_features(placed: Placed, reading: Reading) -> Fields:
    """The features from the wanted columns, or from all that have no other role."""
    table = placed.table
    with reading.at(placed.slot):
        chosen = _usable(placed, reading) if reading.wanted is None else _listed(table, reading)
        reading.roles["features"] = [table.headings[at] for at in chosen]
        return _stack(placed, chosen, reading) | {"missing": reading.blank_codes} if chosen else {}


def from_array(values: Any, reading: Reading, names: list[str] | None = None) -> Fields:
    """Features that are numbers already."""
    features = as_real(values, "features")
    features = features.reshape(-1, 1) if features.ndim < 2 else features
    if features.ndim > 2:
        raise LoadError(f"The features have shape {features.shape}. Give rows and columns.")
    if marks := [] if isinstance(reading.missing, dict) else blank_numbers(reading.missing):
        cells = features.data if sp.issparse(features) else features
        gaps = np.isin(cells, marks)
        if not sp.issparse(features):
            gaps[:, [is_yes_or_no(column) for column in cells.T]] = False
        cells[gaps] = np.nan
        if 0 in marks and sp.issparse(features):
            reading.guess("The zeros of sparse features stay zeros, and are no blanks.")
    fields = _filled(features, names)
    if missing := fields["blanks"].nnz:
        reading.note(f"Filled in {count(missing, 'missing value')} with the column's mean.")
    return fields


def _usable(placed: Placed, reading: Reading) -> list[int]:
    table = placed.table
    by_reason: dict[str, list[int]] = {}
    for at in placed.free():
        by_reason.setdefault(_why_left_out(placed, at), []).append(at)
    for reason, columns in by_reason.items():
        if reason and (headed := [at for at in columns if table.headings[at]]):
            reading.note(f"Left out of the features as {reason}: {table.titles(headed)}.")
    return by_reason.get("", [])


def _why_left_out(placed: Placed, at: int) -> str:
    table, heading = placed.table, placed.table.headings[at]
    if not table.holds_numbers(at) and not table.parse(at)[1].any():
        return "empty"
    if table.columns[at].is_category:
        return ""
    if table.unit == "node" and heading in ("cluster", "cluster_name"):  # as save_graph writes
        return "a clustering"
    if hd.key(heading) in hd.GEPHI_TIMES:
        return "Gephi's record of time"
    if vectors.holds_vectors(table, at):
        meant = placed.slot == "features" or vectors.is_expected(table, at)
        return "" if meant or not vectors.is_ragged(table, at) else "lists of several lengths"
    if is_category(table, at):
        return "free text" * is_varied(table, at)
    return "an identifier" * ((not heading or hd.is_id(heading)) and is_nearly_unique(table, at))


def _listed(table: Table, reading: Reading) -> list[int]:
    chosen = list(dict.fromkeys(table.find(pick, "features") for pick in reading.wanted or ()))
    if (label := reading.roles.get("label")) in [table.headings[at] for at in chosen]:
        raise LoadError(
            f"{quote(label)} is the class, so it cannot be a feature too.",
            Answer("Go without a class", label=False),
        )
    return chosen


def _stack(placed: Placed, chosen: list[int], reading: Reading) -> Fields:
    table = placed.table
    blocks: list[Any] = []
    names: list[str] = []
    categories, numbers, gaps, sparse = [], {}, {}, False
    for at in chosen:
        heading = table.headings[at]
        if vectors.holds_vectors(table, at) and not table.columns[at].is_category:
            block, entries, kind = vectors.read_vectors(table, at, placed.rows)
            say = reading.guess if sp.issparse(block) else reading.note
            say(f"The cells under {quote(heading)} are taken as {kind}.")
            sparse |= sp.issparse(block)
            gaps[at] = np.isnan(block.data if sp.issparse(block) else block).sum()
        elif is_category(table, at):
            block, kinds = _indicators(placed.categories(at))
            entries, gaps[at] = [f"{heading}={kind}" for kind in kinds], block.shape[0] - block.nnz
            categories.append(at)
            note_lookalikes(heading, kinds, reading)
        else:
            numbers[at] = _numbers(placed, at, chosen, reading)
            block, entries = np.append(numbers[at], np.nan)[placed.rows, None], [heading]
            gaps[at] = np.isnan(block).sum()
        blocks.append(block)
        names += entries
    reading.note(f"Took {count(len(names), 'feature')} from {table.name}: {table.titles(chosen)}.")
    _report(table, categories, list(numbers), gaps, reading)
    coded = {at: table.parse(at)[0] for at in categories if table.columns[at].is_numeric}
    doubt_codes(table, dict(sorted((numbers | coded).items())), reading)
    limits.check_count(table.name, len(placed.rows) * len(blocks), "cells")
    many = len(placed.rows) * len(names) > DENSE_CELLS and len(names) > 4 * len(blocks)
    if sparse or (many and categories):
        return _filled(sp.hstack([sp.csr_array(block) for block in blocks], format="csr"), names)
    return _filled(np.hstack([b.toarray() if sp.issparse(b) else b for b in blocks]), names)


def _numbers(placed: Placed, at: int, chosen: list[int], reading: Reading) -> np.ndarray:
    table = placed.table
    try:
        return table.numbers(at, reading)
    except LoadError as error:
        others = [table.headings[other] for other in chosen if other != at]
        if error.answers:
            raise
        if placed.slot != "features" and 0 < len(others) <= 12:
            error.answers.append(Answer(f"Leave out {table.title(at)}", features=others))
        words = sorted({table.cell(row, at) for row in np.flatnonzero(table.parse(at)[1])})
        if 0 < len(words) <= 5:
            said = reading.missing
            marks = (
                said | {table.headings[at]: [*as_list(said.get(table.headings[at])), *words]}
                if isinstance(said, dict)
                else [*as_list(said), *words]
            )
            error.answers.append(Answer(f"Take {some(words)} as a blank", missing=marks))
        raise


def _report(
    table: Table, categories: list[int], numbers: list[int], gaps: dict[int, int], reading: Reading
) -> None:
    reading.roles["categorical"] = [table.headings[at] for at in categories]
    if texts := [at for at in numbers if table.columns[at].declared_text]:
        declared = table.titles(texts)
        reading.guess(f"{table.name} declares {declared} as text, but it is taken as numbers.")
    if categories:
        reading.note(f"Each category in {table.titles(categories)} became a 0/1 feature.")
    if total := int(sum(gaps.values())):
        reading.note(
            f"Filled in {count(total, 'missing value')} in {table.titles(filter(gaps.get, gaps))}: "
            "a number with its column's mean, and a category with 0 for every value."
        )


def _filled(features: Any, names: list[str] | None) -> Fields:
    """Replace each NaN by its column's mean, in place, and mark it as a blank."""
    cells = features.data if sp.issparse(features) else features
    gaps = np.isnan(cells)
    cells[gaps] = 0
    marks = (gaps, features.indices, features.indptr) if sp.issparse(features) else gaps
    blanks = sp.csr_array(marks, shape=features.shape, copy=True)
    if gaps.any():
        means = features.sum(axis=0) / np.maximum(features.shape[0] - blanks.sum(axis=0), 1)
        cells[gaps] = means[blanks.indices[blanks.data]]
    return {"features": features, "feature_names": names, "blanks": blanks != 0}


def _indicators(cells: list[str]) -> tuple[sp.csr_array, list[str]]:
    """(a 0/1 column for each value, the values). A blank has 0 in all of them."""
    codes, kinds = pd.factorize(np.array(["", *cells], dtype=object), sort=True)
    return sp.eye_array(len(kinds), format="csr")[codes[1:]][:, 1:], kinds[1:].tolist()
