"""Work outlives the kernel, and old panels get out of the way."""

import json
import os
import re
import signal

from playwright.sync_api import expect

import explorer as ex

OWN = """import explorer as ex, networkx as nx
p = ex.RubberBandPanel(nx.relabel_nodes(nx.barbell_graph(4, 1), str), start="random")
p"""
ENDLESS = """import explorer as ex, threading
class Endless(ex.RubberBandPanel):
    def _compute(self, job, *arguments):
        yield from super()._compute(job, *arguments)
        while True:
            job.sleep(0.01)
workers = lambda: [t for t in threading.enumerate() if t.name == "explorer"]"""


def saved_by_button(lab, panel):
    with lab.page.expect_download() as started:
        panel.get_by_role("button", name="Save", exact=True).click()
    return started.value.path()


def test_a_panel_outlives_its_kernel_and_the_work_comes_back_in_one_step(lab):
    panel = lab.run(OWN)
    panel.get_by_label("Seed").fill("7")
    panel.get_by_label("Seed").press("Enter")
    lab.until("p.settings['seed'] == 7 and not p._work.worker.busy")
    os.kill(lab.python("__import__('os').getpid()"), signal.SIGKILL)
    lab.page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(panel.get_by_text("The kernel has gone")).to_be_visible()

    panel.get_by_label("Step forward").click()
    expect(panel.locator(".ex-caption")).to_contain_text("Shift 1.")
    for key in "Shift+ArrowRight", "Enter":
        panel.locator("[data-picture=line] .ex-surface").first.press(key)
    kept = ex.restore(saved_by_button(lab, panel))
    assert kept.network.names == list("012356784")
    assert (kept.settings["seed"], kept.settings["from_step"]) == (7, 1)
    assert len(kept.settings["moves"]) == 1

    lab.wait_for_kernel()
    lab.run_all()
    lab.panel().get_by_role("button", name="Restore my work").click()
    lab.until(f"p.settings == {kept.settings!r}")
    expect(lab.panel().get_by_label("Seed")).to_have_value("7")
    expect(lab.panel().locator(".ex-caption")).to_contain_text("After 1 move")


def test_the_buttons_save_and_open_and_a_damaged_file_changes_nothing(lab, tmp_path):
    first = lab.run(OWN, "q = ex.RubberBandPanel()\nq")
    second = lab.panel(1)
    first.get_by_label("Step forward").click()
    path = saved_by_button(lab, first)
    assert json.loads(path.read_text())["settings"]["step"] == 1
    assert lab.python("q.settings['step']") == 0

    (tmp_path / "cut.json").write_text(path.read_text()[:-20])
    second.locator("input[type=file]").set_input_files(tmp_path / "cut.json")
    expect(second.locator(".ex-error")).to_contain_text("damaged")
    assert lab.python("q.network.n_nodes") == 68
    second.locator("input[type=file]").set_input_files(path)
    expect(second.get_by_label("The 9 nodes in order")).to_be_visible()
    expect(second.locator(".ex-error")).to_be_hidden()

    second.get_by_role("button", name="Show code").click()
    expect(second.locator(".ex-code")).to_contain_text("order_at(1)")


def test_stop_rerun_and_clear_each_end_the_worker(lab):
    lab.open(lab.server.write_notebook(ENDLESS, "Endless()"))
    lab.run_all()
    stop = lab.page.get_by_role("button", name="Stop", exact=True)
    stop.click()
    lab.until("not workers()")
    lab.page.get_by_role("button", name="Run again").click()
    lab.until("len(workers()) == 1")
    old = lab.python("workers()[0].native_id")
    lab.run_cell(1)
    expect(stop).to_be_visible()
    lab.until(f"len(workers()) == 1 and workers()[0].native_id != {old}")
    lab.command("notebook:clear-all-cell-outputs")
    lab.until("not workers()")


