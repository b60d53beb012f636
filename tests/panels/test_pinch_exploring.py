"""PinchPanel on a network that nobody has labelled: k, checks, names, figures and models."""

import io

import networkx as nx
import numpy as np
import pytest
from matplotlib.figure import Figure

import explorer as ex
from explorer import PinchRatioClustering as PRC
from tests.panels.inside import found
from tests.plotting.drawn import assert_drawn

NOVEL = ex.datasets.les_miserables()


def clusters(panel):
    return panel.tables()["clusters"]["cluster"].tolist()


def test_with_no_labels_it_opens_at_the_estimators_choice_and_with_labels_at_their_number():
    panel = ex.PinchPanel(NOVEL)
    assert panel.k == "auto" and clusters(panel) == PRC("auto").fit_predict(NOVEL).tolist()
    exec(panel.code(), space := {})
    assert space["labels"].tolist() == clusters(panel)
    assert ex.PinchPanel(ex.datasets.karate()).k == 2


def test_noise_opens_as_one_cluster_and_is_drawn():
    panel = ex.PinchPanel(nx.gnm_random_graph(80, 300, 1), check=True)
    assert set(clusters(panel)) == {0}
    assert_drawn(panel.figure())


@pytest.mark.parametrize("net", [NOVEL, ex.datasets.two_moons()])
def test_the_checks_are_the_estimators(net):
    tables, model = ex.PinchPanel(net, k=4, check=True).tables(), PRC(4).fit(net)
    stability = model.stability()
    assert tables["ratios"].p_value.tolist() == [test.p_value for test in model.test_cuts()]
    assert tables["clusters"].stability.tolist() == stability.nodes.tolist()
    assert tables["members"].stability.tolist() == stability.clusters.tolist()
    assert tables["members"].conductance.tolist() == model.conductances_.tolist()


def test_a_name_follows_its_member_into_the_tables_the_downloads_and_a_saved_file(tmp_path):
    panel = ex.PinchPanel(NOVEL, k=4, cluster_names={"=Students <b>": "Enjolras"})
    panel.k = 6
    panel.save(tmp_path / "work.json")
    table = ex.restore(tmp_path / "work.json").tables()["clusters"]
    same = table.cluster == table.cluster["Enjolras"]
    assert ((table.cluster_name == "=Students <b>") == same).all()
    graph = nx.read_graphml(io.BytesIO(panel._files()["clusters.graphml"]()))
    assert graph.nodes["Enjolras"]["cluster_name"] == "=Students <b>"


def test_a_cluster_opened_alone_is_cut_further_and_saved_with_its_panel(tmp_path):
    panel = ex.PinchPanel(NOVEL, k=2)
    labels = np.array(clusters(panel))
    rows = np.flatnonzero(labels == np.bincount(labels).argmax()).tolist()
    panel.alone = rows
    panel.opened.k = 3
    assert clusters(panel.opened) == PRC(3).fit_predict(NOVEL.subgraph(rows)).tolist()
    panel.save(tmp_path / "work.json")
    assert clusters(ex.restore(tmp_path / "work.json").opened) == clusters(panel.opened)
    panel.alone = None
    assert panel.opened is None


@pytest.mark.parametrize(
    ("model", "data"),
    [
        (PRC("auto"), NOVEL),
        (PRC(3, criterion="normalized_cut", n_init=2, random_state=None), NOVEL),
        (PRC(None, threshold=0.5), ex.datasets.bottle()),
        (PRC(3, metric="cosine", standardize=True), ex.datasets.iris().features),
        (ex.LearnThenCut(3, n_iter=10), ex.datasets.guilds(n_nodes=90)),
    ],
)
def test_a_fitted_model_is_shown_as_it_is(model, data, tmp_path):
    panel = ex.PinchPanel(model.fit(data))
    panel.save(tmp_path / "work.json")
    assert clusters(panel) == clusters(ex.restore(tmp_path / "work.json")) == model.labels_.tolist()
    panel.k = 2
    assert clusters(panel) == getattr(model, "clusterer_", model).cut(2).tolist()
    assert_drawn(panel.figure())


def test_a_model_takes_the_names_of_its_graph_and_refuses_another():
    model = PRC(3).fit(NOVEL)
    assert ex.PinchPanel(NOVEL, model=model).tables()["clusters"].index[0] == NOVEL.names[0]
    with pytest.raises(ValueError, match="is for 77 nodes"):
        ex.PinchPanel(ex.datasets.karate(), model=model)
    with pytest.raises(ValueError, match="not fitted"):
        ex.PinchPanel(PRC())


def test_one_picture_is_drawn_at_a_chosen_size_or_on_given_axes_with_a_legend():
    panel = ex.PinchPanel(NOVEL, k=4, cluster_names={"Students": "Enjolras"})
    figure = panel.figure("graph", size=(3.5, 3))
    assert figure.get_size_inches().tolist() == [3.5, 3]
    ax = Figure().add_subplot()
    assert panel.figure(ax=ax) is ax.figure
    words = [text.get_text() for text in ax.get_legend().get_texts()]
    assert len(words) >= 4 and any("Students" in each for each in words)
    for name in panel._pictures:
        assert_drawn(panel.figure(name))


def test_compare_has_louvain_for_a_graph_and_hdbscan_for_points():
    from sklearn.cluster import HDBSCAN

    moons = ex.datasets.two_moons()
    graph, points = (found(ex.PinchPanel(net), "compare").others for net in (NOVEL, moons))
    assert "hdbscan" not in graph and "louvain" not in points
    assert points["hdbscan"].tolist() == HDBSCAN(copy=True).fit_predict(moons.features).tolist()
    parts = [np.flatnonzero(graph["louvain"] == c) for c in set(graph["louvain"])]
    assert nx.community.modularity(nx.from_scipy_sparse_array(NOVEL.adjacency), parts) > 0.55
