import pickle
import tracemalloc

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.linalg
import scipy.sparse as sp
from scipy.spatial.distance import cdist, pdist
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import explorer as ex
from explorer.core.metric.settings import REPORT
from tests.core.metric import oracles

NET = ex.datasets.campus(n_nodes=40)
X = NET.features
SHAPES = [
    {},
    {"diagonal": True},
    {"scale": "whiten"},
    {"scale": "whiten", "diagonal": True},
    {"scale": None, "lam": 0.1},
    {"psd": "always", "n_iter": 200},
    {"solver": "adagrad"},
    {"solver": "adagrad", "lam": 0},
    {"solver": "lbfgs", "n_iter": 15},
    {"solver": "lbfgs", "n_iter": 15, "rank": 2},
    {"solver": "lbfgs", "n_iter": 15, "diagonal": True},
]
shapes = pytest.mark.parametrize("settings", SHAPES, ids=str)
learners = pytest.mark.parametrize("learner", [ex.CTML, ex.SPML])


def quick(learner=ex.CTML, **settings):
    return learner(**{"n_iter": 1_500, "lam": 1e-3} | settings)


def close(ours, expected, tolerance=1e-7):
    np.testing.assert_allclose(ours, expected, rtol=0, atol=tolerance * np.abs(expected).max())


def final_footrule(learner, **settings):
    nets = map(ex.datasets.scrambled, range(5))
    return np.mean([learner(**settings).fit(net).history_["footrule"][-1] for net in nets])


@pytest.mark.parametrize("settings", [{}, REPORT])
def test_ctml_beats_spml_on_the_reports_data(settings):
    assert final_footrule(ex.CTML, **settings) <= 0.09 < final_footrule(ex.SPML, **settings)


def test_lambda_matters_under_the_default_scaling():
    assert final_footrule(ex.CTML, lam=1) - final_footrule(ex.CTML, lam=1e-6) > 0.1


def test_whitened_lbfgs_recovers_the_rankings():
    assert final_footrule(ex.CTML, solver="lbfgs", scale="whiten", lam=0) <= 0.002


@learners
@shapes
def test_metric_distances_transform_and_history_agree(learner, settings):
    model = quick(learner, **settings).fit(X, NET.adjacency)
    assert model.metric_.shape == ((12,) if model.diagonal else (12, 12))
    new = X[:5] * 2 + 1
    close(model.distances(new, X), oracles.distances(model.metric_, new, X))
    close(cdist(model.transform(new), model.transform(X), "sqeuclidean"), model.distances(new, X))
    assert model.transform(X).shape[1] == len(model.get_feature_names_out()) == (model.rank or 12)
    history = model.history_
    assert list(history) == ["step", "loss", "footrule", "ctap", "soft_ctap", "link_auc"]
    assert history["step"][-1] == model.n_iter_
    assert history["footrule"][-1] == ex.footrule(model.distances(X), ex.commute_times(NET))
    assert history["loss"][-1] < history["loss"][0]


@pytest.mark.parametrize("settings", [s for s in SHAPES if s != {"scale": "whiten"}], ids=str)
def test_sparse_features_give_the_dense_result(settings):
    net = oracles.random_network(30, 8)
    table = sp.csr_matrix(net.features)
    dense, sparse = quick(**settings).fit(net), quick(**settings).fit(table, net)
    close(sparse.metric_, dense.metric_, 1e-6)
    close(sparse.distances(table), dense.distances(net), 1e-6)
    close(sparse.distances(net, table), dense.distances(table, net), 1e-6)
    assert sp.issparse(sparse.transform(table)) == sparse.diagonal


