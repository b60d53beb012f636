"""Whatever the settings, the screen, the tables, the script and the estimator agree."""

import contextlib
import tempfile

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer as ex
from explorer.core.clustering.procedures import STEPS
from tests.panels.answers import estimator_labels, sent_labels
from tests.panels.inside import found
from tests.panels.own_network import awkward_network

seeds = st.integers(0, 99)
graphs = st.one_of(
    st.builds(lambda seed: nx.random_geometric_graph(50, 0.22, seed=seed), seeds),
    st.builds(lambda seed: nx.gnm_random_graph(40, 60, seed=seed), seeds),
    st.builds(lambda seed: ex.datasets.planted_partition([15] * 3, 0.4, 0.08, seed), seeds),
    st.just(ex.datasets.les_miserables()),
)
tree_settings = st.fixed_dictionaries(
    {},
    optional={
        "procedure": st.sampled_from(["default", "paper"]),
        "recursive": st.booleans(),
        "mend": st.booleans(),
        "skip": st.lists(st.sampled_from(STEPS), max_size=3, unique=True),
        "random_state": seeds,
    },
)
stops = st.fixed_dictionaries(
    {},
    optional={
        "n_clusters": st.integers(1, 12),
        "threshold": st.integers(0, 100).map(lambda t: t / 100),
    },
)


def run(panel):
    script = {"print": lambda *_: None}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        panel.save(f"{panel._slug}.json")  # the script of a large network reads it
        exec(panel.code(), script)
    return script


def clusters(panel):
    return panel.tables()["clusters"]["cluster"].tolist()


def assert_one_answer(panel):
    expected = estimator_labels(panel)
    assert clusters(panel) == expected
    assert run(panel)["labels"].tolist() == expected
    assert {*map(tuple, sent_labels(panel))} == {tuple(expected)}


@given(graphs, tree_settings, st.lists(stops, min_size=1, max_size=3))
def test_pinch(graph, options, stops):
    panel = ex.PinchPanel(graph, **options)
    for stop in stops:
        panel.set(**stop)
        assert_one_answer(panel)
    panel.close()


@settings(max_examples=15)
@given(graphs, tree_settings, st.sampled_from([0.4, 0.6, 1.0]), st.randoms(use_true_random=False))
def test_pinch_cut_by_hand(graph, options, threshold, random):
    panel = ex.PinchPanel(graph, **options)
    offered = found(ex.PinchPanel(graph, **options, cuts=[], cuts_threshold=threshold)).tree.offered
    valleys = [[block, level] for block, levels in enumerate(offered) for level in levels]
    panel.set(cuts=random.sample(valleys, min(3, len(valleys))), cuts_threshold=threshold)
    assert run(panel)["labels"] == clusters(panel)
    panel.close()


def test_what_is_worked_out_ahead_is_the_estimators_too():
    panel = ex.PinchPanel(nx.random_geometric_graph(120, 0.16, seed=1), pictures=["graph"])
    found(panel, "export")
    for stop in [{"threshold": t / 100} for t in range(5, 100, 9)] + [{"k": k} for k in (1, 4, 39)]:
        panel.set(**stop)
        assert sent_labels(panel) == [estimator_labels(panel)]


@pytest.mark.parametrize(
    ("graph", "options", "n_clusters"),
    [
        (ex.datasets.guilds(), {"n_clusters": 3}, 3),
        (nx.random_geometric_graph(120, 0.16, seed=1), {"n_clusters": None, "threshold": 0.5}, 8),
        (ex.datasets.les_miserables(), {"n_clusters": 5, "procedure": "paper", "mend": True}, 5),
    ],
)
def test_the_same_arguments_give_the_same_clusters(graph, options, n_clusters):
    panel = ex.PinchPanel(graph, **options)
    model = ex.PinchRatioClustering(affinity="precomputed", **options).fit(graph)
    assert (clusters(panel), model.n_clusters_) == (model.labels_.tolist(), n_clusters)
    assert_one_answer(panel)


