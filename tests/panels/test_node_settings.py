"""The selection and the colours, which every panel has."""

import io
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import traitlets

import explorer as ex
from explorer.panels.kit.columns import column_of
from explorer.panels.registry import panel_names
from tests.panels.own_network import QUICK, awkward_network

PATH = nx.path_graph("abcd")


@pytest.mark.parametrize(
    ("given", "rows"),
    [
        (["c", 0, "a"], [2, 0]),
        ("d", [3]),
        (np.array([False, True, True, False]), [1, 2]),
        (np.array([3, 1]), [3, 1]),
        (None, []),
    ],
)
def test_a_selection_is_given_by_row_name_or_mask(given, rows):
    assert ex.DataPanel(PATH, selection=given).selection == rows


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"selection": [4]}, "from 0 to 3"),
        ({"selection": ["aa"]}, "Did you mean 'a'"),
        ({"selection": [True, False]}, "True or False"),
        ({"colour_by": "degre"}, "Did you mean 'degree'"),
        ({"colour_by": [1, 2]}, "colours"),
        ({"colour_by": 3}, "a value for each node"),
    ],
)
def test_bad_values_are_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        ex.DataPanel(PATH, **settings)


def test_own_colours_are_matched_by_name_and_saved(tmp_path):
    ages = pd.Series({"d": 4.5, "c": np.nan, "b": 2.5, "a": 1.5}, name="age")
    ex.DataPanel(PATH, colour_by=ages, selection="b").save(tmp_path / "work.json")
    again = ex.restore(tmp_path / "work.json")
    assert again.colour_by == {"name": "age", "values": [1.5, 2.5, None, 4.5]}
    assert again.selection == [1]
    shades = column_of(again.network, again.colour_by).shades()
    np.testing.assert_array_equal(shades, [0, 0.5, np.nan, 1])


def test_a_link_carries_the_selection_and_another_network_clears_it():
    one, other = ex.DataPanel(example="karate"), ex.WalkPanel(example="karate", colour_by="degree")
    traitlets.link((one, "selection"), (other, "selection"))
    one.selection = [33, 2]
    assert other.selection == [33, 2]
    other.example = next(name for name in other._rules.examples if name != "karate")
    assert (one.selection, other.selection, other.colour_by) == ([], [], "degree")


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize("name", panel_names())
def test_a_control_character_in_any_name_leaves_the_svg_valid(name):
    net = awkward_network()
    net = net._replace(
        names=[f"\x07{letter}" for letter in "abcdefghijklmnopqrst"],
        feature_names=["\x00", "a\x1b", "\x0b"],
        labels=["x\x01"] * 10 + ["\ufffe"] * 10,
    )
    panel, file = getattr(ex, name)(net, colour_by="a\x1b", **QUICK.get(name, {})), io.BytesIO()
    panel.figure().savefig(file, format="svg")
    assert ElementTree.fromstring(file.getvalue()).tag.endswith("svg")
    assert b"\\x0" in file.getvalue()
    panel.close()
