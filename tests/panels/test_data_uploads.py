"""Which slot an upload takes, which choices outlast it, and the way back from it."""

import gzip
import itertools
import re

import pytest

import explorer as ex
from explorer.panels.data import sample
from explorer.panels.kit import history
from tests.io.read.helpers import edges_of
from tests.panels.inside import status
from tests.panels.uploading import (
    COLLEAGUES,
    FRIENDS,
    NAMES,
    PEOPLE,
    POINTS,
    REPEATED,
    ROADS,
    STAFF,
    choose,
    error,
    go_back,
    offers,
    press,
    settle,
    slots,
    table,
    undo,
    upload,
    workbook,
)

BOTH = {"friends.csv": FRIENDS, "people.csv": PEOPLE}
RING = table("source,target", [(i + 1, (i + 1) % 12 + 1) for i in range(12)])
GML = (
    'graph [ node [ id 0 label "a" ] node [ id 1 label "b" ] edge [ source 0 target 1 weight 4 ] ]'
)


@pytest.fixture
def panel(tmp_path):
    made = ex.DataPanel(folder=tmp_path)
    made.wait()
    yield made
    made.close()


def move(panel, slot, to):
    panel._on_move(panel.files[slot], to)
    settle(panel)


# Slots.


@pytest.mark.parametrize("name", ["people.csv", "people (1).csv", "mended.csv"])
def test_a_mended_node_table_returns_to_its_slot(panel, name):
    upload(panel, {"friends.csv": FRIENDS, "people.csv": REPEATED})
    assert "of people.csv repeats" in error(panel)
    assert panel._stage.take("sheet")["blamed"] == "nodes"
    upload(panel, {name: PEOPLE})
    assert slots(panel) == {"edges": "friends.csv", "nodes": name}
    assert (panel.network.names, panel.network.n_edges) == (NAMES, 31)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("edges", "nodes"),
    [
        (COLLEAGUES, PEOPLE),
        (COLLEAGUES, REPEATED),
        (COLLEAGUES, PEOPLE.replace("Name", "Author")),
        (COLLEAGUES, table("Author,Age", [row[::2] for row in STAFF])),
        (COLLEAGUES, table("Author,Mentor", zip(NAMES, NAMES[:3] * 4, strict=True))),
        (COLLEAGUES.replace(",", ";"), PEOPLE.encode("cp1252")),
        (table("Child,Parent", itertools.pairwise(NAMES)), PEOPLE),
        (RING.partition("\n")[2], table("Person,Age", [(i + 1, 30 + i) for i in range(12)])),
        (workbook(Sheet=COLLEAGUES), workbook(Sheet=PEOPLE)),
    ],
    ids=range(9),
)
def test_two_files_are_told_apart_by_what_they_hold(panel, edges, nodes, order):
    ending = "xlsx" if isinstance(edges, bytes) else "csv"
    files = {f"authors.{ending}": nodes, f"works.{ending}": edges}
    upload(panel, dict([*files.items()][::order]))
    assert slots(panel) == {"edges": f"works.{ending}", "nodes": f"authors.{ending}"}


def test_the_top_of_a_long_packed_file_is_enough(panel, monkeypatch):
    monkeypatch.setattr(sample, "MAX_BYTES", 200)
    upload(panel, {"a.csv.gz": gzip.compress(PEOPLE.encode()), "b.csv": COLLEAGUES})
    assert slots(panel) == {"edges": "b.csv", "nodes": "a.csv.gz"}


@pytest.mark.parametrize("edges", [FRIENDS, RING], ids=["names", "numbers"])
def test_a_table_about_other_things_is_not_joined_to_the_network(panel, edges):
    upload(panel, {"ties.csv": edges})
    before = panel.network
    upload(panel, {"flowers.csv": POINTS})
    assert (slots(panel), panel.network) == ({"nodes": "flowers.csv"}, before)
    press(panel, "as points")
    assert (panel.network.n_nodes, panel.network.feature_names[:2]) == (40, ["Length", "Width"])
    undo(panel)
    press(panel, "Join it to ties.csv")
    assert slots(panel) == {"edges": "ties.csv", "nodes": "flowers.csv"}


