import re

import networkx as nx
import numpy as np
from playwright.sync_api import expect

import explorer as ex
from tests.browser.driver import Tab

PAUSE_MID_RUN = """() => {
    const { lam, frames } = document.querySelector(".ex-pictures").dataset;
    if (lam < 1.5e-5 || frames < 4) return false;
    document.querySelector(".ex-play:not([hidden])").click();
    return true;
}"""


def picture(panel, name):
    return panel.locator(f"[data-picture={name}] .ex-surface").first


def says(surface, text):
    expect(surface).to_have_attribute("aria-label", re.compile(re.escape(text)))


def page_of(tab, tmp_path, net=None, **options):
    panel = ex.TrainingPanel(net, **{"n_iter": 1_000, **options})
    panel.to_html(tmp_path / "page.html")
    return panel, tab.visit(tmp_path / "page.html")


def test_a_page_moves_lambda_and_replays(tab, tmp_path):
    panel, shown = page_of(tab, tmp_path)
    model = ex.CTML(lam=1.0, n_iter=1_000).fit(panel.network)
    footrules, steps = model.history_["footrule"], model.history_["step"]
    shown.get_by_role("slider", name="λ").press("End")
    curves = picture(shown, "footrule")
    says(curves, f"Step 1,000. CTML {footrules[-1]:.3f}")
    curves.press("ArrowLeft")
    says(curves, f"Step {steps[-2]}. CTML {footrules[-2]:.3f}")
    curves.press("Home")
    expect(shown.locator(".ex-caption")).to_contain_text("Before training")
    curves.press("Space")
    says(curves, "Step 1,000.")

    shown.get_by_role("button", name="Score against λ").click()
    says(picture(shown, "lam"), f"λ = 1, CTML {footrules[-1]:.3f}")
    assert (
        len(re.findall("λ = [^ ]+, CTML", picture(shown, "lam").get_attribute("aria-label"))) == 7
    )

    shown.get_by_role("button", name="The matrix M").click()
    says(picture(shown, "matrix"), "heat map")
    picture(shown, "matrix").press("ArrowDown")
    expect(shown.locator(".ex-tip:visible")).to_contain_text("x0 × x0")
    shown.get_by_role("button", name="Nodes", exact=True).click()
    picture(shown, "map").press("ArrowDown")
    nearest = np.argsort(model.distances(panel.network)[1])[1:11]
    says(picture(shown, "rankings"), f"By CTML: {', '.join(map(str, nearest))}.")


def test_a_tablet_chooses_a_node_by_touch_and_names_stay_text(browser, tmp_path):
    names = ["<img src=x>", "b", "c", "d", "e", "f"]
    features = np.column_stack([np.arange(6), np.arange(6) % 2])
    net = ex.Network.from_graph(nx.path_graph(names), features)
    tablet = {"viewport": {"width": 768, "height": 1024}, "has_touch": True}
    with Tab(browser, reduced_motion="reduce", **tablet) as tab:
        _, shown = page_of(tab, tmp_path, net, pictures=["map", "rankings", "triplet"], controls=[])
        assert shown.locator(".ex-picture:visible").count() == 3
        assert shown.get_by_role("button").all_inner_texts() == ["+", "−", "⤢", "Save"]
        says(picture(shown, "rankings"), "Nearest to <img src=x> by commute time: b, c, d")
        picture(shown, "rankings").tap(position={"x": 20, "y": 62})
        says(picture(shown, "triplet"), "From c,")
        label = picture(shown, "map").get_by_text(re.compile("^[bdef]$")).first  # one with room
        name, box = label.text_content(timeout=10_000), label.bounding_box()
        tab.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        says(picture(shown, "rankings"), f"Nearest to {name} by")
        assert shown.locator("img").count() == 0
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= 768


def test_in_jupyterlab(lab):
    shown = lab.run("import explorer as ex\np = ex.TrainingPanel(); p")
    caption = shown.locator(".ex-caption")
    shown.get_by_role("button", name="More settings").click()
    lab.python(
        "setattr(ex.panels.training.compute, '_SECONDS_A_FRAME', 1.0)"
    )  # time to press Pause
    shown.locator(".ex-set-lam .noUi-handle").press("ArrowRight")
    lab.page.wait_for_function(PAUSE_MID_RUN)
    expect(caption).to_contain_text("Paused at step")
    assert lab.python("[p._work.worker.paused, p._work.found.done]") == [True, False]
    lab.python("setattr(ex.panels.training.compute, '_SECONDS_A_FRAME', 0.0)")
    shown.get_by_role("button", name="Resume").click()
    expect(caption).to_contain_text("At λ = 1.8e-5, footrule went from")
    expect(shown.locator(".ex-keyed")).to_contain_text("earlier runs")
    assert lab.python("[p.settings['margin'], len(p.settings['earlier'])]") == [1, 1]

    shown.get_by_role("button", name="Nodes", exact=True).click()
    picture(shown, "map").press("Home")
    picture(shown, "map").press("ArrowUp")
    net = ex.datasets.scrambled()
    X = net.features / net.features.std(axis=0)  # before any step, M only evens out the spreads
    nearest = np.argsort(((X - X[20]) ** 2).sum(axis=1))[1:11]
    says(picture(shown, "rankings"), f"By CTML: {', '.join(map(str, nearest))}.")

    shown.get_by_label("The report's settings").check()
    expect(caption).to_contain_text("Now drag λ")
    shown.get_by_role("button", name="Score against λ").click()
    shown.get_by_role("button", name="Try every λ").click()
    says(picture(shown, "lam"), "λ = 1, CTML")
    scores = re.findall(r"CTML ([\d.]+),", picture(shown, "lam").get_attribute("aria-label"))
    expect(caption).to_contain_text("λ changes no ranking")
    assert len(scores) >= 7 and len(set(scores)) == 1
    assert lab.python("p.settings['report_settings']")

    shown.get_by_role("button", name="Reset").click()
    expect(shown.locator(".ex-keyed")).not_to_contain_text("earlier runs")
