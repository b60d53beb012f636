"""A panel's result depends on its network and settings alone, and arrives whole."""

import dataclasses
import threading

import pytest

import explorer as ex
from explorer.panels.kit.base import Panel
from explorer.panels.pipeline import compute as pipeline
from explorer.panels.registry import panel_names
from tests.panels.inside import found, from_view, status
from tests.panels.own_network import QUICK, awkward_network
from tests.panels.test_undo import EDITS

HOOKS = {"_compute", "_imports", "_files", "_below"}
every_panel = pytest.mark.parametrize("name", panel_names())


@every_panel
def test_a_panel_overrides_only_the_hooks_and_its_result_cannot_be_changed(name):
    kind = getattr(ex, name)
    assert kind.__bases__ == (Panel,)
    methods = {key for key, value in vars(kind).items() if callable(value) and key in vars(Panel)}
    assert {key for key in methods if key.startswith("_") and key != "__init__"} <= HOOKS
    result = found(kind(awkward_network(), **QUICK.get(name, {})))
    with pytest.raises(dataclasses.FrozenInstanceError):
        setattr(result, dataclasses.fields(result)[0].name, None)


@pytest.mark.parametrize("name", ["WalkPanel", "RubberBandPanel", "PinchPanel", "LinkPanel"])
def test_the_way_to_a_state_leaves_no_trace_on_the_screen(name):
    panel = getattr(ex, name)()
    for edit in EDITS[name]:
        panel.wait()
        panel.set(**edit)
    direct = getattr(ex, name)(**panel.settings)
    for each in panel, direct:
        each.wait()
    assert [c for c in panel._channels if panel._stage.take(c) != direct._stage.take(c)] == []


def test_tables_that_are_read_while_other_threads_move_k_are_each_of_one_k():
    panel = ex.PinchPanel(example="two_moons")
    from_view(panel, "shown", view="a")

    def drag():
        for k in [*range(1, 9)] * 5:
            from_view(panel, "set", values={"k": k}, view="a")

    threads = [threading.Thread(target=drag) for _ in range(2)]
    for thread in threads:
        thread.start()
    while any(thread.is_alive() for thread in threads):
        result, values = panel._work.answer()
        assert len(result.cuts) + 1 == len({*result.labels}) == values["k"]
    assert (len(panel.tables()["members"]), status(panel)["error"]) == (8, None)
    panel.close()


def test_the_status_says_when_the_screen_is_behind_the_settings(monkeypatch):
    panel, release = ex.PipelinePanel(awkward_network(), pictures=["learned"]), threading.Event()
    panel.wait()
    train = pipeline.train_in_chunks
    monkeypatch.setattr(
        pipeline, "train_in_chunks", lambda *a, **k: release.wait() and train(*a, **k)
    )
    panel.method = "CTML"
    assert (status(panel)["behind"], status(panel)["answered"]) == (True, False)
    release.set()
    panel.wait()
    assert (status(panel)["behind"], status(panel)["answered"]) == (False, True)


def test_choosing_a_node_leaves_training_paused_where_it_was():
    panel, came = ex.TrainingPanel(n_iter=1_000_000), threading.Event()
    panel._stage.observe(lambda _: from_view(panel, "pause", paused=True), "ex_frame4")
    panel._stage.observe(lambda change: change.new and came.set(), "ex_frame4")
    assert came.wait(60)
    frames = panel._stage.take("progress")["count"]
    panel._stage.unobserve_all("ex_frame4")
    came.clear()
    panel._stage.observe(lambda _: came.set(), "ex_chosen")
    panel.node = 3
    assert came.wait(60)
    assert panel._work.worker.paused
    assert panel._stage.take("progress")["count"] in (frames, frames + 1)
    panel.close()


def test_an_observer_that_the_worker_calls_can_read_the_result(tmp_path):
    (tmp_path / "ties.csv").write_text("from,to\na,b\nb,c\n")
    panel, sizes = ex.DataPanel(folder=tmp_path), []
    panel.observe(lambda _: sizes.append(len(panel.tables()["nodes"])), "example")
    panel.files = {"edges": "ties.csv"}
    panel.wait()
    assert sizes == [3]


def test_work_for_the_screen_that_was_stopped_is_done_when_a_page_needs_it():
    panel = ex.PinchPanel(pictures=["graph", "count"])
    panel.wait()
    panel._stage.observe(lambda _: panel.stop(), "ex_by_k")
    from_view(panel, "shown", view="a")
    panel._work.worker.wait(fully=True)
    panel._stage.unobserve_all("ex_by_k")
    assert found(panel, "export").choice is not None