def test_a_table_stays_for_another_network_only_if_it_names_its_nodes(panel):
    upload(panel, BOTH)
    upload(panel, {"work.csv": COLLEAGUES})
    assert slots(panel) == {"edges": "work.csv", "nodes": "people.csv"}
    upload(panel, {"ring.csv": RING})
    upload(panel, {"ages.csv": table("id,age", [(i + 1, 30 + i) for i in range(12)])})
    assert slots(panel) == {"edges": "ring.csv", "nodes": "ages.csv"}
    upload(panel, {"other.csv": RING + "1,5\n"})  # any network may count from 1
    assert slots(panel) == {"edges": "other.csv"}
    upload(panel, {"flowers.csv": POINTS})
    upload(panel, {"friends.csv": FRIENDS})
    assert slots(panel) == {"edges": "friends.csv"}


def test_one_click_swaps_two_files_and_each_keeps_its_encoding(panel):
    upload(panel, {"people.csv": PEOPLE.encode("cp1252")}, "edges")
    upload(panel, {"work.csv": COLLEAGUES}, "nodes")
    press(panel, "Western")
    move(panel, "nodes", "edges")
    assert slots(panel) == {"edges": "work.csv", "nodes": "people.csv"}
    assert (error(panel), panel.network.names) == (None, NAMES)


def test_the_same_files_again_replace_an_example(panel):
    upload(panel, BOTH)
    panel.example = "karate"
    upload(panel, BOTH)
    assert (panel.example, panel.network.names) == ("yours", NAMES)


# Choices.


@pytest.mark.parametrize(
    ("name", "copy"),
    [
        ("roads.csv", ROADS.replace("40", "50")),
        ("corrected.csv", ROADS.replace("40", "50")),
        ("corrected.csv", ROADS.replace(",", ";")),
        ("corrected.csv", ROADS.replace("\n", ",7\n").replace("minutes,7", "minutes,weight")),
    ],
    ids=["same name", "new name", "new separator", "new column"],
)
def test_distances_last_while_their_column_does(panel, name, copy):
    upload(panel, {"roads.csv": ROADS})
    choose(panel, distances=True, separator=",")
    upload(panel, {"broken.csv": ROADS + "a,b,1,2,3\n"})
    upload(panel, {name: copy})
    assert edges_of(panel.network)["Ash", "Elm"] == 0.5
    assert "Numbers are distances" in offers(panel, "choices")

    upload(panel, {name: ROADS.replace("minutes", "calls")})
    assert edges_of(panel.network)["Ash", "Elm"] == 2
    assert "Numbers are distances" in status(panel)["note"]


def test_choices_in_a_file_with_no_headings_last_while_its_name_does(panel):
    upload(panel, {"map.gml": GML})
    choose(panel, distances=True)
    upload(panel, {"map.gml": GML.replace("4", "8")})
    assert edges_of(panel.network) == {("a", "b"): 1 / 8}
    upload(panel, {"calls.gml": GML})
    assert edges_of(panel.network) == {("a", "b"): 4}


def test_the_class_and_the_features_last_while_their_columns_do(panel):
    upload(panel, BOTH)
    choose(panel, label="Office", features=["Department", "Age"])
    upload(panel, {"people.csv": PEOPLE.replace("Hull", "York")})
    upload(panel, {"friends.csv": FRIENDS + f"{NAMES[1]},{NAMES[-2]},1\n"})
    assert (set(panel.network.labels), panel.network.n_edges) == ({"York", "Bath"}, 32)
    upload(panel, {"people.csv": table("Name,Department,Age", [row[:3] for row in STAFF])})
    assert (error(panel), panel.options) == (None, {"features": ["Department", "Age"]})
    assert status(panel)["note"].endswith("other columns: Class: 'Office'.")


@pytest.mark.parametrize("name", ["flowers.csv", "more flowers.csv"])
def test_points_stay_points(panel, name):
    upload(panel, {"flowers.csv": POINTS})
    press(panel, "as points")
    choose(panel, label="Kind", features=["Length"])
    upload(panel, {name: POINTS + "41,2.9,1.0,b\n"})
    assert (panel.network.n_nodes, panel.network.feature_names) == (41, ["Length"])
    upload(panel, {"friends.csv": FRIENDS})
    assert (panel.options, panel.network.n_edges) == ({}, 31)


def test_an_encoding_is_for_one_file_and_lasts_while_that_needs_it(panel):
    upload(panel, {"friends.csv": FRIENDS, "people.csv": PEOPLE.encode("cp1252")})
    assert "people.csv" in error(panel)
    press(panel, "Western")
    assert panel.network.names == NAMES
    for encoding in ("cp1252", "utf-8"):
        upload(panel, {"people.csv": PEOPLE.replace("Hull", "York").encode(encoding)})
        assert (error(panel), panel.network.names) == (None, NAMES)


