"""Graph files as particular programs write them."""

import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import explorer as ex
from tests.io.read.helpers import asked, edges_of

PATH = {("a", "b"): 2.5, ("b", "c"): 1}
NUMBERED = {("1", "2"): 3, ("2", "3"): 1}
PLAIN = {("1", "2"): 1, ("2", "3"): 1}


@pytest.mark.parametrize("gap", [" ", "\t", ",", ";", "|", ", ", ":"])
def test_the_dicts_of_networkx_under_any_delimiter(tmp_path, gap):
    graph = nx.Graph()
    graph.add_edge("a", "b", note="it's {x}, 'weight': 9", weight=np.float64(2.5), km=4)
    graph.add_edge("b", "c", inner={"weight": 7}, km=np.int64(2))
    nx.write_edgelist(graph, path := tmp_path / "e.txt", delimiter=gap)
    assert edges_of(ex.load(path)) == edges_of(ex.load(path, weight="weight")) == PATH
    assert edges_of(ex.load(path, distances=True)) == {("a", "b"): 0.25, ("b", "c"): 0.5}


@pytest.mark.parametrize("columns", [None, ["source", "target", "data"]])
@pytest.mark.parametrize("names", ["abc", [1, 2, 3]])
def test_dicts_that_pandas_has_quoted(write, columns, names):
    a, b, c = names
    frame = pd.DataFrame([(a, b, {"weight": 2.5, "k": "x"}), (b, c, {})], columns=columns)
    net = ex.load(write("e.csv", frame.to_csv(index=False)))
    assert (net.names, list(edges_of(net).values())) == (list(map(str, names)), [2.5, 1])


def test_names_with_spaces_before_a_dict_are_not_cut_up(write):
    with pytest.raises(ValueError, match="tab as the delimiter"):
        ex.load(write("e.txt", "Al Li Bo Wu {}\nBo Wu Cy Ng {}\n"))


MARKET = "%%MatrixMarket matrix coordinate {} symmetric\n3 3 2\n2 1 {}\n{}3 2 1\n"
NODES = [{"data": {"id": name}, "selected": False} for name in "abc"]
LINKS = [
    {"data": {"source": "a", "target": "b", "weight": 2.5}},
    {"data": {"source": "b", "target": "c"}},
]
GROUPED = [item | {"group": "nodes"} for item in NODES] + [e | {"group": "edges"} for e in LINKS]
TWICE = [{"source": "a", "target": "b"}, {"source": "b", "target": "a"}]


@pytest.mark.parametrize(
    ("name", "content", "edges"),
    [
        ("g.mtx", MARKET.format("unsigned-integer", 3, ""), NUMBERED),
        ("g.mtx", MARKET.format("double", "0.3D+01", ""), NUMBERED),
        ("g.mtx", MARKET.format("Integer", "+3", "% more\n\n"), NUMBERED),
        ("g.net", "/* one */\n*Vertices 3\n*Edges\n1 2\n2 3", PLAIN),
        ("g.txt", "/* one\n 2 3 */\n*Vertices 3\n*Edges /* a */\n1 2 /* b */\n2 3 % c", PLAIN),
        ("g.net", "/* open\n*Vertices 3\n# one\n*Arcs:1\n1 2\n/* b */\n2 3", PLAIN),
        ("g.net", "A title\n*Network n\n*Vertices 3\n*Edges\n1 2\n2 3", PLAIN),
        (
            "g.net",
            '*Vertices 2\n1 "C&#34;y /* &#233;"\n2 "\\"B\\" o"\n*Edges\n1 2',
            {('"B" o', 'C"y /* é'): 1},
        ),
        ("g.sif", "1\tpp\t2\n2\tpd\t3\n2\tpd\t3\n", PLAIN),
        ("g.sif", "2 pp 1 3\n4\n", PLAIN),
        ("g.sif", "A a\tbinds to\tB b\n", {("A a", "B b"): 1}),
        ("g.sif", "source\tinteraction\ttarget\n1\tpp\t2\n2\tpp\t3", PLAIN),
        ("g.sif", "a b 2.5\nb c 1", PATH),
        ("g.json", {"elements": NODES + LINKS}, PATH),
        ("g.json", LINKS + NODES, PATH),
        ("g.json", GROUPED, PATH),
        ("g.json", {"options": {"type": "undirected"}, "edges": TWICE}, {("a", "b"): 2}),
        ("g.json", {"options": {"type": "directed"}, "edges": TWICE}, {("a", "b"): 1}),
        ("g.json", {"edges": [e | {"undirected": True} for e in TWICE]}, {("a", "b"): 2}),
        ("g.json", {"graph": {"directed": False, "edges": TWICE}}, {("a", "b"): 2}),
        ("g.json", {"directed": False, "elements": {"edges": TWICE}}, {("a", "b"): 2}),
        (
            "g.gml",
            '# a 5" disk\ngraph [ node [ id 0 label "a\n\n b" x NaN ] node [ id 1 label "#\n" ]\n'
            "edge [ source 0 target 1 weight 2E1 ] ]",
            {("#\n", "a\n\n b"): 20},
        ),
    ],
)
def test_edges(write, name, content, edges):
    net = ex.load(write(name, content if isinstance(content, str) else json.dumps(content)))
    assert (edges_of(net), net.labels) == (edges, None)
    assert net.features is None


