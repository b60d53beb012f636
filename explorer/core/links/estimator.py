"""LinkPredictor: the joined model as an estimator."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from ..._checks import Matrix, as_real, check_features, find_names, is_frame
from ..._progress import Progress
from ..._words import check_choice, count
from ...network import Report, given_network
from ..features.matching import fitted_rows
from ..features.weighting import WEIGHTINGS
from ..metric.settings import as_seed, check_count
from .joining import Joiner
from .model import LinkModel, check_learnable, fit_links, prepared_features
from .newcomers import fit_newcomers, newcomer_reasons
from .ranking import best_first
from .suggestions import best_for_nodes, best_overall
from .tables import newcomer_table, pair_table

if TYPE_CHECKING:
    import pandas as pd


class LinkPredictor(BaseEstimator):
    """Predict which links are missing, from paths and features together, and say why.

    It scores a pair of nodes by their shared neighbours (common neighbours and Adamic–Adar), the
    paths between them (Katz, commute time and personalised PageRank) and their degrees. If there
    are features, it also compares the two nodes' own, and those of the nodes around them, both as
    they are and under a metric that SPML learns. A logistic model adds up one curve for each score,
    so every prediction splits exactly into reasons. That model is fitted on edges that were hidden
    from the scores.

    Parameters
    ----------
    weighting : {'auto', 'tfidf', None}, default='auto'
        'tfidf' treats the features as counts, such as of words, and weights rare ones up. None
        divides each column by its standard deviation. 'auto' takes 'tfidf' if there are many
        columns, mostly zero and never negative.
    scale : {'auto', 'standard'}, default='auto'
        'auto' encodes a table's categories and blanks, as `SPML` does. 'standard' only divides
        each feature by its standard deviation.
    random_state : int, numpy generator or None, default=0
        Fixes the random choices.
    verbose : bool or callable, default=False
        True shows a progress bar in each long call. A function is called often with the count of
        work done, and may raise an exception to stop it.

    Attributes
    ----------
    network_ : Network
        The network that was fitted.
    weighting_ : {'tfidf', None}
        The weighting that was chosen.
    report_ : str
        What was done with the features, and whether the path scores are exact, in sentences.

    See Also
    --------
    evaluate_links : How well it finds hidden edges, beside each score alone.

    References
    ----------
    Liben-Nowell, D. and Kleinberg, J. (2007). The link-prediction problem for social networks.

    Adamic, L. A. and Adar, E. (2003). Friends and neighbors on the Web.

    Shaw, B., Huang, B. and Jebara, T. (2011). Learning a distance metric from a network.

    Examples
    --------
    >>> from explorer import datasets
    >>> model = LinkPredictor().fit(datasets.karate())
    >>> near, far = model.score_pairs([[2, 33], [16, 26]])
    >>> bool(near > far)
    True
    """

    _model: LinkModel
    _hidden_scores: tuple[np.ndarray, dict[str, np.ndarray]] | None
    _newcomers: Joiner | None

    def __init__(
        self,
        weighting: str | None = "auto",
        *,
        scale: str = "auto",
        random_state: Any = 0,
        verbose: Progress = False,
    ) -> None:
        self.weighting = weighting
        self.scale = scale
        self.random_state = random_state
        self.verbose = verbose

    def fit(self, graph: Any, features: Any = None) -> Self:
        """Learn from a network which of its unlinked pairs look like links.

        Parameters
        ----------
        graph : Network, networkx graph or adjacency matrix
            The links, with their features if it is a Network that has them.
        features : array, sparse matrix, DataFrame or None, default=None
            A row for each node. None takes the Network's own, if it has any.

        Returns
        -------
        self
            The fitted model.

        Raises
        ------
        ValueError
            A setting is not valid, the graph has under three edges, or every pair is linked.
        """
        check_choice("weighting", self.weighting, WEIGHTINGS)
        net, seed = given_network(graph, features), as_seed(self.random_state)
        check_learnable(net)
        prepared = prepared_features(net, self.weighting, self.scale)
        return self._set_fitted(fit_links(net, prepared, seed, self.verbose))

    def score_pairs(self, pairs: Any) -> np.ndarray:
        """How likely each pair is to be a missing link.

        An edge of the fitted graph vouches for itself, and scores too well. `surprising` scores
        edges fairly.

        Parameters
        ----------
        pairs : array of int, of shape (m, 2)
            The rows of two different nodes, in either order.

        Returns
        -------
        ndarray of shape (m,)
            Larger is likelier. A random unlinked pair averages 0, and each 1 multiplies the odds of
            a link by e.
        """
        rows = self._checked_pairs(pairs)
        return self._model.score(rows, self.verbose)

    def explain(self, pairs: Any) -> pd.DataFrame:
        """Split each pair's score into its reasons.

        Parameters
        ----------
        pairs : array of int, of shape (m, 2)
            The rows of two different nodes.

        Returns
        -------
        pandas.DataFrame
            `source` and `target` name the nodes. `score` is the sum of `by_neighbours`, `by_paths`
            and `by_degrees`, and, if there are features, of `by_features` and `by_surroundings`,
            which compares the features of the nodes around the two. `shared_neighbours` lists
            those, and `alike_in` the features that bring the two nearest, up to three.
        """
        rows = self._checked_pairs(pairs)
        return pair_table(self._model, rows, progress=self.verbose)

    def suggest(self, node: Any = None, k: int = 10, *, per_node: bool = False) -> pd.DataFrame:
        """The likeliest missing links, best first, with their reasons.

        For one node, every other node is scored. So is every pair of a network of up to 3,000
        nodes. In a larger one, each node has a shortlist of those near it by paths or by features.

        Parameters
        ----------
        node : name or None, default=None
            The node to suggest links for. None means the whole network.
        k : int, default=10
            How many links to give. There are fewer if fewer are missing.
        per_node : bool, default=False
            Whether to give k links for every node, in place of the k best of all.

        Returns
        -------
        pandas.DataFrame
            The columns of `explain`.
        """
        check_is_fitted(self)
        check_count("k", k)
        model = self._model
        large = not model.evidence.paths.exact
        if node is not None:
            pairs = best_for_nodes(model, np.array([self._row_of(node)]), k, shortlist=False)[0]
        elif per_node:
            nodes = np.arange(model.net.n_nodes)
            pairs = best_for_nodes(model, nodes, k, shortlist=large, progress=self.verbose)[0]
        else:
            pairs = best_overall(model, k, shortlist=large, progress=self.verbose)
        return pair_table(model, pairs, progress=per_node and self.verbose)

    def surprising(self, k: int | None = 10) -> pd.DataFrame:
        """The existing links that the rest of the network gives least reason to expect.

        Each edge is scored as if it were missing. With features, or over 3,000 nodes, some scores
        are worked out ten times, each without a tenth of the edges. The first call then takes up to
        five times as long as `fit`.

        Parameters
        ----------
        k : int or None, default=10
            How many links to give. None ranks them all.

        Returns
        -------
        pandas.DataFrame
            The columns of `explain`, lowest score first.
        """
        check_is_fitted(self)
        if k is not None:
            check_count("k", k)
        if self._hidden_scores is None:
            self._hidden_scores = self._model.edge_scores(self.verbose)
        edges, reasons = self._hidden_scores
        order = best_first(-np.sum(list(reasons.values()), axis=0))[:k]
        return pair_table(self._model, edges[order], {n: v[order] for n, v in reasons.items()})

    def suggest_for_new(self, x: Any, k: int = 10) -> pd.DataFrame:
        """The likeliest links of a new node, from its features alone.

        The first call fits a second joining model, on nodes that are hidden whole. So these scores
        compare with each other, and not with those of `score_pairs`.

        Parameters
        ----------
        x : sequence, dict, Series, or one row of a DataFrame or a sparse matrix
            The new node's features, in the units of the network's. Named ones are matched by name.
            For counts, a dict may leave out those that are 0.
        k : int, default=10
            How many links to give.

        Returns
        -------
        pandas.DataFrame
            The columns of `explain` that a node with no links can have, best first.

        Raises
        ------
        ValueError
            The model was fitted with no features, or `x` does not fit them.
        """
        check_is_fitted(self)
        check_count("k", k)
        model = self._model
        if model.features is None:
            raise ValueError(f"A new node is known only by its features. {model.note}")
        given = self._checked_row(x)
        row = model.features.prepare(given)
        if self._newcomers is None:
            self._newcomers = fit_newcomers(model, self.verbose)
        reasons = newcomer_reasons(model, self._newcomers, row)
        order = best_first(np.sum(list(reasons.values()), axis=0))[:k]
        return newcomer_table(model, given, order, reasons)

    def _set_fitted(self, model: LinkModel) -> Self:
        self._model, self._hidden_scores, self._newcomers = model, None, None
        self.network_, self._as_fitted = model.net, self.get_params() | {"verbose": False}
        self.weighting_ = model.features and model.features.weighting.name
        paths = "exact" if model.evidence.paths.exact else "approximate, since the network is large"
        self.report_ = Report(f"{model.note}\nKatz, PageRank and commute time are {paths}.")
        return self

    def _checked_pairs(self, pairs: Any) -> np.ndarray:
        check_is_fitted(self)
        n = self.network_.n_nodes
        try:
            rows = np.asarray(pairs if hasattr(pairs, "shape") else list(pairs))
        except (TypeError, ValueError):
            rows = np.array(None)
        if rows.shape in ((0,), (0, 2)):
            return np.empty((0, 2), dtype=np.int64)
        if rows.ndim != 2 or rows.shape[1] != 2:
            raise ValueError(
                f"The pairs must be a table with two columns, such as [[0, 1], [4, 2]], and these "
                f"have shape {rows.shape}."
            )
        if rows.dtype.kind not in "iu":
            raise ValueError(
                f"The pairs must hold row indices, from 0 to {n - 1}. "
                "net.names.index(name) gives a name's row."
            )
        if (outside := (rows < 0) | (rows >= n)).any():
            raise ValueError(f"Row {rows[outside][0]} in the pairs is outside 0 to {n - 1}.")
        if (same := rows[:, 0] == rows[:, 1]).any():
            raise ValueError(
                f"Row {rows[same][0, 0]} is paired with itself. A link joins two different nodes."
            )
        return rows.astype(np.int64)

    def _row_of(self, node: Any) -> int:
        net = self.network_
        if isinstance(node, Hashable):
            (row,) = find_names(net.names, [node])
            if row is not None:
                return row
            if isinstance(node, str) and net.display_names.count(node) == 1:
                return net.display_names.index(node)
        raise ValueError(f"There is no node named {node!r}. The names start {net.names[:3]}.")

    def _checked_row(self, x: Any) -> Matrix:
        assert self._model.features is not None
        names, encoder = self.network_.feature_names, self._model.features.encoder
        if is_frame(x):
            if len(x) != 1:
                raise ValueError(f"Give one node's features, not {len(x):,} rows of them.")
            x = x.iloc[0]
        if (isinstance(x, dict) or hasattr(x, "iloc")) and encoder.blocks:
            import pandas as pd

            return fitted_rows(pd.DataFrame([dict(x)]), names, encoder)
        if isinstance(x, dict) or hasattr(x, "iloc"):
            given = {str(name): value for name, value in x.items()}
            if list(given) == [str(column) for column in range(len(names))]:
                x = list(given.values())  # only numbered
            else:
                x = self._by_name(given, may_omit=isinstance(x, dict) and bool(self.weighting_))
        values = as_real(x, "features")
        row = check_features(values.reshape(1, -1) if values.ndim < 2 else values)
        if row.shape != (1, len(names)):
            raise ValueError(
                f"Give one row of {count(len(names), 'feature')}, as in fit. These have shape "
                f"{values.shape}."
            )
        return row

    def _by_name(self, given: dict[str, Any], may_omit: bool) -> list[Any]:
        names = self.network_.feature_names
        if may_omit and (unknown := given.keys() - set(names)):
            raise ValueError(f"The network has no feature {min(unknown)!r}.")
        if not may_omit and (lacking := [name for name in names if name not in given]):
            raise ValueError(f"The new node has no value for the feature {lacking[0]!r}.")
        return [given.get(name, 0) for name in names]
