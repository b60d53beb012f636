"""A student's own function in JupyterLab, folded results, and what the saved notebook shows."""

import nbformat
from nbconvert import HTMLExporter
from playwright.sync_api import expect

START = "import os, explorer as ex\ndel os.environ['EXPLORER_OUTPUT']  # as it is for users"
BAND = "panel = ex.RubberBandPanel(ex.datasets.karate(), start='random', next_shift=mine)\npanel"
RIGHT = "def mine(A, order):\n    return next((s[1:3] for s in ex.shifts(A, order)), None)"


def edit(lab, index, source):
    cell = f"jupyterapp.shell.currentWidget.content.model.cells.get({index})"
    lab.page.evaluate(f"(text) => {cell}.sharedModel.setSource(text)", source)
    lab.run_cell(index)


def saved(lab):
    lab.command("docmanager:save")
    path = lab.page.evaluate("jupyterapp.shell.currentWidget.context.path")
    return nbformat.read(lab.server.folder / path, 4)


def test_a_student_mends_a_function_until_it_runs(lab):
    panel = lab.run(START, "def mine(A, order):\n    return order[99], '<b>'", BAND)
    expect(panel.locator(".ex-verdict")).to_contain_text("line 2, in mine: return order[99], '<b>'")

    edit(lab, 1, "def mine(A, order):\n    while True:\n        looping.append(looping.pop())")
    lab.python("globals().update(looping=[0])")
    lab.run_cell(2)
    lab.page.get_by_role("button", name="Stop", exact=True).click()
    lab.until("not panel._work.worker.busy")
    assert lab.python("panel.your_run") is None

    edit(lab, 1, RIGHT)
    lab.run_cell(2)
    expect(lab.panel().locator(".ex-verdict")).to_contain_text("all valid")


def test_a_saved_notebook_keeps_each_panels_latest_picture(lab):
    panel = lab.run(START, "panel = ex.PinchPanel(k=2)\npanel")
    still, pictures = lab.page.locator(".jp-RenderedImage img"), []
    for k in 2, 3:
        lab.python(f"panel.set(k={k}) and None")
        expect(still).to_have_count(1)
        if pictures:
            expect(still).not_to_have_attribute("src", f"data:image/png;base64,{pictures[0]}")
        notebook = saved(lab)
        pictures += [
            o.data["image/png"] for o in notebook.cells[1].outputs if "image/png" in o.data
        ]
    expect(still).to_be_hidden()
    expect(panel).to_be_visible()
    assert len(set(pictures)) == 2
    assert pictures[1] in HTMLExporter().from_notebook_node(notebook)[0]

    expect(lab.page.get_by_text("This is a picture of the panel")).to_be_hidden()

    lab.restart()
    lab.page.reload()
    expect(still).to_be_visible()
    expect(lab.page.get_by_text("This is a picture of the panel")).to_be_visible()
    lost = lab.page.get_by_text("model not found")
    expect(lost).to_have_count(1)
    expect(lost).to_be_hidden()
    lab.errors[:] = [error for error in lab.errors if "widget model not found" not in error]
    lab.run_all()
    expect(lab.panel()).to_be_visible()


def test_a_result_waits_for_reveal(lab):
    cells = [f"with lesson.reveal():\n    {code}" for code in ("print(6 * 7)", "display(panel)")]
    lab.open(
        lab.server.write_notebook(
            f"{START}\nlesson, panel = ex.exercises.Lesson(1), ex.WalkPanel()", *cells
        )
    )
    lab.run_all()
    results = lab.page.locator(".ex-fold pre"), lab.page.locator(".ex-panel .ex-surface").first
    for index, result in enumerate(results):
        opener = lab.page.locator(".jp-OutputArea").get_by_text("Reveal the result").nth(index)
        expect(opener).to_be_visible()
        expect(result).to_be_hidden()
        opener.click()
        expect(result).to_be_visible()
    expect(results[0]).to_have_text("42")
    assert results[1].bounding_box()["width"] > 200
