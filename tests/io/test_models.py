import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from sklearn.base import clone

import explorer as ex
from explorer.io import models, saved

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("model-*.json"))
NET = ex.datasets.guilds(n_nodes=60)
MOONS = ex.datasets.two_moons(80)


@pytest.fixture
def again(tmp_path):
    def save_and_load(model):
        ex.save_model(model, tmp_path / "model.json")
        return ex.load_model(tmp_path / "model.json")

    return save_and_load


def assert_same_tables(one, other):
    for name, table in ex.tables(one).items():
        pd.testing.assert_frame_equal(table, ex.tables(other)[name])


@pytest.mark.parametrize(
    "model",
    [
        ex.SPML(n_iter=500),
        ex.SPML(n_iter=500, diagonal=True, scale=None, lam=np.float64(0.1)),
        ex.CTML(n_iter=500, psd="never"),
        ex.CTML(solver="lbfgs", rank=2, measure="hitting"),
    ],
    ids=repr,
)
def test_a_metric_returns_bit_for_bit(model, again):
    loaded = again(model.fit(NET))
    assert (type(loaded), loaded.get_params()) == (type(model), model.get_params())
    np.testing.assert_array_equal(loaded.distances(NET), model.distances(NET))
    np.testing.assert_equal(loaded.history_, model.history_)
    assert list(loaded.feature_names_in_) == NET.feature_names


def test_a_named_measure_is_kept_and_a_function_is_not(again):
    katz = ex.CTML(n_iter=50, measure=ex.Measure("katz", alpha=0.01)).fit(NET)
    np.testing.assert_array_equal(clone(again(katz)).fit(NET).metric_, katz.metric_)
    own = ex.CTML(n_iter=50, measure=lambda net: ex.hitting_times(net)).fit(NET)
    assert again(own).measure is None
    np.testing.assert_array_equal(again(own).metric_, own.metric_)


@pytest.mark.parametrize(
    ("settings", "data"),
    [
        ({}, pd.DataFrame(MOONS.features, columns=["=x", "y"])),
        ({"recursive": False}, sp.csr_array(MOONS.features)),
        ({"affinity": "gaussian", "init": {"labels": MOONS.labels}}, MOONS.features),
        ({"affinity": "precomputed", "procedure": "paper", "random_state": 5}, MOONS.adjacency),
        ({"affinity": "precomputed", "init": np.arange(80)}, MOONS.adjacency),
    ],
)
def test_a_clustering_predicts_and_cuts_again_as_before(settings, data, again):
    model = ex.PinchRatioClustering(3, **settings).fit(data)
    loaded = again(model)
    assert vars(loaded).keys() == vars(model).keys()
    assert_same_tables(loaded, model)
    np.testing.assert_array_equal(loaded.predict(data), model.predict(data))
    np.testing.assert_array_equal(loaded.cut(threshold=0.9), model.cut(threshold=0.9))
    np.testing.assert_array_equal(loaded.hierarchy_.linkage(), model.hierarchy_.linkage())


def test_a_clustering_with_no_edges_returns(again):
    model = ex.PinchRatioClustering(2, affinity="precomputed").fit(np.zeros((3, 3)))
    assert_same_tables(again(model), model)


def test_the_pipeline_places_new_nodes_as_before(again):
    model, new = ex.LearnThenCut(3).fit(NET), ex.datasets.guilds(seed=1)
    np.testing.assert_array_equal(again(model).predict(new), model.predict(new))


def test_each_kind_has_a_fixture_of_the_current_format():
    documents = [json.loads(path.read_text()) for path in FIXTURES]
    assert {d["model"] for d in documents if d["version"] == models.VERSION} == {*models._CLASSES}


@pytest.mark.parametrize(
    "path", [path for path in FIXTURES if "links" not in path.stem], ids=lambda path: path.stem
)
def test_a_released_file_still_works(path):
    """Each was fitted to two triangles, with these features. Only the first tells them apart."""
    model = ex.load_model(path)
    X = pd.DataFrame({"side": [0, 0.1, 0.2, 1, 1.1, 1.2], "noise": [0, 0.3, 0.6, 0.6, 0.3, 0]})
    if hasattr(model, "predict"):
        assert model.predict(X + 0.01).tolist() == model.labels_.tolist()
        assert model.labels_.tolist() in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])
    else:
        assert model.rank_neighbours(X.iloc[0], k=3, among=X)["node"].tolist() == [0, 1, 2]


def array(values):
    return saved.pack_array(np.array(values))


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("version", 99, "newer"),
        ("format", "explorer-panel", "explorer-panel"),
        ("model", "os.system", "its model must be"),
        ("parameters.colour", 1, "damaged"),
        ("fitted.learner.model", "LearnThenCut", "its model must be"),
        ("fitted.learner.parameters.lam", -1, "lam"),
        ("fitted.learner.fitted.form", "full", "not valid"),
        ("fitted.learner.fitted.values", array([[np.nan]] * 8), "not valid"),
        ("fitted.learner.fitted.feature_names", ["a"], "feature names"),
        ("fitted.learner.fitted.history.loss", array([1.0]), "ragged"),
        ("fitted.clusterer.fitted.order", array([0] * 60), "repeated"),
        ("fitted.clusterer.fitted.steps.0.labels", array([9] * 60), "labels"),
        ("fitted.clusterer.fitted.unit", -1, "weights"),
        ("fitted.clusterer.fitted.edges.rows", array([99]), "damaged"),
        ("fitted.clusterer.fitted.splits.0.parent", 0, "does not fit"),
        ("fitted.clusterer.fitted.splits.0.valley.first", 999, "does not fit"),
    ],
)
def test_a_damaged_file_gets_a_clear_message(place, value, cause, tmp_path):
    model = ex.LearnThenCut(3, rank=2, n_iter=10).fit(NET)
    inner = document = json.loads(models.model_bytes(model))
    *keys, last = place.split(".")
    for key in keys:
        inner = inner[int(key) if key.isdigit() else key]
    inner[last] = value
    (tmp_path / "model.json").write_text(json.dumps(document))
    with pytest.raises(ValueError, match=cause):
        ex.load_model(tmp_path / "model.json")


@pytest.mark.parametrize(("model", "cause"), [(ex.LearnThenCut(), "not fitted"), (NET, "Network")])
def test_only_a_fitted_model_replaces_a_file(model, cause, tmp_path):
    (tmp_path / "model.json").write_text("old")
    with pytest.raises(ValueError, match=cause):
        ex.save_model(model, tmp_path / "model.json")
    assert (tmp_path / "model.json").read_text() == "old"


@pytest.mark.parametrize(
    ("model", "change", "use"),
    [
        (ex.SPML(solver="lbfgs", rank=3, n_iter=3), {"rank": 2}, "transform"),
        (ex.SPML(n_iter=3), {"diagonal": True, "weighting": "tfidf"}, "transform"),
        (ex.LearnThenCut(n_iter=3, unit_rows=True), {"unit_rows": False, "rank": 1}, "predict"),
        (ex.PinchRatioClustering(3, standardize=True), {"standardize": False}, "predict"),
    ],
)
def test_a_parameter_that_is_set_after_the_fit_changes_no_saved_result(
    model, change, use, tmp_path
):
    net = ex.datasets.guilds(n_nodes=60)
    expected = getattr(model.fit(net.features, net), use)(net.features + 1)
    ex.save_model(model.set_params(**change), tmp_path / "model.json")
    again = ex.load_model(tmp_path / "model.json")
    assert again.get_params() == model.get_params()
    assert np.array_equal(getattr(again, use)(net.features + 1), expected)
