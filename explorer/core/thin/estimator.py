"""PRC as a scikit-learn clusterer."""

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin

from ...network import Network
from .mending import mended
from .prc import build_hierarchy


class PinchRatioClustering(ClusterMixin, BaseEstimator):
    """Cut a graph, or the neighbour graph of some points, at its pinches."""

    def __init__(
        self,
        n_clusters=2,
        *,
        threshold=None,
        affinity="knn",
        n_neighbors=None,
        criterion="auto",
        recursive=True,
        init="auto",
        n_init=1,
        refine=False,
        mend=True,
        n_jobs=None,
        random_state=0,
    ):
        for name, value in list(locals().items())[1:]:
            setattr(self, name, value)

    def fit(self, X, y=None):
        net = (
            Network.from_graph(X)
            if self.affinity == "precomputed"
            else Network.from_points(X, self.affinity, n_neighbors=self.n_neighbors)
        )
        tree = self.hierarchy_ = build_hierarchy(
            net,
            self.n_clusters,
            self.threshold,
            criterion=self.criterion,
            recursive=self.recursive,
            init=self.init,
            n_init=self.n_init,
            refine=self.refine,
            random_state=self.random_state,
        )
        labels = tree.labels(tree.chosen())
        self.labels_ = mended(net, labels) if self.mend else labels
        self.moved_ = np.flatnonzero(labels != self.labels_)
        self.pinch_ratios_ = np.array([s.pinch_ratio for s in tree.splits])
        return self
