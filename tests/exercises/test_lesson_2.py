from contextlib import closing

import numpy as np
import pytest

import explorer as ex
from tests.exercises.helpers import assert_right, assert_says, assert_wrong, check
from tests.exercises.lesson_code import run_cells


def test_the_matrix():
    assert_right(2, "nearer", [[1, -1], [-1, 1]])
    assert_right(2, "nearer", np.array([[30, -20], [-20, 15]]))
    assert_wrong(2, "nearer", [[0.01, 0], [0, 5]], "No diagonal M")
    assert_wrong(2, "nearer", [[1, -2], [-2, 1]], "not PSD")
    assert_wrong(2, "nearer", [[1, -2], [0, 1]], "symmetric")
    assert_wrong(2, "nearer", [[1, 0.8], [0.8, 1]], "Squeeze")
    assert_wrong(2, "nearer", np.zeros((2, 2)), "friend is at 0")
    assert_wrong(2, "nearer", np.full((2, 2), np.nan), "finite")


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (lambda near, far: max(near - far, 0), "margin is missing"),
        (lambda near, far: max(far - near + 1, 0), "wrong way round"),
        (lambda near, far: near - far + 1, "never less"),
        (lambda near, far: max(near**0.5 - far**0.5 + 1, 0), "no square root"),
        (lambda near, far: (near > far) * (near - far + 1), "margin is missing"),
    ],
)
def test_the_hinge(rule, words, seed):
    def hinge(M, xi, xj, xk):
        return rule((xi - xj) @ M @ (xi - xj), (xi - xk) @ M @ (xi - xk))

    assert words in check(2, "hinge", hinge, seed).message


def test_the_step_by_hand():
    assert_wrong(2, "by_hand", [[1.2, 0.5], [0.5, 1.2]], "uphill")
    assert_wrong(2, "by_hand", [[0.7, -0.5], [-0.5, 0.7]], "λM is missing")
    assert_wrong(2, "by_hand", [[0.6, -0.3], [-0.3, 0.6]], "entry [0, 1]")


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ({"margin": 0}, "inside the margin"),
        ({"margin": 99}, "Test its hinge first"),
        ({"product": np.dot}, "np.outer"),
        ({"lazy": True}, "even when the triplet is safe"),
    ],
)
def test_the_step(slip, words):
    def step(M, xi, xj, xk, lam, t, margin=1, product=np.outer, lazy=False):
        u, v = xi - xj, xi - xk
        if u @ M @ u + margin <= v @ M @ v:
            return M if lazy else M - M / t
        return M - M / t - (product(u, u) - product(v, v)) / lam / t

    assert_right(2, "step", step)
    assert_wrong(2, "step", lambda *given: step(*given, **slip), words)


def test_the_moment():
    with closing(
        ex.TrainingPanel(example="campus", method="SPML", held_out=0, scale="unit")
    ) as panel:
        for step, words in [(0, "Go on"), (2, "Go on"), (4, "also before"), (1000, "also before")]:
            panel.set(step=step)
            assert_wrong(2, "moment", panel, words)


def test_the_numbers_and_claims_in_the_prose():
    campus, disc = ex.datasets.campus(), ex.datasets.sheared()
    assert_says(2, f"These {campus.n_nodes} students", f"No, it is {2 - 2.5 + 1}")
    assert campus.feature_names[:3] == ["year", "hall", "bedtime"]
    assert len(campus.feature_names[3:]) == 9 and ex.SPML().batch_size == 10
    before, after = (
        np.linalg.cond(np.cov(X.T)) ** 0.5 for X in (disc.features, ex.SPML().fit_transform(disc))
    )
    assert before > 4 and after < 2, "the learner finds the disc again"


def test_the_countries_teach_latitude_and_longitude():
    world = ex.datasets.countries()
    shares = ex.tables(ex.SPML(n_iter=20_000).fit(world), world)["weights"]["share"]
    assert {*shares.index[:2]} == {"latitude", "longitude"} and shares.index[-1] == "name length"
    assert_says(2, f"the {world.n_nodes} countries")


def test_the_students_own_step_passes_in_the_panel():
    space = run_cells(2, "def batch_step")
    exec(ex.exercises.Lesson(2).solution("step").text, space)
    panel = ex.TrainingPanel(example="sheared", training_step=space["batch_step"], n_iter=200)
    panel.wait()
    assert panel.your_run["verdict"]["status"] == "right"
    panel.close()
