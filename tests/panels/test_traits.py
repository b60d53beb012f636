"""Settings are traits, and every panel takes the same keywords."""

import gc

import ipywidgets as widgets
import pytest
import traitlets
from ipywidgets.widgets.widget import _instances

import explorer as ex
from explorer.panels.registry import panel_names
from tests.panels.inside import controls
from tests.panels.own_network import awkward_network

every_panel = pytest.mark.parametrize("name", panel_names())


def test_assignment_changes_the_result_and_the_control():
    panel = ex.PinchPanel(example="two_moons")
    panel.k = 5
    assert panel.tables()["clusters"]["cluster"].nunique() == panel.n_clusters == 5
    panel.random_state = 3
    assert panel.seed == controls(panel)["seed"].value == 3


@every_panel
def test_every_setting_is_a_trait_that_holds_a_copy(name):
    panel = getattr(ex, name)()
    assert panel.settings.items() <= panel.trait_values().items()
    for setting, value in panel.settings.items():
        if isinstance(value, list):
            getattr(panel, setting).append("spoilt")
            assert getattr(panel, setting) == value
    panel.close()


def test_observers_hear_each_change_once_and_see_the_whole_of_it():
    panel, heard = ex.PinchPanel(), []
    names = ["k", "n_clusters", "threshold"]
    panel.observe(lambda c: heard.append((c.name, c.old, c.new, panel.k, panel.threshold)), names)
    panel.threshold = 0.5
    assert heard == [
        ("k", 2, 40, 40, 0.5),
        ("n_clusters", 2, 40, 40, 0.5),
        ("threshold", 1, 0.5, 40, 0.5),
    ]
    panel.threshold = 0.5
    assert len(heard) == 3


def test_observers_hear_the_controls_the_view_and_a_restore(tmp_path):
    panel, heard = ex.RubberBandPanel(), []
    panel.save(tmp_path / "fresh.json")
    panel.observe(lambda change: heard.append((change.name, change.new)), ["seed", "step"])
    controls(panel)["seed"].value = 4
    panel._messages.receive(
        None, {"action": "set", "arguments": {"values": {"step": 2}, "view": "a"}}, []
    )
    panel.restore(tmp_path / "fresh.json")
    assert heard == [("seed", 4), ("step", 2), ("seed", 0), ("step", 0)]


def test_an_observer_may_wait_for_the_work_and_change_settings(tmp_path):
    panel, sizes = ex.DataPanel(folder=tmp_path), []

    def react(change):
        sizes.append(len(panel.tables()["nodes"]))
        panel.largest_component = True

    panel.observe(react, "example")
    panel.example = "karate"
    assert (sizes, panel.largest_component) == ([34], True)


def test_a_refused_change_is_all_or_none_and_unheard():
    panel, heard = ex.PinchPanel(), []
    panel.observe(heard.append, list(panel.settings))
    with pytest.raises(ValueError, match="threshold must be"):
        panel.set(k=4, threshold=7)
    for kind in ValueError, traitlets.TraitError:
        with pytest.raises(kind, match="k must be a whole number from 1 up"):
            panel.k = 0
    assert (panel.k, heard) == (2, [])


def test_a_link_to_the_users_own_slider_runs_both_ways():
    panel = ex.TrainingPanel(n_iter=100)
    slider = widgets.FloatLogSlider(1e-3, min=-6, max=0)
    link = traitlets.link((slider, "value"), (panel, "lam"))
    assert panel.lam == 1e-3
    slider.value = 1e-2
    assert panel.tables()["curves"]["lam"][0] == 1e-2
    controls(panel)["lam"].value = 0.1
    assert slider.value == 0.1
    link.unlink()
    panel.lam = 1e-6 * (1 - 1e-15)  # where a slider's own arithmetic can put its end
    assert (panel.lam, slider.value) == (1e-6, 0.1)


@every_panel
def test_every_panel_takes_graph(name):
    net, kind = awkward_network(), getattr(ex, name)
    by_place, by_graph = kind(net), kind(graph=net)
    assert by_place.network is by_graph.network is net
    assert by_place.settings == by_graph.settings
    with pytest.raises(ValueError, match="not 'net'"):
        kind(net=net)
    for panel in by_place, by_graph:
        panel.close()


def test_scikit_learns_names_work_wherever_the_settings_own_do():
    panel = ex.PipelinePanel(
        awkward_network(), n_clusters=4, random_state=2, controls=["n_clusters"]
    )
    assert (panel.settings["k"], panel.settings["seed"], [*controls(panel)]) == (
        4,
        2,
        ["k"],
    )
    with pytest.raises(ValueError, match="another name for k"):
        panel.set(k=2, n_clusters=3)
    with pytest.raises(ValueError, match="not 'n_clusters'"):
        ex.WalkPanel(n_clusters=2)
    panel.close()


@every_panel
def test_close_leaves_no_widget_alive(name, tmp_path):
    gc.collect()
    before = set(_instances)
    panel = getattr(ex, name)(**({"panel": "WalkPanel"} if name == "DataPanel" else {}))
    panel.save(tmp_path / "work.json")
    panel.restore(tmp_path / "work.json")
    assert len(set(_instances) - before) > 5
    panel.close()
    assert set(_instances) - before == set()


def test_a_panel_that_is_refused_leaves_no_widget_alive():
    before = set(_instances)
    for name in panel_names():
        with pytest.raises(ValueError, match="colour"):
            getattr(ex, name)(colour="red")
    with pytest.raises(ValueError, match="colour"):
        ex.DataPanel(panel="WalkPanel", panel_settings={"colour": "red"})
    assert set(_instances) - before == set()
