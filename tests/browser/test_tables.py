"""Feature importance, and clusters against a column, as they are on screen."""

import pytest
from playwright.sync_api import expect

import explorer as ex
from tests.browser.driver import Tab
from tests.core.features.college import college


def test_importance_is_measured_when_its_tab_is_opened(lab):
    panel = lab.run("import explorer as ex\np = ex.TrainingPanel(example='campus', n_iter=2000); p")
    panel.get_by_role("button", name="Importance").click()
    picture = panel.get_by_label("The link AUC lost without each feature")
    expect(picture).to_be_visible()
    drops = lab.python("p.tables()['importance'].auc_drop.head(3).to_dict()")
    for name, drop in drops.items():
        assert f"{name} {drop:.3f}" in picture.get_attribute("aria-label")


@pytest.mark.parametrize("column", ["dorm", "degree"])
def test_the_counts_by_a_column_are_the_kernels(browser, tmp_path, column):
    panel = ex.PinchPanel(college(), k=4, check=False, controls=["colour_by"])
    panel.to_html(tmp_path / "page.html")
    panel.colour_by = column
    with Tab(browser) as tab:
        view = tab.visit(tmp_path / "page.html")
        view.get_by_text("Members and names").click()
        view.get_by_label("Colour").select_option(label=column.replace("degree", "Degree"))
        table = panel.tables()["crosstab"]
        expect(view.get_by_role("columnheader")).to_have_text(
            [name.replace("(missing)", "none") for name in table.columns]
        )
        expect(view.locator(".ex-crosstab td[style]")).to_have_text(
            [*map(str, table.to_numpy().flat)]
        )
