import csv
import gzip
import json

import networkx as nx
import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse as sp

import explorer as ex
from explorer.io.write.graphs import save_graph
from tests.io.read.helpers import edges_of
from tests.public_data import DATA, needs_data

WRITERS = {
    "gml": nx.write_gml,
    "graphml": nx.write_graphml,
    "gexf": nx.write_gexf,
    "net": nx.write_pajek,
    "json": lambda graph, path: path.write_text(
        json.dumps(nx.node_link_data(graph, edges="links"))
    ),
}
NAMES = ["Zoë #1", "007", "NA", "=a<b, $c", "lone"]


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("ending", WRITERS)
def test_a_file_gives_what_its_networkx_graph_gives(tmp_path, write, ending, kind):
    graph = kind()
    graph.add_nodes_from(NAMES)
    ties = [(0, 1, 1.5), (1, 0, 2.0), (0, 1, 4.0), (1, 2, 1e-05), (2, 3, 1.0), (3, 3, 1.0)]
    graph.add_weighted_edges_from((NAMES[u], NAMES[v], weight) for u, v, weight in ties)
    WRITERS[ending](graph, path := tmp_path / f"g.{ending}")
    expected = ex.Network.from_graph(graph)
    for net in map(ex.load, [path, write("unnamed", gzip.compress(path.read_bytes()))]):
        assert (net.names, edges_of(net)) == (NAMES, edges_of(expected))
        assert ("direct" in net.report) == graph.is_directed()


@pytest.mark.parametrize("ending", ["gml", "graphml", "gexf", "json"])
def test_attributes_become_classes_features_and_positions(tmp_path, ending):
    graph = nx.path_graph("abcd")
    for at, node in enumerate(graph):
        graph.nodes[node].update(club="pq"[at // 2], age=at, x=at / 2, y=1.0, size=5.0)
    WRITERS[ending](graph, path := tmp_path / f"g.{ending}")
    net = ex.load(path)
    assert (net.labels.tolist(), net.feature_names) == (list("ppqq"), ["age"])
    assert net.positions[3].tolist() == [1.5, 1]
    assert ex.load(path, features=["x", "y"]).features[3].tolist() == [1.5, 1]


@pytest.mark.parametrize("ending", ["graphml", "gexf"])
def test_an_exported_graph_loads_as_it_was(tmp_path, ending):
    ring = np.roll(np.diag([0.1, 2, 3, 4, 5]), 1, axis=1)
    net = ex.Network(ring, names=NAMES, labels=list("aabbb"), display_names=list("VWXYZ"))
    save_graph(net, path := tmp_path / f"g.{ending}", clusters=[0, 1, 1, 1, 0])
    again = ex.load(path)
    assert (edges_of(again), again.display_names) == (edges_of(net), list("VWXYZ"))
    assert again.labels.tolist() == list("aabbb")
    assert ex.load(path, label="cluster").labels.tolist() == [0, 1, 1, 1, 0]


PATH = {("a", "b"): 2, ("b", "c"): 1}
NUMBERED = {("1", "2"): 2, ("2", "3"): 1}
BY_HAND = [
    (
        "g.gml",
        'graph [ node [ id 1 name "a" ] node [ id 2 name "b" ] node [ id 3 name "c" ] '
        "edge [ source 1 target 2 ] edge [ source 2 target 1 ] edge [ source 2 target 3 ] ]",
        PATH,
    ),
    (
        "g.graphml",
        '<graphml><key id="w" for="edge" attr.name="Weight"><default>2</default></key><graph>'
        '<edge source="a" target="b"/><edge source="b" target="c" directed="true">'
        '<data key="w">1</data></edge></graph></graphml>',
        PATH,
    ),
    (
        "g.json",
        '{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "links": '
        '[{"source": 0, "target": 1, "value": 2}, {"source": 1, "target": 2}]}',
        PATH,
    ),
    (
        "g.json",
        '{"elements": {"nodes": [{"data": {"id": "a"}}], "edges": [{"data": {"source": "a", '
        '"target": "b", "weight": 2}}, {"data": {"source": "b", "target": "c"}}]}}',
        PATH,
    ),
    ("g.net", '% x\n*Vertices 3\n1 "a"\n2 b\n3 "c"\n*Arcs\n*Edges\n1 2 2 c Red\n2 3 c Red', PATH),
    ("g.net", "*vertices 3\n*edgeslist\n2 1 3 1", NUMBERED),
    ("g.net", "*Vertices 3\n*Matrix\n0 2 0\n2 0 1\n0 1 0", NUMBERED),
    ("g.net", "1 2 2\n2 3 1", NUMBERED),
    ("g.graph", "% x\n4 2 001\n2 2\n1 2 3 1\n2 1\n\n", NUMBERED),
    ("g.graph", "3 2 011 2\n7 7 2 2\n7 7 1 2 3 1\n7 7 2 1", NUMBERED),
    ("g.mtx", "%MatrixMarket matrix coordinate real symmetric\n%\n3 3 2\n2 1 2\n3 2 1", NUMBERED),
    ("g.mtx", "%%MatrixMarket matrix array real symmetric\n3 3\n0\n2\n0\n0\n1\n0\n", NUMBERED),
]


@pytest.mark.parametrize(("name", "content", "edges"), BY_HAND)
def test_dialects(write, name, content, edges):
    assert edges_of(ex.load(write(name, content))) == edges


def test_a_blank_metis_line_is_a_node_with_no_edges(write):
    assert edges_of(ex.load(write("g.graph", "3 1\n3\n\n1\n"))) == {("1", "3"): 1}


def test_a_pajek_project_gives_classes_and_two_modes(write):
    text = "*Network x\n*Vertices 3 2\n*Edges\n1 3\n2 3\n*Partition p\n*Vertices 3\n1\n1\n2"
    assert ex.load(write("g.paj", text)).labels.tolist() == [1, 1, 2]
    assert edges_of(ex.load(write("g.paj", text), two_mode="rows")) == {("1", "2"): 1}


def test_a_node_table_can_use_a_files_ids_or_its_labels(write):
    path = write(*BY_HAND[0][:2])
    assert edges_of(ex.load(path, write("n.csv", "id,x\n3,0\n2,0\n1,0"))) == NUMBERED
    assert edges_of(ex.load(path, write("n.csv", "id,x\nc,0\nb,0\na,0"))) == PATH


MTX = "%%MatrixMarket matrix coordinate real general\n% note\n3 3 2\n1 2 1\n"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("g.gml", "graph [\n node [ id 1 ]\n node [ id @ ] ]", "line 3"),
        ("g.graphml", "<graphml>\n<graph>\n<node id='a'></graph>", "Line 3"),
        ("g.graphml", "<graphml>\n<node id='a'/>\n<node id='a'/></graphml>", "Line 3.*repeats"),
        ("g.gexf", "<gexf>\n\n<edge source='a' target='b' weight='-1'/></gexf>", "Line 3"),
        ("g.json", '{"links":\n[\n,]}', "line 3"),
        ("g.json", '{"links": [{"source": 1}]}', "Edge 1 of g.json lacks"),
        ("g.json", '{"links": [{"source": 1, "target": 2, "length": 3}]}', "distances="),
        ("g.json", '{"a": 1}', "not node-link"),
        ("g.net", "*Vertices 2\n*Edges\n1 3", "Line 3 of g.net names node 3"),
        ("g.graph", "2 1\n2\n1 x", "Line 3"),
        ("g.graph", "3 3\n2\n1", "promises 3 edges"),
        ("g.mtx", MTX + "1 9 1", "Line 5"),
        ("g.mtx", MTX + "1 3 1,5", "Line 5"),
        ("g.mtx", MTX, "Truncated"),
        ("g.mat", b"MATLAB 7.3 MAT-file", "-v7"),
    ],
)
def test_a_damaged_file_says_where(write, name, content, words):
    with pytest.raises(ValueError, match=words):
        ex.load(write(name, content))