@pytest.mark.parametrize("network", ["*Network n\n", ""])
def test_a_project_may_describe_its_nodes_before_it_lists_them(write, network):
    before = "*Partition other\n*Vertices 1\n7\n*Vector v\n*Vertices 3\n.5\n1\n2\n"
    before += "*Permutation o\n*Vertices 3\n3\n1\n2\n*Partition p\n*Vertices 3\n1\n1\n2\n"
    net = ex.load(write("g.paj", f"{before}{network}*Vertices 3\n*Edges\n1 2\n2 3"))
    assert (edges_of(net), net.labels.tolist()) == (PLAIN, [1, 1, 2])
    assert net.features.tolist() == [[0.5], [1], [2]]


def test_graphology_links_by_key_whatever_its_attributes_are_called(write):
    people = {"0": ("1", "Al"), "1": ("2", "Bo"), "2": ("0", "Cy")}
    nodes = [{"key": k, "attributes": {"id": i, "label": n}} for k, (i, n) in people.items()]
    edges = [{"source": u, "target": v, "attributes": {"source": "0"}} for u, v in ["01", "12"]]
    net = ex.load(write("g.json", json.dumps({"nodes": nodes, "edges": edges})))
    assert (net.display_names, set(edges_of(net))) == (["Al", "Bo", "Cy"], {("0", "1"), ("1", "2")})


@pytest.mark.parametrize("key", ["weight", "0"])
def test_a_weight_that_changes_over_time(write, key):
    values = "".join(f'<attvalue for="{key}" value="{w}" start="{w}"/>' for w in (1, 2.5))
    text = f"""<gexf><graph><attributes class="edge"><attribute id="{key}" title="Weight"/>
        </attributes><edge source="a" target="b"><attvalues>{values}</attvalues></edge>
        <edge source="b" target="c" weight="3"/></graph></gexf>"""
    net = ex.load(write("g.gexf", text))
    assert edges_of(net) == {("a", "b"): 2.5, ("b", "c"): 3}
    assert "last value" in net.report.splitlines()[0]


@pytest.mark.parametrize(
    "drawn",
    [
        "<y:NodeLabel>{}<y:LabelModel><y:Model/></y:LabelModel>\n</y:NodeLabel>",
        "<y:NodeLabel hasText='false'/><y:NodeLabel>{}</y:NodeLabel><y:NodeLabel>2</y:NodeLabel>",
        "<y:Label><y:Label.Text><![CDATA[{}]]></y:Label.Text></y:Label>",
        "<y:Label Text='{}'/>",
    ],
)
def test_the_labels_that_yed_draws_are_shown(write, drawn):
    names = ["Ada", "Bo", "Bo"]
    nodes = [f"<node id='n{i}'><data>{drawn.format(n)}</data></node>" for i, n in enumerate(names)]
    net = ex.load(write("g.graphml", f"<graphml>{''.join(nodes)}</graphml>"))
    assert (net.display_names, net.labels, net.features) == (names, None, None)


WRITERS = {
    "graphml": nx.write_graphml,
    "gexf": nx.write_gexf,
    "gml": nx.write_gml,
    "json": lambda graph, path: path.write_text(json.dumps(nx.cytoscape_data(graph))),
}


