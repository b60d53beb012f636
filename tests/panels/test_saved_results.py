"""A saved file opens with the clusters that it was saved with, whatever the method is by then."""

import json
from pathlib import Path

import pytest

import explorer as ex
from tests.panels.inside import from_view, status
from tests.panels.test_one_answer import clusters, run

FIXTURES = Path(__file__).parents[1] / "fixtures"
HAND_CUTS = json.loads((FIXTURES / "release-1.1" / "hand-cuts.json").read_text())


@pytest.fixture
def saved(tmp_path):
    def save(panel):
        panel.save(tmp_path / "out.json")
        return json.loads((tmp_path / "out.json").read_text())

    return save


@pytest.fixture
def opened(tmp_path):
    def open_(document):
        (tmp_path / "in.json").write_text(json.dumps(document))
        panel = ex.restore(tmp_path / "in.json")
        panel.wait()
        return panel

    return open_


def stack_of_clusters(panel):
    own = clusters(panel) if isinstance(panel, ex.PinchPanel) else None
    return [own, *(stack_of_clusters(panel.opened) if panel.opened else ())]


def by_another_method(labels):
    return [labels[-1]] * 3 + labels[3:]


def test_results_that_still_hold_change_nothing(saved, opened):
    panel = ex.PinchPanel(k=4, until="cut")
    document = saved(panel)
    assert document["results"] == [{"clusters": clusters(panel)}]
    again = opened(document)
    assert (again.settings, status(again)["note"]) == (panel.settings, "")


def test_clusters_of_another_method_are_shown_until_they_are_put_aside(saved, opened):
    document = saved(ex.PinchPanel(example="karate", k=3, cluster_names={"Mine": 0}))
    todays = document["results"][0]["clusters"]
    theirs = document["results"][0]["clusters"] = by_another_method(todays)
    panel = opened(document)
    assert clusters(panel) == run(panel)["labels"] == theirs != todays
    assert "Today's method finds others" in status(panel)["note"]
    assert clusters(opened(saved(panel))) == theirs
    panel.cuts = None
    assert (clusters(panel), status(panel)["note"]) == (todays, "")
    from_view(panel, "undo")
    assert clusters(panel) == theirs


def test_the_panels_beneath_keep_theirs_too(saved, opened):
    top = ex.DataPanel(ex.datasets.les_miserables(), panel="PinchPanel")
    top.wait()
    top.opened.set(k=3, alone=list(range(40)))
    document = saved(top)
    assert [each and each["clusters"] for each in document["results"]] == stack_of_clusters(top)
    for each in document["results"][1:]:
        each["clusters"] = [int(row < 5) for row in range(len(each["clusters"]))]
    expected = [each and each["clusters"] for each in document["results"]]
    assert stack_of_clusters(opened(document)) == expected


def test_the_pipeline_keeps_its_three_clusterings(saved, opened):
    document = saved(ex.PipelinePanel())
    todays = document["results"][0]["learned"]
    theirs = document["results"][0]["learned"] = by_another_method(todays)
    panel = opened(document)
    assert clusters(panel) == theirs != todays
    assert {*panel.tables()["ratios"].index.get_level_values("way")} == {"features", "links"}
    assert panel._stage.take("learned")["isSaved"] and "saved file" in panel.code()
    assert panel.figure() and saved(panel)["results"] == document["results"]
    panel.seed = 1
    panel.seed = 0
    assert clusters(panel) == todays


@pytest.mark.parametrize("labels", [[0, 1], [-1] * 68, ["a"] * 68, [68] * 68, 3])
def test_results_that_do_not_fit_are_damage(saved, opened, labels):
    with pytest.raises(ValueError, match=r"damaged.*do not fit its 68 nodes"):
        opened(saved(ex.PinchPanel()) | {"results": [{"clusters": labels}]})


def test_work_that_failed_is_saved_all_the_same(saved):
    assert saved(ex.PipelinePanel(ex.datasets.bottle()))["results"] == [None]


@pytest.mark.parametrize("name", HAND_CUTS)
def test_cuts_by_hand_in_the_old_tree_come_back_as_the_same_clusters(name, saved, opened):
    panel = opened(HAND_CUTS[name]["saved"])
    assert stack_of_clusters(panel) == HAND_CUTS[name]["clusters"]
    assert stack_of_clusters(opened(saved(panel))) == HAND_CUTS[name]["clusters"]


def test_a_file_with_no_results_is_worked_out_again_and_says_so(opened):
    document = json.loads(json.dumps(HAND_CUTS["the bottle"]["saved"]))
    document["settings"]["cuts"] = None
    panel = opened(document)
    assert clusters(panel) == clusters(ex.PinchPanel(k=4))
    assert panel.tables()["clusters"].cluster_name.iloc[0] == "Top"
    assert (
        "worked out again" in status(panel)["note"] and "followed its node" in status(panel)["note"]
    )
    document["settings"]["procedure"] = "classic"
    assert status(opened(document))["note"] == ""
