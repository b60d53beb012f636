import json
import re

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.metrics import adjusted_rand_score as ari

import explorer as ex
from tests.browser.driver import Tab
from tests.panels.answers import estimator_labels
from tests.panels.inside import found
from tests.panels.own_network import MARKUP, awkward_network

TANGLE = nx.gnm_random_graph(150, 260, seed=0)
CLOUD = nx.random_geometric_graph(120, 0.16, seed=1)


@pytest.fixture
def export(tmp_path):
    def write(panel):
        panel.to_html(tmp_path / "pinch.html")
        return tmp_path / "pinch.html"

    return write


def surface(view, name):
    return view.locator(f"[data-picture={name}] .ex-surface")


def labels(view, name, pattern):
    return surface(view, name).locator("text").filter(has_text=re.compile(pattern))


def saved_settings(tab, view):
    with tab.page.expect_download() as started:
        view.get_by_role("button", name="Save").click()
    settings = json.loads(started.value.path().read_text())["settings"]
    return {name: settings[name] for name in ("k", "threshold", "cuts", "cuts_threshold", "valley")}


def shown_labels(view, n):
    """Each node's cluster, as the graph's tooltip gives it while an arrow key goes through them.

    Drawing sets the tooltip. A pen that draws nothing spares the wait for a frame at each node.
    """
    tips = surface(view, "graph").evaluate(
        """(el, n) => {
            const picture = el.closest(".ex-stage").host.pictures.find((p) => p.surface === el);
            const pen = new Proxy({}, { get: (_, name) => (name === "size" ? [0, 0] : () => {}) });
            return Array.from({ length: n }, (_, at) => {
                el.dispatchEvent(new KeyboardEvent("keydown", { key: at ? "ArrowRight" : "Home" }));
                picture.draw(pen, picture.width, picture.height);
                return picture.tooltip.textContent;
            });
        }""",
        n,
    )
    cluster_of = dict(
        map(int, re.match(r"Node (\d+)\nCluster (\d+)", tip).groups()) for tip in tips
    )
    return [cluster_of[node] for node in range(n)]


def assert_view_matches_core(tab, view, panel):
    """Every node is in the estimator's cluster, or in the core's for cuts made by hand."""
    panel.set(**saved_settings(tab, view))
    by_hand = panel.cuts is not None
    expected = panel.tables()["clusters"]["cluster"] if by_hand else estimator_labels(panel)
    assert shown_labels(view, panel.network.n_nodes) == list(expected)
    return len(set(expected))


@pytest.mark.parametrize("settings", [{}, {"recursive": False, "mend": False}], ids=str)
def test_k_the_threshold_and_cuts_by_hand_give_the_cores_clusters(tab, export, settings):
    panel = ex.PinchPanel(TANGLE, pictures=["graph", "profile", "tree"], **settings)
    view = tab.visit(export(panel))
    view.get_by_role("slider", name="Ratio threshold").fill("0.75")
    assert_view_matches_core(tab, view, panel)
    view.get_by_role("slider", name="Clusters, k").fill("5")
    before = assert_view_matches_core(tab, view, panel)
    assert before == 5
    rng = np.random.default_rng(0)
    for picture in ["tree", "profile", "profile"] * 2:
        for key in rng.choice(["ArrowLeft", "ArrowRight"], 3):
            surface(view, picture).press(key)
        joining = "that is cut" in view.locator(".ex-caption").inner_text()
        surface(view, picture).press("Enter")
        after = assert_view_matches_core(tab, view, panel)
        assert after < before if joining else after > before
        before = after
    view.get_by_role("button", name="Clear my cuts").click()
    assert assert_view_matches_core(tab, view, panel) == 5


def test_the_threshold_cuts_a_neck_that_is_not_prcs_first_choice(tab, export):
    panel = ex.PinchPanel()
    view = tab.visit(export(panel))
    for threshold, n_clusters in ("0.2", 1), ("0.5", 3), ("0.35", 2):
        view.get_by_role("slider", name="Ratio threshold").fill(threshold)
        assert assert_view_matches_core(tab, view, panel) == n_clusters
    expect(view.locator(".ex-caption")).to_contain_text(re.compile(r"This cut parts.* = 0\.29"))
    expect(view.get_by_text("took the best valley that is not")).to_be_visible()


def test_a_tap_cuts_and_joins_and_joining_keeps_the_other_neck(browser, export):
    chain = nx.disjoint_union_all([nx.complete_graph(6)] * 3)
    chain.add_edges_from([(5, 6), (10, 12), (11, 13), (11, 12)])
    page = export(ex.PinchPanel(chain, k=2))
    with Tab(browser, has_touch=True, viewport={"width": 768, "height": 1024}) as tab:
        view = tab.visit(page)
        caption = view.locator(".ex-caption")
        expect(caption).to_contain_text("1 ÷ 9 = 0.11")
        labels(view, "profile", "^0.33 ✓").tap()
        expect(caption).to_contain_text("3 clusters, cut by hand")
        labels(view, "profile", "^0.11 ✓").tap()
        expect(caption).to_contain_text("2 clusters, cut by hand")
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= 768


def test_pointing_links_the_pictures_and_names_stay_text(tab, export):
    view = tab.visit(export(ex.PinchPanel(awkward_network())))
    strokes = surface(view, "graph").locator("path").count()
    surface(view, "profile").hover(position={"x": 150, "y": 100})
    expect(view.locator("[data-picture=profile] .ex-tip")).to_contain_text("Cluster 0")
    expect(surface(view, "graph").locator("path")).to_have_count(strokes + 1)  # the ring
    view.get_by_role("button", name="Matrix").click()
    seen = set()
    for _ in range(20):
        surface(view, "matrix").press("ArrowRight")
        tab.frame()
        seen.add(view.locator("[data-picture=matrix] .ex-tip").text_content())
    assert seen == set(awkward_network().names)
    assert MARKUP in seen
    assert tab.page.evaluate("window.harmed") is None


