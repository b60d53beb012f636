"""Standard scores of a clustering. Most come from the share of weight inside each cluster."""

from __future__ import annotations

from typing import Any

import numpy as np

from .graph import IntGraph, int_graph


def modularity(graph: Any, labels: np.ndarray) -> float:
    """The share of weight inside clusters, less the share expected from the degrees alone."""
    inside, volume = shares(int_graph(graph), labels)
    return float(inside.sum() - volume @ volume)


def conductances(graph: Any, labels: np.ndarray) -> np.ndarray:
    """For each cluster, the weight that leaves it over its volume, or the rest's if that is less.

    A volume is a sum of degrees. A cluster that no edge leaves has conductance 0.
    """
    inside, volume = shares(int_graph(graph), labels)
    smaller = np.minimum(volume, volume.sum() - volume)
    return (volume - inside) / np.where(smaller > 0, smaller, 1)


def balanced_cut(g: IntGraph, labels: np.ndarray) -> float:
    """The normalised cut, with each cluster charged the mean cluster's cut as well as its own.

    The plain normalised cut is lowest for whiskers: small groups that hang on by a few edges. The
    extra charge weighs most on a small cluster, unless the others are cut as cleanly as it is.
    """
    inside, volume = shares(g, labels)
    leaving, volume = (volume - inside)[volume > 0], volume[volume > 0]
    return float(((leaving + leaving.sum() / max(len(leaving), 1)) / volume).sum())


def cut_weight(g: IntGraph, labels: np.ndarray) -> int:
    """The weight between clusters, exactly, in the graph's whole-number units."""
    return int(g.weights[g.at_rows(labels) < labels[g.indices]].sum())


def normalized_cut(g: IntGraph, labels: np.ndarray) -> float:
    """The weight that leaves each cluster over its volume, added up. No volume may be 0."""
    leaving = g.row_sums(g.weights * (g.at_rows(labels) != labels[g.indices]))
    return float((np.bincount(labels, leaving) / np.bincount(labels, g.degrees())).sum())


def matched(labels: np.ndarray, like: np.ndarray) -> np.ndarray:
    """The same clusters, numbered so that as many nodes as possible have their label in `like`."""
    from scipy.optimize import linear_sum_assignment

    k = int(max(labels.max(), like.max())) + 1
    overlap = np.bincount(labels * k + like, minlength=k * k).reshape(k, k)
    return linear_sum_assignment(overlap, maximize=True)[1][labels]


def shares(g: IntGraph, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cluster's share of all edge ends: those that stay inside it, and all of its own."""
    labels = np.asarray(labels, np.int64)
    kept = g.row_sums(g.weights * (g.at_rows(labels) == labels[g.indices]))
    total = float(g.weights.sum()) or 1
    return np.bincount(labels, kept) / total, np.bincount(labels, g.degrees()) / total
