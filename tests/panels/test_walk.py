import io

import networkx as nx
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import explorer as ex
from explorer.panels.walk.compute import COPIES, EXACT
from explorer.panels.walk.film import COUNTED, CROWD, TRIPS, film
from tests.core.paths.oracles import two_blobs
from tests.panels.inside import found

CHARTS = ["walks", "ranking", "katz", "growth"]
NAMED = nx.Graph(
    [("$x^$", '<b>"', {"weight": 2.0}), ('<b>"', "=1", {"weight": 0.5}), ("=1", (1, 2)), ("a", "b")]
)


def run(panel):
    space = {}
    exec(panel.code(), space)
    return space


def test_it_opens_on_two_distant_nodes_and_the_mean_settles():
    panel = ex.WalkPanel()
    scene, tables = found(panel), panel.tables()
    assert tables["measures"].shortest_path[scene.target] == nx.diameter(nx.karate_club_graph())
    exact, steps = ex.commute_times(panel.network)[scene.start, scene.target], tables["trips"].steps
    assert len(steps) == COUNTED
    assert abs(tables["trips"].running_mean.iloc[-1] - exact) < 4 * steps.sem()
    panel.set(seed=1)
    assert not panel.tables()["trips"].steps.equals(steps)


def test_a_large_graph_opens_on_a_pair_whose_trips_are_short():
    panel = ex.WalkPanel(nx.barabasi_albert_graph(600, 2, seed=0))
    assert len(panel.tables()["trips"]) == COUNTED


def test_the_film_shows_real_walks_and_counts_them_once_they_are_home():
    net = ex.Network.from_graph(nx.path_graph(3))
    trips = ex.round_trips(net, 0, 2, TRIPS)
    made = film(trips, 2)
    assert_array_equal(made.lengths, trips.lengths[:COUNTED])
    assert (made.home[0], made.home[-1]) == (0, COUNTED)
    arrivals = 0
    for frame in np.flatnonzero(np.diff(made.clock) == 1):
        old, new = made.nodes[frame : frame + 2]
        was_back, back = made.returning[frame : frame + 2]
        moved = (old >= 0) & (new >= 0)
        assert net.adjacency.toarray()[old[moved], new[moved]].all()
        assert (new[(old < 0) & (new >= 0)] == 0).all()
        assert (new[back & ~was_back] == 2).all()
        arrivals += (back & (new == 0)).sum()
        assert arrivals - 5 * CROWD < made.home[frame + 1] <= arrivals
    assert arrivals > CROWD


def test_edits_toggle_edges_and_leave_the_users_graph_alone():
    net = ex.Network.from_graph(nx.path_graph(4))
    panel = ex.WalkPanel(net, start=0, target=3, edits=[[3, 0]])
    assert panel.tables()["measures"].commute[3] == pytest.approx(6)
    assert found(panel).before["commute"][3] == pytest.approx(18)
    panel.set(edits=[[1, 2]])
    assert panel.tables()["measures"].commute[3] == np.inf
    assert panel.tables()["trips"].empty
    assert net.n_edges == 3
    panel.set(example="karate")
    assert (panel.settings["edits"], panel.settings["start"]) == ([], None)


def test_a_new_edge_suits_the_scale_of_the_weights():
    A = nx.to_numpy_array(nx.path_graph(4)) * 1e-13
    panel = ex.WalkPanel(A, start=0, target=3, edits=[[0, 3]])
    assert panel.tables()["measures"].commute[3] == pytest.approx(6)


@pytest.mark.parametrize("measure", EXACT)
def test_show_code_reproduces_each_measure(measure):
    settings = {"chart": "ranking", "measure": measure, "alpha_share": 0.9}
    panel = ex.WalkPanel(NAMED, start=1, edits=[[0, 3], [2, 3]], **settings)
    table = panel.tables()["measures"]
    assert list(table.index) == list(NAMED)
    assert_allclose(run(panel)["values"], table[measure], rtol=1e-10)


@pytest.mark.parametrize("frame", [200, None])
def test_show_code_reproduces_the_trips_so_far(frame):
    panel = ex.WalkPanel(seed=3, frame=frame)
    made = found(panel).film
    assert_array_equal(run(panel)["trips"].lengths, made.lengths[: made.home[frame or -1]])


