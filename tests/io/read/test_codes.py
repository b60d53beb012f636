"""Numbers that stand for categories or for blanks."""

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

import explorer as ex
from tests.io.read.helpers import asked, edges_of, rows
from tests.public_data import DATA, needs_data

PEOPLE = "id,dorm,year,class\n0,71,2006,1\n1,0,0,2\n2,72,2008,0\n3,71,2010,1\n"


@pytest.fixture
def edges(write):
    return write("e.csv", "from,to\n0,1\n1,2\n2,3\n")


def blanks(net):
    return [] if net.blanks is None else np.argwhere(net.blanks.toarray()).tolist()


@pytest.mark.parametrize("missing", [0, [0, -99], "0", 0.0, {"dorm": 0, 2: [0], "Class": 0}])
@pytest.mark.parametrize("text", [PEOPLE, PEOPLE.replace("71,", "71.0,").replace("0,0", "0.0,0")])
def test_categories_and_blanks(write, edges, text, missing):
    net = ex.load(edges, write("n.csv", text), categorical=["dorm"], missing=missing)
    assert net.feature_names == ["dorm=71", "dorm=72", "year"]
    assert net.features.tolist() == [[1, 0, 2006], [0, 0, 2008], [0, 1, 2008], [1, 0, 2010]]
    assert (blanks(net), net.labels.tolist()) == ([[1, 2]], ["1", "2", "(missing)", "1"])
    assert (net.names, ("0", "1") in edges_of(net)) == ([*"0123"], True)
    assert eval(net._origin, {"ex": ex}).features.tolist() == net.features.tolist()


def test_a_dict_leaves_the_other_columns_alone(write, edges):
    net = ex.load(edges, write("n.csv", PEOPLE), missing={"year": 0, "id": 0})
    assert (net.features[1].tolist(), net.labels.tolist()) == ([0, 2008], [1, 2, 0, 1])


def test_a_word_may_stand_for_a_blank_and_false_is_not_0(write, edges):
    text = "id,age,town,ok\n0,10,York,true\n1,unknown,NA,false\n2,30,York,true\n3,0,0,false"
    net = ex.load(edges, write("n.csv", text), missing=["unknown", "NA", 0])
    assert net.feature_names == ["age", "town=York", "ok"]
    assert net.features.tolist() == [[10, 1, 1], [20, 0, 0], [30, 1, 1], [20, 0, 0]]
    assert blanks(net) == [[1, 0], [3, 0]]


def test_among_codes_na_is_a_blank_and_zeros_in_front_stay(write, edges):
    text = "id,zip,room,class\n0,02139,1,1\n1,0,NA,NA\n2,02139,2,2\n3,90210,3,1"
    net = ex.load(edges, write("n.csv", text), categorical=["room"], missing=0)
    assert net.feature_names == ["zip=02139", "zip=90210", "room=1", "room=2", "room=3"]
    assert (net.features[1].any(), net.labels[1]) == (False, "(missing)")


@pytest.mark.parametrize("rooms", [[5, 6, 7, None], [0.5, 1.5, 2.5, None], [*"pqr", None]])
def test_the_categories_of_pandas(edges, rooms):
    frame = pd.DataFrame({"id": range(4), "room": pd.Categorical(rooms)})
    net = ex.load(edges, frame)
    assert net.feature_names == [f"room={room}" for room in rooms[:3]]
    assert (net.features.tolist(), net.blanks) == (np.eye(4, 3).tolist(), None)


def test_the_callers_frame_is_untouched(edges):
    frame = pd.DataFrame({"id": range(4), "x": [0.0, 1, 2, 3]})
    assert blanks(ex.load(edges, frame, missing=0)) == [[0, 0]]
    assert frame.x[0] == 0


@pytest.mark.parametrize("kind", [np.array, sp.csr_array])
def test_the_blanks_of_an_array(edges, kind):
    net = ex.load(edges, features=kind([[np.nan, 1], [3, -9], [0, 2], [6, 3]]), missing=-9)
    assert (blanks(net), net.features[0, 0], net.features[1, 1]) == ([[0, 0], [1, 1]], 3, 2)


def test_a_node_that_the_table_lacks_is_blank(write, edges):
    net = ex.load(edges, write("n.csv", "id,v,age\n0,[1 2],5\n1,,6\n2,[3 4],7"))
    assert blanks(net) == [[1, 0], [1, 1], [3, 0], [3, 1], [3, 2]]


def test_points_take_the_same_arguments(write):
    net = ex.load_points(write("p.csv", PEOPLE), categorical=["dorm"], missing={"year": 0})
    assert (net.feature_names[0], blanks(net)) == ("dorm=0", [[1, 3]])


def test_bad_arguments_are_named(write, edges):
    nodes = write("n.csv", PEOPLE)
    for options in [{"categorical": ["hall"]}, {"missing": {"hall": 0}}]:
        assert "no column 'hall'" in asked(ex.load, edges, nodes, **options).problem
        assert "no node table" in asked(ex.load, edges, **options).problem
    for name, value in [("categorical", True), ("categorical", {"dorm": 1}), ("missing", [[0]])]:
        with pytest.raises(ValueError, match=f"{name} must"):
            ex.load(edges, nodes, **{name: value})


def test_codes_are_asked_about_until_the_caller_answers(write):
    edges = write("e.csv", rows(["from", "to"], *((n, n + 1) for n in range(39))))
    top = ["id", "status", "hall", "joined", "age", "children", "flag"]
    lines = [
        (n, 1 + n % 3, 160 + n % 7, n % 5 and 2000 + n % 4, 18 + n % 5, n % 4, n % 2)
        for n in range(40)
    ]
    nodes = write("n.csv", rows(top, *lines))
    report = ex.load(edges, nodes).report
    assert "Pass categorical=['status', 'hall'] to" in report
    assert "Pass missing={'joined': 0} to" in report
    assert "categorical=" not in ex.load(edges, nodes, categorical=[]).report
    assert "missing=" not in ex.load(edges, nodes, missing=[]).report
    report = ex.load(edges, nodes, categorical=["hall"], missing={"children": 0}).report
    assert "under 'status' in" in report and "Under 'joined' in" in report


@needs_data
@pytest.mark.parametrize("college", ["reed", "caltech"])
def test_the_codes_of_two_colleges(college):
    files = [DATA / "attributed" / college / name for name in ("edges.csv", "nodes.csv")]
    report = ex.load(*files).report
    assert "categorical=['status', 'gender', 'major', 'dorm']" in report
    assert "missing={'major': 0, 'dorm': 0, 'year': 0}" in report
    net = ex.load(*files, categorical=["dorm", "major"], missing=0)
    assert ("dorm=0" in net.feature_names, "missing=" in net.report) == (False, False)
    assert net.features[:, -1].min() > 1900
