"""Standard scores of a clustering. They come from the share of weight between each two clusters."""

from __future__ import annotations

from typing import Any

import numpy as np

from .graph import IntGraph, int_graph

#: Clusters that a fitted model prefers may cut up to this many times what the valleys did. Past
#: that the model does not suit the data, as when a straight border is drawn through two moons.
MAX_WIDENING = 3.0


def modularity(graph: Any, labels: np.ndarray) -> float:
    """The share of weight inside clusters, less the share expected from the degrees alone."""
    inside, volume = _shares(int_graph(graph), labels)
    return float(inside.sum() - volume @ volume)


def conductances(graph: Any, labels: np.ndarray) -> np.ndarray:
    """For each cluster, the weight that leaves it over its volume, or the rest's if that is less.

    A volume is a sum of degrees. A cluster that no edge leaves has conductance 0.
    """
    inside, volume = _shares(int_graph(graph), labels)
    smaller = np.minimum(volume, volume.sum() - volume)
    return (volume - inside) / np.where(smaller > 0, smaller, 1)


def between(g: IntGraph, labels: np.ndarray) -> np.ndarray:
    """The k × k shares of all edge ends that lead from one cluster to another. Keep k small."""
    k = int(labels.max()) + 1
    pairs = g.at_rows(labels) * k + labels[g.indices]
    sums = np.bincount(pairs, g.weights, k * k).reshape(k, k)
    return sums / (sums.sum() or 1)


def cut_share(g: IntGraph, labels: np.ndarray) -> float:
    """The share of all weight that lies between clusters."""
    inside, volume = _shares(g, labels)
    return float((volume - inside).sum())


def matched(labels: np.ndarray, like: np.ndarray) -> np.ndarray:
    """The same clusters, numbered so that as many nodes as possible have their label in `like`."""
    from scipy.optimize import linear_sum_assignment

    k = int(max(labels.max(), like.max())) + 1
    overlap = np.bincount(labels * k + like, minlength=k * k).reshape(k, k)
    return linear_sum_assignment(overlap, maximize=True)[1][labels]


def _shares(g: IntGraph, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cluster's share of all edge ends: those that stay inside it, and all of its own."""
    labels = np.asarray(labels, np.int64)
    kept = g.row_sums(g.weights * (g.at_rows(labels) == labels[g.indices]))
    total = float(g.weights.sum()) or 1
    return np.bincount(labels, kept) / total, np.bincount(labels, g.degrees()) / total
