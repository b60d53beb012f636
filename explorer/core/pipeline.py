"""Learn a metric from the links, join the nodes that it puts close, and cut that graph."""

from __future__ import annotations

import warnings
from typing import Any, Literal, Self

import numpy as np
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    ClusterMixin,
    TransformerMixin,
)
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted

from .._affinity import neighbour_count
from .._checks import Matrix
from .._progress import Progress, reporting
from .._words import check_choice
from ..network import Network
from .clustering.estimator import PinchRatioClustering
from .clustering.neighbours.new_points import voted_labels
from .features.encoder import resolved
from .features.matching import has_text_names
from .joined_graph import joined
from .metric.estimators import CTML, SPML, as_network, graph_or_y
from .metric.settings import METHODS, check_count


class LearnThenCut(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):
    """Cluster a network's nodes by their features, under a metric learned from its links.

    It learns the metric, joins each node to its nearest under it, and cuts that graph with PRC.
    With `use_links` it cuts the links too. `predict` can place a new node that has no links yet.

    Parameters
    ----------
    n_clusters : int, default=2
        The most clusters.
    method : {'SPML', 'CTML'}, default='SPML'
        Whether the metric learns from the links or from the commute times. Either is trained by
        L-BFGS.
    lam : float, default=1e-06
        λ, the strength of regularisation: the loss includes λ/2 times the sum of M's squared
        entries. A large λ keeps M small, which guards against overfitting, but too large a λ stops
        it from fitting at all.
    rank : int or None, default=32
        The most dimensions that the metric may use. None sets no limit.
    scale : {'auto', 'standard', 'unit', 'whiten', None}, default='auto'
        How the features are prepared, as in `SPML`. With 'auto', their units do not matter.
    n_iter : int, default=100
        The most steps of L-BFGS.
    unit_rows : bool, default=False
        Whether each node's features are first scaled to length 1. TF-IDF weighting does so anyway.
    n_neighbors : int or None, default=None
        How many near nodes each is joined to. None means 4(⌊ln n⌋ + 1), or a quarter of the mean
        cluster if that is less, and at least ⌊ln n⌋ + 1.
    random_state : int, numpy generator or None, default=0
        Fixes the random choices. None draws a new seed each time.
    use_links : bool, default=False
        Whether the links join the graph that is cut. They have a mean weight of 1, and a pair of
        near neighbours weighs the share of the links that the metric finds, beyond chance. So a
        metric that explains few links has little say.
    weighting : {'auto', 'tfidf', None}, default='auto'
        'tfidf' suits counts, such as of words, and 'auto' chooses it for them. None or False uses
        the features as they are.
    procedure : str, default='default'
        How the graph is cut, as in `PinchRatioClustering`.
    verbose : bool or callable, default=False
        True shows progress bars. A function is often called with the number of stages done, of
        two, and may raise to cancel.

    Attributes
    ----------
    labels_ : ndarray of shape (n,)
        Each node's cluster.
    pinch_ratios_ : ndarray
        Each cut's ratio, in the order made.
    learner_ : SPML or CTML
        The fitted metric.
    clusterer_ : PinchRatioClustering
        The fitted clustering.
    n_iter_ : int
        The number of steps that L-BFGS took.
    n_features_in_ : int
        The number of features, d.
    feature_names_in_ : ndarray of str
        The features' names, if they had any and all were text.

    See Also
    --------
    PipelinePanel, sweep

    Notes
    -----
    `GridSearchCV` cannot tune `lam`, since it would split the graph's rows and not its columns. Use
    ``sweep(net, method="SPML", solver="lbfgs", rank=32, n_iter=100, held_out=0.2)``, which hides
    whole nodes, and take the λ with the highest `held_out_link_auc`.

    References
    ----------
    Shaw, B., Huang, B. and Jebara, T. (2011). Learning a distance metric from a network.

    Heisterkamp, D. R. and Johnson, J. (2013). Pinch ratio clustering from a topologically intrinsic
    lexicographic ordering.

    Examples
    --------
    >>> from explorer import datasets
    >>> net = datasets.guilds()
    >>> model = LearnThenCut(3).fit(net)
    >>> bool(model.predict(net.features[:1])[0] == model.labels_[0])
    True
    """

    _voters: np.ndarray | None  #: the fitted nodes' points, where the clusterer has only a graph
    _named: bool

    def __init__(
        self,
        n_clusters: int = 2,
        *,
        method: str = "SPML",
        lam: float = 1e-6,
        rank: int | None = 32,
        scale: str | None = "auto",
        n_iter: int = 100,
        unit_rows: bool = False,
        n_neighbors: int | None = None,
        random_state: Any = 0,
        use_links: bool = False,
        weighting: str | Literal[False] | None = "auto",
        procedure: str = "default",
        verbose: Progress = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.method = method
        self.lam = lam
        self.rank = rank
        self.scale = scale
        self.n_iter = n_iter
        self.unit_rows = unit_rows
        self.n_neighbors = n_neighbors
        self.random_state = random_state
        self.use_links = use_links
        self.weighting = weighting
        self.procedure = procedure
        self.verbose = verbose

    def fit(self, X: Any, graph: Any = None, *, y: Any = None) -> Self:
        """Learn the metric, and cut the neighbour graph under it.

        Parameters
        ----------
        X : array, sparse matrix or DataFrame of shape (n, d), or Network
            The nodes' features, or one Network that has both features and links.
        graph : Network, networkx graph or adjacency matrix, default=None
            The links between the rows of `X`. Leave it out if `X` is a Network.
        y : the same, default=None
            scikit-learn's name for `graph`.

        Returns
        -------
        self
            The fitted model.

        Raises
        ------
        ValueError
            A setting is out of range, or no metric can be learned from the data.
        """
        self._clusterer(2)  # refuse a bad setting before the long part
        net = self._prepared(as_network(X, graph_or_y(graph, y)))
        with reporting(self.verbose, "Learn, then cut", 2, "stages") as tick:
            learner = self._learner().fit(net)
            points = learner._points(learner._checked(net))
            tick()
            clusterer = self._clusterer(net.n_nodes).set_params(verbose=lambda _: tick(0))
            with warnings.catch_warnings():  # one learned direction may rightly outweigh the rest
                warnings.filterwarnings("ignore", "Column .* of the variance")
                clusterer.fit(self._joined(points, net) if self.use_links else points)
            tick()
        self.learner_, self.clusterer_ = learner, clusterer.set_params(verbose=False)
        self._voters = points if self.use_links else None
        self._named, self._as_fitted = has_text_names(X), self.get_params() | {"verbose": False}
        return self

    @property
    def n_iter_(self) -> int:
        """The number of steps that L-BFGS took."""
        return self.learner_.n_iter_

    @property
    def n_features_in_(self) -> int:
        """The number of features."""
        return self.learner_.n_features_in_

    @property
    def feature_names_in_(self) -> np.ndarray:
        """The features' names, if they had any and all were text."""
        if not self._named:
            raise AttributeError("The features had no names, or names that were not all text.")
        return self.learner_.feature_names_in_

    @property
    def _n_features_out(self) -> int:
        return self.learner_._n_features_out

    @property
    def labels_(self) -> np.ndarray:
        """Each node's cluster."""
        return self.clusterer_.labels_

    @property
    def pinch_ratios_(self) -> np.ndarray:
        """Each cut's pinch ratio, in the order made."""
        return self.clusterer_.pinch_ratios_

    def fit_predict(self, X: Any, graph: Any = None, *, y: Any = None) -> np.ndarray:
        """Fit, and give the clusters.

        Parameters
        ----------
        X : array, sparse matrix or DataFrame of shape (n, d), or Network
            The nodes' features, or one Network that has both features and links.
        graph : Network, networkx graph or adjacency matrix, default=None
            The links between the rows of `X`. Leave it out if `X` is a Network.
        y : the same, default=None
            scikit-learn's name for `graph`.

        Returns
        -------
        ndarray of shape (n,)
            Each node's cluster.
        """
        return self.fit(X, graph_or_y(graph, y)).labels_

    def transform(self, X: Any) -> Matrix:
        """The rows of `X` as points, whose Euclidean distances follow the learned metric.

        Parameters
        ----------
        X : array, sparse matrix, DataFrame or Network
            Features, with a row for each node. Named columns are matched by name.

        Returns
        -------
        array with a row for each of X's
            The points.
        """
        return self._points(X)

    def predict(self, X: Any) -> np.ndarray:
        """Give each row of features the cluster that holds most of its nearest fitted nodes.

        Parameters
        ----------
        X : array, sparse matrix, DataFrame or Network
            Features, with a row for each node. Named columns are matched by name.

        Returns
        -------
        ndarray of int
            Each row's cluster.
        """
        points = self._points(X)
        if self._voters is None:
            return self.clusterer_.predict(points)
        k = self.clusterer_.n_neighbors
        return voted_labels(points, self._voters, self.labels_, k, "euclidean")

    def _points(self, X: Any) -> Matrix:
        """`transform`, as an array whatever `set_output` says."""
        check_is_fitted(self)
        rows = self.learner_._checked(X)
        scaled = self._as_fitted["unit_rows"] and not self.learner_.weighting_
        return self.learner_._points(normalize(rows) if scaled else rows)

    def _joined(self, points: Matrix, net: Network) -> Network:
        """The links of `net`, with those between near neighbours among its nodes' points."""
        k = self._clusterer(net.n_nodes).n_neighbors
        near = Network.from_points(points, n_neighbors=k, group_copies=False).adjacency
        return Network(joined(near, net.adjacency))

    def _prepared(self, net: Network) -> Network:
        """The network as the learner is given it."""
        check_choice("unit_rows", self.unit_rows, (True, False))
        if not self.unit_rows or net.features is None or resolved(net, self.weighting or None):
            return net
        return net._replace(features=normalize(net.features))

    def _learner(self) -> SPML | CTML:
        check_choice("method", self.method, METHODS)
        return (SPML if self.method == "SPML" else CTML)(
            lam=self.lam,
            scale=self.scale,
            solver="lbfgs",
            n_iter=self.n_iter,
            rank=self.rank,
            random_state=self.random_state,
            weighting=self.weighting or None,
        )

    def _clusterer(self, n_nodes: int) -> PinchRatioClustering:
        check_count("n_clusters", self.n_clusters)
        check_choice("use_links", self.use_links, (True, False))
        k = self.n_neighbors
        if k is None:
            # Training pulls linked nodes into tight knots, and few neighbours would see only those.
            usual = max(neighbour_count(n_nodes), 1)
            k = min(max(n_nodes // (4 * self.n_clusters), usual), 4 * usual)
        check_count("n_neighbors", k)
        return PinchRatioClustering(
            self.n_clusters, n_neighbors=k, procedure=self.procedure, random_state=self.random_state
        )

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.target_tags.required = True
        return tags