@pytest.mark.parametrize("shape", [{"diagonal": True}, {"solver": "lbfgs", "rank": 2}])
def test_wide_sparse_features_stay_sparse(shape):
    n, d = 1_000, 40_000  # 320 MB if dense
    table = sp.random_array((n, d), density=3e-4, rng=0, format="csr")
    model = ex.SPML(n_iter=3, **shape).fit(table[:9], nx.cycle_graph(9))  # loads the kernels
    tracemalloc.start()
    model.fit(table, nx.cycle_graph(n)).transform(table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 80e6


@pytest.mark.parametrize(("unit", "offset"), [(1e-40, 0), (1e40, 0), (1, 1e6)])
def test_units_and_origin_do_not_change_the_distances(unit, offset):
    moved = X * unit + offset
    close(quick().fit(moved, NET).distances(moved), quick().fit(NET).distances(X), 1e-6)


def test_whitening_undoes_any_mixing_of_the_columns():
    mixed = X @ np.random.default_rng(0).random((12, 12)) * np.geomspace(1e-6, 1e6, 12)
    model = quick(scale="whiten")
    close(model.fit(mixed, NET).distances(mixed), model.fit(NET).distances(X), 1e-6)


@pytest.mark.parametrize("width", [12, 60])
def test_the_final_projection_is_made_in_whitened_coordinates(width):
    rng = np.random.default_rng(0)
    table = rng.normal(size=(40, width)) @ rng.random((width, width))
    R = scipy.linalg.sqrtm(np.cov(table.T)).real
    inverse = np.linalg.pinv(R, rtol=1e-6)
    M = quick(psd="never", scale="unit").fit(table, NET).metric_
    close(
        quick(scale="unit").fit(table, NET).metric_,
        inverse @ oracles.clip(R @ M @ R) @ inverse,
        1e-5,
    )


@pytest.mark.parametrize("diagonal", [False, True])
def test_an_indefinite_metric_gives_distances_and_refuses_to_transform(diagonal):
    model = quick(psd="never", diagonal=diagonal).fit(NET)
    assert model.distances(np.eye(12) @ np.linalg.eigh(oracles.full(model.metric_))[1].T).min() < 0
    close(model.distances(X), oracles.distances(model.metric_, X))
    with pytest.raises(ValueError, match='psd="final"'):
        model.transform(X)


def test_an_unprojected_metric_that_is_psd_transforms():
    net = ex.datasets.sheared()
    model = quick(psd="never").fit(net)
    points = model.transform(net)
    close(cdist(points, points, "sqeuclidean"), model.distances(net))


@learners
@shapes
@pytest.mark.parametrize(
    "table",
    [np.c_[X[:14, :3], np.full(14, 0.1), X[:14, :2]], np.tile(X[:14], 3) ** 3, X[:14, 0]],
    ids=["constant and repeated", "wide", "one column"],
)
def test_awkward_features_on_a_graph_in_pieces(learner, settings, table):
    graph = nx.disjoint_union_all([nx.path_graph(7), nx.star_graph(4), nx.empty_graph(2)])
    with np.errstate(all="raise", under="ignore"):
        model = quick(learner, **settings).fit(table, graph)
    assert np.isfinite(pdist(model.transform(table))).all()
    assert all(np.isfinite(column).all() for column in model.history_.values())


@pytest.mark.parametrize(
    "measure", ["corrected", "hitting", "katz", "shortest_path", "approximate_commute"]
)
def test_any_measure_can_be_learned(measure):
    footrules = quick(measure=measure).fit(ex.datasets.sheared(n_nodes=70)).history_["footrule"]
    assert footrules[-1] < footrules[0] - 0.02


def test_a_users_matrix_or_function_stands_in_for_a_name():
    C = ex.commute_times(NET)
    for measure in (C, lambda net: C, ex.Measure(-C, larger_is_nearer=True)):
        assert np.array_equal(
            clone(quick(measure=measure)).fit(NET).metric_, quick().fit(NET).metric_
        )


def test_spml_on_a_large_graph_computes_no_commute_times(monkeypatch):
    monkeypatch.setattr("explorer.core.metric.problem.remoteness", None)
    table = np.c_[np.arange(4_000) / 4_000, np.random.default_rng(0).normal(size=4_000)]
    history = ex.SPML(n_iter=2_000, scale="unit").fit(table, nx.path_graph(4_000)).history_
    assert np.isnan(history["footrule"]).all()
    assert history["link_auc"][-1] > 0.95 > history["link_auc"][0]


@learners
def test_scikit_learn_conventions(learner):
    model = quick(learner, random_state=3)
    assert clone(model).get_params() == model.get_params()
    assert not hasattr(model, "metric_")
    with pytest.raises(NotFittedError):
        model.transform(X)
    given = X.copy()
    points = model.fit_transform(given, NET)
    assert np.array_equal(given, X)
    assert np.array_equal(pickle.loads(pickle.dumps(model)).transform(X), points)
    assert np.array_equal(clone(model).fit(NET).transform(X), points)
    assert not np.array_equal(clone(model).set_params(random_state=4).fit(NET).transform(X), points)

    pipeline = make_pipeline(StandardScaler(), clone(model)).set_output(transform="pandas")
    piped = pipeline.fit(X, nx.from_scipy_sparse_array(NET.adjacency)).transform(X)
    close(piped.to_numpy(), model.fit_transform(StandardScaler().fit_transform(X), NET))


@pytest.mark.parametrize("seed", [None, np.random.default_rng(0), np.random.RandomState(0)])
def test_an_open_seed_gives_a_new_run_each_time(seed):
    model = quick(random_state=seed)
    assert not np.array_equal(model.fit(NET).metric_, model.fit(NET).metric_)


def test_settings_may_be_any_kind_of_number():
    odd = quick(n_iter=1.5e3, batch_size=np.uint8(200), margin=1, random_state=np.int8(0))
    assert np.array_equal(odd.fit(NET).metric_, quick(batch_size=200).fit(NET).metric_)


def test_named_columns_are_matched_by_name():
    frame = pd.DataFrame(X, columns=NET.feature_names)
    model = quick().fit(frame, NET)
    close(model.transform(frame.iloc[:, ::-1]), model.transform(X))
    with pytest.raises(ValueError, match="no column 'year'"):
        model.transform(frame.rename(columns={"year": "age"}))
    assert not hasattr(model.fit(X, NET), "feature_names_in_")


def test_ranking_neighbours_for_a_new_node():
    net = ex.Network(
        NET.adjacency, features=X, feature_names=NET.feature_names, names=range(40, 80)
    )
    model, new = quick(ex.SPML).fit(net), X[7] + 0.01
    distances = model.distances([new], X)[0]
    named = dict(zip(NET.feature_names[::-1], new[::-1], strict=True))
    for x in (new, list(new), [new], sp.csr_array([new]), named, pd.Series(named)):
        found = model.rank_neighbours(x, k=3)
        assert found.node.tolist() == (40 + np.argsort(distances)[:3]).tolist()
        close(found.distance, np.sort(distances)[:3])
    assert found.node[1] == 47
    assert len(model.rank_neighbours(new, k=None)) == 40
    assert model.rank_neighbours(new, among=X[5:]).node[1] == 2
    assert model.rank_neighbours(new, among=pd.DataFrame(X[6:8], index=["a", "b"])).node[1] == "b"
    with pytest.raises(ValueError, match="one node"):
        model.rank_neighbours(X[:2])


def test_a_model_is_rebuilt_from_its_metric_and_history():
    model = quick(solver="lbfgs", rank=2, n_iter=3).fit(NET)
    assert model._metric.values.shape == (12, 2)
    rebuilt = clone(model)._set_fitted(model._metric, model.history_)
    assert rebuilt.rank_neighbours(X[0], among=NET).equals(model.rank_neighbours(X[0]))
    with pytest.raises(ValueError, match="among="):
        rebuilt.rank_neighbours(X[0])


@pytest.mark.parametrize(
    "settings",
    [
        {"lam": 0, "solver": "pegasos"},
        {"lam": np.nan},
        {"lam": "1"},
        {"margin": -1},
        {"scale": "z"},
        {"solver": "sgd"},
        {"n_iter": 0},
        {"n_iter": 2.5},
        {"batch_size": 10**9},
        {"diagonal": "no"},
        {"psd": True},
        {"rank": 2, "solver": "pegasos"},
        {"random_state": -1},
        {"measure": "walk"},
    ],
    ids=str,
)
def test_a_bad_setting_is_named_and_the_fitted_model_survives(settings):
    model = quick().fit(NET)
    before = model.transform(X)
    with pytest.raises(ValueError, match=next(iter(settings))):
        model.set_params(**settings).fit(NET)
    assert np.array_equal(model.transform(X), before)


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        (X[1:], {}, "39 rows"),
        (X * np.nan, {}, "NaN"),
        (np.full((40, 2), 0.1), {}, "same features"),
        (sp.csr_array(np.full((40, 2), 0.1)), {}, "same features"),
        (X * 1e200, {}, "Rescale"),
        (X * 1e-200, {}, "Rescale"),
        (sp.csr_array(X), {"scale": "whiten"}, "dense"),
        (sp.eye_array(40, 400_000), {"solver": "pegasos"}, "diagonal=True"),
    ],
)
def test_bad_features(table, settings, message):
    with pytest.raises(ValueError, match=message):
        quick(**settings).fit(table, NET)


