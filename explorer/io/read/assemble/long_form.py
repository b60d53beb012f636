"""Features in long form: a row for each node and feature, with its value or without."""

from __future__ import annotations

import numpy as np
import scipy.sparse as sp

from ...._words import count
from ..questions import LoadError, quote, some
from ..raw_graph import RawGraph
from ..reading import Reading
from ..tables import headings as hd
from ..tables.cells import has_fractions, is_whole
from ..tables.table import Table
from ..tables.vectors import holds_vectors
from .features import Fields, from_array
from .join import match_ids, namings

KINDS = {"feature", "feat", "attribute", "attr", "variable", "word", "term", "token", "tag"}
KINDS |= {"keyword", "property", "col", "dim", "dimension"}
VALUES = (*hd.WEIGHTS, "val", "tfidf", "tf", "n", "data")


def long_columns(table: Table) -> list[int] | None:
    """The columns of nodes, features and perhaps values, if the table is in long form."""
    headings = table.headings
    columns = [at for at, heading in enumerate(headings) if heading]
    if len(columns) not in (2, 3) or hd.matching(headings, hd.CLASSES):
        return None
    values = [at for at in hd.matching(headings, VALUES) if len(columns) == 3][:1]
    kinds = [at for at in columns if hd.mentions(headings[at], KINDS)]
    kinds = [at for at in kinds if at not in values][:1]
    node, *rest = [at for at in columns if at not in kinds + values]
    kind, *value = kinds + rest + values
    if has_fractions(table.columns[kind].raw) or holds_vectors(table, kind):
        return None
    if value and not table.holds_numbers(value[0]):
        return None
    rows_each = np.bincount(table.columns[node].text[0])
    if kinds and (values or not value):
        is_long = rows_each.max() > 1 or bool(hd.matching(headings, ["value"]))
    else:  # An ordinary table with an id repeated by mistake must not pass for one.
        repeated = (rows_each > 1).sum() >= max(2, len(rows_each) / 3)
        is_long = repeated and len(table.columns[kind].distinct()) < len(table)
    return [node, kind, *value] if is_long else None


def join_long(graph: RawGraph, table: Table, columns: list[int], reading: Reading) -> Fields:
    """A feature that a node has no row for is 0."""
    for at in columns[:2]:
        table.check_names(at)
    (owners, ids), (kinds, names) = (table.columns[at].text for at in columns[:2])
    values = table.numbers(columns[2], reading) if columns[2:] else np.ones(len(table))
    pairs = owners.astype(np.int64) * len(names) + kinds
    firsts = np.unique(pairs, return_index=True)[1]
    if columns[2:] and len(firsts) < len(table):
        row = np.setdiff1d(np.arange(len(table)), firsts)[0]
        raise LoadError(
            f"{table.where(row)} repeats the id {quote(ids[owners[row]])} with "
            f"{quote(names[kinds[row]])}. Give each node one value for each feature."
        )
    known = max(namings(graph), key=lambda naming: sum(id in naming for id in ids))
    if graph.numbered and "0" in ids and set(ids) <= set(map(str, range(len(graph.names)))):
        known = {str(row): row for row in range(len(graph.names))}
    nodes, how = match_ids(graph, table, columns[0], ids, known, reading)
    if all(map(is_whole, names)):
        order = np.argsort(list(map(int, names)))
        kinds, names = np.argsort(order)[kinds], [names[at] for at in order]
    keep = nodes[owners] >= 0
    cells = values[keep], (nodes[owners][keep], kinds[keep])
    features = sp.csr_array(cells, shape=(len(graph.names), len(names)))
    told = hd.mentions(table.headings[columns[1]], KINDS)
    (reading.note if told else reading.guess)(
        f"Read {table.name} in long form, {how}: {table.title(columns[1])} names "
        f"{count(len(names), 'feature')}, and one that a node has no row for is 0."
    )
    if extra := [id for id, node in zip(ids, nodes, strict=True) if node < 0]:
        reading.note(
            f"Left out the rows for {count(len(extra), 'unknown node')}: {some(extra, 3)}."
        )
    return from_array(features, reading, names)
