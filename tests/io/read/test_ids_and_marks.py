"""Ids that other programs have changed, rows that are no edges, and the advice on the ends."""

import io

import numpy as np
import pandas as pd
import pytest

import explorer as ex
from tests.io.read.helpers import asked, edges_of, rows, xlsx
from tests.io.read.test_guesses import PAIRS, first_line

RATINGS = [(1, 2), (1, 3), (2, 1), (2, 3), (3, 1)]
LONG = 1_400_000_000_000_000_001


def as_edges(pairs):
    return {tuple(sorted(map(str, pair))): 1 for pair in pairs}


@pytest.mark.parametrize(
    ("header", "more"),
    [("userId,movieId", []), ("author_id,paper_id", []), ("customer,recipe", [(3, 3)])],
)
def test_two_kinds_of_id_do_not_become_one(write, header, more):
    path = write("e.csv", f"{header}\n" + rows(*RATINGS, *more))
    assert "two kinds of node" in asked(ex.load, path).problem
    both = ex.load(path, two_mode="both")
    assert (both.n_nodes, both.n_edges) == (6, len(RATINGS + more))
    assert ex.load(path, two_mode=False).n_nodes == 3


@pytest.mark.parametrize(
    ("header", "is_doubted"),
    [
        ("mentor_id,mentee_id", True),
        ("user_id,friend_id", False),
        ("citing_paper_id,cited_paper_id", False),
        ("id1,id2", False),
    ],
)
def test_two_roles_of_one_kind_of_node_load(write, header, is_doubted):
    net = ex.load(write("e.csv", f"{header}\n" + rows(*RATINGS)))
    assert (net.n_nodes, "two_mode='both'" in net.report) == (3, is_doubted)


@pytest.mark.parametrize("gap", ["NA", "NaN", "NULL", "#N/A"])
def test_among_numbers_na_is_no_node(write, gap):
    path = write("e.csv", rows(["from", "to"], (10, 2), (4, gap), (2, 3), (gap, 5), (gap, gap)))
    net = ex.load(path)
    assert (net.names, edges_of(net)) == (["2", "3", "4", "5", "10"], as_edges([(10, 2), (2, 3)]))
    assert "is no node" in first_line(net)
    both = ex.load(path, two_mode="both")
    assert (both.n_nodes, both.n_edges) == (6, 2)


def test_among_names_na_is_a_name_and_is_pointed_out(write):
    net = ex.load(write("e.csv", "from,to\nZA,NA\nNA,BW"))
    assert (net.names, "'NA'" in first_line(net)) == (["ZA", "NA", "BW"], True)


@pytest.mark.parametrize("id", ["1.40001E+18", "1,23457E+11", "1.4e+18", f"{LONG:.18e}"])
def test_ids_that_were_rounded_are_refused(write, id):
    sound = write("s.csv", "from,to\n1,2")
    for files in [
        [write("e.csv", f"from;to\n1;2\n2;{id}")],
        [sound, write("n.csv", f"id;x\n1;2\n{id};3")],
    ]:
        assert "was rounded" in asked(ex.load, *files).problem


def test_floats_cannot_hold_long_ids(write):
    text = rows(["from", "to"], (LONG, LONG + 1), (LONG + 1, LONG + 2), (LONG + 2, ""))
    small = pd.DataFrame({"from": [1, 2], "to": [2, 2**25]}, dtype=np.float32)
    book = write("b.xlsx", xlsx(E=[["from", "to"], [1, float(LONG)]]))
    for given in [pd.read_csv(io.StringIO(text)).dropna(), small, book]:
        assert "was rounded" in asked(ex.load, given).problem
    whole = pd.read_csv(io.StringIO(text), dtype="Int64").dropna()
    assert ex.load(whole).names == [LONG, LONG + 1, LONG + 2]
    assert ex.load(write("r.csv", "from,to\n99999,1e+05")).n_nodes == 2


