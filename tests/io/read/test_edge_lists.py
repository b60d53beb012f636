import csv
import gzip
import io

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer as ex
from explorer.io.write.spreadsheet import csv_bytes
from tests.io.read.helpers import edges_of

CLEAN = "source,target,weight\nAda,Bo,1.5\nBo,Cy,2\nCy,Ada,0.25\n"
BODY = CLEAN.partition("\n")[2]
EDGES = {("Ada", "Bo"): 1.5, ("Bo", "Cy"): 2, ("Ada", "Cy"): 0.25}
SAME = {
    "clean": CLEAN,
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "byte-order mark": "\ufeff" + CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned": CLEAN.replace(",", "   ").replace("\n", " \n "),
    "padded": CLEAN.replace(",", " , "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": BODY.replace(",", " ").replace(".", ","),
    "quoted decimal commas": CLEAN.replace("1.5", '"1,5"').replace("0.25", '"0,25"'),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "capitals": "SOURCE,Target,WEIGHT\n" + BODY,
    "no header": BODY,
    "unknown header": "boss,worker,emails\n" + BODY,
    "paired header": "Gene A,Gene B,combined_score\n" + BODY,
    "title": "Who writes to whom\n\n" + CLEAN,
    "padded title": "Who writes to whom,,\n,,\nExported,today,\n" + CLEAN,
    "title and no header": "Who writes to whom\n" + BODY,
    "empty rows": "\n" + CLEAN.replace("2\n", "2\n\n  \n,,\n") + ",,\n\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "comments": '# "made" by hand, today\n' + CLEAN.replace("2\n", "2\n# and one more\n"),
    "commented header": "# weight target source\n1.5 Bo Ada\n2 Cy Bo\n0.25 Ada Cy",
    "reversed columns": "weight,target,source\n1.5,Bo,Ada\n2,Cy,Bo\n0.25,Ada,Cy",
    "pandas index": ",0,1,2\n0,Ada,Bo,1.5\n1,Bo,Cy,2\n2,Cy,Ada,0.25",
    "R": '"from" "to" "w"\n"1" "Ada" "Bo" 1.5\n"2" "Bo" "Cy" 2\n"3" "Cy" "Ada" 0.25',
    "networkx": "Ada Bo {'weight': 1.5}\nBo Cy {'weight': 2}\nCy Ada {'a': 1, 'weight': 0.25}",
    "joined files": CLEAN.replace("2\n", "2\nsource,target,weight\n"),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_untidy_files_give_the_clean_network(write, content):
    net = ex.load(write("edges.csv", content))
    assert (net.names, edges_of(net)) == (["Ada", "Bo", "Cy"], EDGES)


@pytest.mark.parametrize("header", ["source,target\n", ""])
@pytest.mark.parametrize(
    "names",
    [
        ["007", "7", "07"],
        ["1.0", "1", "1.10"],
        ["+1", "1", "-1"],
        ["NA", "null", "nan"],
        ["#python", "#rust", "C#"],
        ["Lee, Ann", 'Al "Weird" Y', "Zoë 大"],
        ["1e3", "1000", "99999999999999999999"],
        ["True", "TRUE", "false"],
    ],
)
def test_names_stay_as_typed(write, header, names):
    out = io.StringIO()
    csv.writer(out).writerows(zip(names, names[1:] + names[:1], strict=True))
    net = ex.load(write("edges.csv", header + out.getvalue()))
    assert (sorted(net.names), net.n_edges) == (sorted(names), 3)


def test_a_leading_zero_far_down_a_list_of_numbers_is_kept(write):
    rows = "".join(f"{i},{i + 1}\n" for i in range(40_000))
    assert {"7", "007"} <= set(ex.load(write("e.csv", rows + "007,1\n")).names)


# Among numbers, a lone "." or "-" marks a missing end.
NAME = st.text("ab01 #%,;|\"'=.é-", min_size=1, max_size=5).filter(
    lambda name: name == name.strip() and not name.startswith("'") and name not in (".", "-")
)


@given(st.lists(st.tuples(NAME, NAME, st.floats(1e-9, 1e9)), min_size=1, max_size=8))
def test_an_exported_table_loads_as_it_was(rows):
    content = csv_bytes(pd.DataFrame(rows, columns=["source", "target", "weight"]))
    graph = nx.MultiDiGraph()
    graph.add_weighted_edges_from(rows)
    assert edges_of(ex.load(io.BytesIO(content))) == pytest.approx(
        edges_of(ex.Network.from_graph(graph)), rel=1e-14
    )


def test_whole_numbers_are_in_rising_order_however_they_are_parsed(write):
    for text in ["10 2\n2 1", "10 2\n\n2 1", "# SNAP\n#no space\n10\t2\n#inner\n2\t1\n"]:
        assert ex.load(write("e.txt", text)).names == ["1", "2", "10"]
    assert ex.load(write("e.txt", "900000000000 5\n5 7")).names == ["5", "7", "900000000000"]


def test_the_report_says_what_was_merged_and_dropped(write):
    net = ex.load(write("e.csv", "Title\nfrom,to,year\na,b,1\nb,a,2\nb,c,3\nb,c,4\nc,c,5\nC,a,6"))
    assert edges_of(net) == {("a", "b"): 1, ("b", "c"): 2, ("C", "a"): 1}
    for words in ["'Title'", "'year'", "1 loop", "1 parallel", "both directions", "'c' and 'C'"]:
        assert words in net.report


def test_an_undirected_list_is_not_reported_as_directed(write):
    once = ex.load(write("out.x", "% sym posweighted\n% 2 3 3\n1 2 5\n2 3 1\n"))
    twice = ex.load(write("e.csv", "Source,Target,Type\n1,2,Undirected\n2,1,Undirected"))
    assert edges_of(once) == {("1", "2"): 5, ("2", "3"): 1}
    assert edges_of(twice) == {("1", "2"): 1}
    assert "direct" not in once.report + twice.report


def test_accents_match_however_they_are_stored(write):
    net = ex.load(write("e.csv", "from,to\nZo\u00eb,A B\nA\xa0B,Zoe\u0308"))
    assert (net.n_nodes, net.names[0]) == (2, "Zo\u00eb")
    assert "accents" in net.report


RING = "".join(f"n{i}x,n{(i + 1) % 12}x\n" for i in range(12))


@pytest.mark.parametrize(
    ("content", "argument", "value", "edge", "weight"),
    [
        ("from,to,Distance (km)\na,b,4", "distances", True, ("a", "b"), 0.25),
        ("from,to,distance\na,b,4", "distances", False, ("a", "b"), 4),
        ("from,to,distance\na,b,4", "weight", False, ("a", "b"), 1),
        ('from,to,weight\na,b,"1,234"', "decimal", ".", ("a", "b"), 1234),
        ('from,to,weight\na,b,"1,234"', "decimal", ",", ("a", "b"), 1.234),
        ("1 2 1700000000\n2 3 1700000005", "weight", False, ("1", "2"), 1),
        ("from,to\nZoë,a".encode("cp1252"), "encoding", "cp1252", ("Zoë", "a"), 1),
        ("from,to\nZoë,a".encode("utf-16"), "encoding", "utf-16", ("Zoë", "a"), 1),
        ("from,to\na,b".encode("utf-16-le"), "encoding", "utf-16-le", ("a", "b"), 1),
        ("boss,worker\n" + RING, "header", True, ("n0x", "n1x"), 1),
        ("boss,worker\n" + RING, "header", False, ("boss", "worker"), 1),
        ("1:2\n2:3", "separator", ":", ("1", "2"), 1),
        ("% bip unweighted\n1 1\n2 1\n2 2", "two_mode", "rows", ("1", "2"), 1),
        ("% bip unweighted\n1 1\n2 1\n2 2", "two_mode", "both", ("column 1", "row 1"), 1),
    ],
)
def test_an_ambiguous_file_names_the_argument_that_settles_it(
    write, content, argument, value, edge, weight
):
    path = write("e.csv", content)
    with pytest.raises(ValueError, match=f"{argument}="):
        ex.load(path)
    assert edges_of(ex.load(path, **{argument: value}))[edge] == weight


@pytest.mark.parametrize("filler", [0, 300])
@pytest.mark.parametrize(
    "bad", ["a", "a,,1", "a,b,heavy", "a,b,-1", "a,b,", "a,b,NaN", "a,b,inf", "a,b,1,2", '"a,b,1']
)
def test_a_bad_row_is_named_by_its_line(write, bad, filler):
    top = 'Title\n\nsource,target,weight\n"two\nlines",b,1\n\n' + "p,q,1\n" * (filler + 2)
    with pytest.raises(ValueError, match=f"Line {filler + 9} of e.csv"):
        ex.load(write("e.csv", f"{top}{bad}\nx,y,1\n"))


def test_columns_can_be_named_or_numbered(write):
    path = write("e.csv", "when,p,q,calls,texts\n1,a,b,2,3\n")
    assert edges_of(ex.load(path, source="P", target="q", weight="texts")) == {("a", "b"): 3}
    assert edges_of(ex.load(path, source=1, target=2, weight=3)) == {("a", "b"): 2}
    with pytest.raises(ValueError, match=r"no column 'mail' for the weight.*'calls'"):
        ex.load(path, weight="mail")


def test_a_dataframe_keeps_its_own_integers():
    frame = pd.DataFrame({"source": [5, 7], "target": [7.0, 9.0], "weight": [1, 2]}, index=[3, 8])
    net = ex.load(frame, pd.DataFrame({"age": [3, 2, 1]}, index=[9, 7, 5]))
    assert edges_of(net) == {(5, 7): 1, (7, 9): 2}
    assert (net.names, net.features.tolist(), net._origin) == ([9, 7, 5], [[3], [2], [1]], None)


def test_the_origin_makes_the_network_again(write):
    nodes = write("n.csv", "id,x,y\nAda,1,2\nBo,3,4\nCy,5,6")
    net = ex.load(write("it's $a.csv", CLEAN), nodes, ["y"], distances=True, label=False)
    again = eval(net._origin, {"ex": ex})
    assert (edges_of(again), again.features.tolist()) == (edges_of(net), [[2], [4], [6]])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        ("source,target\n", "no rows"),
        ("# only\n# comments\n", "no rows"),
        ("id,label\n1,a\n2,b", "nodes="),
        ("height,mass\n1.5,60.5\n1.7,70.1\n1.9,80", "load_points"),
        ("<!DOCTYPE html><html>", "web page"),
        (b"\x80\x04\x95", "pickle"),
        (b"\xd0\xcf\x11\xe0\xa1", "xlsx"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-9], "gzip"),
    ],
)
def test_other_things_are_refused_with_a_cure(write, content, words):
    with pytest.raises(ValueError, match=words):
        ex.load(write("e.csv", content))


def test_bad_arguments_are_refused(tmp_path, write):
    for given_, words in [(tmp_path, "folder"), (tmp_path / "x", "no file"), ([1], "from_graph")]:
        with pytest.raises(ValueError, match=words):
            ex.load(given_)
    for name in [
        "format",
        "negative",
        "two_mode",
        "decimal",
        "header",
        "separator",
        "encoding",
        "distances",
    ]:
        with pytest.raises(ValueError, match=name):
            ex.load(write("e.csv", CLEAN), **{name: "nonsense"})
