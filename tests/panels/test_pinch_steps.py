"""PinchPanel shows how its clusters came about, and what it says of them is true."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_iris, load_wine
from sklearn.metrics import adjusted_rand_score as ari

import explorer as ex
from explorer.panels.pinch.keeping import _parted_pairs, nearest_cuts
from tests.panels.inside import controls, found
from tests.panels.test_one_answer import clusters, run

TORN = ex.datasets.planted_partition([40] * 4, 0.3, 0.08, 1)


def test_each_step_of_the_model_can_be_shown_and_is_in_the_script():
    model, panel = ex.PinchRatioClustering(4).fit(TORN), ex.PinchPanel(TORN, k=4)
    assert len({step.labels.tobytes() for step in model.steps_}) > 1
    for step in model.steps_:
        panel.until = step.name
        assert clusters(panel) == run(panel)["labels"].tolist() == step.labels.tolist()
        assert panel.tables()["steps"].iloc[-1].tolist() == [step.kept, step.n_moved, step.reason]
        assert panel.figure("graph").axes[0].get_title("left").endswith(f"after {step.name}")
    panel.k = 3
    assert panel.until is None


def test_a_step_of_refinement_is_switched_under_cuts_by_hand_but_a_rule_ends_them():
    panel = ex.PinchPanel(TORN, k=4)
    panel.cuts = [list(cut) for cut in found(panel).cuts]
    refined = clusters(panel)
    panel.skip = ["move_nodes", "merge_back", "connect"]
    assert (
        panel.cuts and clusters(panel) == found(panel).tree.parted(panel.cuts).tolist() != refined
    )
    panel.skip = ["weigh_sizes"]
    assert panel.cuts is None
    with pytest.raises(ValueError, match=r"skip must be a list from .*'connect'"):
        panel.skip = "connect"


@pytest.mark.parametrize("net", [TORN, ex.datasets.bottle()], ids=["torn", "bottle"])
def test_one_cut_by_hand_splits_one_cluster_and_leaves_the_others(net):
    panel = ex.PinchPanel(net, k=4)
    shown = found(panel)
    before, splits = shown.labels, shown.tree.hierarchy.splits
    assert (before != shown.tree.parted(shown.cuts)).any()
    n_whole = 0
    for block in [at for at, split in enumerate(splits) if at > 2 >= split.parent]:
        panel.cuts = [*shown.cuts, shown.tree.own_cut(block)]
        after = np.array(clusters(panel))
        assert after.max() == 4
        # A side that refinement had emptied into other clusters gets its nodes back.
        n_whole += len({*zip(before, after, strict=True)}) == 5
    assert n_whole >= 3
    panel.cuts = shown.cuts[:-1]
    assert len({*zip(before, clusters(panel), strict=True)}) == 4


def test_the_tree_gives_the_sizes_of_the_clusters_beside_it():
    panel = ex.PinchPanel(k=4)
    sizes = np.bincount(clusters(panel)).tolist()
    assert sizes != np.bincount(clusters(ex.PinchPanel(k=4, mend=False))).tolist()
    ticks = panel.figure("tree").axes[0].get_xticklabels()
    assert [int(tick.get_text()) for tick in ticks] == sizes


def test_the_comparison_does_not_call_cuts_by_hand_prc():
    panel = ex.PinchPanel(k=3, tab="compare")
    assert panel.figure().axes[0].get_title("left").startswith("PRC")
    panel.cuts = found(panel).cuts[:1]
    assert panel.figure().axes[0].get_title("left").startswith("Your cuts")


def test_the_legend_lies_above_the_curve():
    figure = ex.PinchPanel(example="les_miserables", k="auto").figure()
    figure.draw_without_rendering()
    ax = figure.axes[-1]
    curve = ax.transData.transform(ax.lines[1].get_xydata())
    assert curve[:, 1].max() < ax.get_legend().get_window_extent().y0


@pytest.mark.parametrize(
    "form", [np.array, pd.DataFrame, np.ndarray.tolist, ex.Network.from_points]
)
def test_a_table_of_points_has_the_estimators_clusters_on_the_graph_that_was_cut(form):
    X = load_iris().data
    panel, model = ex.PinchPanel(form(X), k=3), ex.PinchRatioClustering(3).fit(X)
    assert clusters(panel) == run(panel)["labels"].tolist() == model.labels_.tolist()
    assert panel.tables()["members"].modularity.iloc[0] == pytest.approx(model.modularity_)
    assert controls(panel)["n_neighbors"].label == "auto"
    panel.n_neighbors = 6
    expected = ex.PinchRatioClustering(3, n_neighbors=6).fit_predict(X).tolist()
    assert clusters(panel) == run(panel)["labels"].tolist() == expected != model.labels_.tolist()


def test_a_table_of_edges_is_not_taken_for_points():
    with pytest.raises(ValueError, match="lists edges"):
        ex.PinchPanel(pd.DataFrame({"source": [0, 1, 2], "target": [1, 2, 0]}))


def test_a_column_that_swamps_the_rest_is_named_on_screen():
    panel = ex.PinchPanel(load_wine(as_frame=True).data, k=3)
    panel.wait()
    assert "'proline' holds 99.8%" in panel._stage.take("tree")["notes"][0]


@pytest.mark.parametrize("k", ["auto", 50])
def test_it_finds_more_groups_than_it_works_out_ahead(k):
    panel = ex.PinchPanel(nx.planted_partition_graph(50, 20, 0.5, 0.001, seed=1), k=k)
    assert ari(np.arange(1000) // 20, clusters(panel)) > 0.99
    assert max(clusters(panel)) == 49


def test_a_cut_that_is_no_pinch_says_so():
    panel = ex.PinchPanel(nx.complete_graph(8), k=2)
    assert panel.tables()["ratios"].is_valley.tolist() == [False]
    assert [text.get_text() for text in panel.figure("tree").axes[0].texts] == ["no pinch"]


@given(st.lists(st.tuples(st.integers(0, 3), st.booleans()), min_size=1, max_size=12))
def test_parted_pairs_are_counted_as_one_by_one(nodes):
    groups, is_counted = map(np.array, zip(*nodes, strict=True))
    expected = [
        sum(a == b and a[1] for a in nodes[: level + 1] for b in nodes[level + 1 :])
        for level in range(len(nodes))
    ]
    assert _parted_pairs(groups, is_counted).tolist() == expected


@settings(max_examples=10)
@given(st.integers(1, 9))
def test_the_nearest_cuts_to_a_level_of_the_tree_give_that_level(k):
    shown = found(ex.PinchPanel(example="two_moons", k=k, mend=False))
    nearest = nearest_cuts(shown.tree, shown.labels.tolist(), lambda: None)
    assert ari(shown.tree.parted(nearest["cuts"]), shown.labels) > 0.95


def test_a_model_refuses_its_points_in_another_order():
    table = load_iris(as_frame=True).data
    model = ex.PinchRatioClustering(3).fit(table)
    with pytest.raises(ValueError, match="in another order"):
        ex.PinchPanel(table.sample(frac=1, random_state=0), model=model)


@pytest.mark.filterwarnings("ignore:Column")
@pytest.mark.parametrize("settings", [{"standardize": True}, {"metric": "cosine"}], ids=str)
def test_a_model_that_is_put_aside_leaves_its_graph(settings):
    table = load_wine(as_frame=True).data
    model = ex.PinchRatioClustering(3, **settings).fit(table)
    panel = ex.PinchPanel(table, model=model)
    panel.skip = ["connect"]
    assert panel.model is None
    assert found(panel).tree.parted(found(panel).cuts).tolist() == model.steps_[0].labels.tolist()


def test_the_figure_says_what_refinement_moved():
    title = ex.PinchPanel(k=4).figure("graph").axes[0].get_title("left")
    n_moved = len(ex.PinchRatioClustering(4).fit(ex.datasets.bottle()).moved_)
    assert title == f"4 clusters, after refinement moved {n_moved} nodes"
