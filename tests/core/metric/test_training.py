import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist

import explorer as ex
from explorer.core.metric import problem as problems
from explorer.core.metric.forms import Metric, euclidean
from explorer.core.metric.layout import plane
from explorer.core.metric.problem import Problem
from explorer.core.metric.settings import REPORT, Settings
from explorer.core.metric.training import finish, learn, log_steps, train, train_in_chunks
from tests.core.metric import oracles

NET = ex.datasets.scrambled()
QUICK = Settings(n_iter=2_000)


def test_panels_can_train_without_the_heavy_imports():
    script = """
import sys, explorer as ex
from explorer.core.metric import layout, problem, settings, training
steps = training.train(problem.Problem(ex.datasets.scrambled()), settings.Settings(n_iter=9))
list(steps)
assert not {"sklearn", "pandas", "networkx", "matplotlib"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(("end", "points"), [(1, 5), (7, 1), (999_999, 31), (10**9, 2)])
def test_log_steps_rise_to_the_end(end, points):
    steps = log_steps(end, points)
    assert steps == sorted(set(steps))
    assert (steps[0] >= 1, steps[-1], len(steps) <= points) == (True, end, True)


def test_each_step_is_the_model_of_a_run_that_stops_there():
    steps = list(train(Problem(NET), QUICK, points=4))
    assert [step.last for step in steps] == [False] * 4 + [True]
    for step in steps[1:]:
        model = ex.CTML(n_iter=step.step).fit(NET)
        assert np.array_equal(model.metric_, step.metric.array())
        assert step.scores["footrule"] == ex.footrule(step.distances(), ex.commute_times(NET))
        assert step.scores["ctap"] == ex.ctap(step.distances(), ex.commute_times(NET))
        np.testing.assert_allclose(step.distances([3]), step.distances()[[3]], atol=1e-6)


@pytest.mark.parametrize("exact_nodes", [256, 0])
def test_the_loss_is_the_objective(exact_nodes, monkeypatch):
    monkeypatch.setattr("explorer.core.metric.training.EXACT_NODES", exact_nodes)
    problem = Problem(NET)
    last, _ = finish(train(problem, replace(QUICK, scale=None, lam=0.1, margin=2), points=1))
    table = problem.triplets("CTML").table
    expected = oracles.objective(last.metric.array(), NET.features, table, 0.1, 2)
    assert last.scores["loss"] == pytest.approx(expected)


def test_a_long_run_can_be_left_between_chunks():
    run = train_in_chunks(Problem(NET), Settings(n_iter=10**12), points=1)
    assert next(run).step == 0
    assert [next(run), next(run)] == [None, None]


def test_lambda_only_rescales_m_at_the_reports_margin():
    small, large = (
        learn(Problem(NET), Settings(lam=lam, **REPORT | {"n_iter": 5_000})) for lam in (1e-6, 1)
    )
    np.testing.assert_allclose(small.values * 1e-6, large.values, rtol=1e-9)


def test_training_never_sees_held_out_nodes():
    net = ex.datasets.campus(n_nodes=50)
    problem = Problem(net, held_out=0.2)
    hidden = problem.held_out
    A, X = net.adjacency.toarray(), net.features.copy()
    A[hidden], A[:, hidden], X[hidden] = 1, 1, 1e6
    assert len(hidden) == 10
    for settings in (QUICK, replace(QUICK, method="SPML", scale="whiten")):
        changed = learn(Problem(A, X, held_out=hidden), settings)
        assert np.array_equal(learn(problem, settings).values, changed.values)


def test_the_measure_is_computed_once_for_each_graph():
    sizes = []

    def measure(net):
        sizes.append(net.n_nodes)
        return ex.commute_times(net)

    problem = Problem(NET, measure=measure, held_out=[0, 1])
    for settings in (QUICK, replace(QUICK, method="SPML", lam=1)):
        finish(train(problem, settings, points=1))
    finish(train(problem.resplit([2, 3, 4], 1), QUICK, points=1))
    assert sorted(sizes) == [18, 19, 21]


def test_sampled_scores_are_near_the_exact_ones(monkeypatch):
    net = ex.datasets.campus(n_nodes=600)
    sampled = next(train(Problem(net), QUICK)).scores
    monkeypatch.setattr(problems, "EXACT_NODES", 600)
    exact = next(train(Problem(net), QUICK)).scores
    assert sampled == pytest.approx(exact, abs=0.03)
    assert sampled != exact


@pytest.mark.parametrize("held_out", [1, -0.1, "some", None, [0, 0], [99], 0.95])
def test_bad_splits(held_out):
    with pytest.raises(ValueError, match=r"held.out|Hold out"):
        Problem(NET, held_out=held_out)


@pytest.mark.parametrize("n", [30, 500])
def test_the_plane_keeps_two_dimensional_distances(n):
    rng = np.random.default_rng(0)
    X, metric = rng.normal(size=(n, 6)), Metric("factor", rng.normal(size=(6, 2)))
    places = plane(metric, X)
    ratios = pdist(places) / pdist(metric.transform(X))
    np.testing.assert_allclose(ratios, ratios[0], rtol=1e-6)
    turned = places @ [[0.6, 0.8], [0.8, -0.6]]
    np.testing.assert_allclose(plane(metric, X, turned), turned, atol=1e-9)


@pytest.mark.parametrize("weights", [[0, 0], [-1, -1], [1, -1], [1, 0]])
def test_the_plane_is_finite_for_any_metric(weights):
    X = ex.datasets.sheared().features
    metric = Metric("diagonal", np.array(weights, dtype=float))
    assert np.isfinite(plane(metric, X, plane(euclidean(2), X))).all()
