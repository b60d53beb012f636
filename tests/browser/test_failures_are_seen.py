"""A broken cell, an error in a worker and an error in a view must each fail the tests."""

import os
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.driver import SharedLab

PANEL = "import explorer as ex\n{}\nex.RubberBandPanel(example='two_triangles')"
BROKEN_WORKER = PANEL.format("ex.RubberBandPanel._compute = lambda *_: 1 / 0")
BROKEN_VIEW = PANEL.format(
    "from explorer.panels.kit import modules\nscript = modules.script\n"
    "modules.script = lambda *files: script(*files).replace('= turns(now)', '= nothing(now)')"
)


@pytest.mark.parametrize(
    ("cell", "sign"),
    [("1 / 0", "division by zero"), (BROKEN_WORKER, "division by zero"), ("print(2)", "mismatch")],
    ids=["cell", "worker", "output"],
)
def test_nbval_goes_red(tmp_path, cell, sign):
    stored = nbformat.v4.new_output("stream", name="stdout", text="1\n")
    cells = [nbformat.v4.new_code_cell(cell, execution_count=1, outputs=[stored])]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "broken.ipynb")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "broken.ipynb"],
        cwd=tmp_path,
        env=os.environ | {"EXPLORER_OUTPUT": "picture"},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 1
    assert sign in run.stdout


@pytest.fixture(scope="module")
def used_lab(browser, server):
    """A tab that has served a test already, as that of `lab` mostly has."""
    with SharedLab(browser, server) as lab:
        lab.open(server.write_notebook(""))
    yield lab
    lab.context.close()


@pytest.mark.xdist_group("used_lab")
@pytest.mark.parametrize(
    ("cell", "sign"),
    [(BROKEN_WORKER, "ZeroDivisionError"), (BROKEN_VIEW, "nothing is not defined")],
    ids=["worker", "view"],
)
def test_the_error_shows_in_the_panel_and_the_browser_test_goes_red(used_lab, cell, sign):
    seen = False
    with pytest.raises(AssertionError, match=sign), used_lab as lab:
        expect(lab.run(cell).get_by_role("alert")).to_contain_text(sign)
        seen = True
    assert seen
