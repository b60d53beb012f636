import io
import json
import threading

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

import explorer as ex
from explorer.core.metric.settings import LAMBDAS
from explorer.panels.training import scene as training_scene
from explorer.panels.training.settings import MAX_FRAMES
from tests.core.metric import real
from tests.panels.inside import controls, found, from_view
from tests.panels.own_network import network_of_counts
from tests.plotting.drawn import assert_drawn
from tests.public_data import needs_data


def trained(net=None, **options):
    panel = ex.TrainingPanel(net, **{"n_iter": 300, **options})
    panel.wait()
    return panel


def moved(panel, **settings):
    panel.set(**settings)
    panel.wait()
    return panel


def plain(value):
    """A channel as the view reads it."""
    if isinstance(value, list):
        return [plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "$array" in value:
        return np.frombuffer(value["data"], value["$array"]).reshape(value["shape"])
    value = {name: plain(item) for name, item in value.items()}
    return value["unit"] * value["values"] if "unit" in value else value


def channel(panel, name):
    return plain(panel._stage.take(name))


def last_frame(panel):
    return channel(panel, f"frame{channel(panel, 'progress')['count'] - 1}")


def faint(panel):
    slots = (channel(panel, name) for name in panel._channels if name.startswith("earlier"))
    return sorted(run["recipe"]["lam"] for run in slots if run)


def finals(panel):
    return panel.tables()["curves"].groupby(["run", "method"]).last()


def sent_during(panel, action):
    """The name of each channel whose data is sent, once for each time. The status has none."""
    sent = []
    names = [f"ex_{name}" for name in panel._stage.channels if name != "status"]
    panel._stage.observe(lambda change: change.new and sent.append(change.name[3:]), names)
    action()
    panel.wait()
    return sent


def when_frame_comes(panel, at, action):
    """Train again, and call `action` from the worker as that frame goes out."""
    came = threading.Event()

    def react(change):
        if change.new is None:
            return
        panel._stage.unobserve(react, f"ex_frame{at}")
        action()
        came.set()

    panel._stage.observe(react, f"ex_frame{at}")
    panel.set(lam=0.01, seed=1)
    assert came.wait(60)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"example": "campus", "seed": 3, "lam": 0.01, "p": 25, "measure": "katz"},
        {"example": "sheared", "rank": 1, "n_iter": 20},
        {"report_settings": True},
        {"solver": "adagrad", "diagonal": True, "psd": "always", "batch_size": 3, "margin": 0.1},
    ],
)
def test_the_code_gives_the_curves_and_the_models(options):
    panel, made = trained(**options), {}
    exec(panel.code(), made)
    tables = panel.tables()
    columns = tables["curves"].columns.drop("run")
    pd.testing.assert_frame_equal(made["curves"][columns], tables["curves"][columns])
    for method, part in last_frame_of_each(panel).items():
        M = made[method.lower()].metric_
        M = np.diag(M) if M.ndim == 1 else M
        assert np.allclose(tables["weights"][method], M.diagonal())
        assert np.allclose(part["matrix"], M, atol=np.abs(M).max() / 200)
        final = made["curves"].query("method == @method").iloc[-1]
        assert part["scores"] == pytest.approx(final[list(part["scores"])].to_dict(), rel=1e-4)


def last_frame_of_each(panel):
    count = channel(panel, "progress")["count"]
    return {m: part for at in range(count) for m, part in channel(panel, f"frame{at}").items()}


def test_the_longest_run_fits_the_frames():
    assert channel(trained(n_iter=1_000_000), "progress") == {"count": MAX_FRAMES, "done": True}


def test_the_distances_are_the_models_against_commute_times():
    panel = trained()
    net, scene = panel.network, channel(panel, "scene")
    i, j = scene["ends"]
    assert len(i) == 21 * 20 // 2
    assert np.allclose(scene["target"], ex.commute_times(net)[i, j])
    assert (scene["linked"] == (net.adjacency.toarray()[i, j] > 0)).all()
    D = ex.SPML(n_iter=300).fit(net).distances(net)
    assert np.allclose(last_frame(panel)["SPML"]["distances"], D[i, j], atol=D.max() / 30_000)


def test_the_optimum_is_shown_where_it_is_known():
    weights = trained(ex.datasets.scrambled(seed=4)).tables()["weights"]
    assert np.allclose(weights.optimum, ex.datasets.scrambling(seed=4).optimum.diagonal())
    assert channel(trained(measure="katz"), "scene")["optimum"] is None
    assert channel(trained(example="sheared"), "scene")["optimum"] is None


