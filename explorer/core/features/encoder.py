"""The one way from a network's features to the columns that are learned from.

There are three kinds of features. *Counts*, as of words, are weighted by TF-IDF. Plain *numbers*
stay as they are, so that M keeps their shape and units. A *table* has categories or blanks, and
gets columns of its own:

- A category keeps its 0/1 columns.
- A number becomes six soft bins of its rank, so that no unit or outlier matters, and so that two
  years apart can be as far as ten.
- A blank gets the means of its columns. It then says nothing about who is near whom.

In numbers and tables, each source column then counts alike: see `Encoder.groups`.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp

from ..._checks import Matrix
from ..._table import DENSE_CELLS, Source, as_text, sources_of, with_blanks
from ...network import Network
from .weighting import MIN_COUNT_COLUMNS, Weighting, fit_weighting, looks_like_counts

N_BINS = 6
_N_QUANTILES = 100
#: What a table's encoder needs, for a caller that must import it ahead.
LIBRARY = "sklearn.preprocessing"


class Block(NamedTuple):
    """How one source column is encoded."""

    source: Source
    quantiles: np.ndarray | None  #: of a number that is put into bins
    means: np.ndarray  #: of the columns that it gives
    codes: list[str]  #: what stands for a blank, besides NaN


@dataclass(frozen=True, eq=False)
class Encoder:
    """Fit it on the training nodes alone, so that nothing leaks. As it is, it changes nothing.

    Attributes
    ----------
    weighting
        TF-IDF, or none.
    blocks
        One for each source column of a table, and otherwise none.
    groups
        For each column that it gives, the number of its source. Scaling gives each group a total
        variance of 1. Counts share a unit, and so are all one group. None puts each on its own.
    """

    weighting: Weighting = field(default_factory=Weighting)
    blocks: tuple[Block, ...] = ()
    groups: np.ndarray | None = None

    def rows_of(self, net: Network) -> Matrix:
        """A network's features, as `apply` takes them: in a table, with NaN for a blank."""
        return with_blanks(net.features, net.blanks) if self.blocks else net.features

    def apply(self, X: Matrix) -> Matrix:
        """Encode any rows that have the fitted columns."""
        if not self.blocks:
            return self.weighting.apply(X)
        X = X if isinstance(X, np.ndarray) else X.tocsc()
        parts = [_filled(block, X[:, block.source.columns]) for block in self.blocks]
        table = sp.hstack(parts, format="csr")
        is_large = table.shape[0] * table.shape[1] > DENSE_CELLS
        return table if is_large and not isinstance(X, np.ndarray) else table.toarray()

    def names(self, given: list[str]) -> list[str]:
        """A name for each column that it gives, from the features' own."""
        names = [] if self.blocks else given
        for source, quantiles, *_ in self.blocks:
            if quantiles is None:
                names += [given[column] for column in source.columns]
            else:
                middles = np.quantile(quantiles, np.linspace(0, 1, N_BINS), method="nearest")
                names += [
                    f"{source.name} {at + 1}/{N_BINS} (≈{m:g})" for at, m in enumerate(middles)
                ]
        return names

    def origins(self, width: int) -> np.ndarray:
        """For each column that it gives, the one of `width` features that it comes from."""
        each = [np.resize(block.source.columns, len(block.means)) for block in self.blocks]
        return np.concatenate(each) if each else np.arange(width)

    @property
    def note(self) -> str:
        """A sentence that tells the user what was done to a table, or to counts."""
        if not self.blocks:
            return self.weighting.note
        bins = any(block.quantiles is not None for block in self.blocks)
        return (
            "Each column of the table counts alike, and a blank says nothing."
            + f" Numbers are put into {N_BINS} soft bins by their rank." * bins
        )


