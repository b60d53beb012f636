"""Label new points by a vote of their nearest fitted points."""

import warnings

import numpy as np

from ...._affinity import neighbour_count, well_scaled
from ...._checks import Matrix
from ...._progress import advance

#: New points go in batches of about this many multiplications, so that Ctrl-C gets through.
_BATCH_WORK = 5e8


def voted_labels(
    new: Matrix, fitted: Matrix, labels: np.ndarray, n_neighbors: int | None, metric: str
) -> np.ndarray:
    """Nearer points count for more, so a fitted point keeps its label."""
    from sklearn.neighbors import KNeighborsClassifier

    k = max(neighbour_count(len(labels), n_neighbors), 1)
    voters = KNeighborsClassifier(k, weights="distance", metric=metric)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")
        voters.fit(well_scaled(fitted, metric)[0], labels)
    new = well_scaled(new, metric, fitted)[0]
    size, found = int(_BATCH_WORK / (fitted.size + 1)) + 1, []
    for start in range(0, new.shape[0], size):
        advance(0)
        found.append(voters.predict(new[start : start + size]))
    return np.concatenate(found)
