"""Weighting, the baseline in `evaluate`, the automatic solver and warm starts."""

import warnings

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import roc_auc_score

import explorer as ex
from explorer.core.metric.baselines import baselines
from explorer.core.metric.evaluation import _scores
from explorer.core.metric.problem import Problem
from explorer.core.paths.few_pairs import FewCommuteTimes
from tests.panels.own_network import network_of_counts

COUNTS, CAMPUS = network_of_counts(dense=True), ex.datasets.campus()
HIDDEN, KEPT = list(range(12)), list(range(12, 60))


def test_the_baseline_is_the_cosine_under_the_training_nodes_idf():
    net = COUNTS
    found = {name: rest for name, *rest in baselines(Problem(net, held_out=HIDDEN))}
    rows = TfidfTransformer(sublinear_tf=True).fit(net.features[KEPT]).transform(net.features)
    cosines = (rows @ rows.T).toarray()[np.ix_(HIDDEN, KEPT)].round(12)
    links = net.adjacency.toarray()[np.ix_(HIDDEN, KEPT)]
    area = np.mean([roc_auc_score(*pair) for pair in zip(links, cosines, strict=True)])
    assert _scores(*found["TF-IDF cosine"], 10)[0] == pytest.approx(area)


def test_on_word_counts_the_table_shows_tfidf_and_the_plain_call_weights_them():
    rng, topic = np.random.default_rng(0), np.arange(120) % 3
    rates = np.where(topic[:, None] == np.arange(90) % 3, 0.3, 0.02)
    counts = np.hstack([rng.poisson(rates), rng.integers(1, 30, (120, 4))])  # "the", "of", ...
    graph = np.triu(rng.random((120, 120)) < np.where(topic[:, None] == topic, 0.2, 0.01), 1)
    net = ex.Network(graph, features=counts)
    table = ex.evaluate(net, n_splits=1, n_iter=10)
    assert table.equals(ex.evaluate(net, n_splits=1, n_iter=10, weighting="tfidf"))
    assert table.index.tolist() == ["Euclidean", "SPML", "CTML", "TF-IDF cosine"]
    assert table.link_auc["TF-IDF cosine"] > table.link_auc["Euclidean"] + 0.1


def test_hidden_nodes_have_no_part_in_the_weighting():
    changed = COUNTS.features.copy()
    changed[HIDDEN] = 7
    one, other = (
        Problem(COUNTS, X, held_out=HIDDEN, weighting="auto") for X in (COUNTS.features, changed)
    )
    assert one.encoder.weighting.name == "tfidf" and np.array_equal(one.features, other.features)


def test_a_weighted_model_is_a_plain_one_on_weighted_rows():
    weigh = TfidfTransformer(sublinear_tf=True).fit(COUNTS.features[KEPT]).transform
    rows, training = weigh(COUNTS.features).toarray(), COUNTS.subgraph(KEPT)
    model = ex.SPML(weighting="auto", n_iter=300).fit(training)
    plain = ex.SPML(n_iter=300, weighting=None).fit(rows[KEPT], training)
    assert model.distances(COUNTS) == pytest.approx(plain.distances(rows), rel=1e-6, abs=1e-9)
    assert ex.SPML(weighting="auto", n_iter=10).fit(CAMPUS).weighting_ is None


def test_auto_is_pegasos_for_few_features_and_of_low_rank_for_many():
    few = ex.SPML(solver="auto", n_iter=300).fit(CAMPUS)
    assert np.array_equal(few.metric_, ex.SPML(solver="pegasos", n_iter=300).fit(CAMPUS).metric_)
    X = sp.random_array((60, 100), density=0.1, rng=0)
    many = ex.SPML(solver="auto", n_iter=3).fit(X, COUNTS)
    assert (few.solver_, many.solver_, many.transform(X).shape) == ("pegasos", "lbfgs", (60, 64))


def test_a_slow_fit_names_the_quick_route_before_it_starts_and_that_route_is_quiet():
    X = np.random.default_rng(0).normal(size=(60, 768))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with pytest.raises(UserWarning, match='solver="auto"'):
            ex.SPML(solver="pegasos").fit(X, COUNTS)
        ex.SPML(solver="auto", n_iter=1).fit(X, COUNTS)


def test_spmls_history_needs_no_table_of_all_commute_times(monkeypatch):
    graph = nx.disjoint_union(nx.gnm_random_graph(400, 900, seed=0), nx.cycle_graph(150))
    net, (i, j) = ex.Network.from_graph(graph), np.random.default_rng(0).integers(550, size=(2, 40))
    exact = ex.commute_times(net)[i, j]
    monkeypatch.setattr("explorer.core.paths.elimination._eliminate", None)
    assert FewCommuteTimes(net).pairs(i, j) == pytest.approx(exact, rel=1e-7)
    X = np.random.default_rng(0).normal(size=(550, 2))
    assert np.isfinite(ex.SPML(n_iter=2).fit(X, net).history_["footrule"]).all()


@pytest.mark.parametrize(
    "settings",
    [
        {"n_iter": 5_000},
        {"n_iter": 5_000, "scale": "whiten"},
        {"n_iter": 5_000, "solver": "adagrad"},
        {"n_iter": 5_000, "diagonal": True},
        {"n_iter": 15, "solver": "lbfgs", "rank": 4},
        {"n_iter": 15, "solver": "lbfgs", "diagonal": True},
    ],
    ids=str,
)
def test_a_warm_start_goes_on_from_where_it_was_on_a_grown_graph(settings, tmp_path):
    model = ex.SPML(lam=1e-3, warm_start=True, **settings).fit(CAMPUS.subgraph(range(110)))
    ex.save_model(model, tmp_path / "model.json")
    before = model.distances(CAMPUS)
    loaded = ex.load_model(tmp_path / "model.json")
    for each in model, loaded:
        each.set_params(n_iter=2).fit(CAMPUS)
    cold = ex.SPML(lam=1e-3, **settings | {"n_iter": 2}).fit(CAMPUS)
    assert ex.footrule(model.distances(CAMPUS), before) < 0.03
    assert model.history_["link_auc"].min() > cold.history_["link_auc"][0] + 0.1
    assert loaded.metric_ == pytest.approx(model.metric_)


def test_a_warm_start_learns_links_that_have_changed():
    X = np.random.default_rng(0).normal(size=(60, 2))
    by_x, by_y = (ex.Network.from_points(X[:, column]).adjacency for column in (0, 1))
    model = ex.SPML(lam=1e-3, n_iter=2_000, diagonal=True, warm_start=True)
    assert model.fit(X, by_x).metric_.argmax() == 0
    assert model.fit(X, by_y).metric_.argmax() == 1


def test_a_warm_start_refuses_another_form_and_keeps_the_fit():
    model = ex.SPML(n_iter=10, warm_start=True).fit(CAMPUS)
    M = model.metric_
    with pytest.raises(ValueError, match="diagonal=False"):
        model.set_params(diagonal=True).fit(CAMPUS)
    assert np.array_equal(model.metric_, M)
