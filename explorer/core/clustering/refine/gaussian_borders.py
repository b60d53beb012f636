"""Smooth the borders between clouds of points that overlap.

There the narrowest cut bends to follow chance gaps between points. A Gaussian fitted to each
cluster uses all its points, and so puts the border nearer to where the densities cross. Clusters
of other shapes would be ruined, but that cuts far more edges, which is how it is noticed.
"""

from __future__ import annotations

import numpy as np

from ...._progress import advance
from ..graph import IntGraph
from ..neighbours.points import Cloud
from ..prc.cutter import Cutter
from ..quality import MAX_WIDENING, conductances, cut_share
from .step import Outcome

#: A round handles points × clusters × columns numbers. Past this, nothing is smoothed.
_MAX_WORK = 10_000_000
_ROUNDS = 30
_TOLERANCE = 1e-3  # in log-likelihood per point


def fit_gaussians(cutter: Cutter, labels: np.ndarray) -> Outcome:
    """Move the borders to those of a Gaussian mixture, if the graph bears them out."""
    assert cutter.cloud is not None
    found = _smoothed_borders(cutter.g, cutter.cloud, labels)
    return Outcome(found, "A Gaussian mixture moves the borders only if it cuts little more.")


def _smoothed_borders(g: IntGraph, cloud: Cloud, labels: np.ndarray) -> np.ndarray:
    """The labels of a Gaussian mixture started from `labels`, if the graph bears them out."""
    points, k = cloud.points, int(labels.max()) + 1
    n, d = points.shape
    suits = cloud.metric == "euclidean" and isinstance(points, np.ndarray)
    n_parameters = k * (d + 1) * (d + 2) // 2  # with fewer points than this, the fit is chance
    if not (suits and n_parameters <= n and n * k * d <= _MAX_WORK):
        return labels
    if not (before := cut_share(g, labels)):
        return labels
    found = _mixture_labels(points, labels, k)
    # Among heavy tails, one Gaussian can gather the outliers of all the others. They are linked
    # more to those than to each other, so they are no cluster.
    is_sound = np.bincount(found, minlength=k).min() > d and conductances(g, found).max() < 1 / 2
    return found if is_sound and cut_share(g, found) <= MAX_WIDENING * before else labels


def _mixture_labels(points: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """Expectation–maximisation. Each covariance gets one point's worth of the mean variances."""
    span = np.ptp(points, axis=0)
    columns = ((points - points.mean(axis=0)) / np.where(span > 0, span, 1)).T.copy()
    d, n = columns.shape
    # Values on a grid stand for all that round to them. Without that variance, a column of 0s and
    # 1s would give a Gaussian of no width, which outweighs every other column.
    steps = np.diff(np.sort(columns, axis=1), axis=1)
    rounding = np.diag(steps.min(axis=1, where=steps > 0, initial=1) ** 2 / 12)
    shares, last = (labels == np.arange(k)[:, None]).astype(float), -np.inf
    for _ in range(_ROUNDS):
        sizes = shares.sum(axis=1) + 1e-9
        offsets = columns - (shares @ columns.T / sizes[:, None])[:, :, None]
        scatter = (offsets * shares[:, None]) @ offsets.transpose(0, 2, 1)
        prior = np.diag(scatter.sum(axis=0).diagonal() / n + 1e-9)
        roots = np.linalg.cholesky((scatter + prior) / (sizes[:, None, None] + 1) + rounding)
        whitened = np.linalg.inv(roots) @ offsets
        heights = np.log(sizes) - np.log(roots[:, range(d), range(d)]).sum(axis=1)
        logs = heights[:, None] - np.einsum("kdn,kdn->kn", whitened, whitened) / 2
        top = logs.max(axis=0)
        shares = np.exp(np.maximum(logs - top, -50))
        totals = shares.sum(axis=0)
        shares /= totals
        advance(0)
        if (likelihood := (top + np.log(totals)).mean()) - last < _TOLERANCE:
            break
        last = likelihood
    return shares.argmax(axis=0)