def test_the_map_of_two_features_has_the_learned_distances():
    panel = trained(example="sheared", method="SPML", pictures=["map"])
    net, part = panel.network, last_frame(panel)["SPML"]
    assert {*part} == {"scores", "places", "axes", "pictured"}
    D = ex.SPML(n_iter=300).fit(net).distances(net)
    drawn = ((part["places"][:, None] - part["places"]) ** 2).sum(axis=2)
    assert np.allclose(drawn / drawn.max(), D / D.max(), atol=1e-3)
    X = net.features - net.features.mean(axis=0)
    assert np.allclose(X @ part["axes"] / np.sqrt(X.var(axis=0).sum()), part["places"], atol=1e-3)
    assert (part["axes"].diagonal() > 0).all()  # x still runs to the right, and y up


@pytest.mark.parametrize("method", ["CTML", "SPML"])
def test_a_chosen_node_has_its_rankings_and_a_true_triplet(method):
    panel = trained(margin=2.0)
    assert sent_during(panel, lambda: panel.set(node=7)) == ["ui", "chosen"]
    net = panel.network
    D = getattr(ex, method)(n_iter=300, margin=2.0).fit(net).distances(net)[7]
    C, linked = ex.commute_times(net)[7], net.adjacency.toarray()[7] > 0
    chosen, every = channel(panel, "chosen")["frames"][-1], channel(panel, "cards")
    for card, row in ((chosen[method], 0), (every[method], 7)):
        near, nearest, near_places, found_places = card["lists"][row]
        assert np.allclose(C[near], np.sort(C)[1:11])
        assert np.allclose(D[nearest], np.sort(D)[1:11])
        assert near_places.tolist() == [(D[node] > D).sum() for node in near]
        assert found_places.tolist() == [(C[node] - 1e-9 > C).sum() for node in nearest]
        j, k = card["ends"][row]
        assert C[j] < C[k] if method == "CTML" else linked[j] and not linked[k]
        assert np.allclose(card["hinge"][row], [D[j], D[k], max(D[j] - D[k] + 2, 0)])


def test_finished_runs_stay_until_the_question_changes():
    panel = trained()
    for lam in (1e-3, 1e-1, 1e-3, 1.0):
        moved(panel, lam=lam)
    assert faint(panel) == [1e-5, 1e-3, 1e-1]
    assert finals(panel).xs("CTML", level=1).lam.tolist() == [1.0, 1e-3, 1e-1, 1e-5]
    for seed in range(1, 12):
        moved(panel, seed=seed)
    assert faint(panel) == [1e-3] + [1.0] * 11
    assert faint(moved(panel, measure="hitting")) == []


def test_reset_forgets_the_earlier_runs_and_trains_again():
    panel = moved(trained(), lam=0.1)
    panel.set(step=4)
    before = found(panel)
    next(b for b in panel.children[0].children if getattr(b, "description", "") == "Reset").click()
    panel.wait()
    assert (faint(panel), panel.settings["step"]) == ([], None)
    assert found(panel).frames is not before.frames and found(panel).history == before.history


def test_nothing_is_sent_twice():
    panel = moved(trained(), lam=0.1)
    sent = sent_during(panel, lambda: panel.set(lam=0.01))
    assert not {"graph", "scene", "earlier0"} & {*sent}
    frames = [name for name in sent if name.startswith("frame")]
    assert len(frames) == len({*frames}) == channel(panel, "progress")["count"]
    sent = sent_during(panel, panel._on_sweep)
    assert not [name for name in sent if name.startswith("frame")]
    assert faint(panel) == list(LAMBDAS)


def test_the_reports_settings_make_lambda_change_no_score():
    panel = moved(trained(), report_settings=True)
    assert (panel.settings["margin"], panel.settings["n_iter"]) == (1e-10, 1_000_000)
    scores = finals(moved(panel, lam=0.1)).footrule
    assert scores[0].tolist() == scores[1].tolist() != scores[2].tolist()
    assert not moved(panel, margin=1.0, n_iter=10).settings["report_settings"]
    panel.set(report_settings=True)
    assert moved(panel, report_settings=False).settings["psd"] == "final"


def test_a_rank_and_the_solver_keep_each_other_valid():
    panel = moved(trained(diagonal=True, n_iter=5), rank=2)
    assert (panel.settings["solver"], panel.settings["diagonal"]) == ("lbfgs", False)
    assert moved(panel, solver="adagrad").settings["rank"] is None
    with pytest.raises(ValueError, match="A rank needs"):
        panel.set(rank=2, solver="pegasos")