@pytest.mark.parametrize("ending", WRITERS)
@pytest.mark.parametrize("code", ["02139", "10001"])
def test_digits_that_are_declared_as_text_are_categories(tmp_path, ending, code):
    graph = nx.path_graph(4)
    for node in graph:
        graph.nodes[node].update(zip=[code, "90210"][node // 2], mass=f"{node}.5", floor=node // 2)
    WRITERS[ending](graph, path := tmp_path / f"g.{ending}")
    net = ex.load(path)
    assert net.feature_names == [f"zip={code}", "zip=90210", "mass", "floor"]
    assert "'mass' as text" in net.report


@pytest.mark.parametrize(
    "text",
    [
        "<gexf><node id='a'/><node id='b'><viz:position x='10' y='5'/></node></gexf>",
        "<graphml><node id='a'><data key='size'>1</data></node><node id='b'><data key='x'>10</data>"
        "<data key='y'>5</data><data key='size'>2</data></node></graphml>",
        "graph [ node [ id 0 ] node [ id 1 graphics [ x 10 y 5 ] ] ]",
    ],
)
def test_a_node_with_no_position_is_at_the_origin(write, text):
    net = ex.load(write("g", text))
    assert (net.features, net.positions.tolist()) == (None, [[0, 0], [10, 5]])


HDF5 = b"\x89HDF\r\n\x1a\n" + bytes(20)


@pytest.mark.parametrize("options", [{}, {"encoding": "cp1252"}, {"format": "edges"}])
@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("g.h5", HDF5, "HDF5"),
        ("g.csv", bytes(1024) + HDF5, "HDF5"),
        ("g.h5ad", HDF5, "AnnData"),
        ("g.mat", b"MATLAB 7.3".ljust(512) + HDF5, "-v7"),
        ("g.bin", b"\x89" + bytes(20), "not text"),
    ],
    ids=range(5),
)
def test_a_binary_file_is_named_and_offered_no_encoding(write, name, content, words, options):
    edges, path = write("e.csv", "a,b"), write(name, content)
    for files in [[path], [edges, None, path]]:
        error = asked(ex.load, *files, **options)
        assert (words in error.problem, error.answers) == (True, [])


@pytest.mark.parametrize(
    "text", ["# a\nb 1\n# b\nc 2\n", "# a\nb 1\n# c\nd 2\n", "# a\nb\n# c\nd\n"]
)
def test_lgl_is_named_whatever_the_file_is_called(write, text):
    assert "LGL" in asked(ex.load, write("g.txt", text)).problem


def graphml(write, keys, body):
    return ex.load(write("g.graphml", f"<graphml>{keys}<graph>{body}</graph></graphml>"))


@pytest.mark.parametrize(("directed", "weight"), [("1", 1), ("true", 1), ("0", 2), ("false", 2)])
def test_graphml_spells_a_direction_as_xml_does(write, directed, weight):
    body = "".join(
        f'<edge source="{u}" target="{v}" directed="{directed}"/>' for u, v in ["ab", "ba"]
    )
    assert edges_of(graphml(write, "", body)) == {("a", "b"): weight}


def test_a_default_stands_in_only_where_there_is_no_data(write):
    keys = '<key id="w" attr.name="weight"><default>2</default></key>'
    keys += '<key id="town" for="node"><default>York</default></key>'
    body = '<node id="a"/><node id="d"/><node id="b"><data key="town"/></node>'
    body += '<node id="c"><data key="town">Bath</data></node><edge source="a" target="b"/>'
    net = graphml(write, keys, body)
    assert (edges_of(net), net.feature_names) == ({("a", "b"): 2}, ["town=Bath", "town=York"])
    assert net.features.tolist() == [[0, 1], [0, 1], [0, 0], [1, 0]]


def test_a_nested_graph_keeps_its_data_and_its_direction_to_itself(write):
    inner = '<data key="age">99</data><edge source="a" target="b"/><edge source="b" target="a"/>'
    body = (
        f'<node id="a"><data key="age">5</data><graph edgedefault="directed">{inner}</graph></node>'
    )
    body += (
        '<node id="b"><data key="age">7</data><port name="p"><data key="age">9</data></port></node>'
    )
    net = graphml(write, "", body)
    assert (edges_of(net), net.features.tolist()) == ({("a", "b"): 1}, [[5], [7]])


@pytest.mark.parametrize(
    "drawn", [["size"], ["Color"], ["X", "Y", "Size"], ["xpos", "ypos", "z"], ["R", "G", "B"]]
)
def test_the_names_that_gephi_reserves_are_no_features(tmp_path, drawn):
    graph = nx.path_graph(3)
    for node in graph:
        graph.nodes[node].update(dict.fromkeys(drawn, node / 2), age=node, nodelabel=f"n{node}")
    nx.write_graphml(graph, path := tmp_path / "g.graphml")
    net = ex.load(path)
    assert (net.feature_names, net.display_names) == (["age"], ["n0", "n1", "n2"])


def test_the_times_in_a_table_from_gephi_are_no_features(write):
    nodes = write("n.csv", "Id,timeset,age\n" + "".join(f"{n},<[2001]>,3\n" for n in "abc"))
    assert ex.load(write("e.csv", "from,to\na,b\nb,c"), nodes).feature_names == ["age"]
