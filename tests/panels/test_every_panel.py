"""What all panels promise."""

import io
import json
import threading
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest

import explorer as ex
from explorer.panels.kit import state
from explorer.panels.registry import panel_names
from tests.panels.inside import from_view
from tests.panels.own_network import awkward_network
from tests.plotting.drawn import assert_drawn
from tests.released.renamed import as_meant_today

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("panel-*.json"))
every_panel = pytest.mark.parametrize("name", panel_names())


def assert_same_tables(one, other):
    assert one.keys() == other.keys()
    for name in one:
        pd.testing.assert_frame_equal(one[name], other[name])


@every_panel
def test_a_users_network_is_saved_restored_and_exported_with_its_names_as_text(
    name, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    panel = getattr(ex, name)(awkward_network())
    panel.wait()
    panel.save(f"{panel._slug}.json")
    again = ex.restore(f"{panel._slug}.json")
    assert again.settings == panel.settings
    assert again.network.names == panel.network.names
    assert_same_tables(again.tables(), panel.tables())

    script = {}
    exec(panel.code(), script)
    assert script["net"].names == panel.network.names
    assert "os" not in script

    files = {file: make() for file, make in panel._messages.files().items() if ".gif" not in file}
    assert files[f"{panel._slug}.png"].startswith(b"\x89PNG")
    assert files[f"{panel._slug}.pdf"].startswith(b"%PDF")
    assert not ElementTree.fromstring(files[f"{panel._slug}.svg"]).findall(".//{*}img")
    assert b"harmed" not in files[f"{panel._slug}.html"]
    for table in panel._table_names:
        cells = pd.read_csv(io.BytesIO(files[f"{table}.csv"]), dtype=str, header=None)
        assert "=1+1" not in cells.to_numpy()


@every_panel
def test_every_example_and_every_single_picture_can_be_drawn(name):
    kind = getattr(ex, name)
    for picture in kind._pictures:
        assert_drawn(kind(pictures=[picture], controls=[]).figure())
    panel = kind()
    for example in kind._rules.examples:
        if kind._rules.examples[example].network().n_nodes < 1000:
            panel.set(example=example)
            assert_drawn(panel.figure())


@every_panel
def test_the_repr_is_stable_and_a_bad_setting_changes_nothing(name):
    panel = getattr(ex, name)()
    assert repr(panel) == repr(getattr(ex, name)())
    before = panel.settings
    with pytest.raises(ValueError, match="not 'colour'"):
        panel.set(example=list(panel._rules.examples)[-1], colour="red")
    assert panel.settings == before
    panel.close()


@every_panel
def test_a_panel_whose_view_has_gone_stops_and_works_again_when_asked(name):
    before = set(threading.enumerate())
    panel = getattr(ex, name)()
    from_view(panel, "shown", view="a")
    from_view(panel, "gone", view="a")
    for thread in set(threading.enumerate()) - before:
        if thread.name == "explorer":
            thread.join(120)
    assert not panel._work.worker.busy
    assert all(panel._stage.take(channel) is None for channel in panel._channels)
    assert_drawn(panel.figure())


def test_each_panel_has_a_fixture_of_the_current_format():
    documents = [json.loads(path.read_text()) for path in FIXTURES]
    assert {d["panel"] for d in documents if d["version"] == state.VERSION} == {*panel_names()}


@pytest.mark.parametrize("path", FIXTURES, ids=lambda path: path.stem)
def test_a_released_file_still_opens_whole(path):
    document, panel = json.loads(path.read_text()), ex.restore(path)
    assert as_meant_today(document).items() <= panel.settings.items()
    if document["network"]:
        assert panel.network.names == document["network"]["names"]
    assert_drawn(panel.figure())


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: text.replace('"version": ', '"version": 9'), "newer"),
        (lambda text: text.replace("explorer-panel", "explorer-model"), "explorer-model"),
        (lambda text: text.replace("RubberBandPanel", "PinchPanel"), "holds a PinchPanel"),
        (lambda text: text.replace('"seed": 3', '"seed": -3'), "seed must be"),
        (lambda text: text.replace('"order": []', '"order": [5]'), "each row"),
        (lambda text: text.replace('"data": "e', '"data": "A'), "damaged"),
        (lambda text: text.replace('"edges"', '"eggs"'), "no 'edges'"),
    ],
)
def test_a_bad_file_gets_a_clear_message_and_changes_nothing(tmp_path, damage, cause):
    path = tmp_path / "work.json"
    ex.RubberBandPanel(awkward_network(), seed=3).save(path)
    path.write_text(damage(path.read_text()))
    panel = ex.RubberBandPanel(example="two_triangles", step=1)
    before = panel.settings
    with pytest.raises(ValueError, match=cause):
        panel.restore(path)
    assert panel.settings == before
    assert panel.network.n_nodes == 6


def test_a_state_saved_without_its_large_network_opens_only_on_that_network(tmp_path, monkeypatch):
    monkeypatch.setattr(state, "MAX_NUMBERS_IN_BROWSER", 10)
    net, path = awkward_network(), tmp_path / "work.json"
    ex.RubberBandPanel(net, seed=3).save(path)
    path.write_text(json.dumps(json.loads(path.read_text()) | {"network": state.for_browser(net)}))
    assert ex.RubberBandPanel(net).restore(path).settings["seed"] == 3
    with pytest.raises(ValueError, match="same network"):
        ex.RubberBandPanel(ex.datasets.bottle()).restore(path)
