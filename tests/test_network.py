import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st

import explorer as ex

PATH = np.array([[0, 1, 0], [1, 0, 2], [0, 2, 0]])


@pytest.mark.parametrize(
    "make", [np.array, sp.csr_matrix, sp.coo_array, sp.dok_array, nx.Graph, pd.DataFrame]
)
def test_every_kind_of_graph_gives_the_same_adjacency(make):
    net = ex.Network.from_graph(make(PATH))
    assert net.adjacency.format == "csr"
    assert np.array_equal(net.adjacency.toarray(), PATH)
    assert net.report == "The network has 3 nodes and 2 edges."


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        ([[0, np.nan], [1, 0]], "NaN"),
        ([[0, np.inf], [1, 0]], "infinite"),
        ([[0, -1], [-1, 0]], "negative"),
        ([[0, 1e308], [1e308, 0]], "add up"),
        (np.ones((2, 3)), "square"),
        (np.ones((0, 0)), "empty"),
        (nx.Graph(), "empty"),
        (nx.Graph([(0, 1, {"weight": "heavy"})]), "real numbers"),
        (np.eye(2) * 1j, "real numbers"),
        ("edges.csv", "load"),
    ],
)
def test_a_bad_graph_is_refused_with_its_cause(graph, cause):
    with pytest.raises(ValueError, match=cause):
        ex.Network.from_graph(graph)


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        ({"features": np.ones((2, 2))}, "2 rows, but the graph has 3 nodes"),
        ({"features": np.ones((2, 3))}, "Transpose"),
        ({"features": [[1], [np.nan], [2]]}, "NaN in row 1"),
        ({"labels": [0, 1]}, "2 labels for 3 nodes"),
    ],
)
def test_bad_features_and_labels_are_refused(extra, cause):
    with pytest.raises(ValueError, match=cause):
        ex.Network.from_graph(PATH, **extra)


def test_loops_direction_and_parallel_edges_are_resolved_and_reported():
    graph = nx.MultiDiGraph()
    graph.add_weighted_edges_from(
        [("a", "a", 9), ("a", "b", 1), ("a", "b", 2), ("b", "a", 2), ("c", "b", 5)]
    )
    net = ex.Network.from_graph(graph)
    assert net.adjacency.toarray().tolist() == [[0, 3, 0], [3, 0, 5], [0, 5, 0]]
    for change in ("1 loop", "1 parallel edge", "1 edge given in both directions"):
        assert change in net.report


def test_an_undirected_parallel_edge_is_counted_once_in_the_report():
    assert "1 parallel edge " in ex.Network.from_graph(nx.MultiGraph([(0, 1), (1, 0)])).report


def test_features_and_labels_join_by_name():
    table = pd.DataFrame({"age": [1.0, 2.0]}, index=["b", "a"])
    net = ex.Network.from_graph(nx.Graph([("a", "b")]), table, {"b": "B", "a": "A"})
    assert net.features.tolist() == [[2.0], [1.0]]
    assert net.feature_names == ["age"]
    assert net.labels.tolist() == ["A", "B"]


def test_the_input_is_copied():
    matrix = sp.csr_array(PATH.astype(float))
    net = ex.Network.from_graph(matrix)
    matrix.data[:] = 7
    assert np.array_equal(net.adjacency.toarray(), PATH)


@given(st.integers(0, 10**6), st.integers(2, 30))
def test_graphs_from_points_follow_the_papers_definitions(seed, n):
    points = np.random.default_rng(seed).normal(size=(n, 3))
    gaps = np.linalg.norm(points[:, None] - points, axis=2)
    k = min(int(np.log(n)) + 1, n - 1)
    reach = np.sort(gaps, axis=1)[:, k]
    near = (gaps <= reach[:, None]) & (gaps > 0)
    assert np.array_equal(ex.Network.from_points(points).adjacency.toarray(), near | near.T)
    weights = np.exp(-(gaps**2) / (2 * reach.mean() ** 2)) - np.eye(n)
    assert np.allclose(ex.Network.from_points(points, "gaussian").adjacency.toarray(), weights)


@pytest.mark.parametrize("affinity", ["knn", "gaussian"])
@pytest.mark.parametrize("n", [1, 2, 12])
def test_repeated_points_give_finite_weights(affinity, n):
    net = ex.Network.from_points(np.ones((n, 2)), affinity)
    assert np.isfinite(net.adjacency.data).all()
    assert (net.n_edges > 0) == (n > 1)


def test_a_gaussian_graph_past_its_limit_is_refused():
    with pytest.raises(ValueError, match="knn"):
        ex.Network.from_points(np.zeros((50_000, 2)), "gaussian")


