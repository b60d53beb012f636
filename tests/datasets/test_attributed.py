import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist
from sklearn.cluster import spectral_clustering
from sklearn.metrics import adjusted_rand_score

import explorer as ex
from explorer.core.metric.forms import Metric
from explorer.datasets import campus, guilds, scrambled, scrambling, sheared

makers = pytest.mark.parametrize("make", [scrambled, campus, sheared, guilds])


@makers
def test_a_seed_fixes_a_connected_network(make):
    net = make()
    assert np.array_equal(net.features, make(seed=0).features)
    assert not np.array_equal(net.features, make(seed=1).features)
    assert connected_components(net.adjacency)[0] == 1
    assert make(n_nodes=30).n_nodes == 30
    assert net._origin == f"ex.datasets.{make.__name__}()"


@makers
@pytest.mark.parametrize("options", [{"n_nodes": 2}, {"n_nodes": 10**6}, {"seed": -1}])
def test_bad_arguments(make, options):
    with pytest.raises(ValueError, match=r"nodes|whole number"):
        make(**options)


@pytest.mark.parametrize("probability", [0, 1.5, 0.001])
def test_an_edge_probability_that_cannot_connect_the_graph(probability):
    with pytest.raises(ValueError, match="edge_probability"):
        scrambled(edge_probability=probability)


@pytest.mark.parametrize("seed", range(3))
def test_the_optimum_gives_the_commute_times_and_the_inverse_of_w_does_not(seed):
    net, (clean, W, optimum) = scrambled(seed), scrambling(seed)
    C = ex.commute_times(net)
    np.testing.assert_allclose(cdist(clean, clean, "sqeuclidean"), C, atol=1e-9)
    np.testing.assert_allclose(Metric("full", optimum).distances(net.features), C, atol=1e-5)
    claimed = np.linalg.inv(W) + np.linalg.inv(W).T
    assert ex.footrule(Metric("full", claimed).distances(net.features), C) > 0.2


def test_campus_has_three_features_that_matter():
    weights = ex.SPML(diagonal=True, n_iter=20_000).fit(campus()).metric_
    assert weights[:3].min() > 3 * weights[3:].max()


def test_campus_has_a_best_lambda_inside_the_range():
    runs = ex.sweep(
        campus(), lam=[1e-6, 1e-4, 1], method="CTML", held_out=0.2, random_state=range(3)
    )
    low, middle, high = runs.groupby("lam").held_out_link_auc.mean()
    assert middle > max(low, high) + 0.02


def test_learning_makes_the_sheared_cloud_round():
    net = sheared()
    before, after = (
        np.linalg.cond(np.cov(X.T)) for X in (net.features, ex.SPML().fit_transform(net))
    )
    assert before > 15
    assert after < before / 8


@pytest.mark.filterwarnings("ignore:Graph is not fully connected")
def test_learning_finds_the_guilds_that_links_and_features_miss():
    def agreement(graph):
        found = spectral_clustering(graph.adjacency.toarray(), n_clusters=3, random_state=0)
        return adjusted_rand_score(net.labels, found)

    net = guilds()
    raw, learned = map(ex.Network.from_points, (net.features, ex.SPML().fit_transform(net)))
    assert agreement(learned) > 0.85 > 0.6 > max(agreement(net), agreement(raw))
