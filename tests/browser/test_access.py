"""Every panel can be read and worked by everyone, on an exported page and in JupyterLab."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import explorer as ex
from explorer.panels.registry import panel_names
from tests.browser.driver import Lab, Tab, missing
from tests.panels.own_network import awkward_network

TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
ALL_PANELS = ["import explorer as ex", *(f"ex.{name}()" for name in panel_names())]


@pytest.fixture(scope="module")
def axe():
    script = Path(sys.prefix, "node_modules/axe-core/axe.min.js")
    if not script.exists():
        missing("no axe-core: scripts/test.sh installs it where npm is present")
    return script.read_text("utf-8")


def serious_faults(page, axe):
    page.evaluate(axe)
    violations = page.evaluate("axe.run('.ex-panel').then((found) => found.violations)")
    return [
        (fault["id"], node["html"][:150], node["failureSummary"][:250])
        for fault in violations
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


def each_tab(tab, panel):
    """Press each button that switches between a panel's pictures or modes."""
    yield
    for heading in panel.locator("summary:visible").all():
        heading.tap()
    buttons = panel.locator(".ex-switcher button")
    for index in range(buttons.count()):
        if buttons.nth(index).is_visible() and buttons.nth(index).is_enabled():
            buttons.nth(index).tap()
            tab.frame()
            yield


@pytest.mark.parametrize("name", panel_names())
def test_an_exported_panel_suits_a_tablet_and_keeps_names_as_text(browser, axe, name, tmp_path):
    getattr(ex, name)(awkward_network()).to_html(tmp_path / "panel.html")
    with Tab(browser, **TABLET) as tab:
        panel = tab.visit(tmp_path / "panel.html")
        for _ in each_tab(tab, panel):
            assert serious_faults(tab.page, axe) == []
            assert tab.page.evaluate("document.documentElement.scrollWidth") <= 768
            for surface in panel.locator(".ex-surface:visible").all():
                assert len(surface.get_attribute("aria-label")) > 25
                if surface.get_attribute("tabindex") == "0":
                    surface.press("ArrowRight")
                    expect(surface).to_have_css("outline-style", "solid")
        assert panel.locator("img").count() == 0
        assert tab.page.evaluate("window.harmed") is None


@pytest.mark.parametrize("name", panel_names())
def test_an_exported_panel_is_small(name, tmp_path):
    getattr(ex, name)().to_html(tmp_path / "panel.html")
    assert (tmp_path / "panel.html").stat().st_size <= 2_000_000


def test_the_panels_pass_axe_in_both_themes_and_fit_a_tablet(browser, server, axe):
    with Lab(browser, server, **TABLET) as lab:
        lab.run(*ALL_PANELS)
        for index in range(len(panel_names())):
            panel = lab.panel(index)
            for fold in panel.get_by_role("button", name="More settings").all():
                fold.tap()
            assert panel.evaluate("(el) => el.scrollWidth <= el.clientWidth")
        expect(lab.page.locator(".noUi-handle:not([aria-label])")).to_have_count(0)
        assert serious_faults(lab.page, axe) == []
        lab.theme("Dark")
        assert serious_faults(lab.page, axe) == []


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_nodes_glide_unless_less_motion_is_asked_for(browser, tmp_path, motion, glides):
    ex.RubberBandPanel(example="worked_example", start="given").to_html(tmp_path / "band.html")
    with Tab(browser, reduced_motion=motion) as tab:
        tab.page.clock.install()
        panel = tab.visit(tmp_path / "band.html")
        tab.page.clock.pause_at(tab.page.evaluate("Date.now() / 1000") + 60)
        panel.get_by_label("Step forward").dispatch_event("click")
        drawings = set()
        for _ in range(4):
            tab.page.clock.run_for(50)
            drawings.add(panel.locator("[data-picture=line] svg").first.inner_html())
        assert (len(drawings) > 1) == glides