positions = st.integers(0, 17)
band_edits = st.lists(
    st.sampled_from(
        [["remove", 0], ["remove", 3], ["add", 0.5, 0.5], ["link", 1, 19], ["unlink", 1, 2]]
    ),
    unique_by=str,
)


@given(
    st.lists(st.lists(positions, min_size=2, max_size=2), max_size=3),
    band_edits,
    st.fixed_dictionaries(
        {
            "start": st.sampled_from(["spectral", "random", "multilevel", "given"]),
            "mode": st.sampled_from(["watch", "challenge", "edit"]),
            "refine": st.booleans(),
            "seed": seeds,
            "step": st.integers(0, 30),
            "from_step": st.integers(0, 30),
        }
    ),
)
def test_rubber_band(moves, edits, options):
    panel = ex.RubberBandPanel(awkward_network(), moves=moves, **options)
    panel.set(edits=edits)
    table, script = panel.tables()["order"], run(panel)
    assert [script["net"].names[row] for row in script["order"]] == table.index.tolist()
    assert script["widths"].tolist() == table["width"].tolist()[:-1]
    sent = panel._stage.take("scene")["lanes"][0]["final"]
    assert np.frombuffer(sent["data"], sent["$array"]).tolist() == script["run"].order.tolist()
    panel.close()


@settings(max_examples=6)
@given(
    st.fixed_dictionaries(
        {
            "n_clusters": st.integers(1, 4),
            "method": st.sampled_from(["SPML", "CTML"]),
            "lam": st.sampled_from([1e-6, 1e-2]),
            "scale": st.sampled_from(["unit", "whiten"]),
            "unit_rows": st.booleans(),
            "n_neighbors": st.sampled_from([None, 3]),
            "random_state": seeds,
        }
    )
)
@pytest.mark.filterwarnings("ignore:Found . cluster")
def test_pipeline(options):
    net = awkward_network()
    panel = ex.PipelinePanel(net, pictures=["learned"], **options)
    expected = ex.LearnThenCut(**options).fit(net).labels_.tolist()
    assert clusters(panel) == run(panel)["labels"].tolist() == expected
    assert list(panel._stage.take("learned")["labels"]["data"]) == expected
    panel.close()


@settings(max_examples=8)
@given(
    st.fixed_dictionaries(
        {
            "solver": st.sampled_from(["pegasos", "adagrad", "lbfgs"]),
            "lam": st.sampled_from([1e-5, 1e-1]),
            "scale": st.sampled_from(["unit", "whiten", None]),
            "diagonal": st.booleans(),
            "random_state": seeds,
        }
    )
)
def test_training(options):
    net = awkward_network()
    panel = ex.TrainingPanel(net, n_iter=200, **options)
    curves, script = panel.tables()["curves"], run(panel)
    expected = ex.CTML(n_iter=200, **options).fit(net).history_["footrule"]
    assert curves[curves.method == "CTML"].footrule.tolist() == pytest.approx(expected)
    assert script["ctml"].history_["footrule"] == pytest.approx(expected)
    assert panel._stage.take("frame1")["CTML"]["scores"]["footrule"] == pytest.approx(
        expected[1], 1e-4
    )
    panel.close()


@settings(max_examples=10)
@given(
    st.sampled_from(["commute", "corrected", "hitting", "katz", "shortest_path"]),
    st.lists(st.sampled_from([[0, 19], [1, 2], [3, 4]]), unique_by=str),
    positions,
)
def test_walk(measure, edits, start):
    panel = ex.WalkPanel(
        awkward_network(), chart="ranking", measure=measure, edits=edits, start=start
    )
    table, script = panel.tables()["measures"], run(panel)
    assert script["net"].names == table.index.tolist()
    assert script["values"] == pytest.approx(table[measure].to_numpy(), abs=1e-9)
    panel.close()