def test_missing_arguments_and_columns():
    with pytest.raises(ValueError, match="needs a graph"):
        quick().fit(X)
    with pytest.raises(ValueError, match="features come first"):
        quick().fit(NET, X)
    with pytest.raises(ValueError, match="overflow"), np.errstate(all="ignore"):
        quick(psd="never").fit(NET).distances(X * 1e200)
    with pytest.raises(ValueError, match="no features"):
        quick().fit(ex.Network(NET.adjacency))
    with pytest.raises(ValueError, match="12 features"):
        quick().fit(NET).distances(X[:, :3])


def test_numbered_spare_and_repeated_columns():
    numbered = pd.DataFrame(X)
    model = quick().fit(numbered, NET)
    close(model.transform(numbered.iloc[:, ::-1]), model.transform(X))
    frame = pd.DataFrame(X, columns=NET.feature_names)
    close(model.fit(frame, NET).transform(frame.assign(town="York")), model.transform(X))
    twice = frame.rename(columns={"year": "hall"})
    with pytest.raises(ValueError, match="share a name"):
        model.fit(twice, NET).transform(twice.iloc[:, ::-1])


def test_classes_in_place_of_a_graph_get_a_cure_that_works():
    y = np.arange(len(X)) % 2
    with pytest.raises(ValueError, match=r"y\[:, None\] == y"):
        quick().fit(X, y)
    assert quick(ex.SPML).fit(X, y[:, None] == y).metric_.any()


@pytest.mark.parametrize("settings", [{}, {"diagonal": True}, {"solver": "adagrad"}])
def test_a_sparse_column_far_from_zero_keeps_its_digits(settings):
    far = X + 1e9 * (np.arange(X.shape[1]) == 0)
    sparse = sp.csr_array(far)
    expected = quick(**settings).fit(far, NET).distances(far)
    model = quick(**settings).fit(sparse, NET)
    for pair in [(sparse, None), (far, sparse), (sparse, far)]:
        assert np.abs(model.distances(*pair) - expected).max() < 1e-6 * expected.max()
