"""A graph that is checked once, with its names, features and labels."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
import scipy.sparse as sp

from . import _affinity, _columns, _copies, _networkx
from ._checks import (
    Matrix,
    all_found,
    as_real,
    check_column,
    check_features,
    check_weights,
    find_names,
    index_names,
    is_frame,
    match_rows,
    square_by_name,
)
from ._table import sources_of, table_of, with_blanks
from ._words import check_choice, count

#: The label of a node whose class is not known.
NO_CLASS = "(missing)"
_UNDIRECTED = "Every edge is taken as undirected."


class Report(str):
    """Plain sentences, one to a line, which a notebook shows without quotes."""

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class Network:
    """An undirected graph whose weights are similarities.

    Make one with `from_graph`, `from_points` or `explorer.load`. One rule tidies every input:
    loops and edges of weight 0 are dropped, parallel edges add up, and an edge given in both
    directions counts once, at the larger of its two weights.

    Parameters
    ----------
    adjacency : array, sparse matrix or DataFrame of shape (n, n)
        The weights, which must be finite and not negative. A larger one means nearer.
    names : sequence or None, default=None
        A distinct id for each node. None numbers them from 0.
    features : array, sparse matrix, dict, DataFrame or None, default=None
        A row of numbers for each node, by position or keyed by name.
    feature_names : sequence of str or None, default=None
        A name for each column of `features`.
    labels : sequence, dict, Series or None, default=None
        Each node's known class, by position or keyed by name. It is used for scores and colours,
        never for fitting.
    positions : array of shape (n, 2) or None, default=None
        Where to draw the nodes. None has them laid out.
    display_names : sequence of str or None, default=None
        The text to show for each node. None shows its name.
    notes : iterable of str, default=()
        Sentences to add to `report`.
    blanks : array of bool of shape (n, d), or None, default=None
        Which cells of `features` had no value, and were filled in. A category needs none: a node
        that has 0 in all its columns, such as 'dorm=A' and 'dorm=B', has no value for it.
    missing : dict or None, default=None
        By column of the table, the texts that stood for a blank. A model that is fitted to this
        network takes them as blanks in new rows too.

    Attributes
    ----------
    adjacency : scipy.sparse.csr_array of shape (n, n)
        The symmetric weights.
    names : list
        Each row's name.
    features : ndarray or csr_array of shape (n, d), or None
        The features.
    feature_names : list of str
        Each column's name.
    blanks : csr_array of bool of shape (n, d), or None
        Which features had no value. Learning takes no notice of what was filled in there.
    labels : ndarray or None
        Each node's known class.
    positions : ndarray of shape (n, 2) or None
        Where to draw the nodes.
    display_names : list of str
        The text to show for each node.
    report : str
        What was read and what was changed, in sentences.

    Raises
    ------
    ValueError
        The graph is empty or not square, a weight is not valid, or another argument does not fit
        the nodes.

    Examples
    --------
    >>> Network([[0, 2], [2, 0]], names=["Ada", "Bo"])
    Network(2 nodes, 1 edge)
    """

    def __init__(
        self,
        adjacency: Any,
        *,
        names: Any = None,
        features: Any = None,
        feature_names: Any = None,
        labels: Any = None,
        positions: Any = None,
        display_names: Any = None,
        notes: Iterable[str] = (),
        blanks: Any = None,
        missing: Mapping[str, list[str]] | None = None,
    ) -> None:
        """Take a square matrix. Repeated entries of a COO matrix are parallel edges."""
        edges = _as_edges(adjacency)
        n = edges.shape[0]
        self.names: list[Any] = list(range(n)) if names is None else check_column(names, n, "names")
        check_weights(edges, self.names)
        self.adjacency, changes = _tidy(edges)
        self.features: Matrix | None = None if features is None else check_features(features, n)
        self.feature_names = _name_columns(features, self.features, feature_names)
        self.blanks = _as_blanks(blanks, self.features)
        self._missing = {name: codes for name, codes in (missing or {}).items() if codes}
        self.labels = None if labels is None else _as_labels(labels, n)
        self.positions = None if positions is None else _as_positions(positions, n)
        self._display_names = (
            None if display_names is None else check_column(display_names, n, "display names")
        )
        self._notes = [*notes, *changes]
        #: The features are points that the edges were made from, by this affinity and k.
        self._affinity: tuple[str, int | None] | None = None
        #: A Python expression that makes this network again, where one is known.
        self._origin: str | None = None

    @classmethod
    def from_graph(
        cls,
        graph: Any,
        features: Any = None,
        labels: Any = None,
        *,
        weight: Hashable = "weight",
        categorical: Iterable[str] | None = None,
        missing: Any = None,
    ) -> Network:
        """Take a networkx graph (in its node order), an adjacency matrix or a Network.

        Parameters
        ----------
        graph : Network, networkx graph or adjacency matrix
            An undirected graph whose weights are similarities.
        features : array, sparse matrix, dict, DataFrame, str, list of str or None, default=None
            A row of numbers for each node, by position or keyed by name. For a networkx graph, it
            may instead name the node attributes that hold them: numbers, vectors or text. Text
            attributes and a DataFrame's columns of type `category` are categories.
        labels : sequence, dict, Series, str or None, default=None
            Each node's known class, by position or keyed by name, or the networkx node attribute
            that holds it. It is used for scores and colours, never for fitting.
        weight : str or None, default='weight'
            The networkx edge attribute that holds the weights. An edge without it has weight 1,
            and None gives 1 to every edge. 'weight' also finds 'Weight'.
        categorical : sequence of str or None, default=None
            The features whose values are categories, such as codes for dormitories. Each becomes
            a 0/1 feature for each value.
        missing : value, list, dict or None, default=None
            What stands for a blank in the features, such as 0, or a dict of that by name. With
            this or any category, None and NaN are blanks too, as is an attribute that a node lacks.
            A column of 0s and 1s is spared unless it is named.

        Returns
        -------
        Network
            The checked graph.

        Raises
        ------
        ValueError
            The graph is empty or not square, a weight is NaN, infinite or negative, or the features
            or labels do not fit the nodes, or a named attribute is not in the graph.

        Examples
        --------
        >>> Network.from_graph([[0, 1], [1, 0]])
        Network(2 nodes, 1 edge)
        >>> import networkx as nx
        >>> Network.from_graph(nx.karate_club_graph(), labels="club", weight=None)
        Network(34 nodes, 78 edges, 2 classes)
        """
        networkx = sys.modules.get("networkx")  # a graph of theirs means that it is imported
        if networkx is not None and isinstance(graph, networkx.Graph):
            weight = None if weight is False else weight
            return cls._from_networkx(graph, features, labels, weight, (categorical, missing))
        if weight != "weight" or isinstance(features, str) or isinstance(labels, str):
            raise ValueError(
                "Only a networkx graph has attributes to name. For this graph, give the features "
                "and labels themselves, and put the weights in the matrix."
            )
        if isinstance(graph, Network):
            features = None if features is graph.features and graph._is_table else features
            if features is None and (categorical, missing) != (None, None):
                features = _own_columns(graph)
            if features is None and labels is None:
                return graph
            changed = {} if labels is None else {"labels": _by_name(labels, graph.names, "labels")}
            if features is not None:
                changed |= _feature_arguments(features, graph.names, categorical, missing)
                changed["notes"] = graph._notes + changed.get("notes", [])
            return graph._replace(**changed)
        names = None
        if is_frame(graph):
            if lists_edges(graph):
                raise ValueError("This DataFrame lists edges. Read it with explorer.load(table).")
            graph, names = square_by_name(graph, "adjacency matrix")
        given = _feature_arguments(features, names, categorical, missing)
        return cls(graph, names=names, labels=_by_name(labels, names, "labels"), **given)

    @classmethod
    def _from_networkx(
        cls, graph: Any, features: Any, labels: Any, weight: Hashable, declared: tuple[Any, Any]
    ) -> Network:
        weight, notes = _networkx.weight_of(graph, weight)
        names, edges = list(graph), _networkx.edges_of(graph, weight)
        if used := _networkx.attribute_names(graph, features):
            columns = {name: _networkx.node_values(graph, name) for name in used}
            text = [n for n in used if all(isinstance(v, str | None) for v in columns[n])]
            given = table_of(columns, *declared, text)._asdict()
        else:
            given = _feature_arguments(features, names, *declared)
        if isinstance(labels, str):
            used, labels = [*used, labels], _networkx.node_values(graph, labels)
            labels = [NO_CLASS if label is None else label for label in labels]
        given["notes"] = [*notes, *given.get("notes", []), *_networkx.unused_notes(graph, used)]
        return cls(edges, names=names, labels=_by_name(labels, names, "labels"), **given)

    @classmethod
    def from_points(
        cls,
        X: Any,
        affinity: str = "knn",
        *,
        n_neighbors: int | None = None,
        labels: Any = None,
        standardize: bool = False,
        group_copies: bool = True,
    ) -> Network:
        """Join points that lie near each other.

        A Gaussian weight is exp(−‖x−y‖²/2σ²), where σ is the mean distance from a point to the last
        of its `n_neighbors` nearest others.

        With the default settings, `PinchRatioClustering` gives this network the clusters that it
        gives `X`. Choose `n_neighbors` to have it cut exactly these edges.

        Parameters
        ----------
        X : array, sparse matrix or DataFrame of shape (n, d)
            A point in each row. A DataFrame's index names the nodes.
        affinity : {'knn', 'gaussian'}, default='knn'
            How points are joined. 'knn' gives weight 1 where either point is among the other's
            `n_neighbors` nearest. 'gaussian' gives every pair a weight that falls with its
            distance.
        n_neighbors : int or None, default=None
            How many near points each is joined to. None means ⌊ln n⌋ + 1 for n points.
        labels : sequence, dict, Series or None, default=None
            Each node's known class, by position or keyed by name. It is used for scores and
            colours, never for fitting.
        standardize : bool, default=False
            Whether each column is first put in standard deviations from its mean. Use it when the
            columns have different units, or the one with the largest numbers decides alone.
        group_copies : bool, default=True
            With 'knn', a point that has `n_neighbors` copies would be joined to those alone, and
            the graph would fall apart. If there is such a point, only the first of each kind is
            given neighbours, and its copies hang on it. False keeps the paper's graph even then.

        Returns
        -------
        Network
            The graph, with the points as its features.

        References
        ----------
        Heisterkamp, D. R. and Johnson, J. (2013). Pinch ratio clustering from a topologically
        intrinsic lexicographic ordering.

        Examples
        --------
        >>> Network.from_points([[0.0], [1.0], [5.0], [6.0]], n_neighbors=1)
        Network(4 nodes, 2 edges, 1 feature)
        """
        check_choice("affinity", affinity, ("knn", "gaussian"))
        check_choice("standardize", standardize, (False, True))
        check_choice("group_copies", group_copies, (True, False))
        points = check_features(X, what="points")
        points = _columns.standardized(points, points) if standardize else points
        k = _affinity.neighbour_count(points.shape[0], n_neighbors)
        if affinity == "knn":
            adjacency, note = _knn_with_note(points, k, group_copies)
        else:
            adjacency, sigma = _affinity.gaussian_graph(points, k)
            note = f"Every pair of points is joined by a Gaussian weight, with σ = {sigma:.3g}."
        columns = _name_columns(X, points, None)
        names = index_names(X.index) if hasattr(X, "iloc") and X.index.is_unique else None
        labels = _by_name(labels, names, "labels")
        net = cls(
            adjacency,
            names=names,
            features=points,
            feature_names=columns,
            labels=labels,
            notes=[note, *_columns.swamping_notes(points, columns)],
        )
        # With no count, the points are the data, and clustering may join them in its own way.
        is_open = affinity == "knn" and n_neighbors is None and group_copies
        net._affinity = (affinity, None if is_open else k)
        return net

    @property
    def n_nodes(self) -> int:
        """The number of nodes."""
        return self.adjacency.shape[0]

    @property
    def n_edges(self) -> int:
        """The number of edges."""
        return self.adjacency.nnz // 2

    @property
    def display_names(self) -> list[str]:
        """The text to show for each node."""
        return [str(name) for name in self._display_names or self.names]

    @property
    def report(self) -> str:
        """What was read and what was changed, in sentences."""
        size = f"The network has {count(self.n_nodes, 'node')} and {count(self.n_edges, 'edge')}."
        return Report("\n".join([*self._notes, size]))

    def subgraph(self, nodes: Any) -> Network:
        """The network on these rows alone, in the order given.

        Parameters
        ----------
        nodes : sequence of int
            Distinct rows.

        Returns
        -------
        Network
            It keeps their names, features, labels and positions.
        """
        rows = check_nodes(nodes, self.n_nodes)

        def pick(items: list[Any] | None) -> list[Any] | None:
            return None if items is None else [items[row] for row in rows]

        return self._replace(
            adjacency=self.adjacency[rows][:, rows],
            names=pick(self.names),
            display_names=pick(self._display_names),
            features=None if self.features is None else self.features[rows],
            blanks=None if self.blanks is None else self.blanks[rows],
            labels=None if self.labels is None else self.labels[rows],
            positions=None if self.positions is None else self.positions[rows],
            notes=[*self._notes, f"Kept {len(rows):,} of {count(self.n_nodes, 'node')}."],
        )

    def largest_component(self) -> Network:
        """The subgraph on the largest connected set of nodes.

        Returns
        -------
        Network
            It keeps their names, features, labels and positions.
        """
        from scipy.sparse.csgraph import connected_components

        _, part = connected_components(self.adjacency, directed=False)
        net = self.subgraph(np.flatnonzero(part == np.bincount(part).argmax()))
        net._origin = self._origin and f"{self._origin}.largest_component()"
        return net

    def to_networkx(self) -> Any:
        """The network as a networkx graph, whose nodes are the names, in order.

        Each edge has a `weight`. Each node has its known label as `class`, its display name as
        `label` if it has one, its position as `x` and `y`, and an attribute for each feature,
        under the feature's name, unless it was blank. Sparse features leave out their zeros, which
        `graph.graph["node_default"]` supplies.

        Returns
        -------
        networkx.Graph
            A copy, which `from_graph(graph, net.feature_names, "class")` turns back.

        Raises
        ------
        ValueError
            Two nodes have the same name.

        Examples
        --------
        >>> net = Network([[0, 2], [2, 0]], names=["Ada", "Bo"], features=[41, 29], labels=[0, 1])
        >>> net.to_networkx().nodes["Bo"]
        {'class': 1, 'x0': 29.0}
        """
        if len(set(self.names)) < self.n_nodes:
            raise ValueError("Two nodes have the same name, and networkx would merge them.")
        columns: dict[str, list[Any]] = {}
        if self._display_names is not None and "label" not in self.feature_names:
            columns["label"] = self.display_names
        if self.labels is not None:
            columns["class"] = self.labels.tolist()
        if self.positions is not None and not {"x", "y"} & set(self.feature_names):
            columns["x"], columns["y"] = self.positions.T.tolist()
        graph = _networkx.build_graph(self.names, self.adjacency, columns)
        if self.features is not None:
            features = with_blanks(self.features, self.blanks)
            _networkx.add_features(graph, features, self.feature_names, columns)
        return graph

    @property
    def _is_table(self) -> bool:
        """Whether the features have categories or blanks, which their matrix does not show."""
        sources = sources_of(self.features, self.feature_names) if self.feature_names else []
        return self.blanks is not None or any(source.is_category for source in sources)

    def _replace(self, **changes: Any) -> Network:
        fields = {
            "adjacency": self.adjacency,
            "names": self.names,
            "features": self.features,
            "feature_names": self.feature_names or None,
            "labels": self.labels,
            "positions": self.positions,
            "display_names": self._display_names,
            "notes": self._notes,
            "blanks": None if "features" in changes else self.blanks,
            "missing": None if "features" in changes else self._missing,
        }
        net = Network(**(fields | changes))
        if not changes.keys() & {"adjacency", "features"}:
            net._affinity = self._affinity
        return net

    def __repr__(self) -> str:
        parts = [count(self.n_nodes, "node"), count(self.n_edges, "edge")]
        if self.features is not None:
            parts.append(count(self.features.shape[1], "feature"))
        if self.labels is not None:
            parts.append(count(len(set(self.labels.tolist())), "class", "classes"))
        return f"Network({', '.join(parts)})"


def given_network(graph: Any, features: Any = None) -> Network:
    """`Network.from_graph` for an estimator, whose user sees no report and so must be warned."""
    net = Network.from_graph(graph, features)
    if not isinstance(graph, Network):
        for note in net._notes:
            if note.startswith(_UNDIRECTED):
                words = f"{note} To accept that, pass explorer.Network.from_graph(graph)."
                warnings.warn(f"The graph is directed. {words}", stacklevel=3)
    return net


def _feature_arguments(
    features: Any, names: list[Any] | None, categorical: Any, missing: Any
) -> dict[str, Any]:
    """A Network's arguments for features that may be a table with categories or blanks."""
    features = _by_name(features, names, "features")
    is_declared = categorical is not None or missing is not None
    kinds = features.dtypes.items() if is_frame(features) else ()
    typed = [str(name) for name, kind in kinds if kind.name == "category"]
    if not (is_declared or typed):
        if is_frame(features):
            _check_declared(features)
        return {"features": features, "feature_names": None}
    if features is None:
        raise ValueError("categorical and missing describe the features, and none were given.")
    if is_frame(features):
        columns = {str(name): column for name, column in features.items()}
    else:
        table = features.toarray() if sp.issparse(features) else np.array(features, dtype=object)
        columns = {f"x{at}": column for at, column in enumerate(table.reshape(len(table), -1).T)}
    return table_of(columns, categorical, missing, typed)._asdict()


