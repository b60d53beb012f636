"""Networks to and from networkx graphs, with their attributes."""

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp

import explorer as ex

X = np.array([[0, 1.5, 0], [0, 0, 0], [0, -2, 1e-7], [0, 4, 3]])


def people(kind=np.array, **changes):
    fields = {
        "names": ["Ada", 7, "Zoë", "lone"],
        "features": kind(X),
        "feature_names": ["none", "age", "town=York"],
        "labels": ["p", "p", "q", "q"],
    }
    return ex.Network(np.diag([2, 0.5, 0], 1), **fields | changes)


def dense(features):
    return sp.csr_array(features).toarray().tolist()


@pytest.mark.parametrize("kind", [np.array, sp.csr_array])
def test_a_network_comes_back_from_networkx(kind):
    net = people(kind, display_names=list("ABCD"), positions=np.arange(8).reshape(4, 2))
    graph = net.to_networkx()
    assert graph.nodes["lone"].items() >= {"label": "D", "class": "q", "x": 6, "age": 4}.items()
    again = ex.Network.from_graph(graph, net.feature_names, "class")
    assert (again.names, again.feature_names) == (net.names, net.feature_names)
    assert (dense(again.features), again.labels.tolist()) == (X.tolist(), list("ppqq"))
    assert dense(again.adjacency) == dense(net.adjacency)


def test_no_feature_overwrites_the_class_or_another_feature():
    graph = people(feature_names=["class", "a", "a"]).to_networkx()
    assert graph.nodes["lone"] == {"class": "q", "class (feature)": 0, "a": 4, "a (feature)": 3}


def test_attributes_can_be_named():
    graph = nx.Graph([("a", "b", {"calls": 3, "weight": 9}), ("b", "c")])
    for at, node in enumerate(graph):
        graph.nodes[node].update(v=np.array([at, 1]), town="YB"[at % 2], club=at // 2)
    del graph.nodes["b"]["club"]
    net = ex.Network.from_graph(graph, ["v", "town"], "club", weight="calls")
    assert net.feature_names == ["v[0]", "v[1]", "town=B", "town=Y"]
    assert net.features.tolist() == [[0, 1, 0, 1], [1, 1, 1, 0], [2, 1, 0, 1]]
    assert net.labels.tolist() == ["0", "(missing)", "1"]
    assert dense(net.adjacency)[1] == [3, 0, 1]
    assert dense(ex.Network.from_graph(graph, "v", weight=None).adjacency)[1] == [1, 0, 1]
    assert ex.Network.from_graph(graph, ["1", "2", "3"]).features.tolist() == [[1], [2], [3]]
    assert ex.Network.from_graph(graph, ["club"]).blanks.toarray().ravel().tolist() == [0, 1, 0]
    for options, words in [
        ({"weight": "call"}, "No edge has the attribute 'call'. They have 'calls'"),
        ({"labels": "clubs"}, "No node has the attribute 'clubs'"),
    ]:
        with pytest.raises(ValueError, match=words):
            ex.Network.from_graph(graph, **options)
    with pytest.raises(ValueError, match="Only a networkx graph"):
        ex.Network.from_graph(net, weight="calls")


@pytest.mark.parametrize("kind", [np.array, sp.csr_array])
@pytest.mark.parametrize("ending", ["graphml", "gexf"])
def test_a_saved_graph_can_keep_its_features(tmp_path, ending, kind):
    net, path = people(kind), tmp_path / f"g.{ending}"
    ex.save_graph(net, path, features=True)
    again = ex.load(path)
    assert (again.feature_names, again.features.tolist()) == (net.feature_names, X.tolist())
    assert getattr(nx, f"read_{ending}")(path).nodes["lone"]["age"] == 4
    ex.save_graph(net, path)
    assert ex.load(path).features is None


def test_the_report_lists_what_a_graph_has_and_was_not_used():
    report = ex.Network.from_graph(nx.karate_club_graph()).report
    assert "also have 'club'" in report
    assert "club" not in ex.Network.from_graph(nx.karate_club_graph(), labels="club").report
    assert "'calls'" in ex.Network.from_graph(nx.Graph([(0, 1, {"calls": 3})])).report


def test_a_weight_with_a_capital_is_the_weight():
    graph = nx.Graph([(0, 1, {"Weight": 3})])
    assert ex.Network.from_graph(graph).adjacency.max() == 3
    assert ex.Network.from_graph(graph, weight=None).adjacency.max() == 1


@pytest.mark.parametrize(
    "fit",
    [
        lambda graph, X: ex.PinchRatioClustering().fit(graph),
        lambda graph, X: ex.LinkPredictor().fit(graph),
        lambda graph, X: ex.SPML(n_iter=5).fit(X, graph),
        lambda graph, X: ex.LearnThenCut(n_iter=2).fit(X, graph),
        lambda graph, X: ex.evaluate(graph, X, n_iter=5, n_splits=1),
    ],
)
def test_an_estimator_says_that_it_drops_directions(fit, recwarn):
    graph = nx.gnm_random_graph(40, 160, seed=0, directed=True)
    X = np.random.default_rng(0).normal(size=(40, 2))
    fit(ex.Network.from_graph(graph), X)
    assert not [each for each in recwarn if "directed" in str(each.message)]
    with pytest.warns(UserWarning, match="The graph is directed"):
        fit(graph, X)