A = np.array([[0, 2.0, 0], [2, 0, 1], [0, 1, 0]])


@pytest.mark.parametrize(
    ("variables", "options"),
    [
        ({"M": A}, {"format": "4"}),
        ({"M": sp.csc_array(A), "note": "text"}, {"do_compression": True}),
        ({"Problem": {"A": sp.csc_array(A), "id": 7}}, {}),
    ],
)
def test_matlab(tmp_path, variables, options):
    scipy.io.savemat(tmp_path / "g.mat", variables, **options)
    assert edges_of(ex.load(tmp_path / "g.mat")) == NUMBERED


def test_matlab_variables_beside_the_matrix(tmp_path):
    names = np.array(["a", "b", "c"], dtype=object)
    beside = {"names": names, "group": [1, 1, 2], "X": A[:, :2]}
    scipy.io.savemat(path := tmp_path / "g.mat", {"before": A, "after": 2 * A, **beside})
    with pytest.raises(ValueError, match="sheet='before'"):
        ex.load(path)
    net = ex.load(path, sheet="after")
    assert (net.adjacency[0, 1], net.display_names) == (4, ["a", "b", "c"])
    assert (net.labels.tolist(), net.features.shape) == ([1, 1, 2], (3, 2))


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_can_hold_the_edges_and_the_nodes(tmp_path):
    edges = [["Our ties"], [], [None, "From", "To", "Weight"], [None, "007", 7, 1.5]]
    path = workbook(tmp_path / "b.xlsx", Nodes=[["id", "x"], [7, 1], ["007", 2]], Edges=edges)
    net = ex.load(path)
    assert (edges_of(net), net.features.tolist()) == ({("007", "7"): 1.5}, [[1], [2]])


def test_a_sheet_of_notes_is_passed_over(tmp_path):
    path = workbook(tmp_path / "b.xlsx", **{"Read me": [["Made in May"]], "Data": [[1, 2]]})
    assert ex.load(path).names == ["1", "2"]


def test_a_workbook_asks_which_sheet_and_names_a_bad_row(tmp_path):
    path = workbook(tmp_path / "b.xlsx", May=[[1, 2]], June=[["from", "to"], [], [1, 2], [3]])
    with pytest.raises(ValueError, match="sheet='May'"):
        ex.load(path)
    assert ex.load(path, sheet="May").names == ["1", "2"]
    with pytest.raises(ValueError, match=r"Row 4 of b.xlsx \(sheet 'June'\)"):
        ex.load(path, sheet="June")


@needs_data
def test_published_files_give_their_counted_nodes_and_edges():
    with (DATA / "formats" / "expected.csv").open() as file:
        graphs = [row for row in csv.DictReader(file) if row["undirected_edges"]]
    assert graphs
    for row in graphs:
        net = ex.load(DATA / "formats" / row["file"])
        assert (net.n_nodes, net.n_edges) == (int(row["nodes"]), int(row["undirected_edges"])), row


@needs_data
def test_cora_and_lazega():
    cora, lazega = DATA / "attributed" / "cora", DATA / "attributed" / "lazega"
    net = ex.load(cora / "edges.csv", cora / "nodes.csv", cora / "features.mtx")
    assert repr(net) == "Network(2,708 nodes, 5,278 edges, 1,433 features, 7 classes)"
    net = ex.load(lazega / "edges.csv", lazega / "nodes.csv")
    assert repr(net) == "Network(71 nodes, 399 edges, 7 features, 3 classes)"