def test_channels_that_the_browser_turned_back_are_sent_again(lab):
    """JupyterLab does this when it restores widgets while cells are running."""
    turn_back = (
        "p._stage._send({'method': 'update', 'buffer_paths': [], 'state': "
        "{f'{k}_{c}': v for c in p._stage.channels for k, v in [('ex', None), ('at', 0)]}})"
    )
    panel = lab.run(f"import explorer as ex\np = ex.RubberBandPanel()\np.wait()\n{turn_back}\np")
    expect(panel.get_by_label("The 68 nodes in order")).to_be_visible()


HELD = """import explorer as ex
from explorer.panels.kit import modules
script = modules.script
hold = "const draw = render; render = async (...all) => {"
hold += "await new Promise((go) => (window.letDraw = go));"
hold += "try { return await draw(...all); } finally { window.drawn = true; } };"
modules.script = lambda *files: script(*files) + hold
"""


def draw_after(lab, event, code):
    """Show a widget whose view is held back until this has happened."""
    lab.open(lab.server.write_notebook(HELD + code))
    lab.page.evaluate("delete window.letDraw, delete window.drawn")  # an earlier test's
    lab.run_all()
    lab.page.wait_for_function("'letDraw' in window")
    event()
    lab.page.evaluate("letDraw()")
    lab.page.wait_for_function("window.drawn")
    lab.frame()


def test_a_panel_that_is_drawn_after_a_restart_plays_and_says_that_the_kernel_has_gone(lab):
    draw_after(lab, lab.restart, "p = ex.RubberBandPanel()\np.wait()\np")
    panel = lab.page.locator(".ex-panel")
    expect(panel.get_by_text("The kernel has gone")).to_be_visible()
    lab.python("1")  # the new kernel's news must not bring it back to life
    panel.get_by_label("Step forward").click()
    expect(panel.locator(".ex-caption")).to_contain_text("Shift 1.")
    expect(panel.get_by_text("The kernel has gone")).to_be_visible()


def test_progress_that_is_drawn_after_a_restart_says_that_the_kernel_has_gone(lab):
    draw_after(lab, lab.restart, "ex.exercises.Lesson(7)")
    expect(lab.page.locator(".ex-progress").get_by_text("The kernel has gone")).to_be_visible()


def test_a_panel_that_is_closed_before_it_is_drawn_leaves_nothing(lab):
    draw_after(lab, lambda: lab.python("p.close()"), "p = ex.RubberBandPanel()\np")
    expect(lab.page.locator(".ex-stage")).to_have_count(0)


def test_with_no_kernel_save_holds_the_panels_beneath_and_nothing_says_working(lab):
    lab.page.set_viewport_size({"width": 1280, "height": 3200})
    top = lab.run(
        ENDLESS,
        "p = ex.DataPanel(example='karate', panel='PinchPanel')\n"
        "p.opened.alone = list(range(20))\np",
        "Endless()",
    )
    middle, bottom = lab.panel(1), lab.panel(2)
    expect(lab.page.get_by_text("Working…")).to_have_count(1)
    lab.restart()
    expect(lab.page.get_by_text("The kernel has gone")).to_have_count(4)
    for panel, k in (middle, "3"), (bottom, "1"):
        panel.get_by_role("slider", name="Clusters, k").first.fill(k)
    middle.get_by_text("Members and names").first.click()
    expect(lab.page.get_by_text(re.compile("Working|Checking the cuts"))).to_have_count(0)
    for panel in top, bottom:
        with lab.page.expect_download() as started:
            panel.get_by_role("button", name="Save", exact=True).first.click()
        kept = ex.restore(started.value.path())
        assert (kept.opened.k, kept.opened.opened.k) == (3, 1)

    lab.run_cell(0)
    lab.run_cell(1)
    offer = lab.panel().get_by_role("button", name="Restore my work")
    expect(offer).to_have_count(1)
    offer.click()
    lab.until("(p.opened.k, p.opened.opened.k) == (3, 1)")
