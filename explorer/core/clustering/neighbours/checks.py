"""Refuse points, distances and settings that do not go together."""

import warnings

import numpy as np
import scipy.sparse as sp

from ...._checks import Matrix, check_features
from ...._words import check_choice

#: scikit-learn takes these only with parameters of their own.
_NEED_PARAMETERS = {"mahalanobis", "seuclidean", "wminkowski", "pyfunc", "nan_euclidean"}


def check_no_point_settings(affinity: str, metric: str, standardize: bool) -> None:
    """A graph is cut as it is, so a setting for points would be silently lost on it."""
    settings = {
        'affinity="gaussian"': affinity == "gaussian",
        f'metric="{metric}"': metric != "euclidean",
        "standardize=True": standardize,
    }
    if given := [words for words, is_set in settings.items() if is_set]:
        raise ValueError(
            f"{given[0]} is for a table of points, and this is taken as a graph. Leave it out, or "
            'give the points, such as net.features, without affinity="precomputed".'
        )


def checked_points(X: Matrix, metric: str, standardize: bool) -> Matrix:
    """`X`, if it suits the metric. It warns of points that look like a table of pairs."""
    from sklearn.neighbors import VALID_METRICS, VALID_METRICS_SPARSE

    X = check_features(X, what="points")
    if metric == "precomputed":
        _check_distances(X, standardize)
        return X
    known = (VALID_METRICS_SPARSE if sp.issparse(X) else VALID_METRICS)["brute"]
    name = "For sparse points, metric" if sp.issparse(X) else "metric"
    check_choice(name, metric, sorted(set(known) - _NEED_PARAMETERS))
    if X.shape[0] > 2 and _is_symmetric(X):
        warnings.warn(
            "X is square and symmetric, but its rows are taken as points. If it is an adjacency "
            'matrix, set affinity="precomputed". If it holds distances, set metric="precomputed".',
            stacklevel=5,
        )
    return X


def _check_distances(X: Matrix, standardize: bool) -> None:
    if standardize:
        raise ValueError("Distances have no columns to standardise. Set standardize=False.")
    if not isinstance(X, np.ndarray):
        raise ValueError("The distances are sparse, so most pairs have none. Give a full table.")
    if X.shape[0] != X.shape[1]:
        raise ValueError(
            f'metric="precomputed" takes a square table of distances, and this is {X.shape}.'
        )
    if X.min() < 0:
        raise ValueError("Negative values in data: a distance cannot be below 0.")
    if X.diagonal().max() > 1e-6 * X.max():
        raise ValueError(
            "Each point's distance to itself must be 0. If larger numbers mean more alike, they "
            'are weights: set affinity="precomputed" and leave out metric.'
        )
    if not _is_symmetric(X):
        raise ValueError("The distances differ in the two directions. Give (X + X.T) / 2.")


def _is_symmetric(X: Matrix) -> bool:
    return X.shape[0] == X.shape[1] and abs(X - X.T).max() <= 1e-6 * abs(X).max()
