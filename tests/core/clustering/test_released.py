"""What earlier versions computed and saved still comes back."""

import json
from pathlib import Path

import numpy as np
import pytest

import explorer as ex
from explorer.core.clustering.old_tree import old_procedure
from explorer.core.clustering.procedures import build_hierarchy
from explorer.io import saved
from explorer.panels.pinch.tree import SplitTree
from tests.core.clustering.released_cases import inputs

FIXTURES = Path(__file__).parents[2] / "fixtures"
RECORDED = json.loads((FIXTURES / "clusterings-v2.json").read_text())
INPUTS = inputs()


def numbers(text):
    return [int(word) for word in text.split()]


@pytest.mark.filterwarnings("ignore:Found . cluster")
@pytest.mark.parametrize("name", INPUTS)
def test_the_paper_and_classic_procedures_give_their_recorded_labels(name):
    cases = [case for case in RECORDED["labels"] if case["input"] == name]
    assert len(cases) == 6
    for case in cases:
        settings = {key: case[key] for key in ("procedure", "n_clusters", "threshold")}
        found = ex.PinchRatioClustering(**settings).fit_predict(INPUTS[name])
        assert found.tolist() == numbers(case["labels"])


@pytest.mark.parametrize("case", RECORDED["trees"], ids=lambda c: f"{c['input']} {c['settings']}")
def test_the_old_tree_comes_back(case):
    usual = {"procedure": "default", "recursive": True, "seed": 0, "threshold": 1.0}
    name, recursive, seed, threshold = (usual | case["settings"]).values()
    settings = {"procedure": old_procedure(name), "recursive": recursive, "random_state": seed}
    tree = build_hierarchy(INPUTS[case["input"]], 40, threshold, **settings)
    assert tree.order.tolist() == numbers(case["order"])
    assert [split.middle for split in tree.splits] == numbers(case["middles"])
    parts = SplitTree(INPUTS[case["input"]], tree).parted(case["cuts"])
    assert parts.tolist() == numbers(case["labels"])


def test_a_model_of_the_earlier_default_keeps_its_labels_its_choice_and_its_tree(tmp_path):
    path = FIXTURES / "novel-clustering-v2.json"
    fitted, first = json.loads(path.read_text())["fitted"], ex.load_model(path)
    ex.save_model(first, tmp_path / "again.json")
    for model in first, ex.load_model(tmp_path / "again.json"):
        for name in "labels", "moved", "strays":
            assert np.array_equal(getattr(model, f"{name}_"), saved.unpack_array(fitted[name]))
        assert model.choice_.n_clusters == model.n_clusters_ > 2
        assert model.steps_[-1].n_moved == len(model.moved_)
        tree = model.hierarchy_
        assert np.array_equal(tree.grown(model.n_clusters_).blocks(), tree.blocks())
