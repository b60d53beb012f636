"""TF-IDF weighting for counts, such as of words (Spärck Jones 1972; Salton & Buckley 1988).

Raw counts differ mostly by a document's length and by its commonest words, and neither says what
it is about. So a count c becomes 1 + ln c, each column is multiplied by its inverse document
frequency (IDF), and each row is scaled to length 1. Euclidean distance then ranks as cosine does.
"""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp

from ..._checks import Matrix
from ..._words import check_choice

WEIGHTINGS = (None, "auto", "tfidf")
#: Counts of words or tags have many columns, and each node has few of them.
MIN_COUNT_COLUMNS, MAX_COUNT_DENSITY = 20, 1 / 3


@dataclass(frozen=True, eq=False)
class Weighting:
    """TF-IDF with each column's fitted `idf`, or no weighting at all if that is None."""

    idf: np.ndarray | None = None

    @property
    def name(self) -> str | None:
        """What was chosen, as the argument that would ask for it."""
        return None if self.idf is None else "tfidf"

    @property
    def note(self) -> str:
        """A sentence that tells the user what was done."""
        if self.idf is None:
            return "The features are used as given, with no weighting."
        return (
            "The features are taken as counts and weighted by TF-IDF: rare columns count for "
            "more, and each node's row is scaled to length 1."
        )

    def apply(self, X: Matrix) -> Matrix:
        """Weight any rows with the fitted columns. Dense stays dense, and sparse stays sparse."""
        if self.idf is None:
            return X
        cells = _counts(X)
        # Under 1, a value stays as it is, which joins 1 + ln c smoothly and suits frequencies.
        damped = np.minimum(cells.data, 1) + np.log(np.maximum(cells.data, 1))
        cells.data = damped * self.idf[cells.indices]
        weighted = unit_rows(cells)
        return weighted.toarray() if isinstance(X, np.ndarray) else weighted


def fit_weighting(X: Matrix, weighting: str | None) -> Weighting:
    """Fit 'tfidf', or None. Give it the training nodes' rows alone, so that nothing leaks."""
    check_choice("weighting", weighting, WEIGHTINGS)
    if weighting is None:
        return Weighting()
    n, d = X.shape
    holders = np.bincount(_counts(X).indices, minlength=d)
    return Weighting(1 + np.log((1 + n) / (1 + holders)))


def looks_like_counts(X: Matrix) -> bool:
    """Whether there are many columns, no negative value, and mostly zeros."""
    n, d = X.shape
    values = X if isinstance(X, np.ndarray) else X.data
    few = 0 < np.count_nonzero(values) <= MAX_COUNT_DENSITY * n * d
    return bool(d >= MIN_COUNT_COLUMNS and few and values.min() >= 0)


def unit_rows(X: Matrix) -> Matrix:
    """Each row at length 1. A row of zeros stays as it is."""
    lengths = np.sqrt((X * X).sum(axis=1))
    lengths[lengths == 0] = 1
    if isinstance(X, np.ndarray):
        return X / lengths[:, None]
    data = X.data / np.repeat(lengths, np.diff(X.indptr))
    return sp.csr_array((data, X.indices, X.indptr), shape=X.shape, copy=True)


def _counts(X: Matrix) -> sp.csr_array:
    """A copy that stores each cell once, and no zero."""
    cells = sp.csr_array(X, dtype=np.float64, copy=True)
    cells.sum_duplicates()
    cells.eliminate_zeros()
    if cells.nnz and cells.data.min() < 0:
        at = cells.data.argmin()
        raise ValueError(
            f"TF-IDF weighting is for counts, and column {cells.indices[at]} holds "
            f"{cells.data[at]:g}. Give counts, or fit with weighting=None."
        )
    return cells