def test_the_largest_component_keeps_names_features_and_labels():
    graph = nx.Graph([("x", "y"), ("a", "b"), ("b", "c")])
    net = ex.Network.from_graph(graph, np.arange(5), list("vwxyz")).largest_component()
    assert net.names == ["a", "b", "c"]
    assert net.features.ravel().tolist() == [2, 3, 4]
    assert net.labels.tolist() == ["x", "y", "z"]


def column(index):
    return pd.DataFrame({"v": [float(key) for key in index]}, index=index)


@pytest.mark.parametrize(
    ("names", "table"),
    [
        (["2", "0", "1"], column([1, 2, 0])),  # a file's names are text
        ([2, 0, 1], column(["1", "2", "0"])),
        ([2, 0, 1], column(pd.RangeIndex(3, name="id"))),  # as set_index("id") leaves it
        ([0, 1, 2], column(pd.RangeIndex(3))[::-1]),
        ([3, 1, 2], column(pd.RangeIndex(1, 4))),
        ([7, 5, 9], column([9, 8, 7, 5])),  # as after largest_component()
    ],
)
def test_an_index_of_names_is_never_taken_by_position(names, table):
    for graph in (nx.path_graph(names), ex.Network(PATH, names=names)):
        net = ex.Network.from_graph(graph, table, table.v)
        assert net.features[:, 0].tolist() == net.labels.tolist() == list(map(float, names))
        by_dict = ex.Network.from_graph(graph, labels=table.v.to_dict())
        assert by_dict.labels.tolist() == net.labels.tolist()


@pytest.mark.parametrize(
    ("names", "table", "cause"),
    [
        ([7, 5, 9], column([9, 7, 6]), "no entry for node 5"),
        ([7, 5, 9], column([9, 7, 5, 5]), "repeated"),
        ([2, 0, 1], column(pd.RangeIndex(3)), "rename_axis.*to_numpy"),
        ([7, 5, 9], column([7, 5, 9]).assign(town="York"), "column 'town'"),
        ([7, 5, 9], column([7, 5, 9]).assign(born=pd.NaT), "column 'born'"),
        ([7, 5, 9], np.ma.masked_equal([1, -99, 2], -99), "NaN in row 1"),
        ([7, 5, 9], [1, 10**400, 2], "real numbers"),
    ],
)
def test_doubtful_features_are_refused(names, table, cause):
    with pytest.raises(ValueError, match=cause):
        ex.Network.from_graph(nx.path_graph(names), table)


def test_a_table_that_names_no_node_goes_by_position():
    for graph, index in [(nx.path_graph("abc"), [4, 2, 9]), (nx.path_graph(3), [4, 2, 9])]:
        assert ex.Network.from_graph(graph, column(index)).features[:, 0].tolist() == index


def test_a_shuffled_table_still_fits_the_graph_made_from_it():
    table = column([2, 0, 1])
    net = ex.Network.from_points(table, labels=table.v.sort_index())
    assert net.names == net.labels.tolist() == [2, 0, 1]
    assert np.array_equal(ex.Network.from_graph(net, table).features, net.features)


def test_an_adjacency_frame_is_matched_by_name():
    read = pd.DataFrame(PATH, index=[5, 6, 7], columns=["5", "6", "7"])[["7", "5", "6"]]
    assert np.array_equal(ex.Network.from_graph(read).adjacency.toarray(), PATH)
    assert ex.Network.from_graph(pd.DataFrame(PATH, columns=list("abc"))).names == list("abc")
    with pytest.raises(ValueError, match="different names"):
        ex.Network.from_graph(read.rename(columns={"7": "8"}))
    with pytest.raises(ValueError, match="lists edges"):
        ex.Network.from_graph(pd.DataFrame(PATH, columns=["Source", "Target", "Weight"]))


@pytest.mark.parametrize("affinity", ["knn", "gaussian"])
@pytest.mark.parametrize(("scale", "shift"), [(1, 1e9), (1e-170, 0), (1e170, 0)])
def test_neighbours_do_not_depend_on_the_origin_or_the_unit(affinity, scale, shift):
    points = np.random.default_rng(0).normal(size=(30, 20))
    plain, moved = (ex.Network.from_points(X, affinity) for X in (points, points * scale + shift))
    assert abs(plain.adjacency - moved.adjacency).max() < 1e-6
    sparse = ex.Network.from_points(sp.csr_array(moved.features), affinity)
    assert abs(plain.adjacency - sparse.adjacency).max() < 1e-6
