"""Matching a table's columns to those that a model was fitted on."""

import warnings
from collections import Counter
from typing import Any

import numpy as np
import scipy.sparse as sp

from ..._checks import Matrix, as_real, check_features, is_frame
from ..._table import as_text
from ...network import Network
from .encoder import Encoder


def fitted_rows(X: Any, learned: list[str], encoder: Encoder) -> Matrix:
    """A Network's features or a table's rows, in the learned columns, as `encoder` takes them."""
    if isinstance(X, Network):
        if X.features is None:
            raise ValueError("The network has no features. Give it the ones the model learned.")
        rows, names = encoder.rows_of(X), X.feature_names
        if encoder.blocks and (absent := _absent_values(names, learned, encoder)):
            rows = sp.hstack([sp.csr_array(rows), sp.csr_array((X.n_nodes, len(absent)))], "csr")
            names = names + absent
        columns = find_columns(names, learned)
        return rows if columns is None else rows[:, columns]
    if (isinstance(X, list) and X and all(isinstance(row, dict) for row in X)) or type(X) is dict:
        import pandas as pd

        X = pd.DataFrame([X] if isinstance(X, dict) else X)
    if is_frame(X):
        X = _with_indicators(X, learned, encoder)
        columns = find_columns(list(map(str, X.columns)), learned)
        X = X if columns is None else X.iloc[:, columns]
    if not encoder.blocks:
        return check_features(X)
    rows = as_real(X.astype(float) if is_frame(X) else X, "features")
    check_features(np.nan_to_num(rows, posinf=np.inf) if isinstance(rows, np.ndarray) else rows)
    return rows


def _absent_values(given: list[str], learned: list[str], encoder: Encoder) -> list[str]:
    """The values of a category that no node of another network has."""
    headings = {name.partition("=")[0] for name in given if "=" in name}
    sources = [b.source for b in encoder.blocks if b.source.name in headings]
    return [learned[at] for each in sources for at in each.columns if learned[at] not in given]


def _with_indicators(frame: Any, learned: list[str], encoder: Encoder) -> Any:
    """A category may come as one column of its values. A new value is a blank, with a warning."""
    import pandas as pd

    headings, more = {str(heading): heading for heading in frame.columns}, dict[str, Any]()
    for source, *_, codes in encoder.blocks:
        if source.is_category and source.name in headings:
            texts = [as_text(value) for value in frame[headings[source.name]]]
            names = np.array([f"{source.name}={text}" for text in texts])
            known = [learned[at].partition("=")[2] for at in source.columns]
            if new := sorted({*texts} - {"", *codes, *known}):
                warnings.warn(
                    f"The model has met no {source.name} {', '.join(map(repr, new[:5]))}, and "
                    f"takes that as a blank. Those that it knows begin {known[:5]}.",
                    stacklevel=5,
                )
            more |= {learned[at]: 1.0 * (names == learned[at]) for at in source.columns}
    more = {name: column for name, column in more.items() if name not in headings}
    return pd.concat([frame, pd.DataFrame(more, frame.index)], axis=1) if more else frame


def has_text_names(X: Any) -> bool:
    """Whether scikit-learn would keep the columns' names. A Network has turned numbers to text."""
    if isinstance(X, Network):
        return X.feature_names != [str(column) for column in range(len(X.feature_names))]
    return hasattr(X, "columns") and all(isinstance(name, str) for name in X.columns)


def find_columns(given: list[str], learned: list[str]) -> list[int] | None:
    """Where each learned column is among the given ones, or None if they go by position."""
    if given == learned:
        return None
    if set(given) != set(learned) and (_unnamed(given) or _unnamed(learned)):
        return None
    times = Counter(given)
    for name in learned:
        if not times[name]:
            raise ValueError(f"The features have no column {name!r}, which the model learned.")
    if len(set(learned)) < len(learned) or any(times[name] > 1 for name in learned):
        raise ValueError(
            "Two columns share a name, so they cannot be matched by it. Give the columns exactly "
            "as in fit, or rename them."
        )
    place = {name: column for column, name in enumerate(given)}
    return [place[name] for name in learned]


def _unnamed(names: list[str]) -> bool:
    """Whether these are only the columns' numbers, as a Network or a DataFrame gives by default."""
    return all(name in (f"x{column}", str(column)) for column, name in enumerate(names))