def _check_declared(frame: Any) -> None:
    try:
        check_features(frame)
    except ValueError as error:
        if 0 in frame.shape:
            raise
        raise ValueError(
            f"{error} Or give Network.from_graph categorical=[...] for text, "
            "and missing=[] for NaN."
        ) from None


def _own_columns(net: Network) -> Any:
    import pandas as pd

    if net.features is None:
        raise ValueError(
            "categorical and missing describe the features, and this network has none."
        )
    X = with_blanks(net.features, net.blanks)
    X, columns = X.toarray() if sp.issparse(X) else X, {}
    for name, rows, is_category in sources_of(net.features, net.feature_names):
        kinds = [net.feature_names[row].partition("=")[2] for row in rows]
        codes = np.where(X[:, rows].any(axis=1), X[:, rows].argmax(axis=1), -1)
        columns[name] = pd.Categorical.from_codes(codes, kinds) if is_category else X[:, rows[0]]
    return pd.DataFrame(columns, pd.Index(net.names, name="node", tupleize_cols=False))


def lists_edges(table: Any) -> bool:
    """Whether this is a DataFrame whose headings name the two ends of an edge."""
    if not is_frame(table):
        return False
    headings = {str(heading).lower() for heading in table.columns}
    ends = {"source", "target"} <= headings or {"from", "to"} <= headings
    return ends and set(table.columns) != set(table.index)


