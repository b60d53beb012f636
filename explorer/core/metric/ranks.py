"""Each node's ranking of the others, with one rule for ties."""

from functools import cached_property

import numpy as np

#: Two values tie if they differ by this share of their own size. One row of commute times can
#: span hundreds of powers of ten, so the row's largest value is no guide.
_TOLERANCE = 1e-9


def below(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Where a < b beyond rounding error. Infinities tie."""
    with np.errstate(invalid="ignore", over="ignore"):  # inf − inf is NaN, which compares false
        return b - a > _TOLERANCE * np.minimum(np.abs(a), np.abs(b))


def others(square: np.ndarray) -> np.ndarray:
    """The n × (n − 1) entries off the diagonal."""
    n = len(square)
    return square.reshape(-1)[1:].reshape(n - 1, n + 1)[:, :-1].reshape(n, n - 1)


class Ranks:
    """Each row of `values` in rising order. A tied group covers places `first` to `last`."""

    def __init__(self, values: np.ndarray) -> None:
        rows, self.width = values.shape
        order = (values.argsort(axis=1) + self.width * np.arange(rows)[:, None]).reshape(-1)
        rising = values.reshape(-1)[order].reshape(values.shape)
        opens = np.ones(values.shape, dtype=bool)
        opens[:, 1:] = below(rising[:, :-1], rising[:, 1:])
        starts = np.flatnonzero(opens)
        group = np.empty(values.shape, dtype=np.intp)
        group.reshape(-1)[order] = opens.cumsum() - 1
        self.first = (starts % self.width)[group]
        self.last = ((np.append(starts[1:], values.size) - 1) % self.width)[group]

    @cached_property
    def mean(self) -> np.ndarray:
        """Places from 0, where a tied group shares its mean place."""
        return (self.first + self.last) / 2

    def under(self, p: float) -> np.ndarray:
        """Where a value is strictly under its row's p-th percentile (NumPy's default kind)."""
        return self.last < (self.width - 1) * p / 100
