"""Example tables of points, each with the graph that joins them."""

import numbers
from typing import Any

import numpy as np

from .._affinity import neighbour_count
from ..network import Network
from ._example import example


@example
def two_moons(
    n: int = 200, noise: float = 0.09, n_neighbors: int | None = None, seed: int = 0
) -> Network:
    """Two interlocking half circles, blurred by Gaussian `noise`, as a neighbour graph.

    Parameters
    ----------
    n : int, default=200
        The number of points.
    noise : float, default=0.09
        The standard deviation of the blur.
    n_neighbors : int or None, default=None
        How many near points each is joined to. None means ⌊ln n⌋ + 1 for n points.
    seed : int, default=0
        Fixes the random choices.

    Returns
    -------
    Network
        The graph, with the points as features and the moons as labels.

    Raises
    ------
    ValueError
        `n` is under 2, or `noise` is negative.

    Examples
    --------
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
    net = Network.from_points(points, n_neighbors=neighbour_count(n, n_neighbors), labels=moon)
    return _drawn_at(net, points, ["x", "y"])


@example
def iris(affinity: str = "gaussian", n_neighbors: int | None = None) -> Network:
    """Anderson's 150 irises (Fisher 1936), drawn at their first two principal components.

    Parameters
    ----------
    affinity : {'knn', 'gaussian'}, default='gaussian'
        How points are joined. 'knn' gives weight 1 where either point is among the other's
        `n_neighbors` nearest. 'gaussian' gives every pair a weight that falls with its distance.
    n_neighbors : int or None, default=None
        How many near points each is joined to. None means ⌊ln n⌋ + 1 for n points.

    Returns
    -------
    Network
        The graph, with four measurements as features and the species as labels.

    References
    ----------
    Fisher, R. A. (1936). The use of multiple measurements in taxonomic problems. As scikit-learn
    ships it.

    Examples
    --------
    >>> iris()
    Network(150 nodes, 11,175 edges, 4 features, 3 classes)
    """
    from sklearn.datasets import load_iris

    table = load_iris()
    species = table.target_names[table.target]
    net = Network.from_points(
        table.data, affinity, n_neighbors=n_neighbors, labels=species, group_copies=False
    )
    return _drawn_at(net, _principal_plane(table.data), table.feature_names)


@example
def digits(n_neighbors: int | None = None) -> Network:
    """Alpaydin & Kaynak's 1,797 handwritten digits of 8 × 8 pixels, as a neighbour graph.

    Parameters
    ----------
    n_neighbors : int or None, default=None
        How many near points each is joined to. None means ⌊ln n⌋ + 1 for n points.

    Returns
    -------
    Network
        The graph, with the pixels as features and the digits as labels.

    References
    ----------
    Alpaydin, E. and Kaynak, C. Optical recognition of handwritten digits. As scikit-learn ships it.

    Examples
    --------
    >>> digits().features.shape
    (1797, 64)
    """
    from sklearn.datasets import load_digits

    table = load_digits()
    k = neighbour_count(len(table.data), n_neighbors)
    net = Network.from_points(table.data, n_neighbors=k, labels=table.target)
    net.feature_names = list(table.feature_names)
    return net


def _drawn_at(net: Network, positions: np.ndarray, columns: Any) -> Network:
    net.positions, net.feature_names = positions, list(columns)
    return net


def _principal_plane(points: np.ndarray) -> np.ndarray:
    centred = points - points.mean(axis=0)
    axes = np.linalg.svd(centred, full_matrices=False)[2][:2]
    return centred @ (axes * np.sign(axes.sum(axis=1, keepdims=True))).T