@pytest.mark.parametrize(("ends", "ids"), [("{:05}", "{}"), ("{}", "{:05}"), ("{}.0", "{}")])
@pytest.mark.parametrize("start", [9998, 7])
def test_a_table_joins_though_leading_zeros_were_lost(write, ends, ids, start):
    nodes = range(start, start + 4)
    edges = rows(["from", "to"], *((ends.format(n), ends.format(n + 1)) for n in nodes[:-1]))
    table = write("n.csv", rows(["id", "x"], *((ids.format(n), n) for n in nodes[::-1])))
    net = ex.load(write("e.csv", edges), table)
    assert (net.n_edges, net.features.ravel().tolist()) == (3, list(nodes[::-1]))
    assert "leading zeros" in first_line(net)
    assert ex.load(write("e.csv", edges), features=table).features.ravel().tolist() == list(nodes)


def test_ids_that_differ_by_their_zeros_stay_apart_where_both_are_used(write):
    net = ex.load(write("e.csv", "from,to\n7,007\n7,8"), write("n.csv", "id,x\n7,1\n8,2\n08,3"))
    assert net.names == ["7", "8", "08", "007"]


@pytest.mark.parametrize(("heading", "no"), [("sign", -1), ("Label", 0), ("class", 0)])
def test_rows_that_are_marked_as_no_edge_are_asked_about(write, heading, no):
    path = write("e.csv", rows(["from", "to", heading], "ab1", ("b", "c", no), "cd1"))
    only, every = asked(ex.load, path).answers
    assert edges_of(ex.load(path, **only.arguments)) == as_edges(["ab", "cd"])
    assert ex.load(path, **every.arguments).n_edges == 3


def test_a_sign_beside_the_weights_leads_the_report(write):
    net = ex.load(write("e.csv", "from,to,weight,sign\na,b,2,1\nb,c,3,-1"))
    assert (net.n_edges, "weight='sign'" in first_line(net)) == (2, True)


@pytest.mark.parametrize("spell", [int, bool])
def test_a_list_of_every_pair_is_not_the_complete_graph(write, spell):
    pairs = [(u, v) for u in range(4) for v in range(4)]
    lines = [(u, v, spell(v == u + 1), spell(v == 0)) for u, v in pairs]
    path = write("e.csv", rows(["ego", "alter", "likes", "helps"], *lines))
    likes, *_ = asked(ex.load, path).answers
    assert edges_of(ex.load(path, **likes.arguments)) == as_edges(["01", "12", "23"])


def test_the_undirected_rows_of_a_gephi_table_add_up(write):
    text = "Source,Target,Type,Weight\na,b,Undirected,2\nb,a,Undirected,3\n"
    assert edges_of(ex.load(write("e.csv", text))) == {("a", "b"): 5}
    mixed = ex.load(write("e.csv", text + "b,c,Directed,1\nc,b,Directed,4"))
    assert edges_of(mixed) == {("a", "b"): 5, ("b", "c"): 4}


def test_a_row_that_heads_groups_of_columns_is_no_header(write):
    edges = [[None, None, "Look", "Labels"], ["Vertex 1", "Vertex 2", "Color", "Label"]]
    nodes = [[None, "Look"], ["Vertex", "Color"], ["a"], ["b"], ["c"]]
    path = write("b.xlsx", xlsx(Edges=[*edges, [*"ab"], [*"bc"]], Vertices=nodes))
    assert edges_of(net := ex.load(path)) == as_edges(["ab", "bc"])
    assert "Layout of b.xlsx (sheet 'Edges'): a header on row 2." in net.report


