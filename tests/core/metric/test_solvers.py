from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
from scipy.optimize import approx_fprime, minimize

from explorer.core.metric import lbfgs, stochastic
from explorer.core.metric.problem import Problem
from explorer.core.metric.settings import Settings
from explorer.core.metric.training import finish, learn, train
from tests.core.metric import oracles

NET = oracles.random_network(12, 5)
X = NET.features
RAW = Settings(scale=None, lam=0.01, margin=0.7, psd="never", n_iter=120, batch_size=4)
diagonals = pytest.mark.parametrize("diagonal", [False, True])
storages = pytest.mark.parametrize("store", [np.array, sp.csr_array])


def run(solver, settings, store=np.array):
    """The solver's M, and the batches that it was given."""
    problem = Problem(NET, store(X))
    triplets = problem.triplets(settings.method)
    solver = solver(problem.scaled(None, settings.diagonal), triplets, settings)
    while solver.step < settings.n_iter:
        solver.advance(settings.n_iter)
    drawn = triplets.stream(settings.random_state)(settings.n_iter * settings.batch_size)
    return oracles.full(solver.metric().array()), drawn.reshape(settings.n_iter, -1, 3)


@diagonals
@pytest.mark.parametrize("method", ["CTML", "SPML"])
@pytest.mark.parametrize(
    ("solver", "store", "psd"),
    [
        (stochastic.PairSolver, np.array, "never"),
        (stochastic.MatrixSolver, np.array, "never"),
        (stochastic.MatrixSolver, sp.csr_array, "never"),
        (stochastic.MatrixSolver, np.array, "always"),
        (stochastic.MatrixSolver, sp.csr_array, "always"),
    ],
)
def test_every_state_takes_the_literal_pegasos_steps(solver, store, psd, method, diagonal):
    M, batches = run(solver, replace(RAW, method=method, psd=psd, diagonal=diagonal), store)
    expected = oracles.pegasos(X, batches, RAW.lam, RAW.margin, diagonal, psd == "always")
    np.testing.assert_allclose(M, expected, atol=1e-9)


@diagonals
@storages
def test_adagrad_takes_the_literal_steps(store, diagonal):
    settings = replace(RAW, solver="adagrad", diagonal=diagonal)
    M, batches = run(stochastic.MatrixSolver, settings, store)
    spread = oracles.distances(np.ones(5), X).sum() / (12 * 11)
    rate = stochastic._RATE * RAW.margin / spread
    expected = oracles.adagrad(X, batches, RAW.lam, RAW.margin, rate, diagonal)
    np.testing.assert_allclose(M, expected, atol=1e-9)


@diagonals
@pytest.mark.parametrize("psd", ["never", "always"])
def test_adagrad_and_pegasos_reach_the_same_loss(psd, diagonal):
    settings = Settings(lam=0.01, psd=psd, diagonal=diagonal, n_iter=3_000)
    losses = [
        finish(train(Problem(NET), replace(settings, solver=solver), points=1))[1]["loss"]
        for solver in ("pegasos", "adagrad")
    ]
    assert losses[0][-1] == pytest.approx(losses[1][-1], rel=0.005)
    assert losses[0][-1] < losses[0][0]


@storages
@pytest.mark.parametrize("shape", [{}, {"rank": 2}, {"diagonal": True}])
def test_the_factor_objective_and_its_gradient(store, shape):
    problem, settings = Problem(NET, store(X)), replace(RAW, solver="lbfgs", **shape)
    triplets = problem.triplets("CTML")
    solver = lbfgs.FactorSolver(problem.scaled(None, False), triplets, settings)
    L = np.random.default_rng(0).normal(size=solver._factor.shape)

    def literal(flat):
        M = flat**2 if L.ndim == 1 else flat.reshape(L.shape) @ flat.reshape(L.shape).T
        return oracles.objective(M, X, triplets.table, RAW.lam, RAW.margin, power=2)

    loss, gradient = solver._objective(L)
    assert loss == pytest.approx(literal(L.ravel()))
    np.testing.assert_allclose(gradient.ravel(), approx_fprime(L.ravel(), literal), atol=1e-3)


def test_lbfgs_falls_steadily_to_the_minimum_that_scipy_finds():
    problem, settings = Problem(NET), Settings(solver="lbfgs", lam=1e-3, scale="unit")
    solver = lbfgs.FactorSolver(problem.scaled("unit", False), problem.triplets("CTML"), settings)

    def flat(L):
        loss, gradient = solver._objective(L.reshape(5, 5))
        return loss, gradient.ravel()

    last, history = finish(train(problem, settings))
    assert last.last
    assert last.step < settings.last_step
    assert (np.diff(history["loss"]) <= 1e-12).all()
    best = minimize(flat, np.eye(5).ravel(), jac=True).fun
    assert history["loss"][-1] == pytest.approx(best, rel=1e-3)


@pytest.mark.parametrize("solver", ["pegasos", "adagrad", "lbfgs"])
@pytest.mark.parametrize("n", [12, 70])
def test_chunks_and_scoring_do_not_change_the_result(solver, n, monkeypatch):
    net = oracles.random_network(n, 4)
    settings = Settings(solver=solver, n_iter=8 if solver == "lbfgs" else 3_000)
    expected = learn(Problem(net), settings).values
    monkeypatch.setattr(stochastic, "_CHUNK_WORK", 1e5)
    monkeypatch.setattr(stochastic, "_CHUNK_TRIPLETS", 170)
    last, _ = finish(train(Problem(net), settings, points=40, p=10))
    assert np.array_equal(last.metric.values, expected)
