"""The scores that the nodes' features give, as they are and under a metric learned from links."""

import numpy as np
import scipy.sparse as sp
from scipy.linalg import eigh, qr

from ..._checks import Matrix, without_offsets
from ..._progress import advance
from ..._table import sources_of, with_blanks
from ...network import Network
from ..features.encoder import fit_encoder
from ..features.weighting import unit_rows
from ..metric.forms import times_columns
from ..metric.lbfgs import FactorSolver
from ..metric.scaling import Scaled, equal_shares
from ..metric.settings import Settings
from ..metric.triplets import Sampled, Triplets, link_triplets
from .path_scores import Score, Smoother
from .products import RowProducts

SCALES = "auto", "standard"
RANK, LAM, ITERATIONS = 64, 1e-4, 40
#: The metric learns from this many triplets for each edge, within these bounds.
_TRIPLETS_PER_EDGE, _TRIPLETS = 20, (10_000, 150_000)
_N_AXES = 128
#: Up to this many nodes, a table with more columns than rows is turned onto all its axes.
_MAX_TURNED = 1_000


class Features:
    """The features, ready to compare. Nothing here depends on the links, so nothing can leak.

    They are encoded as for SPML. Then all but counts are scaled, since they may be in any units.

    Attributes
    ----------
    given, rows
        The features with NaN for a blank, and once they are prepared.
    axes
        Their leading principal axes, as columns.
    """

    def __init__(self, net: Network, weighting: str | None, scale: str) -> None:
        self.encoder = fit_encoder(net, weighting, scale)
        self.weighting, rows = self.encoder.weighting, self.encoder.rows_of(net)
        self.given = rows if self.weighting.name else with_blanks(net.features, net.blanks)
        self.sources = sources_of(net.features, net.feature_names)
        X = self._encoded = self.encoder.apply(rows)
        n, d = X.shape
        self._centre, self._scale = np.zeros(d), np.ones(d)
        if self.weighting.name is None:
            X = without_offsets(X, X)
            if isinstance(X, np.ndarray):
                self._centre = X.mean(axis=0)
            if self.encoder.blocks:
                self._scale = equal_shares(_variances(X), self.encoder.groups)
            else:
                size = abs(X).max(axis=0)
                size = size if isinstance(size, np.ndarray) else size.toarray()
                self._scale = _inverse(size)  # first, so that no square overflows
                deviation = np.sqrt(_variances(times_columns(X, self._scale)))
                self._scale *= _inverse(np.where(deviation > 1e-7, deviation, 0))
        self.rows = self.prepare(rows)
        self.mean, self.variances = self.rows.mean(axis=0), _variances(self.rows)
        self.vary = bool(self.variances.max() > 1e-14)
        self._turned = n < d and n <= _MAX_TURNED
        self.axes = self._principal_axes(n if self._turned else min(n, d, _N_AXES))

    def prepare(self, X: Matrix) -> Matrix:
        """Any rows, treated as the network's own were."""
        X = self.encoder.apply(X)
        if self.weighting.name is not None:
            return sp.csr_array(X)
        X = sp.csr_array(X) if sp.issparse(self._encoded) else _dense(X)
        X = without_offsets(X, self._encoded)
        return times_columns(X - self._centre if isinstance(X, np.ndarray) else X, self._scale)

    def project(self, rows: Matrix, directions: np.ndarray) -> np.ndarray:
        """Prepared rows, less the mean, along these directions. Sparse rows stay sparse."""
        return rows @ directions - self.mean @ directions

    def learn(
        self, adjacency: sp.csr_array, seed: int, nodes: np.ndarray | None = None
    ) -> np.ndarray:
        """The factor of SPML's metric on the prepared rows, from the graph on `nodes` or on all."""
        rows = self.rows if nodes is None else self.rows[nodes]
        is_even = adjacency.nnz in (0, rows.shape[0] * (rows.shape[0] - 1))  # no links, or all
        if is_even or _variances(rows).max() <= 1e-14:
            return np.zeros((rows.shape[1], 1))
        scaled = Scaled(self.project(rows, self.axes) if self._turned else rows, "unit", False)
        size = int(np.clip(_TRIPLETS_PER_EDGE * adjacency.nnz // 2, *_TRIPLETS))
        settings = Settings("SPML", lam=LAM, solver="lbfgs", rank=RANK, random_state=seed)
        solver = FactorSolver(scaled, _FixedSample(link_triplets(adjacency), size), settings)
        while solver.step < ITERATIONS and not solver.converged:
            advance(0)
            solver.advance(ITERATIONS)
        factor = scaled.given_units(solver.metric()).values
        return self.axes @ factor if self._turned else factor

    def _principal_axes(self, k: int) -> np.ndarray:
        """By subspace iteration (Halko, Martinsson & Tropp 2011), which is exact at full rank."""
        # A saved model finds these again, and NumPy promises never to change RandomState's numbers.
        axes = np.random.RandomState(0).normal(size=(self.rows.shape[1], k))
        for _ in range(1 if k == min(self.rows.shape) else 4):
            advance(0)
            axes = qr(self.rows.T @ self.project(self.rows, axes), mode="economic")[0]
        points = self.project(self.rows, axes)
        return axes @ eigh(points.T @ points)[1][:, ::-1]


class FeatureScores:
    """The feature scores under one graph, and the metric that was learned from it.

    Attributes
    ----------
    scores
        Each score by name. A "smoothed" one is the cosine of two nodes' surroundings.
    """

    def __init__(self, features: Features, factor: np.ndarray, smooth: Smoother) -> None:
        self.features, self.factor = features, factor
        self._directions = {"metric": factor, "features": features.axes[:, :_N_AXES]}
        points = RowProducts(features.project(features.rows, factor))
        self.points = points.matrix
        lengths = np.einsum("ij,ij->i", self.points, self.points, dtype=np.float64)
        self._cosine = RowProducts(unit_rows(features.rows))
        self.smoothed = {
            name: RowProducts(unit_rows(smooth(self._unit(features.rows, name))))
            for name in self._directions
        }
        self.scores: dict[str, Score] = {
            "feature_cosine": self._cosine,
            "learned_metric": lambda pairs: 2 * points(pairs) - np.add(*lengths[pairs.T]),
            **{f"smoothed_{name}": score for name, score in self.smoothed.items()},
        }

    def of_newcomer(self, row: Matrix, others: np.ndarray) -> dict[str, np.ndarray]:
        """The scores of one prepared row against these nodes. It has no surroundings to smooth."""
        gaps = self.points[others] - self.features.project(row, self.factor)
        return {
            "feature_cosine": self._cosine.matrix[others] @ _dense(unit_rows(row))[0],
            "learned_metric": -np.einsum("ij,ij->i", gaps, gaps),
            **{
                f"smoothed_{name}": score.matrix[others] @ self._unit(row, name)[0]
                for name, score in self.smoothed.items()
            },
        }

    def _unit(self, rows: Matrix, name: str) -> np.ndarray:
        return unit_rows(self.features.project(rows, self._directions[name]))


class _FixedSample(Sampled):
    """As many triplets as suit the graph. A fit learns several metrics, so small must be quick."""

    def __init__(self, triplets: Triplets, size: int) -> None:
        self._triplets, self._size = triplets, size

    def sample(self, count: int, seed: int) -> np.ndarray:
        return self._triplets.stream(seed)(self._size)


def _variances(X: Matrix) -> np.ndarray:
    if isinstance(X, np.ndarray):
        return X.var(axis=0)
    return np.maximum((X * X).mean(axis=0) - X.mean(axis=0) ** 2, 0)


def _inverse(values: np.ndarray) -> np.ndarray:
    return np.divide(1, values, out=np.zeros(len(values)), where=values > 1e-300)


def _dense(X: Matrix) -> np.ndarray:
    return X if isinstance(X, np.ndarray) else X.toarray()
