"""Exploring clusters with real clicks, twice over, and after a restart."""

from pathlib import Path

import networkx as nx
from playwright.sync_api import expect

import explorer as ex
from tests.browser.test_kept_work import KEPT, start_again

CELL = "import explorer as ex\np = ex.PinchPanel(ex.datasets.les_miserables()); p"


def test_a_cluster_is_chosen_named_and_opened_and_all_of_it_outlasts_a_restart(lab):
    view = lab.run(CELL)
    expect(view.locator(".ex-caption")).to_contain_text("chosen from the data")
    expect(view.get_by_text("drawn hollow")).to_be_visible()
    view.get_by_text("Members and names").click()
    chips = view.get_by_role("group", name="Clusters").first.get_by_role("button")
    for cluster, name in (1, "Old name"), (0, "A <b> & co"), (1, "=Friends"):
        chips.nth(cluster).click()
        view.get_by_label("Name of this cluster").fill("")
        lab.page.keyboard.type(name)  # A, b and c are shortcuts of the notebook's
    expect(view.locator(".ex-portrait")).to_contain_text("Central")
    expect(chips.nth(0)).to_contain_text("A <b> & co")
    table = Path(lab.download(view, "clusters.csv")).read_text("utf-8")
    assert "A <b> & co" in table and "'=Friends" in table and "Old name" not in table

    for cluster in 0, 1:
        chips.nth(cluster).click()
        view.get_by_role("button", name="Open alone").first.click()
        lab.until(
            f"p.opened and p.opened.network.n_nodes == p.tables()['members']['size'][{cluster}]"
        )
    size = lab.python("p.opened.network.n_nodes")
    lab.page.wait_for_function(
        KEPT, arg=f'"nodes":{lab.python("p.alone")["nodes"]}'.replace(" ", "")
    )

    start_again(lab).get_by_role("button", name="Restore my work").click()
    lab.until(f"p.opened and p.opened.network.n_nodes == {size}")
    assert sorted(name for name, _ in lab.python("p.cluster_names")) == ["=Friends", "A <b> & co"]
    assert lab.page.locator(".jp-CodeCell").count() == 1


def test_the_curve_sets_k_and_auto_returns_with_no_kernel(tab, tmp_path):
    net = ex.datasets.les_miserables()
    ex.PinchPanel(net).to_html(tmp_path / "panel.html")
    k, view = (
        ex.PinchRatioClustering("auto").fit(net).n_clusters_,
        tab.visit(tmp_path / "panel.html"),
    )
    caption = view.locator(".ex-caption")
    expect(caption).to_contain_text(f"{k} clusters, chosen")
    view.get_by_text("Members and names").click()
    view.get_by_text(f"chosen: {k}").wait_for()
    view.locator("[data-picture=count] .ex-surface").press("ArrowLeft")
    expect(caption).to_contain_text(f"{k - 1} cluster")
    view.get_by_role("button", name="Auto").click()
    expect(caption).to_contain_text(f"{k} clusters, chosen")


def test_open_alone_comes_into_view_and_a_second_press_keeps_its_work(lab):
    view = lab.run(CELL)
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    view.get_by_text("Members and names").click()
    view.get_by_role("group", name="Clusters").get_by_role("button").first.click()
    for k in "auto", 1:
        view.get_by_role("button", name="Open alone").first.click()
        beneath = lab.page.locator(".ex-beneath [data-picture=graph]")
        expect(beneath).to_be_in_viewport(ratio=1)
        assert lab.python("p.opened.k") == k
        lab.python("p.opened.set(k=1)")


def test_a_page_marks_each_cut_that_noise_could_explain_and_offers_no_missing_panel(tab, tmp_path):
    panel = ex.PinchPanel(nx.gnm_random_graph(60, 150, seed=1), k=2, alone=list(range(20)))
    panel.to_html(tmp_path / "panel.html")
    view = tab.visit(tmp_path / "panel.html")
    for k in 2, 3, 4:
        view.get_by_role("slider", name="Clusters, k").fill(str(k))
        panel.set(k=k, check=True)
        n_noise = (panel.tables()["ratios"].p_value > 0.05).sum()
        expect(view).to_contain_text(f"Noise could explain {n_noise} of {k - 1} cut")
        last = panel.tables()["ratios"].iloc[-1]
        expect(view.locator(".ex-caption")).to_contain_text("✓" if last.is_pinch_cluster else "✗")
        expect(view.locator(".ex-caption")).to_contain_text("Noise could explain this cut")
    view.get_by_text("Members and names").click()
    expect(view.get_by_role("group", name="Clusters")).to_be_visible()
    expect(view.get_by_text("Close the panel beneath")).to_be_hidden()
