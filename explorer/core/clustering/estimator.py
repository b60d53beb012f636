"""PRC as a scikit-learn clusterer."""

from __future__ import annotations

import copy
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy.sparse as sp
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from ..._checks import Matrix, check_features, is_frame
from ..._columns import standardized, swamping_notes
from ..._words import check_choice, count
from ...network import Network, given_network, lists_edges
from .graph import IntGraph
from .neighbours.checks import check_no_point_settings, checked_points
from .neighbours.new_points import voted_labels
from .neighbours.points import Points
from .notes import clique_notes
from .prc.hierarchy import Hierarchy
from .procedures import Clustering, build_hierarchy, cluster, procedure_of
from .quality import conductances, modularity
from .selection.significance import CutTest, cut_tests
from .selection.stability import Stability, stability
from .tilo.descent import counting


class PinchRatioClustering(ClusterMixin, BaseEstimator):
    """Cut a graph, or the neighbour graph of some points, at its pinches.

    TILO puts the nodes in a thin order. A valley in that order's widths has a pinch ratio: its
    width over the lower of the highest widths on its two sides. Near 0 is a narrow neck, and near 1
    is hardly a dip. PRC cuts at the best valley, and goes on with whichever piece, or block, offers
    the best next cut.

    Parameters
    ----------
    n_clusters : int, 'auto' or None, default=2
        How many clusters. 'auto' chooses their number, which is 1 if noise could explain them. None
        cuts at every valley.
    threshold : float or None, default=None
        The highest pinch ratio to cut at, from 0 to 1. None sets no limit. With no limit on either,
        the whole hierarchy is built.
    affinity : {'knn', 'gaussian', 'precomputed'}, default='knn'
        How points are joined: each to its nearest, or all pairs by a Gaussian weight.
        'precomputed' says that a matrix is a graph's adjacency matrix. A Network or a networkx
        graph needs no setting.
    n_neighbors : int or None, default=None
        How many near points each is joined to, by edges of weight 1. None lets each of n points
        rank its 2(⌊ln n⌋ + 1) nearest, with heavy edges where two rank each other high. In the
        other procedures, and for a Gaussian graph's σ, it means ⌊ln n⌋ + 1.
    metric : str, default='euclidean'
        The distance between points: 'cosine', which suits word counts and embeddings, or any other
        name that scikit-learn's `NearestNeighbors` takes. With 'precomputed', `X` is a square
        table of distances.
    standardize : bool, default=False
        Whether each column of the points is first divided by its standard deviation. Use it when
        the columns have different units, or the one with the largest numbers decides alone.
    procedure : {'default', 'classic', 'paper'}, default='default'
        The list of steps. 'paper' is that of Heisterkamp & Johnson (2013): the thinnest of ten
        refined random starts, cut at the lowest pinch ratio, with no refinement. It overrides
        `criterion`, `init`, `n_init` and `refine`. 'classic' cuts, and then moves single nodes. It
        never merges clusters.
    criterion : {'auto', 'pinch_ratio', 'normalized_cut'}, default='auto'
        What ranks the valleys. The normalised cut is the cut's weight over each side's total
        degree, added up. 'auto' weighs the pinch ratio against that, so it prefers cuts that leave
        two large pieces to cuts that trim off a few nodes.
    recursive : bool, default=True
        Whether each block is ordered again before it is cut. If False, one order serves them all.
    mend : bool, default=True
        Whether the clusters are refined after the cuts. If False, each is a block of the tree.
    init : {'auto', 'multilevel', 'spectral', 'random'}, sequence of int or dict, default='auto'
        The first order. 'multilevel' merges close neighbours, orders the groups, and undoes the
        merges. 'spectral' sorts by the Fiedler vector. 'auto' is multilevel, with a roughly
        spectral start too if that finds no clear pinch. You may also give an order, or `{'labels':
        labels}` to keep another method's clusters together. 'auto' limits the shifting in blocks of
        more than 5,000 nodes.
    n_init : int, default=1
        How many times to start. The thinnest order wins.
    refine : bool, default=False
        Whether to look for shifts at every level of a peak's flanks, not only at its top. It is
        slower, and can end thinner.
    n_jobs : int or None, default=None
        How many threads share the starts. None means 1, and -1 all. The result is the same.
    random_state : int, numpy generator or None, default=0
        Fixes the random choices. None draws a new seed each time.
    verbose : bool or callable, default=False
        True shows a count of the shifts. A function is often called with that count, and may raise
        to cancel.
    skip : sequence of str, default=()
        Steps to switch off: 'weigh_sizes', 'set_aside', 'second_start', 'cut_further',
        'move_nodes', 'merge_back', 'fit_gaussians' or 'connect'.

    Attributes
    ----------
    labels_ : ndarray of shape (n,)
        Each node's cluster.
    n_clusters_ : int
        How many clusters there are.
    steps_ : list of Step
        Each step from the cuts to the clusters: its `name`, whether it was `kept`, `n_moved`, the
        `reason` in a sentence, and the `labels` after it.
    choice_ : Choice or None
        With 'auto', the reason, the `coarse` and `fine` levels, the curve and the runners-up.
    modularity_ : float
        The share of weight inside clusters, less the share expected from the degrees alone.
    conductances_ : ndarray of shape (n_clusters_,)
        For each cluster, the weight that leaves it over its volume, the sum of its degrees, or over
        the rest's if that is less.
    notes_ : list of str
        Remarks on the data: a column that swamps the rest, or a network made of cliques.
    pinch_ratios_ : ndarray of shape (n_clusters_ - 1,)
        Each cut's ratio, in the order made.
    is_pinch_cluster_ : ndarray of bool
        Whether each cut passed the exact check, in the graph that was ordered to find it.
    moved_ : ndarray of int
        The rows that refinement took out of the block that the cuts put them in.
    strays_ : ndarray of int
        The rows that have no path to the main part of their cluster.
    hierarchy_ : Hierarchy
        The tree of splits.

    See Also
    --------
    tilo, PinchPanel

    References
    ----------
    Johnson, J. (2012). Topological graph clustering with thin position. arXiv:1206.0771.

    Heisterkamp, D. R. and Johnson, J. (2013). Pinch ratio clustering from a topologically intrinsic
    lexicographic ordering.

    Examples
    --------
    >>> from explorer.datasets import two_triangles
    >>> model = PinchRatioClustering(2).fit(two_triangles())
    >>> model.labels_, model.pinch_ratios_
    (array([0, 0, 0, 1, 1, 1]), array([0.5]))
    >>> from explorer.datasets import planted_partition
    >>> PinchRatioClustering("auto").fit(planted_partition()).n_clusters_
    3
    """

    _points: Matrix  #: as they were given, or None for a graph

    def __init__(
        self,
        n_clusters: int | str | None = 2,
        *,
        threshold: float | None = None,
        affinity: str = "knn",
        n_neighbors: int | None = None,
        metric: str = "euclidean",
        standardize: bool = False,
        procedure: str = "default",
        criterion: str = "auto",
        recursive: bool = True,
        mend: bool = True,
        init: Any = "auto",
        n_init: int = 1,
        refine: bool = False,
        n_jobs: int | None = None,
        random_state: Any = 0,
        verbose: Any = False,
        skip: Sequence[str] = (),
    ) -> None:
        self.n_clusters = n_clusters
        self.threshold = threshold
        self.affinity = affinity
        self.n_neighbors = n_neighbors
        self.metric = metric
        self.standardize = standardize
        self.procedure = procedure
        self.criterion = criterion
        self.recursive = recursive
        self.mend = mend
        self.init = init
        self.n_init = n_init
        self.refine = refine
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.verbose = verbose
        self.skip = skip

    def fit(self, X: Any, y: Any = None) -> PinchRatioClustering:
        """Cluster the rows of `X`, or the nodes of a graph.

        It warns if too few clusters exist, or if one column swamps the rest. If it fails, an
        earlier fit stays as it was.

        Parameters
        ----------
        X : array of shape (n, d), or a graph
            Points, a Network or a networkx graph. With affinity='precomputed' a matrix is an
            adjacency matrix, and with metric='precomputed' it holds distances.
        y : None, default=None
            Ignored. scikit-learn's pipelines pass it.

        Returns
        -------
        self
            The fitted model.

        Raises
        ------
        ValueError
            The data or a setting is not valid.
        """
        fitted = copy.copy(self)  # so that a refusal or an interrupt leaves this one as it was
        fitted._fit(X)
        self.__dict__ = fitted.__dict__
        return self

    def _fit(self, X: Any) -> None:
        check_choice("affinity", self.affinity, ("knn", "gaussian", "precomputed"))
        check_choice("standardize", self.standardize, (False, True))
        self._settle()
        self._has_old_tree = False  # as a model has that an earlier default made and saved
        data = self._data_of(X)
        with counting(self._progress()):
            tree = build_hierarchy(data, 1, procedure=self._procedure, **self._tree_settings())
        found = self._cluster(tree, self.n_clusters, self.threshold, stacklevel=4)
        self._adopt(found)
        for note in self._swamping:
            warnings.warn(note, stacklevel=3)

    def _settle(self) -> None:
        """Fix the settings that a fitted model goes on using, whatever is set afterwards."""
        self._procedure = procedure_of(self.procedure, self.skip, self.mend)
        self._is_standardized = self.standardize
        self._as_fitted = self.get_params() | {"verbose": False}

    def _adopt(self, found: Clustering) -> None:
        tree = self.hierarchy_ = found.tree
        self.steps_, self.choice_ = found.steps, found.choice
        self.labels_, self.moved_ = found.labels.copy(), found.moved
        self.n_clusters_ = len(tree.splits) + 1
        self.pinch_ratios_ = np.array([split.pinch_ratio for split in tree.splits])
        self.strays_ = _strays(tree._graph, self.labels_)

    @property
    def modularity_(self) -> float:
        """The share of weight inside clusters, less the share expected from the degrees alone."""
        return modularity(self.hierarchy_._graph, self.labels_)

    @property
    def conductances_(self) -> np.ndarray:
        """For each cluster, the weight that leaves it over its volume, or the rest's if less."""
        return conductances(self.hierarchy_._graph, self.labels_)

    @property
    def notes_(self) -> list[str]:
        """Remarks on the data, such as a column that swamps the rest."""
        check_is_fitted(self)
        cutter = self.hierarchy_._cutter
        return clique_notes(cutter.g) if cutter.points is None else list(self._swamping)

    @property
    def is_pinch_cluster_(self) -> np.ndarray:
        """Whether each cut passed the exact check of `is_pinch_cluster`."""
        return np.array([split.is_pinch_cluster for split in self.hierarchy_.splits], bool)

    def cut(
        self, n_clusters: int | str | None = None, threshold: float | None = None
    ) -> np.ndarray:
        """The labels that a fit with this stopping rule gives. The model stays as it is.

        Only blocks that have not been ordered yet take any work.

        Parameters
        ----------
        n_clusters : int, 'auto' or None, default=None
            The most clusters, or 'auto' to have their number chosen.
        threshold : float or None, default=None
            The highest pinch ratio to cut at.

        Returns
        -------
        ndarray of shape (n,)
            Each node's cluster.
        """
        check_is_fitted(self)
        return self._cluster(self.hierarchy_, n_clusters, threshold).labels

    def predict(self, X: Any) -> np.ndarray:
        """Give each new point the cluster that holds most of its nearest fitted points.

        Nearer points count for more, so a fitted point keeps its label.

        Parameters
        ----------
        X : array of shape (m, d)
            The new points. After a fit to a graph, each row holds a new node's weights to the
            fitted nodes, and one with none gets −1. After a fit to distances, it holds a new
            point's distances to the fitted ones.

        Returns
        -------
        ndarray of shape (m,)
            Each new point's cluster.
        """
        check_is_fitted(self)
        n, points = len(self.labels_), self.hierarchy_._cutter.points
        if points and self._points is None and np.shape(X)[1:] == (points.X.shape[1],) != (n,):
            raise ValueError(
                "This model was fitted to a Network, so predict takes each new node's weights to "
                "its nodes. To place new points, fit to the points themselves: net.features."
            )
        X = self._validated(X, False)
        if self._points is not None:
            new = self._scaled(X)
            return voted_labels(new, points.X, self.labels_, points.n_neighbors, points.metric)
        check_non_negative(X, "PinchRatioClustering.predict")
        links = sp.csr_array(X) @ sp.csr_array((np.ones(n), self.labels_, np.arange(n + 1)))
        return np.where(links.sum(axis=1) > 0, links.argmax(axis=1), -1)

    def test_cuts(self, n_draws: int = 19) -> list[CutTest]:
        """Ask of each cut whether noise could explain it.

        The block that was cut is compared with a null model: data like it, with no clusters. For a
        graph that is its edges rewired, with each node keeping its number of edges. For points it
        is one even cloud of the same size and shape. Each draw takes about as long as one cut.

        Parameters
        ----------
        n_draws : int, default=19
            How many times to draw from the null model. The lowest p-value is 1 / (n_draws + 1).

        Returns
        -------
        list of CutTest
            One for each of `pinch_ratios_`, with its `p_value` and its `null_ratios`.

        Examples
        --------
        >>> from explorer.datasets import planted_partition
        >>> model = PinchRatioClustering(2).fit(planted_partition())
        >>> model.test_cuts()[0].p_value
        0.05
        """
        check_is_fitted(self)
        return cut_tests(self.hierarchy_, self.hierarchy_.splits, n_draws, self._progress())

    def stability(self, n_runs: int = 10) -> Stability:
        """Cluster again with other seeds and perturbed data, and see what stays together.

        A graph's weights are drawn again at random round their own values. Points are joined again
        without a fifth of them. Stable need not mean right: noise can have stable clusters.

        Parameters
        ----------
        n_runs : int, default=10
            How many times to cluster again. Each run takes about as long as the fit.

        Returns
        -------
        Stability
            Its `nodes` and `clusters` each hold numbers from 0 to 1.

        Examples
        --------
        >>> from explorer.datasets import two_moons
        >>> model = PinchRatioClustering(2).fit(two_moons())
        >>> bool(model.stability().clusters.min() > 0.8)
        True
        """
        check_is_fitted(self)

        def again(tree: Hierarchy, k: int) -> np.ndarray:
            return cluster(tree, self._procedure, k).labels

        return stability(self.hierarchy_, self.labels_, again, n_runs, self._progress())

    def _data_of(self, X: Any) -> Network | Points:
        """What is to be cut. It records the input too."""
        if lists_edges(X):
            raise ValueError("This DataFrame lists edges. Read it with explorer.load(table).")
        is_rescaled = self.standardize or self.metric != "euclidean"
        if isinstance(X, Network) and X._affinity == ("knn", None) and is_rescaled:
            X = X.features  # it asked for no graph, so its points are the data
        elif is_frame(X) and self.affinity != "precomputed":
            check_features(X, what="points")  # which names the row and the column of a fault
        if self.affinity == "precomputed" or isinstance(X, Network) or hasattr(X, "adj"):
            check_no_point_settings(self.affinity, self.metric, self.standardize)
            net = given_network(X)
            validate_data(self, net.adjacency, skip_check_array=True)
            self._points = None
            self._swamping = (
                swamping_notes(net.features, net.feature_names) if net._affinity else []
            )
            return net
        self._points = checked_points(self._validated(X, True), self.metric, self.standardize)
        return self._own_points()

    def _own_points(self) -> Points:
        X = self._scaled(self._points)
        names = getattr(self, "feature_names_in_", [f"x{at}" for at in range(X.shape[1])])
        are_raw = not self.standardize and self.metric != "precomputed"
        self._swamping = swamping_notes(X, names) if are_raw else []
        return Points(X, self.metric, self.affinity, self.n_neighbors, self._procedure.plain_graph)

    def _validated(self, X: Any, reset: bool) -> Matrix:
        return validate_data(self, X, accept_sparse="csr", dtype=np.float64, reset=reset)

    def _scaled(self, points: Matrix) -> Matrix:
        return standardized(points, self._points) if self._is_standardized else points

    def _tree_settings(self) -> dict[str, Any]:
        names = "criterion", "recursive", "init", "n_init", "refine", "n_jobs", "random_state"
        return {name: getattr(self, name) for name in names}

    def _cluster(
        self, tree: Hierarchy, n_clusters: Any, threshold: float | None, stacklevel: int = 3
    ) -> Clustering:
        found = cluster(tree, self._procedure, n_clusters, threshold, self._progress())
        n_found = len(found.tree.splits) + 1
        if found.choice is None and threshold is None and n_found < (n_clusters or 0):
            warnings.warn(
                f"Found {count(n_found, 'cluster')}, fewer than the {n_clusters:,} asked for: "
                "no block has a valley left to cut.",
                ConvergenceWarning,
                stacklevel=stacklevel,
            )
        return found

    def _progress(self) -> Any:
        return self.verbose if callable(self.verbose) else bool(self.verbose)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = self.metric != "precomputed"
        is_square = "precomputed" in (self.affinity, self.metric)
        tags.input_tags.pairwise = tags.input_tags.positive_only = is_square
        return tags


def _strays(g: IntGraph, labels: np.ndarray) -> np.ndarray:
    part = g.components()
    main = sp.csr_array((np.ones(g.n), (labels, part))).argmax(axis=1)
    return np.flatnonzero(part != main[labels])
