"""Undo and Redo go through every edit by hand, in every panel and in those beneath it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer as ex
from tests.panels.inside import controls, from_view, status

EDITS = {
    "WalkPanel": [{"start": 1}, {"target": 2}, {"target": 3}, {"seed": 4}, {"edits": [[0, 9]]}],
    "RubberBandPanel": [
        {"mode": "challenge", "moves": [[0, 5]]},
        {"edits": [["remove", 3]]},
        {"start": "random"},
        {"example": "karate"},
    ],
    "PinchPanel": [
        {"k": 3},
        {"cuts": []},
        {"cluster_names": [["Neck", 1]]},
        {"alone": [0, 1, 2, 3]},
        {"seed": 1},
    ],
    "LinkPanel": [{"guesses": [[0, 40]]}, {"revealed": True}, {"seed": 1}],
    "TrainingPanel": [{"n_iter": 20}, {"lam": 0.1}, {"report_settings": True}],
    "PipelinePanel": [{"k": 2}, {"rank": 2}],
    "DataPanel": [{"example": "karate"}, {"panel": "WalkPanel"}, {"largest_component": True}],
}


def press(panel, *buttons):
    for button in buttons:
        from_view(panel, button)


@pytest.mark.parametrize("name", EDITS)
def test_each_edit_is_one_step_back_and_one_step_forward(name):
    panel = getattr(ex, name)()
    states = [panel.settings]
    assert not status(panel)["undo"]
    for edit in EDITS[name]:
        from_view(panel, "set", values=edit, view="a")
        states.append(panel.settings)
    for button, order in ("undo", states[-2::-1]), ("redo", states[1:]):
        for expected in order:
            assert status(panel)[button]
            press(panel, button)
            assert panel.settings == expected
        assert not status(panel)[button]
    assert status(panel)["error"] is None
    panel.close()


@settings(max_examples=25)
@given(st.lists(st.one_of(st.integers(0, 9), st.sampled_from(["undo", "redo"])), max_size=14))
def test_any_run_of_edits_undos_and_redos_is_a_walk_along_one_list(actions):
    panel, seeds, at = ex.WalkPanel(example="two_triangles"), [0], 0
    for action in actions:
        if isinstance(action, str):
            press(panel, action)
            at = min(max(at + (1 if action == "redo" else -1), 0), len(seeds) - 1)
        elif action != seeds[at]:
            controls(panel)["seed"].value = action
            seeds, at = [*seeds[: at + 1], action], at + 1
        assert panel.seed == controls(panel)["seed"].value == seeds[at]
    panel.close()


def test_a_drag_is_one_step_and_looking_is_none():
    panel = ex.PinchPanel()
    for drag in (3, 4, 5), (6, 7):
        from_view(panel, "gesture", is_drag=False)
        for k in drag:
            from_view(panel, "set", values={"k": k}, view="a")
        panel.set(tab="matrix", selection=[1])
    press(panel, "undo")
    assert panel.k == 5
    press(panel, "undo")
    assert (panel.k, status(panel)["undo"]) == (2, False)


def test_one_history_holds_three_panels_whichever_is_pressed():
    data = ex.DataPanel(example="karate", panel="PinchPanel")
    data.opened.alone = list(range(20))
    data.opened.opened.k = 3
    data.opened.cluster_names = {"Officers": 33}
    data.panel = "WalkPanel"
    press(data.opened, "undo")
    assert (data.opened.cluster_names, data.opened.opened.k) == ([["Officers", 33]], 3)
    press(data, "undo", "undo")
    assert (data.opened.cluster_names, data.opened.opened.k) == ([], "auto")
    assert status(data.opened.opened)["redo"]
    press(data.opened.opened, "redo")
    assert data.panel_settings["alone"]["settings"]["k"] == 3
    data.close()


def test_opening_a_file_over_work_is_a_step(tmp_path):
    ex.WalkPanel(ex.datasets.bottle(), seed=5).save(tmp_path / "other.json")
    panel = ex.WalkPanel()
    panel.edits = [[0, 9]]
    panel.restore(tmp_path / "other.json")
    press(panel, "undo")
    assert (panel.network.n_nodes, panel.edits, controls(panel)["example"].label) == (
        34,
        [[0, 9]],
        "Karate club",
    )


def test_work_from_a_file_goes_back_a_piece_at_a_time(tmp_path):
    ex.RubberBandPanel(edits=[["remove", 3]], moves=[[0, 5], [1, 2]]).save(tmp_path / "work.json")
    panel, sizes = ex.restore(tmp_path / "work.json"), []
    for button in ["undo"] * 4 + ["redo"] * 3:
        press(panel, button)
        sizes.append(len(panel.moves) + 10 * len(panel.edits))
    assert sizes == [11, 10, 0, 0, 10, 11, 12]


def test_opening_the_same_nodes_alone_again_keeps_their_work():
    panel, nodes = ex.PinchPanel(example="karate"), list(range(20))
    panel.alone = nodes
    panel.opened.set(k=3, cluster_names={"Core": 0})
    for between in [], [None], [[30, 31, 32, 33]]:
        for value in *between, nodes:
            panel.alone = value
        assert (panel.opened.k, panel.opened.cluster_names) == (3, [["Core", 0]])
    panel.close()