def test_show_code_and_the_panel_agree_with_a_graph_that_is_really_grown():
    panel = ex.WalkPanel(NAMED, start=0, chart="growth", copies=3)
    grown = ex.commute_times(np.kron(np.ones((3, 3)), panel.network.adjacency.toarray()))[0, :6]
    assert_allclose(run(panel)["values"], grown)
    assert_allclose(3 * found(panel).growth.from_start[COPIES.index(3)], grown)


def test_growth_closes_the_gap_to_the_degrees():
    gap = found(ex.WalkPanel(example="bottle")).growth.gap
    assert gap[0] > 1
    assert (np.diff(gap) < 0).all()
    assert gap[-1] < 0.02


@pytest.mark.parametrize(
    ("graph", "settings"),
    [
        (NAMED, {"start": 0, "target": 4, "edits": [[0, 2]]}),
        (np.zeros((2, 2)), {}),
        (nx.path_graph(2), {}),
        (two_blobs(1e-60, size=4), {"start": 1, "target": 6}),
    ],
    ids=["in pieces", "no edges", "one edge", "faint bridge"],
)
def test_every_chart_of_an_awkward_graph_is_drawn_and_scripted(graph, settings):
    panel = ex.WalkPanel(graph, copies=2, **settings)
    for chart in CHARTS:
        panel.set(chart=chart)
        figure = panel.figure()
        figure.savefig(io.BytesIO(), dpi=20)
        assert figure.axes[1].get_xlabel()
        assert not np.isnan(run(panel)["values"]).any()


def test_the_figure_follows_the_pictures_and_the_view():
    (ax,) = ex.WalkPanel(pictures=["katz"], alpha_share=0.9).figure().axes
    limit = ex.katz_limit(ex.datasets.karate())
    assert [line.get_xdata()[0] for line in ax.lines[-2:]] == pytest.approx([0.9 * limit, limit])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"start": 34}, "no row 34"),
        ({"start": "Bob"}, "a row index"),
        ({"start": 2, "target": 2}, "same node"),
        ({"edits": [[0, 99]]}, "no row 99"),
        ({"edits": [[1, 1]]}, "distinct pairs"),
        ({"edits": [[1, 2], [2, 1]]}, "distinct pairs"),
        ({"alpha_share": 1.0}, "0.999"),
    ],
)
def test_a_bad_setting_changes_nothing(settings, message):
    panel = ex.WalkPanel()
    before = panel.settings
    with pytest.raises(ValueError, match=message):
        panel.set(**settings)
    assert panel.settings == before


def test_a_graph_of_the_wrong_size_is_refused():
    with pytest.raises(ValueError, match="up to 3,000 nodes"):
        ex.WalkPanel(nx.path_graph(3001))
    with pytest.raises(ValueError, match="needs two nodes"):
        ex.WalkPanel([[0]])


@pytest.mark.parametrize("edits", [[[0, 11]], [[0, 11], [11, 33]], [[5, 25], [0, 1], [16, 5]]])
def test_an_edit_updates_every_measure_without_solving_again(edits, monkeypatch):
    panel = ex.WalkPanel(start=0, target=33)
    panel.wait()
    with monkeypatch.context() as patch:
        patch.setattr("explorer.core.paths.elimination._eliminate", None)
        panel.set(edits=edits)
        scene = found(panel)
    for name in "commute", "hitting", "corrected":
        assert_allclose(scene.now[name], EXACT[name].whole(scene.net)[0], rtol=1e-9)
    assert scene.back == pytest.approx(ex.hitting_times(scene.net)[33, 0])


@pytest.mark.parametrize("bridge", [1e-4, 1e-6, 1e-15])
def test_short_hitting_times_keep_their_digits_beside_a_faint_bridge(bridge):
    scene = found(ex.WalkPanel(two_blobs(bridge), start=1, target=2, edits=[[3, 4]]))
    for name in "hitting", "corrected":
        assert_allclose(scene.now[name], EXACT[name].whole(scene.net)[1], rtol=1e-6, atol=1e-14)