def check_nodes(nodes: Any, n: int, what: str = "nodes") -> np.ndarray:
    """Return distinct row indices of an n-node graph, from any collection of them."""
    rows = np.asarray(list(nodes) if np.iterable(nodes) else nodes)
    if rows.ndim != 1 or (rows.size and rows.dtype.kind not in "iu"):
        raise ValueError(
            f"The {what} must be a list of row indices, from 0 to {n - 1}. "
            "net.names.index(name) gives a name's row."
        )
    rows = rows.astype(np.int64)
    outside = (rows < 0) | (rows >= n)
    if outside.any():
        raise ValueError(f"Row {rows[outside][0]} in the {what} is outside 0 to {n - 1}.")
    times = np.bincount(rows, minlength=1)
    if times.max() > 1:
        raise ValueError(f"Row {times.argmax()} is repeated in the {what}. Give each row once.")
    return rows


def _as_blanks(blanks: Any, features: Matrix | None) -> sp.csr_array | None:
    if blanks is None or not (cells := sp.csr_array(blanks, dtype=bool)).nnz:
        return None
    if features is None or cells.shape != features.shape:
        raise ValueError("blanks must have the shape of the features.")
    return cells


def _as_edges(adjacency: Any) -> sp.coo_array:
    if isinstance(adjacency, str) or hasattr(adjacency, "__fspath__"):
        raise ValueError("A file name is not a graph. Read the file with explorer.load(path).")
    if not sp.issparse(adjacency) or np.iscomplexobj(adjacency):
        adjacency = as_real(adjacency, "adjacency matrix")
    shape = adjacency.shape
    if 0 in shape:
        raise ValueError("The graph is empty. Give it at least one node.")
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(
            f"An adjacency matrix must be square, and this has shape {shape}. "
            "For a table of points, use Network.from_points. For a list of edges, use "
            "networkx.Graph(edges) or explorer.load."
        )
    cells = sp.coo_array(adjacency)
    return sp.coo_array((cells.data.astype(np.float64, copy=False), cells.coords), shape=shape)


