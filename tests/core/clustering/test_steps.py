"""The steps of a procedure: what each does, what it reports, and switching it off."""

import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given
from sklearn.metrics import adjusted_rand_score as ari

import explorer as ex
from explorer import PinchRatioClustering as PRC
from explorer.core.clustering.graph import int_graph
from explorer.core.clustering.procedures import build_hierarchy
from explorer.core.clustering.quality import balanced_cut
from explorer.core.clustering.refine.connect import connect
from tests.benchmarks import suites, thin_data
from tests.core.clustering import oracles
from tests.public_data import needs_data

TORN = thin_data.planted([150] * 3, 16, 0.4, seed=0)
DENSE = ex.datasets.planted_partition([100] * 3, 0.5, 0.2)


def names(model):
    return [step.name for step in model.steps_]


def test_each_procedure_lists_its_own_steps():
    assert names(PRC(3).fit(TORN)) == ["cut", "move_nodes", "merge_back", "connect"]
    assert names(PRC(3).fit(ex.datasets.iris())) == [
        "cut",
        "move_nodes",
        "fit_gaussians",
        "connect",
    ]
    assert names(PRC(3, procedure="classic").fit(TORN)) == ["cut", "move_nodes"]
    assert names(PRC(procedure="paper").fit(ex.datasets.karate())) == ["cut"]
    assert names(PRC(3, mend=False).fit(TORN)) == ["cut"]


def test_the_steps_lead_from_the_blocks_to_the_labels():
    model = PRC(3).fit(TORN)
    cut, moves = model.steps_[:2]
    assert np.array_equal(cut.labels, model.hierarchy_.blocks())
    assert np.array_equal(model.steps_[-1].labels, model.labels_)
    assert moves.kept and moves.n_moved == (moves.labels != cut.labels).sum() > 20
    before, after = (balanced_cut(int_graph(TORN), step.labels) for step in (cut, moves))
    assert f"from {before:.3g} to {after:.3g}" in moves.reason and after < before


def test_the_balanced_cut_is_its_formula():
    graph, labels = nx.karate_club_graph(), np.arange(34) % 3
    parts = [np.flatnonzero(labels == cluster).tolist() for cluster in range(3)]
    cuts = np.array([nx.cut_size(graph, part, weight="weight") for part in parts])
    volumes = np.array([nx.volume(graph, part, weight="weight") for part in parts])
    wanted = ((cuts + cuts.mean()) / volumes).sum()
    assert balanced_cut(int_graph(graph), labels) == pytest.approx(wanted)


@pytest.mark.parametrize("step", ["move_nodes", "merge_back", "connect"])
def test_a_step_of_refinement_can_be_switched_off(step):
    assert names(PRC(3, skip=[step]).fit(TORN)) == [n for n in names(PRC(3).fit(TORN)) if n != step]


def test_a_rule_of_cutting_can_be_switched_off():
    triangle = np.ones((3, 3)) - np.eye(3)
    graph = ex.Network(sp.block_diag([ex.datasets.karate().adjacency, triangle]))
    assert min(np.bincount(PRC(2).fit_predict(graph))) > 10
    assert min(np.bincount(PRC(2, skip=["set_aside"]).fit_predict(graph))) == 3
    shifts = {(): [], ("second_start",): []}
    for skip, counts in shifts.items():
        PRC(2, skip=skip, mend=False, verbose=counts.append).fit(TORN)
    assert shifts[()][-1] > shifts["second_start",][-1]


@pytest.mark.parametrize("skip", ["connect", ["polish"]])
def test_an_unknown_step_is_refused(skip):
    with pytest.raises(ValueError, match="skip"):
        PRC(skip=skip).fit(TORN)


def test_the_criterion_changes_no_other_step():
    assert names(PRC(3, criterion="pinch_ratio").fit(TORN)) == names(PRC(3).fit(TORN))


def test_without_weighing_sizes_the_lowest_ratio_is_cut():
    novel = ex.datasets.les_miserables()
    skipping, lowest = PRC(4, skip=["weigh_sizes"]), PRC(4, criterion="pinch_ratio")
    assert skipping.fit_predict(novel).tolist() == lowest.fit_predict(novel).tolist()
    assert skipping.pinch_ratios_[0] < PRC(4).fit(novel).pinch_ratios_[0]


