import pandas as pd
import pytest

import explorer as ex
from tests.io.read.helpers import edges_of

SAME = {
    "clean": ",a,b,c\na,0,2,0\nb,2,0,1.5\nc,0,1.5,0",
    "shuffled columns": ",c,a,b\na,0,0,2\nb,1.5,2,0\nc,0,0,1.5",
    "a corner": "name,a,b,c\na,0,2,0\nb,2,0,1.5\nc,0,1.5,0",
    "no corner": "a b c\na 0 2 0\nb 2 0 1.5\nc 0 1.5 0",
    "only a header": "a,b,c\n0,2,0\n2,0,1.5\n0,1.5,0",
    "only row names": "a,0,2,0\nb,2,0,1.5\nc,0,1.5,0",
    "a triangle": ",a,b,c\na,,,\nb,2,,\nc,,1.5,",
    "missing cells": ",a,b,c\na,NA,NA,NA\nb,2,0,1.5\nc,0,1.5,-",
    "title and commas": "Ties;;;\n;;;\n;a;b;c\na;0;2;0\nb;2;0;1,5\nc;0;1,5;0",
    "totals": ",a,b,c,Total\na,0,2,0,2\nb,2,0,1.5,3.5\nc,0,1.5,0,1.5\nTotal,2,3.5,1.5,7",
    "row names last": "c,b,a,\n0,2,0,a\n1.5,0,2,b\n0,1.5,0,c",
    "remarks": ",a,b,c,Remarks\na,0,2,0,new\nb,2,0,1.5,\nc,0,1.5,0,left",
    "capitals": ",A,B,C\na,0,2,0\nb,2,0,1.5\nc,0,1.5,0",
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_rows_match_columns_by_name(write, content):
    net = ex.load(write("m.csv", content))
    assert (net.names, edges_of(net)) == (["a", "b", "c"], {("a", "b"): 2, ("b", "c"): 1.5})


@pytest.mark.parametrize("top", [",3,1,02", "id,3,1,02", ",X3,X1,X02"])
def test_numbers_can_name_the_rows(write, top):
    net = ex.load(write("m.csv", f"{top}\n1,0,0,4\n02,1,4,0\n3,0,0,1"))
    assert edges_of(net) == {("02", "1"): 4, ("02", "3"): 1}


def test_a_small_square_of_numbers_is_a_matrix_only_if_it_looks_like_one(write):
    matrix = ex.load(write("m.txt", "0 1 0\n1 0 3\n0 3 0"))
    assert edges_of(matrix) == {("1", "2"): 1, ("2", "3"): 3}
    path = write("e.txt", "1 2 5\n2 3 6\n3 1 7")
    assert edges_of(ex.load(path))["1", "3"] == 7
    assert edges_of(ex.load(path, format="matrix"))["1", "3"] == 5


def test_a_dataframe_can_be_a_matrix():
    frame = pd.DataFrame([[2, 0], [0, 2]], index=["a", "b"], columns=["b", "a"])
    assert edges_of(ex.load(frame)) == {("a", "b"): 2}


def test_distances_leave_zeros_as_no_edge(write):
    path = write("m.csv", "km,a,b,c\na,0,4,0\nb,4,0,2\nc,0,2,0")
    with pytest.raises(ValueError, match="distances=True"):
        ex.load(path)
    assert edges_of(ex.load(path, distances=True)) == {("a", "b"): 0.25, ("b", "c"): 0.5}


@pytest.mark.parametrize("corner", ["", "person"])
def test_a_two_mode_table_asks_which_nodes_are_wanted(write, corner):
    path = write("m.csv", f"{corner},gym,pub\nAl,1,1\nBo,1,1\nCy,0,1")
    with pytest.raises(ValueError, match=r"two-mode.*two_mode='rows'"):
        ex.load(path)
    people = {("Al", "Bo"): 2, ("Al", "Cy"): 1, ("Bo", "Cy"): 1}
    assert edges_of(ex.load(path, two_mode="rows")) == people
    assert edges_of(ex.load(path, two_mode="columns")) == {("gym", "pub"): 2}
    assert repr(ex.load(path, two_mode="both")) == "Network(5 nodes, 5 edges)"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (",a,b,c\na,0,1,0\nb,1,0,1\nd,0,1,0", "no column for 'd' and no row for 'c'"),
        (",a,b,c\na,0,1,0\nb,1,0,1\nb,0,1,0", "Line 4 of m.csv repeats the id 'b'"),
        (",a,b,c\na,0,1,0\nb,1,0,x\nc,0,1,0", "Line 3 of m.csv has 'x'"),
        (",a,b,c\na,0,1,0\nb,1,0,-1\nc,0,1,0", "row 'b'.*negative"),
        (",p,q\na,0,1\nb,1,0", "two_mode="),
    ],
)
def test_a_faulty_matrix_says_where(write, content, words):
    with pytest.raises(ValueError, match=words):
        ex.load(write("m.csv", content))
