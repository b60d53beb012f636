"""A student steps from the cuts to the clusters, and what is on screen is what the kernel has."""

import json

import networkx as nx
import numpy as np
from playwright.sync_api import expect

import explorer as ex
from tests.browser.driver import Tab

SIZES = "p.tables()['members']['size'].tolist()"


def expect_sizes(panel, sizes):
    words = ", ".join(map(str, sizes))
    expect(panel.get_by_label(f"clusters of {words} nodes")).to_be_visible()
    expect(panel.get_by_label(f"The clusters have {words} nodes")).to_be_visible()


def saved_clusters(tab, panel):
    with tab.page.expect_download() as started:
        panel.get_by_role("button", name="Save").click()
    return json.loads(started.value.path().read_text())["results"][0]["clusters"]


def test_each_step_can_be_looked_at_and_switched_off(lab):
    panel = lab.run("import explorer as ex\np = ex.PinchPanel(k=4); p")
    steps = ex.PinchRatioClustering(4).fit(ex.datasets.bottle()).steps_
    assert not np.array_equal(steps[0].labels, steps[-1].labels)
    buttons = panel.get_by_role("group", name="Steps").get_by_role("button")
    for at, step in enumerate(steps):
        buttons.nth(at).click()
        expect(panel.locator(".ex-caption")).to_contain_text(step.reason)
        expect_sizes(panel, np.bincount(step.labels))
        lab.until(f"p.until == {step.name!r}")
    for name in "Move nodes", "Merge back":
        panel.get_by_label(f"Use the step “{name}”").uncheck()
    expect_sizes(panel, np.bincount(steps[0].labels))
    buttons.first.click()
    panel.get_by_label("Prefer large pieces").uncheck()
    lab.until("sorted(p.skip) == ['merge_back', 'move_nodes', 'weigh_sizes']")
    expect_sizes(panel, lab.python(SIZES))
    for _ in range(2):
        panel.get_by_role("button", name="Undo").click()
    expect(panel.get_by_label("Use the step “Merge back”")).to_be_checked()


def test_cuts_by_hand_keep_the_refinement_as_in_the_kernel_and_are_saved(lab):
    net = "ex.datasets.planted_partition([40] * 4, 0.3, 0.08, 1)"
    panel = lab.run(f"import explorer as ex\np = ex.PinchPanel({net}, k=4); p")
    tree, seen = panel.locator("[data-picture=tree] .ex-surface"), []
    for keys in ["ArrowLeft"], ["ArrowRight"] * 3, ["ArrowRight"] * 2:
        for key in *keys, "Enter":
            tree.press(key)
        lab.until(f"p.cuts is not None and p.cuts not in {seen}")
        seen.append(lab.python("p.cuts"))
        expect_sizes(lab.ready(panel), lab.python(SIZES))
        assert saved_clusters(lab, panel) == lab.python("p.tables()['clusters'].cluster.tolist()")
    expect(panel.get_by_text("keep their refinement")).to_be_visible()


def test_both_levels_are_a_click_apart_with_no_kernel(browser, tmp_path):
    odds = 0.002 + 0.1 * np.kron(np.eye(3), np.ones((4, 4))) + 0.5 * np.eye(12)
    graph = nx.stochastic_block_model([30] * 12, odds.tolist(), seed=0)
    ex.PinchPanel(graph, check=False).to_html(tmp_path / "page.html")
    with Tab(browser) as tab:
        panel = tab.visit(tmp_path / "page.html")
        for level, sizes in ("Fine", [30] * 12), ("Coarse", [120] * 3):
            panel.get_by_role("button", name=level).click()
            expect_sizes(panel, sizes)
            expect(panel.get_by_role("button", name=level)).to_have_attribute(
                "aria-pressed", "true"
            )
        expect(panel.get_by_label("Use the step “Connect”")).to_be_disabled()
        assert np.bincount(saved_clusters(tab, panel)).tolist() == [120] * 3
