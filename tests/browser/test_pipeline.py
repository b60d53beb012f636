import pandas as pd
from playwright.sync_api import expect

import explorer as ex
from tests.panels.own_network import MARKUP, awkward_network


def test_an_exported_page_moves_lambda_and_links_the_pictures(tab, tmp_path):
    panel = ex.PipelinePanel(awkward_network())
    panel.to_html(tmp_path / "page.html")
    view = tab.visit(tmp_path / "page.html")
    view.get_by_text("Why:").click()
    tab.frame()
    before = view.locator("[data-picture=weights] .ex-surface").get_attribute("aria-label")
    view.get_by_role("slider", name="λ").press("End")
    panel.set(lam=1.0)
    found = panel.tables()
    learned = view.locator("[data-picture=learned]")
    expect(learned).to_contain_text(f"ARI {found['scores']['ari']['learned']:.2f}")
    expect(learned).to_contain_text(f"ratios: {found['ratios']['pinch_ratio']['learned', 1]:.2f}")
    expect(view.locator("[data-picture=weights] .ex-surface")).not_to_have_attribute(
        "aria-label", before
    )
    view.get_by_label("Colour by").select_option(label="Known labels")
    tab.frame()
    strokes = learned.locator("path").count()
    view.locator("[data-picture=links] .ex-surface").press("ArrowRight")
    expect(view.locator("[data-picture=links] .ex-tip")).to_contain_text(MARKUP)
    expect(learned.locator("path")).to_have_count(strokes + 1)  # the ring
    assert tab.page.evaluate("window.harmed") is None


def test_in_jupyterlab_a_large_lambda_turns_a_win_into_a_loss(lab):
    view = lab.run("import explorer as ex\np = ex.PipelinePanel(scale='unit'); p")
    expect(view.locator(".ex-caption")).to_contain_text("The learned metric wins")
    view.locator(".ex-set-lam .noUi-handle").press("End")
    expect(view.locator(".ex-caption")).to_contain_text("loses to the links alone")
    assert len(pd.read_csv(lab.download(view, "clusters.csv"))) == 300