def test_two_sheets_give_the_edges_and_the_nodes(panel):
    upload(panel, {"firm.xlsx": workbook(People=PEOPLE, Friendships=FRIENDS)})
    press(panel, "edges from 'Friendships' and the nodes from 'People'")
    choose(panel, label="Office")
    upload(
        panel, {"firm.xlsx": workbook(People=PEOPLE.replace("Hull", "York"), Friendships=FRIENDS)}
    )
    assert (panel.network.n_edges, set(panel.network.labels)) == (31, {"York", "Bath"})


def test_each_choice_can_be_taken_back_alone(panel):
    upload(panel, BOTH)
    choose(panel, weight=False, encoding="utf-8")
    press(panel, "for people.csv", "choices")
    assert offers(panel, "choices") == ["Weight: none", "Encoding: 'utf-8', for friends.csv"]


# Errors, and the way back.

FAULTY = {
    "distance": {"a.csv": "from,to,km\na,b,4\n"},
    "negative": {"a.csv": "from,to,weight\na,b,-4\nb,c,1\n"},
    "text weight": {"a.csv": "from,to,weight\na,b,4\nb,c,1\nc,d,many\n"},
    "two-mode": {"a.csv": ",gym,pub\nAl,1,1\nBo,1,0\n"},
    "measurements": {"a.csv": "height,mass\n1.5,60.5\n1.7,70.1\n1.9,80\n"},
    "encoding": {"a.csv": FRIENDS.encode("cp1252")},
    "sheets": {"a.xlsx": workbook(People=PEOPLE, Friendships=FRIENDS)},
    "strangers": {"edges.csv": FRIENDS, "a.csv": POINTS},
    "repeated id": {"edges.csv": FRIENDS, "a.csv": REPEATED},
}


@pytest.mark.parametrize("fault", FAULTY)
def test_an_error_has_the_files_own_name_and_buttons_that_lead_on(panel, fault):
    name = [*FAULTY[fault]][-1]
    panel._on_upload(name, b"another file of that name")
    panel._uploads.clear()
    upload(panel, FAULTY[fault])
    asked, buttons = error(panel), offers(panel)
    assert name in asked
    assert buttons
    assert not re.search(r"\w=|load_points|version 2", " ".join([asked, *buttons]))
    state = {"files": panel.files, "options": panel.options}
    outcomes = []
    for words in buttons:
        press(panel, words)
        outcomes.append(error(panel))
        panel.set(**state)
        settle(panel)
    assert None in outcomes
    assert asked not in outcomes


def test_python_is_still_told_what_to_type(panel):
    upload(panel, FAULTY["distance"])
    with pytest.raises(ValueError, match="distances=True"):
        panel.wait()


def test_undo_retraces_every_step_to_the_first_network(tmp_path):
    panel = ex.DataPanel(ex.datasets.karate(), folder=tmp_path, panel="PinchPanel")
    panel.opened.k = 3
    steps = [
        lambda: upload(panel, BOTH),
        lambda: choose(panel, label="Office"),
        lambda: upload(panel, {"flowers.csv": POINTS}),
        lambda: press(panel, "as points"),
        lambda: upload(panel, {"roads.csv": ROADS}),
    ]
    seen = []
    for step in steps:
        settle(panel)
        seen.append((panel.network, panel.files, panel.options))
        step()
    for before in reversed(seen):
        undo(panel)
        assert (panel.network, panel.files, panel.options) == before
        assert panel.opened.network is panel.network
    assert panel.opened.k == 3
    undo(panel)
    assert (panel.opened.k, status(panel)["undo"]) == (2, False)
    panel.close()


def test_undo_asks_a_question_again_and_go_back_skips_a_run_of_failures(panel):
    upload(panel, BOTH)
    upload(panel, {"bad.csv": "source,target\na,b\nc\n"})
    upload(panel, FAULTY["distance"])
    press(panel, "as they are")
    undo(panel)
    assert "distance" in error(panel)
    go_back(panel)
    assert (error(panel), panel.network.names) == (None, NAMES)


def test_large_networks_shorten_the_way_back_but_leave_the_last_step(panel, monkeypatch):
    monkeypatch.setattr(history, "MAX_NUMBERS", 1)
    for files in [{"roads.csv": RING}, BOTH, FAULTY["distance"], FAULTY["negative"]]:
        upload(panel, files)
    undo(panel)
    assert "distance" in error(panel) and not status(panel)["undo"]
    go_back(panel)
    assert (error(panel), panel.network.names) == (None, NAMES)
