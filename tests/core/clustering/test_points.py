"""Points: metrics, scales, copies and overlapping clouds."""

import io

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from scipy.spatial.distance import cdist
from sklearn.datasets import make_blobs, make_moons
from sklearn.metrics import adjusted_rand_score as ari

import explorer as ex
from explorer import PinchRatioClustering as PRC
from explorer._affinity import mutual_graph
from explorer._progress import reporting
from explorer.core.clustering.neighbours import new_points
from tests.benchmarks import suites
from tests.public_data import needs_data

pytestmark = pytest.mark.filterwarnings("ignore:Column .x0. holds")
SIDE = np.arange(400) % 2
NOISE = np.random.default_rng(0).normal(size=(400, 2))
TWO = NOISE + np.outer(SIDE, [11, 0])


def test_the_mutual_graph_is_its_formula():
    ranks = cdist(NOISE, NOISE).argsort(axis=1).argsort(axis=1)
    given = np.where(ranks > 0, (8 - ranks).clip(0), 0)
    one_way = 1 - np.count_nonzero(given * given.T) / (400 * 7 + 1)
    wanted = np.sqrt(given * given.T) + one_way**3 * (given + given.T)
    np.testing.assert_allclose(mutual_graph(NOISE, 7).toarray(), wanted)


@pytest.mark.parametrize("form", [np.asarray, sp.csr_array])
def test_cosine_sees_directions_and_not_lengths(form):
    lengths = np.exp(3 * NOISE[:, :1])
    X = form((np.eye(2)[SIDE] + 0.1 * np.random.default_rng(1).random((400, 2))) * lengths)
    model = PRC(2, metric="cosine").fit(X)
    assert ari(SIDE, model.labels_) == 1 and ari(SIDE, PRC(2).fit_predict(X)) < 1
    assert model.predict(form(np.eye(2) * 1e9)).tolist() == model.labels_[:2].tolist()


@pytest.mark.parametrize("affinity", ["knn", "gaussian"])
@pytest.mark.parametrize("metric", ["cityblock", "chebyshev"])
def test_a_table_of_distances_gives_what_its_metric_gives(metric, affinity):
    X, distances = TWO[:120], cdist(TWO, TWO[:120], metric)
    by_name = PRC(2, metric=metric, affinity=affinity).fit(X)
    by_table = PRC(2, metric="precomputed", affinity=affinity).fit(distances[:120])
    assert by_table.labels_.tolist() == by_name.labels_.tolist()
    assert by_table.predict(distances).tolist() == by_name.predict(TWO).tolist()
    assert by_table.test_cuts(4)[0].p_value == 0.2 and by_table.stability(2).nodes.min() == 1


def test_a_column_that_swamps_the_rest_is_reported_and_standardising_cures_it():
    table = pd.DataFrame(TWO * [1, 1e4], columns=["height", "salary"])
    for data in ex.Network.from_points(table), table:
        with pytest.warns(UserWarning, match="'salary' holds") as caught:
            raw = PRC(2).fit(data)
        assert caught[0].filename == __file__
    scaled = PRC(2, standardize=True).fit(table)
    assert "'salary' holds 100.0%" in raw.notes_[0] and ari(SIDE, raw.labels_) < 0.1
    assert not scaled.notes_ and ari(SIDE, scaled.labels_) == 1
    assert scaled.predict(table[:9]).tolist() == scaled.labels_[:9].tolist()
    for read in (
        lambda **options: ex.Network.from_points(table, **options),
        lambda **options: ex.load_points(io.StringIO(table.to_csv(index=False)), **options),
    ):
        assert "'salary' holds" in read().report
        net = read(standardize=True)
        assert "holds" not in net.report and ari(SIDE, PRC(2).fit_predict(net)) == 1


@pytest.mark.parametrize("form", [np.asarray, sp.csr_array])
@pytest.mark.parametrize("grid", [0.5, 1, 2])
@pytest.mark.parametrize("k", [2, "auto"])
def test_clouds_rounded_to_a_grid_are_found(k, grid, form):
    assert ari(SIDE, PRC(k).fit_predict(form(np.round(TWO / grid)))) == 1


@pytest.mark.parametrize("grid", [1, 2])
@pytest.mark.parametrize("k", [2, "auto"])
def test_rounded_clouds_are_found_in_a_file_and_in_the_panel(k, grid, tmp_path):
    pd.DataFrame(np.round(TWO / grid), columns=["x", "y"]).to_csv(tmp_path / "p.csv", index=False)
    net = ex.load_points(tmp_path / "p.csv")
    assert "hangs on the first" in net.report
    assert ari(SIDE, PRC(k).fit_predict(net)) == 1
    assert ari(SIDE, ex.PinchPanel(net, k=k).tables()["clusters"]["cluster"]) == 1