def test_a_sliders_echo_changes_nothing():
    panel = trained(lam=3e-4)
    sliders = controls(panel)
    sliders["lam"].value, sliders["margin"].value = 10**-3.5, 1.000000000000004
    assert (panel.settings["lam"], panel.settings["margin"]) == (3e-4, 1.0)
    sliders["lam"].value = 10**-3.25
    assert panel.settings["lam"] == pytest.approx(10**-3.25, rel=0.01)
    panel.wait()


def test_the_last_of_many_moves_wins():
    panel = trained()
    for lam in np.geomspace(1e-6, 0.5, 200):
        panel.set(lam=lam)
    panel.wait()
    assert channel(panel, "plan")["recipe"]["lam"] == pytest.approx(0.5)
    alone = trained(lam=panel.settings["lam"])
    assert last_frame(panel)["CTML"]["scores"] == last_frame(alone)["CTML"]["scores"]


def test_stop_keeps_the_curves_so_far_and_they_leave_no_faint_run():
    panel = trained(n_iter=100_000)
    when_frame_comes(panel, 4, panel.stop)
    panel.wait()
    assert not channel(panel, "progress")["done"]
    assert 3 < finals(panel).step[0, "CTML"] < 100_000
    assert_drawn(panel.figure())
    assert faint(moved(panel, lam=1.0)) == [1e-5]


def test_a_run_that_was_stopped_on_its_last_frame_is_shown_in_full_when_run_again():
    panel = trained(n_iter=10)
    whole = channel(panel, "progress")
    panel._stage.put({"progress": {"count": 1, "done": False}})
    from_view(panel, "restart")
    panel.wait()
    assert channel(panel, "progress") == whole


def test_a_saved_panel_comes_back_with_its_earlier_runs(tmp_path):
    panel = moved(moved(trained(example="campus"), seed=2), lam=1.0, solver="adagrad")
    panel.set(node=9, step=17, tab="nodes", follow="SPML")
    panel.save(tmp_path / "state.json")
    text = (tmp_path / "state.json").read_text()
    as_a_browser_writes = json.loads(text, parse_float=lambda x: json.loads(x.removesuffix(".0")))
    (tmp_path / "state.json").write_text(json.dumps(as_a_browser_writes))
    again = trained().restore(tmp_path / "state.json")
    assert again.settings == panel.settings
    for name, table in panel.tables().items():
        pd.testing.assert_frame_equal(again.tables()[name], table)
    assert len(finals(again)) == 6


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"earlier": [{"lam": 5}]}, "earlier must be"),
        ({"earlier": [{"example": "campus"}]}, "earlier must be"),
        ({"earlier": [{}] * 13}, "up to 12"),
        ({"earlier": [{"rank": 2}]}, "A rank needs"),
        ({"node": 21}, "from 0 to 20"),
        ({"step": -1}, "step must be"),
    ],
)
def test_bad_settings_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        ex.TrainingPanel(**settings)


def test_a_graph_with_no_features_gets_a_message():
    with pytest.raises(ValueError, match=r"no features.*features=X"):
        ex.TrainingPanel(nx.karate_club_graph())


def test_one_method_trains_when_the_other_has_no_triplet():
    points = np.random.default_rng(0).normal(size=(12, 3))
    panel = trained(ex.Network.from_points(points, affinity="gaussian"))
    plan = channel(panel, "plan")
    assert plan["methods"] == ["CTML"] and "no triplet for SPML" in plan["notes"][0]
    with pytest.raises(ValueError, match="no triplet for SPML"):
        moved(panel, method="SPML")


def test_a_wide_network_gets_stated_settings_that_an_example_does_not_keep(monkeypatch):
    monkeypatch.setattr(training_scene, "MAX_NODES", 50)
    features = sp.random_array((120, 200), density=0.1, rng=0, format="csr")
    panel = trained(ex.Network.from_graph(nx.cycle_graph(120), features), node=6, n_iter=5)
    assert (panel.settings["rank"], panel.settings["held_out"]) == (32, 0.2)
    notes = " ".join(channel(panel, "plan")["notes"])
    assert "200 features" in notes and "rank 32" in notes and "one node in 3" in notes
    assert sorted(last_frame(panel)["CTML"]["card"]["lists"][0, 0, :2]) == [1, 3]
    with pytest.raises(ValueError, match="multiple"):
        panel.set(node=7)
    assert trained(panel.network, solver="adagrad", n_iter=5).settings["diagonal"]
    assert moved(panel, solver="pegasos", n_iter=5).settings["diagonal"]
    assert moved(panel, example="scrambled").settings == ex.TrainingPanel().settings


