"""Distances that need no learning, which a learned one has to beat."""

from collections.abc import Iterator

import numpy as np

from ..._checks import Matrix
from ..features.weighting import fit_weighting, unit_rows
from .forms import Metric, euclidean
from .problem import Problem
from .scaling import column_variances

EUCLIDEAN, TFIDF = "Euclidean", "TF-IDF cosine"


class _Cosine(Metric):
    """1 − the cosine, for rows of length 1. Euclidean distance would put an empty row near all."""

    def distances(self, X: Matrix, Y: Matrix | None = None) -> np.ndarray:
        cosines = X @ (X if Y is None else Y).T
        return 1 - (cosines if isinstance(cosines, np.ndarray) else cosines.toarray())


def baselines(problem: Problem) -> Iterator[tuple[str, Problem, Metric]]:
    """Each one's name, the problem with the features that it measures, and its metric.

    Whatever is fitted, the variances and the IDF, is fitted on the training nodes.
    """
    X = problem.given
    d, raw = X.shape[1], problem.encoded(None, None)
    yield EUCLIDEAN, raw, euclidean(d)
    variances = column_variances(raw.features)
    inverse = np.divide(1, variances, out=np.zeros_like(variances), where=variances > 1e-280)
    yield "Standardised", raw, Metric("diagonal", inverse)
    yield "Cosine", raw.with_features(unit_rows(X)), _Cosine("diagonal", np.ones(d))
    if X.min() >= 0:
        weighted = fit_weighting(raw.features, "tfidf").apply(X)
        yield TFIDF, raw.with_features(weighted), _Cosine("diagonal", np.ones(d))