@pytest.mark.parametrize("form", [np.asarray, sp.csr_array])
@pytest.mark.parametrize(("copies", "grouped"), [(4, False), (5, True)])
def test_copies_are_grouped_only_if_they_would_be_all_a_points_neighbours(copies, grouped, form):
    X = form(np.vstack([NOISE, *[NOISE[:1]] * copies]))
    plain = ex.Network.from_points(X, n_neighbors=5, group_copies=False).adjacency
    found = ex.Network.from_points(X, n_neighbors=5).adjacency
    assert set(plain.data) == {1}
    assert ((found != plain).nnz > 0) == grouped
    assert (found[[-1]].indices.tolist() == [0]) == grouped


@pytest.mark.parametrize("procedure", ["default", "classic"])
def test_the_panel_joins_rounded_points_again_as_the_estimator_does(procedure):
    X = np.round(TWO)
    panel = ex.PinchPanel(ex.Network.from_points(X), k=2, n_neighbors=9, procedure=procedure)
    shown = panel.tables()["clusters"]["cluster"]
    assert ari(shown, PRC(2, n_neighbors=9, procedure=procedure).fit_predict(X)) == 1


@pytest.mark.parametrize("k", [3, 6, 10])
def test_copies_stay_together(k):
    X = np.round(2 * NOISE)
    kinds = np.unique(X, axis=0, return_inverse=True)[1]
    assert pd.Series(PRC(k).fit_predict(X)).groupby(kinds).nunique().max() == 1


def test_borders_are_smoothed_between_clouds_and_not_between_moons():
    scores = []
    for seed in range(5):
        X = np.random.default_rng(seed).normal(size=(400, 2)) + np.outer(SIDE, [3.5, 0])
        scores.append([ari(SIDE, PRC(2, mend=mend).fit_predict(X)) for mend in (False, True)])
    assert np.diff(np.mean(scores, axis=0)) > 0.02
    X, labels = make_moons(600, noise=0.09, random_state=0)
    assert ari(labels, PRC(2).fit_predict(X)) > 0.98


@pytest.mark.parametrize(("size", "d", "tails"), [(400, 20, 3), (300, 10, 3), (120, 20, 1000)])
def test_a_mixture_does_not_overrule_the_cuts_on_heavy_tails_or_few_points(size, d, tails):
    labels = np.repeat(range(4), size)
    X = np.random.default_rng(0).standard_t(tails, (4 * size, d)) + 3.2 * np.eye(d)[labels]
    cuts, mended = (ari(labels, PRC(4, mend=mend).fit_predict(X)) for mend in (False, True))
    assert mended > cuts - 0.02 > 0.3


@pytest.mark.parametrize("seed", range(8))
def test_a_column_of_rare_ones_does_not_take_over_the_mixture(seed):
    rng, labels = np.random.default_rng(seed), np.repeat(range(3), 200)
    clouds = rng.normal(size=(600, 2)) + np.array([[0, 0], [4, 0], [1.6, 3.2]])[labels]
    X = np.column_stack([clouds, rng.random(600) < 0.1])
    assert ari(labels, PRC(3).fit_predict(X)) > 0.75


@pytest.mark.parametrize("settings", [{}, {"n_neighbors": 9}, {"affinity": "gaussian"}])
@pytest.mark.parametrize("k", [3, "auto"])
def test_iris_gets_one_answer_by_every_route(k, settings):
    iris = ex.datasets.iris()
    text = io.StringIO(pd.DataFrame(iris.features).add_prefix("x").to_csv(index=False))
    labels = PRC(k, **settings).fit_predict(iris.features)
    for net in ex.Network.from_points(iris.features, **settings), ex.load_points(text, **settings):
        assert PRC(k).fit_predict(net).tolist() == labels.tolist()
    assert k == "auto" or ari(iris.labels, labels) > 0.9


def test_spiral_arms_are_followed():
    arm, turn = np.arange(300) % 3, np.sqrt(np.linspace(0.05, 1, 300)) * 7
    places = turn * np.exp(1j * (turn + 2 * np.pi * arm / 3))
    assert ari(arm, PRC(3).fit_predict(np.column_stack([places.real, places.imag]))) == 1


