"""Checks that turn raw input into the arrays of a Network, or say why they cannot."""

from typing import Any

import numpy as np
import scipy.sparse as sp

#: A NumPy array or a SciPy CSR array. SciPy ships no types, so a union would check nothing.
Matrix = Any


def as_real(values: Any, what: str) -> Matrix:
    """Copy `values` to float64, as CSR if they are sparse."""
    try:
        if np.iscomplexobj(values):
            raise TypeError("complex numbers have no order")
        if sp.issparse(values):
            return sp.csr_array(values, dtype=np.float64, copy=True)
        return np.array(values, dtype=np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"The {what} must hold real numbers in rows of equal length ({error})."
        ) from None


def check_features(features: Any, n_nodes: int | None = None, what: str = "features") -> Matrix:
    """Return finite n × d features. A flat list is one column."""
    table = as_real(features, what)
    if table.ndim == 1:
        table = as_real(table.reshape(-1, 1), what)
    if table.ndim != 2 or 0 in table.shape:
        raise ValueError(
            f"The {what} have shape {table.shape}. Give a table with one row for each node "
            "and at least one column."
        )
    if n_nodes is not None and table.shape[0] != n_nodes:
        cure = "Transpose them." if table.shape[1] == n_nodes else "Give one row for each node."
        raise ValueError(
            f"The {what} have {table.shape[0]} rows, but the graph has {n_nodes} nodes. {cure}"
        )
    if not np.isfinite(table if isinstance(table, np.ndarray) else table.data).all():
        cells = sp.coo_array(table)
        at = np.argmin(np.isfinite(cells.data))
        raise ValueError(
            f"The {what} hold {_name_of_bad(cells.data[at])} in row {cells.row[at]}, column "
            f"{cells.col[at]}. Fill in or drop the missing and infinite values."
        )
    return table


def check_column(values: Any, length: int, what: str, per: str = "node") -> list[Any]:
    """Return `values` as a list of exactly `length` items."""
    if isinstance(values, str) or not np.iterable(values):
        raise ValueError(f"The {what} must be a list with one item for each {per}.")
    items = values.tolist() if isinstance(values, np.ndarray) else list(values)
    if len(items) != length:
        raise ValueError(
            f"There are {len(items)} {what} for {length} {per}s. Give one for each {per}."
        )
    return items


def check_weights(edges: sp.coo_array, names: list[Any]) -> None:
    """Refuse the first weight that is NaN, infinite or negative."""
    bad = ~(np.isfinite(edges.data) & (edges.data >= 0))
    if bad.any():
        at = np.argmax(bad)
        raise ValueError(
            f"The edge from {names[edges.row[at]]!r} to {names[edges.col[at]]!r} has "
            f"{_name_of_bad(edges.data[at])} as its weight. Weights are similarities: make them "
            "finite and not negative, with 0 for no edge."
        )
    with np.errstate(over="ignore"):
        if not np.isfinite(2 * edges.data.sum()):
            raise ValueError("The weights add up to infinity. Divide them all by the largest.")


def _name_of_bad(value: float) -> str:
    if np.isnan(value):
        return "NaN"
    return "an infinite value" if np.isinf(value) else f"a negative value ({value:g})"
