import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.metrics import adjusted_rand_score as ari

import explorer as ex
from tests.panels.own_network import network_of_counts

NET = ex.datasets.guilds(seed=3)


def test_it_is_its_two_stages_run_by_hand():
    model = ex.LearnThenCut(3, lam=1e-4, rank=4, n_neighbors=10, random_state=1).fit(NET)
    metric = ex.SPML(lam=1e-4, solver="lbfgs", rank=4, n_iter=100, random_state=1).fit(NET)
    by_hand = ex.PinchRatioClustering(3, n_neighbors=10, random_state=1).fit(metric.transform(NET))
    assert model.labels_.tolist() == by_hand.labels_.tolist()
    assert model.pinch_ratios_.tolist() == by_hand.pinch_ratios_.tolist()
    assert clone(model).fit_predict(NET.features, NET.adjacency).tolist() == model.labels_.tolist()


def test_it_places_nodes_that_it_never_saw_by_their_named_features():
    model = ex.LearnThenCut(3).fit(NET.subgraph(range(240)))
    new = pd.DataFrame(NET.features[240:], columns=NET.feature_names)
    placed = model.predict(new[new.columns[::-1]])
    assert ari([*NET.labels[:240], *NET.labels[240:]], [*model.labels_, *placed]) > 0.8
    assert ari(NET.labels[240:], placed) > 0.8


def test_sparse_features_work_and_labels_are_never_used():
    unlabelled = ex.Network(NET.adjacency, features=sp.csr_array(NET.features))
    assert ari(NET.labels, ex.LearnThenCut(3).fit_predict(unlabelled)) > 0.8


def test_unit_rows_make_a_rows_length_irrelevant():
    lengths = 2.0 ** np.random.default_rng(0).integers(-3, 4, size=(300, 1))
    model = ex.LearnThenCut(3, unit_rows=True).fit(NET)
    stretched = clone(model).fit(NET.features * lengths, NET)
    assert stretched.labels_.tolist() == model.labels_.tolist()
    assert model.predict(NET.features * lengths).tolist() == model.labels_.tolist()


@pytest.mark.parametrize(
    "bad", [{"n_clusters": 0}, {"method": "PCA"}, {"n_neighbors": 0}, {"lam": -1}, {"rank": 0}]
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        ex.LearnThenCut(**bad).fit(NET)


def test_predict_needs_a_fit():
    with pytest.raises(NotFittedError):
        ex.LearnThenCut().predict(np.zeros((1, 8)))


def test_with_links_the_graph_is_the_formula_whatever_the_weights_units():
    net = NET.subgraph(range(64))
    model = ex.LearnThenCut(3, use_links=True, n_neighbors=6).fit(net)
    near = ex.Network.from_points(model.transform(net), n_neighbors=6).adjacency.toarray()
    links = net.adjacency.toarray()
    chance = near.sum() / (64 * 63)
    trust = (near[links > 0].mean() - chance) / (1 - chance)
    heavy = ex.Network(1e6 * links)
    assert 0.1 < trust < 1
    assert model._joined(model.transform(net), heavy).adjacency.toarray() == pytest.approx(
        links + trust * near
    )


def test_with_links_it_survives_useless_features_and_keeps_useful_ones():
    blocks = ex.datasets.planted_partition()
    noise = np.random.default_rng(0).normal(size=(blocks.n_nodes, 5))
    k = len(set(blocks.labels))
    assert ari(blocks.labels, ex.LearnThenCut(k).fit_predict(noise, blocks)) < 0.3
    assert ari(blocks.labels, ex.LearnThenCut(k, use_links=True).fit_predict(noise, blocks)) > 0.9
    assert ari(NET.labels, ex.LearnThenCut(3, use_links=True).fit_predict(NET)) > 0.9


def test_a_model_of_counts_and_links_is_saved_whole(tmp_path):
    counts = sp.csr_array(np.random.default_rng(0).poisson(0.2, (60, 30)))
    options = {"use_links": True, "weighting": "auto", "unit_rows": True, "n_iter": 5}
    model = ex.LearnThenCut(3, **options).fit(counts[:50], NET.subgraph(range(50)))
    ex.save_model(model, tmp_path / "model.json")
    loaded = ex.load_model(tmp_path / "model.json")
    assert loaded.learner_.weighting_ == "tfidf" and loaded.get_params() == model.get_params()
    assert loaded.transform(counts) == pytest.approx(model.learner_.transform(counts))
    assert loaded.predict(counts).tolist() == model.predict(counts).tolist()
    assert loaded.predict(counts[:50]).tolist() == model.labels_.tolist()


def test_counts_are_weighted_unless_that_is_refused():
    chosen = [
        ex.LearnThenCut(n_iter=2, **options).fit(network_of_counts()).learner_.weighting_
        for options in ({}, {"use_links": True}, {"use_links": True, "weighting": False})
    ]
    assert chosen == ["tfidf", "tfidf", None]
