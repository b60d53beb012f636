import shutil

import nbformat
import pytest

from explorer.exercises.copies import lessons
from tests.browser.test_projector import assert_fits


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_run_all_draws_every_panel_within_a_projectors_height(lab, lesson):
    outputs = [o for cell in nbformat.read(lesson, 4).cells for o in cell.get("outputs", [])]
    panels = [o for o in outputs if "Panel(" in o.get("data", {}).get("text/plain", "")]
    shutil.copy(lesson, lab.server.folder)
    lab.page.set_viewport_size({"width": 1020, "height": 1400})  # a panel is then about 860 wide
    lab.open(lesson.name)
    lab.run_all()
    assert panels
    folds = lab.page.locator(".jupyter-widget-Collapse-header")
    n_folded = sum("ex-fold" in o["data"].get("text/html", "") for o in panels)
    for index in range(n_folded):
        folds.filter(has_text="Reveal the result").nth(index).click()
    drawn = lab.page.locator(".jp-OutputArea-output > .ex-panel:has(.ex-footer)")
    drawn.nth(len(panels) - 1).wait_for()
    for index in range(len(panels)):
        assert_fits(lab, lab.ready(drawn.nth(index)), index)