@needs_data
@pytest.mark.parametrize(("name", "k", "least"), [("sipu-spiral", 3, 1), ("sipu-flame", 2, 0.95)])
def test_the_public_spiral_and_flame(name, k, least):
    X, references = next(rest for each, *rest in suites.tables() if each == name)
    assert suites.table_score(references, {k: PRC(k).fit_predict(X)}) >= least


def test_a_mixture_is_refused_for_moons_that_lie_in_many_columns():
    X, labels = make_moons(600, noise=0.1, random_state=0)
    rng = np.random.default_rng(0)
    X = X @ np.linalg.qr(rng.normal(size=(10, 10)))[0][:2] + 0.01 * rng.normal(size=(600, 10))
    model = PRC(2).fit(X)
    assert "does not fit" in model.steps_[2].reason and ari(labels, model.labels_) > 0.95


@pytest.mark.parametrize("form", [np.asarray, sp.csr_array])
def test_fitted_points_keep_their_labels_far_from_the_origin(form):
    X = form(make_blobs(300, 20, centers=4, random_state=0)[0] + 1.7e9 * np.eye(20)[0])
    model = PRC(4).fit(X)
    assert model.predict(X).tolist() == model.labels_.tolist()


def test_a_long_prediction_goes_in_batches_and_can_be_stopped(monkeypatch):
    model, turns = PRC(2).fit(TWO), []
    monkeypatch.setattr(new_points, "_BATCH_WORK", 100 * TWO.size)
    with reporting(turns.append, "predict"):
        assert model.predict(TWO).tolist() == model.labels_.tolist()
    assert len(turns) == 4


@pytest.mark.parametrize(
    ("settings", "data"),
    [
        ({"n_clusters": 0}, NOISE[:50, :1]),
        ({"n_init": 0}, ex.datasets.karate()),
        ({"standardize": True, "metric": "nearness"}, pd.DataFrame(NOISE, columns=["a", "b"])),
    ],
)
def test_a_refused_fit_leaves_the_earlier_one_whole(settings, data):
    model = PRC(2).fit(TWO).set_params(**settings)
    before = dict(vars(model))
    with pytest.raises(ValueError):
        model.fit(data)
    assert vars(model).keys() == before.keys()
    assert all(value is before[name] for name, value in vars(model).items())
    assert model.predict(TWO).tolist() == model.labels_.tolist()


def test_a_square_symmetric_matrix_given_as_points_gets_a_warning():
    with pytest.warns(UserWarning, match='affinity="precomputed"'):
        PRC(2).fit(ex.datasets.karate().adjacency)


@pytest.mark.parametrize(
    ("settings", "data", "cause"),
    [
        ({"metric": "nearness"}, TWO, "metric must be one of"),
        ({"metric": "chebyshev"}, sp.csr_array(TWO), "For sparse points"),
        ({"metric": "precomputed"}, TWO, "square"),
        ({"metric": "precomputed"}, np.ones((3, 3)), "to itself"),
        ({"metric": "precomputed"}, np.tri(3, k=-1), "two directions"),
        ({"metric": "precomputed"}, np.eye(3) - 1, "below 0"),
        ({"metric": "precomputed", "standardize": True}, 1 - np.eye(3), "no columns"),
        ({"metric": "cosine"}, ex.datasets.karate(), "taken as a graph"),
        ({"standardize": True}, ex.datasets.karate(), "taken as a graph"),
        ({"n_clusters": "many"}, TWO, "'auto'"),
    ],
)
def test_settings_that_do_not_suit_the_data_are_refused(settings, data, cause):
    with pytest.raises(ValueError, match=cause):
        PRC(**settings).fit(data)


def test_a_network_of_points_takes_the_settings_for_points_and_says_what_predict_needs():
    X = NOISE * [1, 100]
    net = ex.Network.from_points(X)
    expected = PRC(2, standardize=True).fit_predict(X)
    assert PRC(2, standardize=True).fit_predict(net).tolist() == expected.tolist()
    with pytest.warns(UserWarning, match="standardize=True"):
        model = PRC(2).fit(net)
    with pytest.raises(ValueError, match="fit to the points themselves"):
        model.predict(X)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"source": [0, 1, 2], "target": [1, 2, 0]}, "lists edges"),
        ({"size": [0, 1, 2], "kind": ["a", "b", "a"]}, "kind"),
    ],
)
def test_a_table_that_is_no_points_is_refused_with_its_cause(columns, cause):
    with pytest.raises(ValueError, match=cause):
        PRC(2).fit(pd.DataFrame(columns))
