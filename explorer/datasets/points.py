"""Example tables of points, each with the graph that joins them."""

import numbers
from typing import Any

import numpy as np

from ..network import Network
from ._example import example


@example
def two_moons(
    n: int = 200, noise: float = 0.09, n_neighbors: int | None = None, seed: int = 0
) -> Network:
    """Two interlocking half circles, blurred by Gaussian `noise`, as a neighbour graph.

    Raises:
        ValueError: `n` is under 2, or `noise` is negative.

    >>> two_moons(50).features.shape
    (50, 2)
    """
    if not isinstance(n, numbers.Integral) or n < 2:
        raise ValueError(f"n must be a whole number from 2 up, not {n!r}.")
    if not (isinstance(noise, numbers.Real) and 0 <= noise < np.inf):
        raise ValueError(f"noise must be a finite number from 0 up, not {noise!r}.")
    angle = np.concatenate([np.linspace(0, np.pi, size) for size in (n - n // 2, n // 2)])
    moon = (np.arange(n) >= n - n // 2).astype(int)
    points = np.column_stack([np.cos(angle), np.sin(angle)])
    points[moon == 1] = (1, 0.5) - points[moon == 1]
    points += np.random.default_rng(seed).normal(scale=noise, size=(n, 2))
    net = Network.from_points(points, n_neighbors=n_neighbors, labels=moon)
    return _drawn_at(net, points, ["x", "y"])


@example
def iris(affinity: str = "gaussian", n_neighbors: int | None = None) -> Network:
    """Anderson's 150 irises (Fisher 1936), drawn at their first two principal components.

    >>> iris()
    Network(150 nodes, 11,175 edges, 4 features, 3 classes)
    """
    from sklearn.datasets import load_iris

    table = load_iris()
    species = table.target_names[table.target]
    net = Network.from_points(table.data, affinity, n_neighbors=n_neighbors, labels=species)
    return _drawn_at(net, _principal_plane(table.data), table.feature_names)


@example
def digits(n_neighbors: int | None = None) -> Network:
    """Alpaydin & Kaynak's 1,797 handwritten digits of 8 × 8 pixels, as a neighbour graph.

    >>> digits().features.shape
    (1797, 64)
    """
    from sklearn.datasets import load_digits

    table = load_digits()
    net = Network.from_points(table.data, n_neighbors=n_neighbors, labels=table.target)
    net.feature_names = list(table.feature_names)
    return net


def _drawn_at(net: Network, positions: np.ndarray, columns: Any) -> Network:
    net.positions, net.feature_names = positions, list(columns)
    return net


def _principal_plane(points: np.ndarray) -> np.ndarray:
    centred = points - points.mean(axis=0)
    axes = np.linalg.svd(centred, full_matrices=False)[2][:2]
    return centred @ (axes * np.sign(axes.sum(axis=1, keepdims=True))).T
