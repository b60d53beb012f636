"""Work by hand follows the nodes' names into a corrected file."""

import networkx as nx
import pytest

import explorer as ex
from tests.panels.inside import found, from_view, status
from tests.panels.uploading import FRIENDS, table, undo, upload

NOVEL = nx.les_miserables_graph()
TIES = list(NOVEL.edges)
#: Other rows, one node and some edges fewer, and one of each more.
CORRECTED = [*[pair for pair in TIES[::-1] if "Napoleon" not in pair][8:], ("Hugo", "Marius")]


@pytest.fixture
def data(tmp_path):
    panel = ex.DataPanel(folder=tmp_path)
    upload(panel, {"ties.csv": table("from,to", TIES)})
    yield panel
    panel.close()


def correct(data, ties=CORRECTED):
    upload(data, {"ties.csv": table("from,to", ties)})
    assert status(data)["error"] is status(data.opened)["error"] is None
    assert data.opened.network is data.network


def named(panel, rows):
    return [panel.network.names[row] for row in rows]


def groups(panel, among):
    clusters = panel.tables()["clusters"]
    clusters = clusters[clusters.index.isin(among)]
    return {name: sorted(part.index) for name, part in clusters.groupby("cluster_name")}


def cut_by_hand(data):
    data.panel = "PinchPanel"
    pinch = data.opened
    tree = found(pinch).tree
    other = next(level for level in tree.offered[1] if (1, level) != tree.own_cut(1))
    pinch.cuts = [tree.own_cut(0), [1, other], tree.own_cut(2)]
    first = pinch.tables()["clusters"].reset_index(drop=True).cluster.drop_duplicates()
    pinch.cluster_names = {f"Group {cluster}": row for row, cluster in first.items()}
    return pinch


@pytest.mark.parametrize("ties", [CORRECTED, TIES[::-1], TIES[:200], TIES], ids=range(4))
def test_clusters_cut_by_hand_keep_their_members_and_their_names(data, ties, tmp_path):
    pinch = cut_by_hand(data)
    lasting = {name for pair in ties for name in pair} & {*NOVEL}
    before = groups(pinch, lasting)
    assert len(before) > 2
    correct(data, ties)
    assert groups(data.opened, lasting) == before

    data.save(tmp_path / "work.json")
    assert groups(ex.restore(tmp_path / "work.json").opened, lasting) == before
    exec(data.opened.code(), script := {})
    assert list(script["labels"]) == data.opened.tables()["clusters"].cluster.tolist()


def test_a_name_outlasts_the_member_that_it_was_pinned_to_and_a_new_node_gets_a_cluster(data):
    pinch = cut_by_hand(data)
    pinch.cluster_names = {"Digne": "Napoleon"}
    correct(data)
    names = data.opened.tables()["clusters"].cluster_name
    assert (names["Myriel"], names["Hugo"]) == ("Digne", names["Marius"])


def test_undo_brings_back_the_old_file_with_the_very_same_cuts(data):
    before, net = cut_by_hand(data).settings, data.network
    correct(data)
    after = data.opened.settings
    undo(data)
    assert (data.network, data.opened.network, data.opened.settings) == (net, net, before)
    from_view(data, "redo")
    data.wait()
    assert (data.opened.network.n_edges, data.opened.settings) == (len(CORRECTED), after)


@pytest.mark.parametrize("meanwhile", ["PinchPanel", "WalkPanel"])
def test_the_work_in_a_cluster_opened_alone_is_carried_too(data, meanwhile):
    data.panel = "PinchPanel"
    data.opened.alone = ["Valjean", *NOVEL["Valjean"]]
    data.opened.opened.set(k=2, cluster_names={"Law": "Javert"})
    data.panel = meanwhile
    correct(data)
    data.panel = "PinchPanel"
    assert data.opened.opened.tables()["clusters"].cluster_name["Javert"] == "Law"
    assert data.panel_settings["alone"]["settings"]["k"] == 2


def test_a_walks_ends_and_edits_follow_and_what_is_lost_is_said(data):
    data.panel = "WalkPanel"
    row = data.network.names.index
    pairs = [("Javert", "Myriel"), ("Napoleon", "Cosette"), ("Myriel", "Fantine")]
    data.opened.set(start=row("Javert"), seed=3, edits=[[*map(row, pair)] for pair in pairs])
    correct(data, [*CORRECTED, pairs[2]])  # the file now has one of the edits
    walk = data.opened
    assert (named(walk, [walk.start]), walk.seed) == (["Javert"], 3)
    assert [named(walk, pair) for pair in walk.edits] == [["Javert", "Myriel"]]
    assert "no place for 1 edit" in status(walk)["note"]