def test_a_disproof_plays_to_a_smaller_boundary(tab, export):
    panel = ex.PinchPanel(TANGLE, pictures=["graph", "profile"])
    block, split = next(
        (block, split)
        for block, offered in enumerate(found(panel).tree.offered)
        for split in offered.values()
        if split.disproof
    )
    panel.set(valley=[block, split.valley.level])
    view = tab.visit(export(panel))
    expect(view.locator(".ex-caption")).to_contain_text("It is not a pinch cluster")
    view.get_by_role("button", name="Replay the disproof").click()
    view.get_by_role("button", name="Go to the end").click()
    path = " → ".join(f"{width:g}" for width in split.disproof.boundaries)
    expect(view.locator(".ex-caption")).to_contain_text(f"{path}. It shrank")
    tab.frame()
    thick = surface(view, "graph").locator("path[style*='--ex-red'][style*='stroke-width:3']")
    assert thick.get_attribute("d").count("M") == split.disproof.boundaries[-1]


def test_the_views_ari_is_scikit_learns(tab, export):
    panel = ex.PinchPanel(example="iris", pictures=["compare"])
    view = tab.visit(export(panel))
    view.get_by_role("slider", name="Clusters, k").fill("4")
    panel.set(k=4)
    known, others = panel.network.labels, found(panel, "compare").others
    results = (
        panel.tables()["clusters"]["cluster"],
        others["normalized_cut"][3],
        others["spectral"][3],
        others["hdbscan"],
    )
    scores = [re.compile(f"^ARI {ari(known, each):.2f}") for each in results]
    expect(labels(view, "compare", "^ARI")).to_have_text(scores)


@pytest.mark.parametrize("graph", [nx.empty_graph(1), nx.complete_graph(5), nx.empty_graph(3)])
def test_a_graph_with_no_pinch_says_so_in_every_picture(tab, export, graph):
    view = tab.visit(export(ex.PinchPanel(graph)))
    expect(view.locator(".ex-caption")).to_contain_text(re.compile("1 cluster.*(no edges|random)"))
    for name in "Matrix", "Compare", "Graph":
        view.get_by_role("button", name=name).click()
        surface(view, name.lower()).press("ArrowRight")
        tab.frame()
    for name in "tree", "profile":
        surface(view, name).press("ArrowRight")
        surface(view, name).press("Enter")


def test_five_thousand_nodes_go_on_a_canvas_in_a_small_page(tab, export):
    page = export(
        ex.PinchPanel(ex.datasets.two_moons(5000), pictures=["graph", "profile", "matrix"])
    )
    assert page.stat().st_size < 2_000_000
    view = tab.visit(page)
    expect(view).to_contain_text("5,000 nodes are drawn on a canvas")
    view.get_by_role("slider", name="Clusters, k").fill("40")
    expect(view.locator(".ex-caption")).to_contain_text("40 clusters")


def test_in_jupyterlab_the_view_and_the_kernel_keep_in_step(lab):
    view = lab.run("import sys, explorer as ex\np = ex.PinchPanel(); p")
    assert not lab.python("'sklearn' in sys.modules")
    view.locator(".ex-set-example select").select_option(label="Karate club")
    expect(surface(view, "graph")).to_have_attribute("aria-label", re.compile("34 nodes"))
    view.get_by_role("button", name="Compare").click()
    expect(labels(view, "compare", "^ARI")).to_have_count(4)
    view.get_by_role("slider", name="Clusters, k").fill("1")
    lab.until("p.settings['k'] == 1")
    surface(view, "profile").press("Enter")
    lab.until("p.settings['cuts']")
    assert pd.read_csv(lab.download(view, "clusters.csv"))["cluster"].nunique() == 2
    lab.python("p.set(example='two_moons')")
    view.locator(".ex-set-n_neighbors .noUi-handle").press("ArrowRight")
    view.get_by_role("button", name="Graph").click()
    edges = ex.datasets.two_moons(n_neighbors=7).n_edges
    expect(surface(view, "graph")).to_have_attribute("aria-label", re.compile(f"{edges} edges"))


def test_in_jupyterlab_the_threshold_gives_the_estimators_clusters_and_its_tree_can_be_cut(lab):
    view = lab.run(
        "import explorer as ex, networkx as nx\n"
        "p = ex.PinchPanel(nx.random_geometric_graph(120, 0.16, seed=1)); p"
    )
    view.get_by_role("slider", name="Ratio threshold").fill("0.5")
    expect(view.locator(".ex-caption")).to_contain_text("8 clusters, with no ratio over 0.50")
    model = ex.PinchRatioClustering(None, threshold=0.5, affinity="precomputed").fit(CLOUD)
    assert shown_labels(view, 120) == model.labels_.tolist()

    surface(view, "profile").press("Enter")
    expect(view.locator(".ex-caption")).to_contain_text("7 clusters, cut by hand")
    lab.until("p.cuts and p.cuts_threshold < 1")
    by_hand = lab.python("p.tables()['clusters']['cluster'].tolist()")
    assert shown_labels(view, 120) == by_hand

    view.get_by_role("slider", name="Clusters, k").fill("3")  # which drops the cuts
    expect(view.locator(".ex-caption")).to_contain_text("3 clusters.")
    view.get_by_role("button", name="Undo", exact=True).click()
    expect(view.locator(".ex-caption")).to_contain_text("7 clusters, cut by hand")
    lab.until("p.cuts and not p._work.worker.busy")
    assert shown_labels(view, 120) == by_hand