def _tidy(edges: sp.coo_array) -> tuple[sp.csr_array, list[str]]:
    """Apply the rule in Network's docstring, and describe what it changed."""
    notes = []
    zero = edges.data == 0
    loop = (edges.row == edges.col) & ~zero
    keep = ~(zero | loop)
    if loop.any():
        notes.append(f"Dropped {count(loop.sum(), 'loop')} from a node to itself.")
    if zero.any():
        pairs = np.unique(np.sort([edges.row[zero], edges.col[zero]], axis=0), axis=1)
        notes.append(f"Dropped {count(pairs.shape[1], 'edge')} of weight 0.")
    rows, columns = (ends[keep].astype(np.int32, copy=False) for ends in edges.coords)
    arcs = sp.csr_array((edges.data[keep], (rows, columns)), shape=edges.shape)
    reverse = arcs.T.tocsr()
    adjacency = arcs.maximum(reverse)
    directed = not all(
        np.array_equal(getattr(arcs, part), getattr(reverse, part))
        for part in ("indptr", "indices", "data")
    )
    if repeats := len(rows) - arcs.nnz:
        repeats = repeats if directed else (repeats + 1) // 2  # a symmetric list has each twice
        notes.append(f"Merged {count(repeats, 'parallel edge')} by adding the weights.")
    if directed:
        note = _UNDIRECTED
        if both := arcs.nnz - adjacency.nnz // 2:
            note += f" Each of {count(both, 'edge')} given in both directions counts once, at the"
            note += " larger weight."
        notes.append(note)
    adjacency.sort_indices()
    return adjacency, notes