@pytest.mark.parametrize("filler", [0, 100])
def test_columns_that_are_not_used_may_be_ragged(write, filler):
    path = write("e.tsv", "1\t2\tx\n" * (filler + 1) + "2\t3\tx\t#a\t#b\n3\t4\n4\t5\tx\n")
    [answer] = asked(ex.load, path).answers
    assert set(edges_of(ex.load(path, **answer.arguments))) == set(
        as_edges(["12", "23", "34", "45"])
    )


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("begin_time,finish_time,p,q", "{t}.5,{t}.5,{u},{v}"),
        ("start,end,p,q", "{t}00,{next}00,{u},{v}"),
        ("lat,lon,p,q", "51.{t}1,0.{next}1,{u},{v}"),
        ("ward,p,role,q", "w{u},n{u},r{v},n{v}"),
    ],
)
def test_the_advice_names_the_columns_that_overlap_most(write, header, line):
    lines = [line.format(t=t + 1, next=t + 2, u=u, v=v) for t, (u, v) in enumerate(PAIRS)]
    best = asked(ex.load, write("e.csv", "\n".join([header, *lines])), header=True).answers[0]
    assert best.arguments == {"source": "p", "target": "q"}


@pytest.mark.parametrize(
    "text", ["id,label,town\n1,a,York\n2,b,Bath", "height,mass\n1.5,60.5\n1.7,70.1\n1.9,80"]
)
def test_no_ends_are_offered_where_no_columns_overlap(write, text):
    assert "source=" not in str(asked(ex.load, write("t.csv", text)))


@pytest.mark.parametrize("dropped", [0, 2, [0, 1], [1, 3]])
@pytest.mark.parametrize("width", [2, 3])
def test_a_filtered_list_of_edges_is_no_matrix(write, dropped, width):
    frame = pd.DataFrame([[1, 2, 1], [2, 3, 1], [3, 4, 1], [4, 1, 1]]).iloc[:, :width].drop(dropped)
    pairs = frame[[0, 1]].to_numpy().tolist()
    assert set(edges_of(ex.load(frame))) == {tuple(sorted(pair)) for pair in pairs}
    assert edges_of(ex.load(write("e.csv", frame.to_csv()))) == as_edges(pairs)


def test_a_small_matrix_under_the_numbers_of_pandas_is_still_one(write):
    frame = pd.DataFrame([[0, 2, 0], [2, 0, 1], [0, 1, 0]])
    assert edges_of(ex.load(write("m.csv", frame.to_csv()))) == {("0", "1"): 2, ("1", "2"): 1}


def test_the_report_shows_the_layout_and_arguments_override_it(write):
    path = write("e.csv", "Calls\nfrom;to;weight\na;b;1,500\n")
    found = "Layout of e.csv: a header on line 2, semicolons between cells"
    assert f"{found}, decimal commas." in ex.load(path).report
    assert f"{found}." in ex.load(path, decimal=".").report
    assert "Layout of e.txt: no header, spaces" in ex.load(write("e.txt", "1 2\n2 3")).report


def test_the_combined_score_of_string_is_offered_first(write):
    evidence = ["fusion", "cooccurence", "coexpression", "experimental", "database", "textmining"]
    top = ["protein1", "protein2", *evidence, "combined_score"]
    path = write(
        "e.txt", rows(top, ["a", "b", *range(6), 900], ["b", "c", *range(6), 400], gap=" ")
    )
    assert "Pass weight='combined_score'" in first_line(ex.load(path))


def test_a_workbook_s_escaped_line_ends_are_no_part_of_a_name(write):
    sheet = [["from", "to"], ["a_x000D_", "b"], ["a", "c_x000D_\nd"]]
    assert ex.load(write("b.xlsx", xlsx(E=sheet))).names == ["a", "b", "c d"]


@pytest.mark.parametrize(
    "top", ["DL n=3", "dl\nformat = edgelist1\nn = 3", "DL N 3", "dl nc=2, nr=3", "DL: N=3"]
)
def test_ucinet_is_named(write, top):
    assert "UCINET" in asked(ex.load, write("g.dat", f"{top}\ndata:\n1 2\n2 3\n")).problem


def test_a_number_that_is_spelled_in_two_ways_is_pointed_out(write):
    net = ex.load(write("e.csv", "from,to\n99999,1e+05\n100000,99999"))
    assert "'100000' and '1e+05'" in first_line(net)
