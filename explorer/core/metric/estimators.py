"""SPML and CTML as scikit-learn transformers."""

from __future__ import annotations

from dataclasses import fields
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted

from ..._checks import Matrix, as_real
from ..._progress import Progress, reporting
from ..._words import check_choice
from ...network import Network, given_network
from ..features.encoder import Encoder
from ..features.matching import fitted_rows, has_text_names
from ..features.weighting import WEIGHTINGS
from ..paths.few_pairs import FewCommuteTimes
from ..paths.memory import check_fits
from .cost import warn_if_slow
from .forms import Metric
from .problem import SAMPLED_NODES, Problem
from .settings import Settings, check_count
from .shared_docs import with_shared_docs
from .training import Start, finish, train

if TYPE_CHECKING:
    import pandas as pd

#: SPML's history has the scores against commute time up to this size.
_SPML_SCORED_NODES = 3_000


class _MetricLearner(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    _method: ClassVar[str]
    _metric: Metric
    _encoder: Encoder
    _used: Settings  #: as the last fit had them, with "auto" decided
    _steps: int  #: of every fit since the last cold start
    _columns: list[str]  #: the names that columns are matched by, numbers included
    _nodes: tuple[list[Any], Matrix] | None

    def __init__(
        self,
        lam: float = 1e-5,
        margin: float = 1.0,
        scale: str | None = "auto",
        solver: str = "auto",
        n_iter: int = 100_000,
        batch_size: int = 10,
        diagonal: bool = False,
        psd: str = "final",
        random_state: Any = 0,
        rank: int | None = None,
        *,
        weighting: str | None = "auto",
        warm_start: bool = False,
        verbose: Progress = False,
    ) -> None:
        self.lam = lam
        self.margin = margin
        self.scale = scale
        self.solver = solver
        self.n_iter = n_iter
        self.batch_size = batch_size
        self.diagonal = diagonal
        self.psd = psd
        self.random_state = random_state
        self.rank = rank
        self.weighting = weighting
        self.warm_start = warm_start
        self.verbose = verbose

    def fit(self, X: Any, graph: Any = None, *, y: Any = None) -> Self:
        """Learn M from the nodes' features and their graph.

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
            A setting is out of range, the features do not fit the graph or never vary, the graph
            yields no triplet, or the work would not fit in memory.

        Warns
        -----
        UserWarning
            The fit may take minutes, and a far quicker route exists.
        """
        settings = self._settings()
        graph = graph_or_y(graph, y)
        net, start = as_network(X, graph), None
        weighting: str | Encoder | None = self.weighting
        if self.warm_start and hasattr(self, "history_"):
            net, start = self._in_fitted_columns(net), self._start(settings)
            weighting = self._encoder
        seed = settings.random_state
        problem = self._problem(net, random_state=seed, weighting=weighting, scale=settings.scale)
        warn_if_slow(problem, [settings])
        settings = settings.for_width(problem.features.shape[1])
        with reporting(self.verbose, self._method, settings.last_step) as tick:
            last, history = finish(train(problem, settings, start=start, tick=tick))
        if start is None:
            has_names = graph is None or hasattr(X, "columns") or problem.encoder.blocks
            columns = net.feature_names if has_names else None
            named = has_text_names(X)
        else:
            columns, named = self._columns or None, hasattr(self, "feature_names_in_")
        self._set_fitted(last.metric, history, columns, named=named, encoder=problem.encoder)
        self._steps += start.steps if start else 0
        self._nodes = net.names, problem.features
        return self

    @property
    def metric_(self) -> np.ndarray:
        """M, with a row for each of `encoded_names_`: d × d, or length d if diagonal."""
        check_is_fitted(self)
        return self._metric.array()

    @property
    def encoded_names_(self) -> list[str]:
        """The columns that M is about. They are the features themselves, except for a table."""
        check_is_fitted(self)
        return self._encoder.names(self._columns or [f"x{at}" for at in range(self.n_features_in_)])

    def distances(self, X: Any, Y: Any = None) -> np.ndarray:
        """D_M from each row of `X` to each row of `Y`.

        They are never clipped, so psd='never' can make them negative.

        Parameters
        ----------
        X : array, sparse matrix, DataFrame or Network
            Features, with a row for each node. Named columns are matched by name.
        Y : the same, or None, default=None
            The nodes to measure to. None means `X`.

        Returns
        -------
        ndarray of shape (len(X), len(Y))
            The squared distances.
        """
        rows, columns = self._checked(X), None if Y is None else self._checked(Y)
        n, m = rows.shape[0], (rows if columns is None else columns).shape[0]
        check_fits(16 * n * m, f"A table of {n:,} × {m:,} distances", "Pass a few rows at a time.")
        return self._metric.distances(rows, columns)

    def transform(self, X: Any) -> Matrix:
        """Coordinates whose squared Euclidean distances are D_M.

        Parameters
        ----------
        X : array, sparse matrix, DataFrame or Network
            Features, with a row for each node. Named columns are matched by name.

        Returns
        -------
        array with a row for each of X's
            The embedding: points that any method for Euclidean distance can take.

        Raises
        ------
        ValueError
            M has negative eigenvalues, as it may under psd="never".
        """
        return self._points(self._checked(X))

    def _points(self, rows: Matrix) -> Matrix:
        points = self._metric.transform(rows)
        missing = self._n_features_out - points.shape[1]  # directions in which no node varied
        return np.pad(points, [(0, 0), (0, missing)]) if missing else points

    def rank_neighbours(self, x: Any, k: int | None = 10, among: Any = None) -> pd.DataFrame:
        """The likeliest neighbours of a new node, from its features alone.

        Parameters
        ----------
        x : sequence, dict or Series
            The new node's features.
        k : int or None, default=10
            How many to give. None ranks them all.
        among : Network, table of features or None, default=None
            The candidates. None means the training nodes.

        Returns
        -------
        pandas.DataFrame
            The columns `node` and `distance`, nearest first, indexed by rank from 1.
        """
        import pandas as pd

        check_is_fitted(self)
        if k is not None:
            check_count("k", k)
        if among is not None:
            features = self._checked(among)
            rows = getattr(among, "index", None) if hasattr(among, "columns") else None
            names = getattr(among, "names", range(features.shape[0])) if rows is None else rows
        elif self._nodes is not None:
            names, features = self._nodes
        else:
            raise ValueError("This model does not hold its training nodes. Pass among=net.")
        if isinstance(x, pd.Series | dict):
            x = pd.DataFrame([x])
        elif not isinstance(x, pd.DataFrame) and (x := as_real(x, "features")).ndim < 2:
            x = x.reshape(1, -1)
        new = self._checked(x)
        if new.shape[0] != 1:
            raise ValueError(f"Give one node's features, not {new.shape[0]:,} rows of them.")
        distances = self._metric.distances(new, features)[0]
        order = np.argsort(distances, kind="stable")[:k]
        return pd.DataFrame(
            {"node": [names[row] for row in order], "distance": distances[order]},
            index=pd.RangeIndex(1, len(order) + 1, name="rank"),
        )

    def _set_fitted(
        self,
        metric: Metric,
        history: dict[str, np.ndarray],
        columns: list[str] | None = None,
        *,
        named: bool = True,
        encoder: Encoder | None = None,
    ) -> Self:
        """Set everything that a fitted model has, less its training nodes."""
        self._metric, self._nodes, self._encoder = metric, None, encoder or Encoder()
        self.history_ = history
        self.n_iter_ = self._steps = int(history["step"][-1])
        d, self._as_fitted = len(metric.values), self.get_params(deep=False) | {"verbose": False}
        self.n_features_in_ = int(self._encoder.origins(d).max()) + 1
        unseeded: dict[str, Any] = self._parameters() | {"random_state": 0}
        self._used = Settings(self._method, **unseeded).for_width(d)
        self.solver_, self.weighting_ = self._used.solver, self._encoder.weighting.name
        self._n_features_out = min(self._used.rank or d, d)
        self._columns = list(columns or [])
        if columns is not None and named:
            self.feature_names_in_ = np.array(columns, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        return self

    def _parameters(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(Settings) if f.name != "method"}

    def _settings(self) -> Settings:
        check_choice("weighting", self.weighting, WEIGHTINGS)
        check_choice("warm_start", self.warm_start, (True, False))
        return Settings(self._method, **self._parameters())

    def _problem(self, net: Network, **options: Any) -> Problem:
        """SPML learns from no measure. Its history needs commute times only for a sample."""
        if net.n_nodes <= SAMPLED_NODES:
            return Problem(net, **options)
        problem = Problem(net, measure=None, **options)
        if net.n_nodes <= _SPML_SCORED_NODES:
            problem.target = FewCommuteTimes(net)
        return problem

    def _start(self, settings: Settings) -> Start:
        """Where a warm start begins, if the settings still describe the fitted M."""
        now = settings.for_width(len(self._metric.values))
        pairs = {
            n: (getattr(self._used, n), getattr(now, n)) for n in ("solver", "diagonal", "rank")
        }
        if self.weighting != "auto":
            pairs["weighting"] = self.weighting_, self.weighting
        for name, (fitted, wanted) in pairs.items():
            if fitted != wanted:
                raise ValueError(
                    f"A warm start goes on from a fit with {name}={fitted!r}, so it cannot have "
                    f"{name}={wanted!r}. Change it back, or set warm_start=False."
                )
        return Start(self._metric, self._steps)

    def _checked(self, X: Any) -> Matrix:
        """The rows as the metric sees them: in the fitted columns, and encoded."""
        table = self._matched(X)
        return self._encoder.apply(table)

    def _in_fitted_columns(self, net: Network) -> Network:
        X = self._matched(net)
        if not self._encoder.blocks:
            return net._replace(features=X, feature_names=None)
        X = X if isinstance(X, np.ndarray) else X.toarray()
        return net._replace(
            features=np.nan_to_num(X), feature_names=self._columns, blanks=np.isnan(X)
        )

    def _matched(self, X: Any) -> Matrix:
        check_is_fitted(self)
        table = fitted_rows(_unwrapped(X), self._columns, self._encoder)
        if table.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {table.shape[1]} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input. Reshape your data to one row for each "
                "node, with the same columns as in fit."
            )
        return table

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.target_tags.required = True
        return tags


@with_shared_docs
class SPML(_MetricLearner):
    """Structure preserving metric learning: a distance on features that follows the links.

    It learns a matrix M for the squared distance D_M(i, j) = (x_i − x_j)ᵀ M (x_i − x_j). A triplet
    is a node i, a neighbour j and a non-neighbour k, and costs max(D_M(i, j) − D_M(i, k) + margin,
    0). Training lowers the mean cost, so that neighbours come nearer than non-neighbours.

    Parameters
    ----------
    {parameters}
    {keywords}

    Attributes
    ----------
    {attributes}

    See Also
    --------
    CTML, evaluate, sweep

    References
    ----------
    Shaw, B., Huang, B. and Jebara, T. (2011). Learning a distance metric from a network.

    Shalev-Shwartz, S., Singer, Y., Srebro, N. and Cotter, A. (2011). Pegasos: primal estimated
    sub-gradient solver for SVM.

    Examples
    --------
    >>> path = [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    >>> X = [[0, 0], [1, 9], [2, 0]]  # the second column hides the path
    >>> D = SPML().fit(X, path).distances(X)
    >>> bool(D[0, 1] < D[0, 2])
    True
    """

    _method = "SPML"


@with_shared_docs
class CTML(_MetricLearner):
    """Commute-time metric learning: a distance on features that follows a path measure.

    It learns a matrix M for the squared distance D_M(i, j) = (x_i − x_j)ᵀ M (x_i − x_j). A triplet
    is a node i and two others, of which j is nearer than k by the measure, and costs max(D_M(i, j)
    − D_M(i, k) + margin, 0). Training lowers the mean cost, so that each node ranks the others as
    the measure does.

    Parameters
    ----------
    {parameters}
    measure : str, Measure, array of shape (n, n) or callable, default='commute'
        The path measure: 'commute', 'corrected', 'hitting', 'katz', 'shortest_path',
        'approximate_commute' or 'approximate_corrected'. Your own is a matrix, or a function from a
        Network to one, in which smaller is nearer. `Measure` adds options.
    {keywords}

    Attributes
    ----------
    {attributes}

    See Also
    --------
    SPML, evaluate, sweep

    References
    ----------
    Biswas and Huang (2016). Predicting graph structure using local information and path-based
    measures in networks.

    Shalev-Shwartz, S., Singer, Y., Srebro, N. and Cotter, A. (2011). Pegasos: primal estimated
    sub-gradient solver for SVM.

    Examples
    --------
    >>> from explorer import datasets
    >>> net = datasets.scrambled()
    >>> footrules = CTML().fit(net.features, net).history_["footrule"]
    >>> bool(footrules[-1] < footrules[0] / 2)
    True
    """

    _method = "CTML"

    def __init__(
        self,
        lam: float = 1e-5,
        margin: float = 1.0,
        scale: str | None = "auto",
        solver: str = "auto",
        n_iter: int = 100_000,
        batch_size: int = 10,
        diagonal: bool = False,
        psd: str = "final",
        random_state: Any = 0,
        rank: int | None = None,
        measure: Any = "commute",
        *,
        weighting: str | None = "auto",
        warm_start: bool = False,
        verbose: Progress = False,
    ) -> None:
        super().__init__(
            lam, margin, scale, solver, n_iter, batch_size, diagonal, psd, random_state, rank,
            weighting=weighting, warm_start=warm_start, verbose=verbose,
        )  # fmt: skip
        self.measure = measure

    def _problem(self, net: Network, **options: Any) -> Problem:
        return Problem(net, measure=self.measure, **options)


def graph_or_y(graph: Any, y: Any) -> Any:
    if graph is not None and y is not None:
        raise ValueError("y is another name for graph. Give only one of them.")
    return y if graph is None else graph


def as_network(X: Any, graph: Any) -> Network:
    """The two arguments of `fit`, as one."""
    if graph is None and not isinstance(X, Network):
        raise ValueError("fit needs a graph: call fit(X, graph), or fit(net) on a Network.")
    if graph is not None and isinstance(X, Network):
        raise ValueError("The features come first: call fit(X, graph), or fit(net) alone.")
    if isinstance(graph, np.ndarray) and graph.ndim == 1:
        raise ValueError(
            "fit takes a graph where other estimators take classes. To learn from classes y, "
            "link the nodes that share one: fit(X, y[:, None] == y)."
        )
    shape: tuple[int, ...] = getattr(graph, "shape", ())
    if len(shape) == 2 and getattr(X, "shape", ())[:1] == shape[:1] and shape[0] < shape[1]:
        raise ValueError(
            f"The graph has {shape[0]:,} rows and {shape[1]:,} columns, and must be square. "
            "GridSearchCV and cross_val_score do this, as they split only the rows. To tune a "
            "setting, use explorer.sweep(net, held_out=0.2), which hides whole nodes."
        )
    if graph is None:
        return X
    if isinstance(X := _unwrapped(X), np.ndarray) and X.ndim == 2:  # in scikit-learn's own words
        check_array(X, dtype=None, ensure_all_finite=False, ensure_min_samples=2)
    return given_network(graph, X)


def _unwrapped(X: Any) -> Any:
    """scikit-learn also takes objects that offer nothing but a conversion to an array."""
    return np.asarray(X) if hasattr(X, "__array__") and not hasattr(X, "shape") else X