def test_the_rubber_bands_order_keeps_its_edits_and_its_moves(data):
    data.panel = "RubberBandPanel"
    band = data.opened
    band.set(edits=[["remove", data.network.names.index("Javert")], ["add", 0.5, 0.5]])
    band.set(mode="challenge", moves=[[0, 30], [50, 2]])
    before = [name for name in band.tables()["order"].index if name in data.network.names]
    correct(data)
    after = band.tables()["order"].index
    assert [name for name in after if name in before] == [name for name in before if name in after]
    assert ("Javert" in after, len(band.moves), len(after)) == (False, 2, data.network.n_nodes)


def test_another_network_with_the_same_ids_takes_no_names_and_the_work_is_not_lost(data):
    upload(data, {"a.csv": table("from,to", nx.karate_club_graph().edges)})
    data.panel = "PinchPanel"
    data.opened.cluster_names = {"Officers": 33}
    upload(data, {"b.csv": table("from,to", nx.cycle_graph(34).edges)})
    assert data.opened.cluster_names == []
    assert "another network" in status(data.opened)["note"]
    undo(data)
    assert data.opened.cluster_names == [["Officers", 33]]


def test_work_outlasts_a_look_at_another_panel_or_at_an_example(data):
    before = cut_by_hand(data).settings
    for away, back in [
        ({"panel": "WalkPanel"}, {"panel": "PinchPanel"}),
        ({"example": "karate"}, {"example": "yours"}),
        ({"largest_component": True}, {"largest_component": False}),
    ]:
        data.set(**away)
        data.set(**back)
        assert data.opened.settings == before


def test_a_file_opened_beneath_never_brings_back_the_old_network(data, tmp_path):
    pinch = cut_by_hand(data)
    pinch.save(tmp_path / "pinch.json")
    lasting = {name for pair in CORRECTED for name in pair} - {"Hugo"}
    before = groups(pinch, lasting)
    correct(data)
    data.opened.set(k=2, cluster_names=[])
    from_view(data.opened, "restore", content=(tmp_path / "pinch.json").read_bytes())
    assert data.opened.network is data.network
    assert groups(data.opened, lasting) == before


def test_a_network_that_the_panel_beneath_cannot_take_closes_it_and_says_why(tmp_path):
    data = ex.DataPanel(folder=tmp_path, panel="TrainingPanel")
    upload(data, {"friends.csv": FRIENDS})
    assert (data.opened, data.panel) == (None, None)
    assert "needs features" in status(data)["note"]
    undo(data)
    assert type(data.opened) is ex.TrainingPanel
    data.close()


def test_the_latest_work_is_carried_back_to_a_network_that_had_earlier_work(data):
    data.panel = "PinchPanel"
    correct(data, [*TIES, ("Far", "Away")])
    data.opened.cluster_names = {"Law": "Javert"}
    data.largest_component = True
    data.opened.cluster_names = {"Order": "Javert"}
    data.largest_component = False
    assert data.opened.tables()["clusters"].cluster_name["Javert"] == "Order"


def test_a_name_that_the_node_table_spelt_rightly_all_along_joins_its_neighbours(data):
    misspelt = [[name.replace("Myriel", "Miriel") for name in pair] for pair in TIES]
    people = table("id,age", [(name, 30) for name in NOVEL])
    upload(data, {"ties.csv": table("from,to", misspelt), "people.csv": people})
    data.panel = "PinchPanel"
    data.opened.k = 6
    data.opened.cuts = found(data.opened).cuts
    data.opened.cluster_names = {"Digne": "Napoleon"}
    correct(data, TIES)
    assert data.opened.tables()["clusters"].cluster_name["Myriel"] == "Digne"


def test_choosing_an_example_says_where_the_work_has_gone():
    panel = ex.PinchPanel(example="karate")
    panel.example = "bottle"
    assert status(panel)["note"] == ""
    panel.cluster_names = {"Neck": 3}
    panel.example = "karate"
    assert "Undo takes you back" in status(panel)["note"]