def test_dense_blocks_with_no_valley_are_cut_and_the_steps_say_so():
    model = PRC(3).fit(DENSE)
    assert ari(DENSE.labels, model.labels_) > 0.98
    assert "no pinches" in model.steps_[1].reason and model.steps_[1].name == "cut_further"
    assert not model.hierarchy_.splits[0].is_valley
    for settings in {"skip": ["cut_further"]}, {"procedure": "classic"}:
        with pytest.warns(UserWarning, match="fewer than the 3"):
            assert PRC(3, **settings).fit(DENSE).n_clusters_ < 3


def test_a_path_is_cut_in_the_middle():
    assert np.bincount(PRC(2).fit_predict(nx.path_graph(20))).tolist() == [10, 10]


def test_a_stray_waits_for_a_sound_further_cut_and_a_clique_waits_for_a_stray():
    graph = sp.block_diag([DENSE.adjacency, np.zeros((1, 1))])
    assert ari(DENSE.labels, PRC(3, affinity="precomputed").fit_predict(graph)[:-1]) > 0.98
    cliques = nx.disjoint_union_all([nx.complete_graph(n) for n in (30, 5, 4)])
    assert sorted(np.bincount(PRC(3).fit_predict(cliques))) == [4, 5, 30]
    assert PRC(5).fit(cliques).n_clusters_ == 5


def test_no_further_cut_parts_copies_of_a_point():
    X = np.repeat([[0.0, 0], [5, 0], [0, 5]], 10, axis=0)
    with pytest.warns(UserWarning, match="Found 3 clusters"):
        assert ari(X @ [1, 2], PRC(5).fit_predict(X)) == 1


def is_connected_within_components(A, labels):
    graph = nx.from_scipy_sparse_array(sp.csr_array(A))
    return all(
        nx.is_connected(graph.subgraph(node for node in part if labels[node] == cluster))
        for part in nx.connected_components(graph)
        for cluster in set(labels[list(part)])
    )


@given(oracles.ordered_graphs(20))
def test_connecting_keeps_every_cluster_and_leaves_each_in_one_piece(case):
    A, before = case[0], np.array(case[1]) % 3
    after = connect(build_hierarchy(A, 1)._cutter, before).labels
    assert set(after) == set(before) and is_connected_within_components(A, after)
    assert np.array_equal(after, before) == is_connected_within_components(A, before)


@given(oracles.ordered_graphs(20))
def test_any_graph_gets_the_clusters_asked_for(case):
    A, k = case[0], min(4, len(case[0]))
    labels = PRC(k, affinity="precomputed").fit_predict(A)
    assert set(labels) == set(range(k)) and is_connected_within_components(A, labels)


@needs_data
def test_the_clusters_of_cora_are_connected():
    net = dict(suites.networks())["cora"].largest_component()
    assert is_connected_within_components(net.adjacency, PRC(7).fit_predict(net))


def test_the_work_grows_little_faster_than_the_number_of_groups():
    """The nodes that are ordered, over all blocks. Peeling off one group at a time gives 16×."""

    def work(k):
        net = ex.datasets.planted_partition([20] * k, 0.5, 0.06 / k)
        return sum(len(split.order) for split in build_hierarchy(net, k).splits)

    assert work(200) < 8 * work(50)


def test_a_network_is_clustered_without_scikit_learn():
    script = (
        "import sys, explorer as ex; from explorer.core.clustering import procedures as p;"
        "p.cluster(p.build_hierarchy(ex.datasets.karate(), 1), p.DEFAULT, 'auto');"
        "sys.exit('sklearn' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_refinement_rejoins_sparse_blocks_as_well_as_the_classic_procedure():
    nets = [thin_data.planted([200] * 3, 5, 0.25, seed) for seed in range(6)]
    ours, classic = (
        np.mean([ari(net.labels, PRC(3, procedure=name).fit_predict(net)) for net in nets])
        for name in ("default", "classic")
    )
    assert ours > classic - 0.02
