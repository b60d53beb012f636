"""Move the borders between clouds of points to where their densities cross.

Where clouds overlap, the narrowest cut bends to follow chance gaps between points. A Gaussian
fitted to each cluster uses all its points, and so draws a better border. Clusters of other shapes
would be ruined. So the mixture is used only if it predicts the points nearly as well as their
nearest neighbours do, which assume no shape.
"""

from __future__ import annotations

import numpy as np

from ...._progress import advance
from ..prc.cutter import Cutter
from ..quality import balanced_cut
from .step import Outcome

#: The most by which the mixture may fall short, in log-likelihood per point.
_MAX_MISFIT = 0.15
#: The fit is judged along the principal axes that hold this share of the variance. Along the rest
#: lies noise, which any Gaussian predicts better than neighbours can.
_JUDGED_VARIANCE = 0.9
#: The density is estimated from each of these neighbours, and the better estimate counts. The near
#: one sees thin curves, and the far one is not misled by evenly spaced points.
_NEIGHBOURS = [3, 10]
#: A round handles points × clusters × columns numbers. Past this, nothing is fitted.
_MAX_WORK = 10_000_000
_ROUNDS = 30
_TOLERANCE = 1e-3  # in log-likelihood per point


def fit_gaussians(cutter: Cutter, labels: np.ndarray) -> Outcome:
    """The labels of a Gaussian mixture started from `labels`, if the points are such a mixture."""
    assert cutter.points is not None
    X, k = cutter.points.X, int(labels.max()) + 1
    n, d = X.shape
    if not balanced_cut(cutter.g, labels):
        return Outcome(labels, "No Gaussians were fitted, since the clusters do not touch.")
    if cutter.points.metric != "euclidean" or not isinstance(X, np.ndarray):
        return Outcome(labels, "No Gaussians were fitted: they need dense, Euclidean points.")
    if _n_parameters(k, d) > n or n * k * d > _MAX_WORK:
        return Outcome(labels, "No Gaussians were fitted: the points are too few or too many.")
    shares = _mixture(X, labels, k)
    found, misfit = shares.argmax(axis=0), _misfit(X, shares)
    if not np.bincount(found, None, k).all():
        return Outcome(labels, "A mixture of Gaussians would have left a cluster empty.")
    fits = misfit <= _MAX_MISFIT
    return Outcome(
        found if fits else labels,
        f"A mixture of Gaussians {'fits' if fits else 'does not fit'} the points: its misfit is "
        f"{misfit:.2f}, and the limit is {_MAX_MISFIT}.",
    )


def _n_parameters(k: int, d: int) -> int:
    return k * (d + 1) * (d + 2) // 2


def _misfit(X: np.ndarray, shares: np.ndarray) -> float:
    """The points' mean log-density by their neighbours, less that by the mixture.

    The first is the estimate of Kozachenko & Leonenko (1987). The second has seen the points that
    it is scored on, so it pays Akaike's penalty.
    """
    from scipy.spatial import KDTree
    from scipy.special import digamma, gammaln, logsumexp

    Z = _principal_coordinates(X)
    n, d = Z.shape
    distinct = np.unique(Z, axis=0)
    if len(distinct) <= max(_NEIGHBOURS):
        return np.inf
    radii = KDTree(distinct).query(Z, [rank + 1 for rank in _NEIGHBOURS])[0]
    log_ball = d / 2 * np.log(np.pi) - gammaln(d / 2 + 1) + d * np.log(radii + 1e-300).mean(axis=0)
    by_neighbours = (digamma(_NEIGHBOURS) - digamma(n) - log_ball).max()
    logs = []
    for share in shares:
        size = share.sum()
        offsets = Z - share @ Z / size
        covariance = (offsets.T * share) @ offsets / size + 1e-9 * np.eye(d)
        distances = (offsets @ np.linalg.inv(covariance) * offsets).sum(axis=1)
        logs.append(
            np.log(size / n) - (np.linalg.slogdet(2 * np.pi * covariance)[1] + distances) / 2
        )
    return float(by_neighbours - logsumexp(logs, axis=0).mean() + _n_parameters(len(shares), d) / n)


def _principal_coordinates(X: np.ndarray) -> np.ndarray:
    """Along two axes at least, where there are two, and scaled to a mean square of 1."""
    centred = (X - X[0]) / np.ptp(X, axis=0).max()
    centred -= centred.mean(axis=0)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    held = variances[::-1].cumsum() / variances.sum()
    d = min(max(int(np.searchsorted(held, _JUDGED_VARIANCE)) + 1, 2), (variances > 1e-9).sum())
    Z = centred @ axes[:, -d:]
    return Z / Z.std()


def _mixture(points: np.ndarray, labels: np.ndarray, k: int) -> np.ndarray:
    """Each Gaussian's share of each point, by expectation–maximisation.

    Each covariance gets one point's worth of the mean variances, so that none can collapse.
    """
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
    return shares
