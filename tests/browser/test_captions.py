"""In JupyterLab, each caption says what the numbers on screen say."""

import re

import pytest
from playwright.sync_api import expect

from explorer.panels.registry import panel_names

START = "import explorer as ex, networkx as nx, numpy as np\n"
SLOW = "ex.TrainingPanel\nex.panels.training.compute._SECONDS_A_FRAME = 5\n"
HOLD = """
def hold(job, *_):
    while True:
        job.sleep(0.01)
"""


def caption(panel):
    return panel.locator(".ex-caption")


def drag_lambda(lab, panel, *offsets, pause=None):
    box = panel.locator(".ex-set-lam .noUi-handle").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    lab.drag((x, y), *((x + offset, y) for offset in offsets), pause=pause)


def test_where_the_reports_margin_lets_lambda_move_the_score_the_caption_says_so(lab):
    panel = lab.run(
        START + "p = ex.TrainingPanel(example='sheared', report_settings=True, tab='lam'); p"
    )
    lab.python("p.set(earlier=[{'lam': 0.01}])")
    expect(caption(panel)).to_contain_text("Across these 2 runs")
    finals = lab.python(
        "p.tables()['curves'].query('step == 1e6 and method == \"CTML\"').footrule.tolist()"
    )
    expect(caption(panel)).to_contain_text(f"ends between {min(finals):.3g} and {max(finals):.3g}")
    expect(caption(panel)).not_to_contain_text("changes no ranking")
    expect(panel.locator("[data-picture=lam] text", has_text="best")).to_have_count(2)


def test_a_drag_before_the_first_run_ends_is_explained_and_pause_shows_the_code(lab):
    lab.open(
        lab.server.write_notebook(START + SLOW + "p = ex.TrainingPanel(report_settings=True); p")
    )
    lab.run_all()
    panel = lab.page.locator(".ex-panel")
    expect(caption(panel)).to_contain_text("Now drag λ")
    panel.get_by_role("button", name="Pause").click()
    panel.get_by_role("button", name="Show code").click()
    expect(panel.locator(".ex-code")).to_contain_text("ex.sweep")
    assert lab.python("[p._work.worker.paused, p._work.found.done]") == [True, False]
    lab.python("setattr(ex.panels.training.compute, '_SECONDS_A_FRAME', 0)")
    drag_lambda(lab, panel, 60)
    expect(caption(panel)).to_contain_text("λ changes no ranking: both runs")


def test_a_slow_drag_keeps_only_the_run_that_it_began_at(lab):
    panel = lab.run(START + "p = ex.TrainingPanel(n_iter=100); p")
    lab.python(
        "p.observe(lambda change: seen.append(change.new), 'lam') or globals().update(seen=[])"
    )
    drag_lambda(
        lab,
        panel,
        30,
        60,
        90,
        120,
        pause=lambda: (lab.page.wait_for_timeout(300), lab.python("p.wait()")),
    )
    lab.until("len(seen) >= 3")
    assert lab.python("[run['lam'] for run in p.earlier]") == [1e-5]


def test_the_pipeline_blames_lambda_and_credits_no_random_links(lab):
    panel = lab.run(
        START + "p = ex.PipelinePanel(method='CTML', lam=0.01, scale='unit'); p",
        "net = ex.datasets.guilds()\nlinks = nx.gnm_random_graph(300, net.n_edges, seed=0)\n"
        "ex.PipelinePanel(ex.Network.from_graph(links, net.features, net.labels),"
        "procedure='classic')",
    )
    expect(caption(panel)).to_contain_text(re.compile("loses to.*This λ is too large: at λ = 1e-"))
    panel.get_by_text("Why:").click()
    expect(panel.locator("[data-picture=scores] text", has_text="best")).to_have_count(1)
    expect(caption(lab.panel(1))).to_contain_text(re.compile("wins.*no better than chance"))


def test_after_stop_no_panel_shows_an_old_result_as_the_new_one(lab):
    names = panel_names()
    lab.run(START + HOLD + "panels = []", *(f"panels.append(ex.{n}()); panels[-1]" for n in names))
    for index in range(len(names)):
        panel = lab.panel(index)
        lab.python(f"setattr(panels[{index}], '_compute', hold)")
        panel.get_by_label("Example").select_option(index=1)
        panel.get_by_role("button", name="Stop", exact=True).click()
        expect(panel.get_by_text("before these settings had a result")).to_be_visible()
        expect(panel.locator(".ex-caption:visible")).to_have_count(0)
        expect(panel.locator(".ex-picture:visible").first).to_have_css("opacity", "0.3")
        panel.get_by_role("button", name="Show code").click()
        expect(panel.locator(".ex-code")).to_contain_text("no result yet")
        lab.python(f"delattr(panels[{index}], '_compute')")
        panel.get_by_role("button", name="Run again").click()
        expect(panel.locator(".ex-code")).to_contain_text("import explorer")
        expect(panel.locator(".ex-picture:visible").first).to_have_css("opacity", "1")


@pytest.mark.parametrize("refine", [False, True])
def test_the_challenge_says_that_tilo_would_stop_only_where_it_would(lab, refine):
    panel = lab.run(
        START + "net = ex.datasets.les_miserables()\n"
        "ends = (ex.tilo(net, 'random', seed).order for seed in range(20))\n"
        "order = next(end for end in ends if ex.tilo(net, end, refine=True).n_shifts)\n"
        f"p = ex.RubberBandPanel(net, order=order, refine={refine}, mode='challenge', "
        "moves=[[0, 1], [1, 0]]); p"
    )
    expect(caption(panel)).to_contain_text("After 2 moves")
    assert ("TILO would stop here" in caption(panel).inner_text()) != refine
    assert panel.get_by_role("button", name="Make TILO's move").is_enabled() == refine


def test_the_thinnest_order_is_not_to_be_beaten_and_close_widths_are_told_apart(lab):
    thinnest = lab.run(
        START + "ex.RubberBandPanel(example='two_triangles', start='given', mode='challenge')",
        "ex.RubberBandPanel(example='iris')",
    )
    expect(caption(thinnest)).to_contain_text("No order is thinner than this one")
    iris, long_ones = lab.panel(1), 0
    iris.get_by_text("The widths, largest first").click()
    for _ in range(25):
        iris.get_by_label("Step forward").click()
        lab.frame()
        verdict = iris.locator("[data-picture=sorted] text", has_text="<").text_content()
        less, more = re.search(r"([\d.]+) < ([\d.]+)", verdict).groups()
        assert float(less) < float(more)
        long_ones += len(less) > 4
    assert long_ones


def test_while_new_settings_are_worked_out_the_old_caption_is_not_shown(lab):
    panel = lab.run(START + HOLD + "p = ex.PipelinePanel(pictures=['learned'], scale='unit'); p")
    expect(caption(panel)).to_be_visible()
    lab.python("setattr(p, '_compute', hold)")
    panel.get_by_label("Method").select_option("CTML")
    expect(caption(panel)).to_be_hidden()
    lab.python("delattr(p, '_compute') or p.set(lam=1.0)")
    expect(caption(panel)).to_be_visible()
    expect(caption(panel)).to_contain_text("loses")