@pytest.mark.parametrize(
    ("tab", "title"),
    [("distances", "pairs of"), ("nodes", "Nearest to"), ("metric", "weights"), ("lam", "the end")],
)
def test_awkward_names_and_a_lone_node_are_drawn(tab, title):
    graph = nx.path_graph([r"$\oops$", "_b", "<c>", "=d", "e"])
    graph.add_node("alone $")
    features = pd.DataFrame(np.eye(6)[:, :3], columns=[r"$\no$", "_y", "z"])
    panel = trained(ex.Network.from_graph(graph, features), tab=tab)
    for node in (0, 5):
        panel.set(node=node)
        figure = panel.figure()
        figure.savefig(io.BytesIO(), dpi=30)
        assert any(title in ax.get_title("left") for ax in figure.axes)


def test_a_page_of_the_largest_example_is_small_and_leaves_the_panel_alone(tmp_path):
    panel = trained(example="guilds", n_iter=100_000, batch_size=1)
    assert sent_during(panel, lambda: panel.to_html(tmp_path / "page.html")) == []
    assert (tmp_path / "page.html").stat().st_size < 2e6


@needs_data
def test_cora_trains_with_no_advice():
    panel = trained(real.cora(), n_iter=10)
    curves = panel.tables()["curves"].query("method == 'CTML'").held_out_footrule
    assert panel.settings["rank"] == 32 and curves.iloc[-1] < curves.iloc[0]
    assert last_frame(panel)["CTML"]["places"].shape == (panel.network.n_nodes, 2)


def test_on_sheared_it_is_the_reports_margin_that_lets_lambda_move_the_score():
    """With far less margin, λ only rescales M. The caption's explanation rests on this."""
    options = {"method": "CTML", "scale": None, "psd": "never", "n_iter": 10**6, "progress": False}
    runs = ex.sweep(ex.datasets.sheared(), lam=[1e-6, 1e-2], margin=[1e-10, 1e-30], **options)
    assert runs.groupby("margin").footrule.nunique().to_dict() == {1e-30: 1, 1e-10: 2}


def test_a_drag_keeps_the_run_that_it_began_at_and_none_that_it_passed_over():
    panel = ex.TrainingPanel(n_iter=100)
    for drag in [1e-4, 1e-3, 1e-2], [1e-1, 1.0]:
        from_view(panel, "gesture", is_drag=True)
        for lam in drag:
            controls(panel)["lam"].value = lam
            panel.wait()
    assert [run["lam"] for run in panel.earlier] == [1e-5, 1e-2]


def test_the_figure_marks_each_methods_best_lambda_by_its_held_out_score():
    earlier = [{"lam": lam} for lam in (1e-6, 1e-3, 1.0)]
    panel = ex.TrainingPanel(example="campus", n_iter=2_000, earlier=earlier, pictures=["lam"])
    finals = panel.tables()["curves"].query("step == 2_000")
    best = finals.loc[finals.groupby("method").held_out_footrule.idxmin()]
    marks = [text.xy for text in panel.figure().axes[0].texts]
    assert marks == list(zip(best.lam, best.held_out_footrule, strict=True))


def test_counts_are_weighted_on_the_training_nodes_and_the_panel_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel, script = ex.TrainingPanel(network_of_counts(), n_iter=200, held_out=0.2), {}
    weighted = panel.tables()["weights"]["SPML"].to_numpy()
    assert "weighted by TF-IDF" in panel._stage.take("plan")["notes"][0]
    panel.save("training.json")
    exec(panel.code(), script)
    assert weighted == pytest.approx(script["spml"].metric_.diagonal())

    panel.set(weighting=None)
    curves = panel.tables()["curves"]
    assert "look like counts" in panel._stage.take("plan")["notes"][0]
    assert curves.groupby("run").weighting.count().astype(bool).tolist() == [False, True]
    raw = ex.TrainingPanel(network_of_counts(), n_iter=200, held_out=0.2, weighting=None).tables()
    assert panel.tables()["weights"].equals(raw["weights"])
    panel.set(weighting="tfidf")
    panel.set(example="sheared")
    assert panel.weighting is None
    panel.close()


def test_a_file_from_before_the_weighting_and_the_reports_settings_leave_counts_raw(tmp_path):
    path = tmp_path / "work.json"
    ex.TrainingPanel(network_of_counts(), n_iter=10).save(path)
    document = json.loads(path.read_text("utf-8"))
    del document["settings"]["weighting"]
    path.write_text(json.dumps(document))
    for panel in ex.restore(path), ex.TrainingPanel(network_of_counts(), report_settings=True):
        assert panel.weighting is None
        panel.close()
