"""The coordinates that the solvers work in, and the way back to the user's units."""

from functools import cached_property, partial
from typing import Any

import numpy as np

from ..._checks import Matrix, without_offsets
from ..._interrupts import interruptible, product
from .forms import Metric, positive_factor, times_columns

#: Directions with less than this share of the largest variance count as constant.
_FLAT = 1e-13


class Scaled:
    """Features Z = XT, less their mean if they are dense. T is per column, or a d × k matrix.

    Attributes
    ----------
    features
        Z.
    spread
        The mean squared distance between two rows of Z, which is 1 unless `scale` is None.
    """

    def __init__(self, X: Matrix, scale: str | None, diagonal: bool, groups: Any = None) -> None:
        """`groups` are an Encoder's."""
        n, d = X.shape
        if isinstance(X, np.ndarray):
            X = X - X[0]  # so that a constant column is exactly 0, which its mean may not give
            X -= X.mean(axis=0)
        else:
            if not X.has_canonical_format:
                X = X.copy()
                X.sum_duplicates()
            X = without_offsets(X, X)
        variances = _variances(X)
        _check_spread(X, variances, scale)
        self._map, back = np.ones(d), None
        if scale in ("auto", "standard"):
            self._map = equal_shares(variances, groups if scale == "auto" else None)
        elif scale == "whiten" and diagonal:  # a rotation would make M full in the given units
            self._map = _inverse_root(variances)
        elif scale == "whiten":
            if not isinstance(X, np.ndarray):
                raise ValueError(
                    'scale="whiten" would make sparse features dense. Use scale="unit" or '
                    "diagonal=True, or pass X.toarray()."
                )
            standard = _inverse_root(variances)
            svd = partial(np.linalg.svd, full_matrices=False)
            _, singular, axes = interruptible(n * d * min(n, d), svd, X * standard)
            keep = singular**2 > _FLAT * singular[0] ** 2
            self._map = standard[:, None] * axes[keep].T / singular[keep]
            back = np.sqrt(variances)[:, None] * axes[keep].T * singular[keep]
        Z = times_columns(X, self._map) if self._map.ndim == 1 else product(X, self._map)
        self.spread = float(2 * _variances(Z).sum() * n / (n - 1))
        if scale is not None:
            Z /= np.sqrt(self.spread)
            self._map = self._map / np.sqrt(self.spread)
            back = None if back is None else back * np.sqrt(self.spread)
            self.spread = 1.0
        # X = Z Bᵀ for this B, which undoes T.
        self._back = _inverse_root(self._map**2) if back is None else back
        self.features = Z

    def given_units(self, metric: Metric) -> Metric:
        """The metric on X that has the same distances as `metric` on Z."""
        return _mapped(metric, self._map)

    def solver_units(self, metric: Metric) -> Metric:
        """The metric on Z that has the same distances as `metric` on X."""
        return _mapped(metric, self._back.T)

    def project(self, metric: Metric) -> Metric:
        """The PSD metric nearest to `metric` in whitened coordinates.

        Nearness there is measured by the nodes' distances, roughly, and not by M's entries.
        Clipping M's own eigenvalues would undo most of the learning on correlated features.
        """
        if metric.form == "diagonal":
            return Metric("diagonal", metric.values.clip(0))
        root, inverse = self._roots
        return Metric("factor", inverse @ positive_factor(root.T @ metric.values @ root))

    @cached_property
    def _roots(self) -> tuple[np.ndarray, np.ndarray]:
        """R with RRᵀ the covariance of Z, and its inverse transposed, on the directions that vary.

        A learned M lies in the span of the differences between nodes, so it has no other part.
        """
        Z = self.features
        covariance = Z.T @ Z / Z.shape[0]
        if not isinstance(Z, np.ndarray):
            mean = Z.mean(axis=0)
            covariance = covariance.toarray() - np.outer(mean, mean)
        variances = _variances(Z)
        standard = _inverse_root(variances)
        values, vectors = np.linalg.eigh(covariance * np.outer(standard, standard))
        keep = values > _FLAT * values[-1]
        size, vectors = np.sqrt(values[keep]), vectors[:, keep]
        root = np.sqrt(variances)[:, None] * vectors * size
        inverse = standard[:, None] * vectors / size
        if len(size) < np.count_nonzero(standard):  # keep M in the span, for new nodes outside it
            span = np.linalg.qr(root)[0]
            inverse = span @ (span.T @ inverse)
        return root, inverse


def _mapped(metric: Metric, T: np.ndarray) -> Metric:
    """T M Tᵀ, where a vector T stands for a diagonal matrix."""
    form, values = metric.form, metric.values
    if T.ndim == 1:
        if form == "diagonal":
            return Metric(form, values * T**2)
        return Metric(form, values * (T[:, None] if form == "factor" else np.outer(T, T)))
    if form == "factor":
        return Metric(form, product(T, values))
    if form == "diagonal":  # the identity that a run starts from
        return Metric("factor", T * np.sqrt(values))
    full = product(product(T, values), T.T)
    return Metric(form, (full + full.T) / 2)


def equal_shares(variances: np.ndarray, groups: np.ndarray | None) -> np.ndarray:
    """A factor for each column, which gives each group of them a total variance of 1."""
    return _inverse_root(variances if groups is None else np.bincount(groups, variances)[groups])


def column_variances(X: Matrix) -> np.ndarray:
    """Each column's variance, which is exactly 0 if the column is constant."""
    return (X - X[0]).var(axis=0) if isinstance(X, np.ndarray) else _variances(X)


def _variances(X: Matrix) -> np.ndarray:
    """Each column's variance. Dense features are already centred."""
    n, d = X.shape
    with np.errstate(over="ignore"):
        if isinstance(X, np.ndarray):
            return np.einsum("ij,ij->j", X, X) / n
        mean = X.mean(axis=0)
        stored = np.bincount(X.indices, (X.data - mean[X.indices]) ** 2, d)
        variances = (stored + (n - np.bincount(X.indices, minlength=d)) * mean**2) / n
        return np.where(np.sqrt(variances) > 1e-12 * np.abs(mean), variances, 0.0)


def _inverse_root(variances: np.ndarray) -> np.ndarray:
    return np.divide(1, np.sqrt(variances), out=np.zeros_like(variances), where=variances > 1e-280)


def _check_spread(X: Matrix, variances: np.ndarray, scale: str | None) -> None:
    size = abs(X).max()
    if size == 0 or (size > 1e-30 and not variances.any()):
        raise ValueError(
            "Every node has the same features, so no metric can tell nodes apart. "
            "Give at least one column that varies."
        )
    limit = 1e30 if scale is None else 1e100
    if not 1 / limit < size < limit:
        raise ValueError(
            f"The features vary by about {size:.0e}, which is past what their squares can hold. "
            "Rescale them to nearer 1."
        )
