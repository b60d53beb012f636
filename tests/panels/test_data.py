import json
import shutil

import pytest

import explorer as ex
from explorer.io.packed_network import pack_network
from explorer.io.write.spreadsheet import csv_bytes
from explorer.panels.data import facts as data
from explorer.panels.data import files as data_files
from explorer.panels.data.settings import PANELS
from tests.io.read.helpers import edges_of
from tests.panels.inside import from_view
from tests.panels.uploading import offers, press

EDGES = b"source,target,calls\na,b,1\nb,c,1\nc,a,1\nc,$d$,1\n$d$,e,1\ne,f,1\nf,$d$,1\np,q,1\n"
NODES = b"id,class,x,y\n" + b"".join(
    b"%s,$%d,%d,1\n" % (name, at // 3, at) for at, name in enumerate(b"a b c $d$ e f p q".split())
)


@pytest.fixture
def panel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = ex.DataPanel()
    yield made
    made.close()


def upload(panel, slot=None, **files):
    for name, content in files.items():
        panel._on_upload(f"{name}.csv", content)
    panel._on_place(slot)
    panel.wait()


def test_it_opens_on_an_example_whose_tables_load_back(panel):
    example = panel.network
    upload(panel, **{name: csv_bytes(table) for name, table in panel.tables().items()})
    net = panel.network
    assert net is not example
    assert (net.adjacency != example.adjacency).nnz == 0
    assert net.features == pytest.approx(example.features)
    assert net.feature_names == example.feature_names


def test_uploads_find_their_slots_in_any_order_and_under_any_name(panel):
    upload(panel, second=NODES)
    assert panel.settings["example"] == "guilds"
    upload(panel, first=EDGES)
    assert panel.settings["files"] == {"edges": "uploads/first.csv", "nodes": "uploads/second.csv"}
    assert repr(panel.network) == "Network(8 nodes, 8 edges, 2 features, 3 classes)"
    upload(panel, first=EDGES + b"a,p,1\n")  # a mended copy keeps its node table
    assert (panel.network.n_edges, len(panel.network.feature_names)) == (9, 2)
    upload(panel, other=b"1 2\n")
    assert panel.settings["files"] == {"edges": "uploads/other.csv"}


def test_a_failed_load_keeps_the_network_and_can_be_undone(panel):
    upload(panel, edges=EDGES, nodes=NODES)
    net, settings = panel.network, panel.settings
    with pytest.raises(ValueError, match=r"Line 3 of bad\.csv"):
        upload(panel, bad=b"source,target\na,b\nc\n")
    assert panel.network is net
    assert "uploads/edges.csv" in panel.code()
    from_view(panel, "undo")
    panel.wait()
    assert panel.network is net
    assert panel.settings == settings


@pytest.mark.parametrize(
    "content",
    [
        b"from,to,distance\na,b,4",
        b",gym,pub\nAl,1,1\nBo,1,0",
        "from,to\nZoë,Al".encode("cp1252"),
        b"height,mass\n1.5,60.5\n1.7,70.1\n1.9,80",
    ],
)
def test_the_first_answer_to_a_question_loads_the_file(panel, content):
    with pytest.raises(ValueError, match=r"unsure\.csv"):
        upload(panel, unsure=content)
    press(panel, offers(panel)[0])
    assert panel.settings["example"] == "yours"


def test_the_code_makes_the_same_network(panel, capsys):
    upload(panel, edges=EDGES, nodes=NODES)
    panel.set(options={"features": ["y"], "weight": False}, largest_component=True)
    exec(panel.code(), scope := {})
    assert repr(panel.network) == "Network(6 nodes, 7 edges, 1 feature, 2 classes)"
    assert pack_network(scope["net"]) == pack_network(panel.network)
    assert capsys.readouterr().out.strip() == panel.network.report


@pytest.mark.parametrize("name", PANELS)
def test_every_panel_opens_beneath_on_the_same_network(panel, name):
    upload(panel, edges=EDGES, nodes=NODES)
    panel.set(panel=name)
    assert type(panel.opened).__name__ == name
    assert panel.opened.network is panel.network


def test_the_panel_beneath_follows_the_network(panel):
    panel.set(panel="PinchPanel")
    upload(panel, edges=EDGES)
    assert panel.opened.network is panel.network
    with pytest.raises(ValueError, match="needs features"):
        panel.set(panel="TrainingPanel")
    assert panel.settings["panel"] == "PinchPanel"
    first = panel.opened
    panel.set(example="guilds", panel="TrainingPanel")
    assert first.comm is None
    panel.set(example="karate")
    assert (panel.opened, panel.settings["panel"]) == (None, None)


@pytest.mark.parametrize("fate", ["kept", "deleted", "changed", "broken"])
def test_a_saved_state_restores_exactly_whatever_became_of_the_files(panel, tmp_path, fate):
    upload(panel, edges=EDGES, nodes=NODES)
    panel.set(options={"label": False}, largest_component=True, panel="PinchPanel")
    panel.wait()
    panel.opened.set(k=3)
    panel.save("state.json")
    if fate == "deleted":
        shutil.rmtree(tmp_path / "uploads")
    elif fate == "changed":
        (tmp_path / "uploads" / "edges.csv").write_bytes(EDGES + b"a,p,1\n")
    elif fate == "broken":
        (tmp_path / "uploads" / "edges.csv").write_bytes(EDGES + b"a\n")
    again = ex.restore("state.json")
    again.wait()
    assert again.settings == panel.settings
    assert again.opened.settings == panel.opened.settings
    assert pack_network(again.network) == pack_network(panel.network)
    assert ("ex.load(" in again.code()) == (fate == "kept")
    saved = {"kept": None, "deleted": "gone"}.get(fate, "changed")
    assert again._stage.take("sheet")["saved"] == saved
    again.close()


def test_files_stay_inside_the_folder(panel, tmp_path):
    for path in ["../x.csv", "/x.csv", "C:\\x.csv", "a/../../x.csv", ".hidden/x.csv"]:
        with pytest.raises(ValueError, match="folder"):
            panel.set(files={"edges": path})
    assert data_files.keep_upload(tmp_path, "../../.e.csv", b"1") == "uploads/e.csv"
    assert data_files.keep_upload(tmp_path, "e.csv", b"2") == "uploads/version 2/e.csv"
    assert data_files.keep_upload(tmp_path, "e.csv", b"1") == "uploads/e.csv"
    for name in ["notes.ipynb", ".secret.csv", "top.gml"]:
        (tmp_path / name).touch()
    listed = ["top.gml", "uploads/e.csv", "uploads/version 2/e.csv"]
    assert data_files.list_files(tmp_path) == listed


def test_a_damaged_state_changes_nothing(panel, tmp_path):
    upload(panel, edges=EDGES)
    panel.save(path := tmp_path / "state.json")
    before, state = (panel.settings, edges_of(panel.network)), json.loads(path.read_text())
    for damage in [{"options": {"run": 1}}, {"panel": "restore"}, {"files": ["x"]}]:
        path.write_text(json.dumps(state | {"settings": state["settings"] | damage}))
        with pytest.raises(ValueError, match="damaged"):
            panel.restore(path)
    assert (panel.settings, edges_of(panel.network)) == before


def test_the_figure_shows_the_classes_or_for_a_huge_network_the_degrees(panel, monkeypatch):
    upload(panel, edges=EDGES, nodes=NODES)
    texts = panel.figure().legends[0].get_texts()
    assert [text.get_text() for text in texts] == [r"\$0", r"\$1", r"\$2"]
    monkeypatch.setattr(data, "MAX_NODES_DRAWN", 5)
    assert sum(bar.get_height() for bar in panel.figure().axes[0].patches) == 8


RING = b"from,to\n" + b"".join(b"%d,%d\n" % (n, (n + 1) % 24) for n in range(24))
CODED = b"id,dorm,year,class\n" + b"".join(
    b"%d,%d,%d,%d\n" % (n, 70 + n % 3, n % 4 and 2005 + n % 4, n // 12) for n in range(24)
)


def test_codes_and_blanks_are_offered_repeated_in_the_code_and_saved(panel):
    upload(panel, edges=RING, nodes=CODED)
    for words in ["Take them as categories", "Take that 0 as a blank"]:
        offer = panel._stage.take("scene")["report"][0]["answers"][0]
        assert offer["words"] == words
        panel.set(**offer["set"])
        panel.wait()
    names = ["dorm=70", "dorm=71", "dorm=72", "year"]
    assert (panel.network.feature_names, panel.network.blanks.nnz) == (names, 6)
    assert "categorical=['dorm'], missing={'year': 0}" in panel.code()
    panel.save("state.json")
    again = ex.restore("state.json")
    again.wait()
    assert pack_network(again.network) == pack_network(panel.network)
    again.close()
    press(panel, "Blank: '0' in 'year'", "choices")
    assert panel.settings["options"] == {"categorical": ["dorm"]}


def test_codes_and_blanks_last_while_their_columns_do(panel):
    upload(panel, edges=RING, nodes=CODED)
    panel.set(options={"categorical": ["dorm", "year"], "missing": {"year": [0, 0.5], "dorm": 70}})
    panel.wait()
    upload(panel, nodes=CODED.replace(b"dorm", b"hall"))
    assert panel.settings["options"] == {"categorical": ["year"], "missing": {"year": [0, 0.5]}}