def fit_encoder(net: Network, weighting: str | None, scale: str | None) -> Encoder:
    """The encoder for these settings of `SPML`. Only scale='auto' gives a table its own columns."""
    X: Any = net.features
    weighted = fit_weighting(X, resolved(net, weighting))
    if weighted.name or are_counts(net):
        return Encoder(weighted, groups=np.zeros(X.shape[1], int))
    if scale != "auto" or not is_table(net):
        return Encoder()
    sources, X = sources_of(X, net.feature_names), with_blanks(X, net.blanks)
    X = X if isinstance(X, np.ndarray) else X.tocsc()
    # So many numbers are coordinates, as of an embedding, and bins would only multiply them.
    has_bins = sum(not source.is_category for source in sources) < MIN_COUNT_COLUMNS
    return table_encoder(
        [_fitted(each, X[:, each.columns], has_bins, _codes(net, each)) for each in sources]
    )


def table_encoder(blocks: list[Block]) -> Encoder:
    groups = np.repeat(np.arange(len(blocks)), [len(block.means) for block in blocks])
    return Encoder(blocks=tuple(blocks), groups=groups)


def resolved(net: Network, weighting: str | None) -> str | None:
    """What 'auto' comes to on these features."""
    is_auto = isinstance(weighting, str) and weighting == "auto"
    return ("tfidf" if are_counts(net) else None) if is_auto else weighting


def are_counts(net: Network) -> bool:
    """A category's columns are mostly zeros too, so they are left out of the question."""
    if net.features is None or not looks_like_counts(net.features):
        return False
    sources = sources_of(net.features, net.feature_names)
    plain = [source.columns[0] for source in sources if not source.is_category]
    return len(plain) == len(net.feature_names) or looks_like_counts(net.features[:, plain])


def is_table(net: Network) -> bool:
    """Whether the features have categories or blanks, and are no counts."""
    return net._is_table and not are_counts(net)


def _codes(net: Network, source: Source) -> list[str]:
    """The declared codes, and the mean that `features` holds for a blank, if no node has that."""
    codes = net._missing.get(source.name, [])
    if source.is_category or net.blanks is None:
        return codes
    X: Any = net.features
    values, blanks = (sp.csr_array(each[:, source.columns]).toarray() for each in (X, net.blanks))
    return [*codes, *map(as_text, np.setdiff1d(values[blanks], values[~blanks]))]


def _fitted(source: Source, values: Matrix, has_bins: bool, codes: list[str]) -> Block:
    quantiles = None
    known = sp.csr_array(values)[np.flatnonzero(~_is_blank(source, values))]
    if has_bins and not source.is_category and len(np.unique(numbers := known.toarray())) > 2:
        shares = np.linspace(0, 1, min(_N_QUANTILES, len(numbers)))
        quantiles = np.quantile(numbers, shares, method="nearest")
        known = _bins(quantiles, numbers)
    return Block(source, quantiles, known.sum(axis=0) / max(known.shape[0], 1), codes)


def _filled(block: Block, values: Matrix) -> sp.csr_array:
    is_blank = _is_blank(block.source, values)
    if not block.source.is_category:
        values = np.nan_to_num(values if isinstance(values, np.ndarray) else values.toarray())
        levels, places = np.unique(values[:, 0], return_inverse=True)
        is_blank |= np.isin([*map(as_text, levels)], block.codes)[places] if block.codes else False
        values = values if block.quantiles is None else _bins(block.quantiles, values)
    known = sp.diags_array(1.0 - is_blank) @ sp.csr_array(values)
    return sp.csr_array(known + sp.csr_array(1.0 * is_blank[:, None]) @ sp.csr_array([block.means]))


def _is_blank(source: Source, values: Matrix) -> np.ndarray:
    totals = values.sum(axis=1)
    return totals == 0 if source.is_category else np.isnan(totals)


def _bins(quantiles: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Each number is shared between the two bins that its rank lies between.

    Equal numbers share their mean rank. QuantileTransformer would let rounding move that.
    """
    from sklearn.preprocessing import SplineTransformer

    levels, first, counts = np.unique(quantiles, return_index=True, return_counts=True)
    ranks = np.interp(numbers, levels, (first + (counts - 1) / 2) / (len(quantiles) - 1))
    bins = SplineTransformer(N_BINS, degree=1).set_output(transform="default")
    return bins.fit([[0], [1]]).transform(ranks)