def _by_name(values: Any, names: list[Any] | None, what: str) -> Any:
    """Put a dict's values, or the rows of a Series or a DataFrame, in the order of `names`."""
    if isinstance(values, Mapping) and not sp.issparse(values):
        wanted = list(range(len(values))) if names is None else names
        items = list(values.values())
        return [items[row] for row in all_found(find_names(list(values), wanted), wanted, what)]
    if names is None or not hasattr(values, "iloc"):
        return values
    keys = index_names(values.index)
    if keys is not None:
        rows = match_rows(keys, names, what)
        return values if rows is None else values.iloc[rows]
    counting = list(range(len(values)))
    if names != counting and set(names) == set(counting):
        raise ValueError(
            f"The rows of the {what} are numbered from 0, and so are the nodes, but in another "
            f"order: {names[:5]}. If the numbers are the nodes' names, pass "
            'table.rename_axis("node"). If the rows are in node order, pass table.to_numpy().'
        )
    return values


def _knn_with_note(points: Matrix, k: int, group_copies: bool) -> tuple[sp.csr_array, str]:
    """The neighbour graph, and the report's sentence on it."""
    note = f"Each point is joined to its {count(k, 'nearest neighbour')}."
    if not (group_copies and _copies.are_crowded(first := _copies.originals(points), k)):
        return _affinity.knn_graph(points, k), note

    def join(rows: np.ndarray) -> sp.csr_array:
        return _affinity.knn_graph(points[rows], min(k, len(rows) - 1))

    n_copies = len(first) - len(np.unique(first))
    note += f" Copies ({n_copies:,} in all) do not count: each hangs on the first of its kind."
    return _copies.grouped_graph(first, k, join), note


def _name_columns(given: Any, features: Matrix | None, names: Any) -> list[str]:
    if features is None:
        return []
    width = features.shape[1]
    if names is None:
        names = getattr(given, "columns", [f"x{column}" for column in range(width)])
    return [str(name) for name in check_column(names, width, "feature names", per="column")]


def _as_labels(labels: Any, n: int) -> np.ndarray:
    array = np.asarray(check_column(labels, n, "labels"))
    if array.ndim != 1:
        raise ValueError("The labels must be a flat list with one class for each node.")
    return array


def _as_positions(positions: Any, n: int) -> np.ndarray:
    places = check_features(positions, n, "positions")
    if not isinstance(places, np.ndarray) or places.shape[1] != 2:
        raise ValueError("The positions must be an array with an x and a y for each node.")
    return places
