"""The DataPanel in JupyterLab, driven as a researcher would, with no code but the one cell."""

import csv
import itertools

import networkx as nx
import pytest
from playwright.sync_api import expect

import explorer as ex
from tests.panels import uploading as made
from tests.panels.test_data import CODED, RING
from tests.public_data import DATA, needs_data

GROUPS = {"left": ["007", "NA", "<b>Zoë</b>", "a, b"], "right": ["=1+1", "x", "y", "z"]}


def start(lab, request):
    folder = lab.server.folder / request.node.name.replace("[", "-").rstrip("]")
    folder.mkdir()
    return lab.run(f"import explorer as ex\np = ex.DataPanel(folder={folder.name!r}); p"), folder


def choose(lab, panel, *paths):
    with lab.page.expect_file_chooser() as chooser:
        panel.get_by_role("button", name="Choose files…").press("Enter")
    chooser.value.set_files(paths)


def two_cliques(folder):
    edges = [pair for group in GROUPS.values() for pair in itertools.combinations(group, 2)]
    nodes = [(name, side) for side, group in GROUPS.items() for name in group]
    tables = {
        "nodes.csv": [("id", "label"), *nodes],
        "edges.csv": [("source", "target"), *edges, ("007", "z")],
    }
    for name, rows in tables.items():
        with (folder / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    cells = "".join(f"{row + 1} {row // 4 + 1} 1\n" for row in range(8))
    banner = "%%MatrixMarket matrix coordinate integer general\n8 2 8\n"
    (folder / "features.mtx").write_text(banner + cells)
    return folder


@pytest.mark.parametrize("source", ["own", pytest.param("cora", marks=needs_data)])
def test_three_files_become_a_downloaded_table_of_clusters(lab, request, tmp_path, source):
    folder = two_cliques(tmp_path) if source == "own" else DATA / "attributed" / "cora"
    paths = [folder / name for name in ("edges.csv", "nodes.csv", "features.mtx")]
    net = ex.load(*paths)
    panel, _ = start(lab, request)
    choose(lab, panel, *reversed(paths))
    expect(panel.locator(".ex-counts")).to_contain_text(f"{net.features.shape[1]:,} features")
    expect(panel.locator(".ex-lines li")).to_have_text(net.report.splitlines())
    expect(panel.locator(".ex-preview td").nth(4)).to_have_text(net.names[2])
    if source == "cora":
        panel.get_by_label("Keep only the largest component").check()
        expect(panel.locator(".ex-counts")).to_contain_text("2,485 nodes")
        net = net.largest_component()
    panel.get_by_role("button", name="Find clusters").click()
    beneath = lab.panel(1)
    with open(lab.download(beneath, "clusters.csv"), encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["node"].removeprefix("'") for row in rows] == net.names
    assert [row["label"] for row in rows] == net.labels.tolist()
    assert len({row["cluster"] for row in rows}) > 1
    if source == "own":
        assert len({(row["label"], row["cluster"]) for row in rows}) == 2


def test_a_question_a_server_file_a_failure_and_a_20_mb_upload(lab, request, tmp_path):
    panel, folder = start(lab, request)
    counts, error = panel.locator(".ex-counts"), panel.locator(".ex-error")
    (tmp_path / "roads.csv").write_text("from,to,km,lanes\na,b,4,1\nb,c,2,3\n")
    choose(lab, panel, tmp_path / "roads.csv")
    expect(error).to_contain_text("sounds like a distance")
    panel.get_by_role("button", name="Use 1/distance").press("Enter")
    lab.until("p.network.adjacency[0, 1] == 0.25")
    panel.get_by_label("Weight", exact=True).select_option("lanes")
    lab.until("p.network.adjacency[1, 2] == 3")

    (folder / "towns.csv").write_text("id,size,coast\nc,3,no\nb,2,no\na,1,yes\n")
    listing = panel.get_by_label("Node table: a file on the server")
    listing.focus()
    listing.select_option("towns.csv")
    box = panel.get_by_label("Use coast as a feature")
    box.press("Space")
    expect(counts).to_contain_text("1 feature ")
    expect(box).to_be_focused()

    (tmp_path / "broken.csv").write_text("source,target\na,b\nc\n")
    choose(lab, panel, tmp_path / "broken.csv")
    expect(error).to_contain_text("Line 3 of broken.csv")
    assert lab.python("p.network.names") == ["c", "b", "a"]
    panel.get_by_role("button", name="Go back").click()
    expect(error).to_be_hidden()
    expect(listing).to_have_value("towns.csv")

    rows = "".join(f"{i:0>30},{(7 * i + 1) % 340_000:0>30}\n" for i in range(340_000))
    (big := tmp_path / "big.csv").write_text("source,target\n" + rows)
    assert big.stat().st_size > 20 * 2**20
    choose(lab, panel, big)
    expect(counts).to_contain_text("340,000 nodes")
    assert (folder / "uploads" / "big.csv").read_bytes() == big.read_bytes()


def test_files_find_their_slots_keep_their_choices_and_can_be_taken_back(lab, request, tmp_path):
    panel, _ = start(lab, request)
    counts, error = panel.locator(".ex-counts"), panel.locator(".ex-error")
    network, nodes = (panel.locator(f"[data-slot={slot}]") for slot in ("edges", "nodes"))

    def send(**files):
        paths = [tmp_path / name.replace("_", ".") for name in files]
        for path, content in zip(paths, files.values(), strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        choose(lab, panel, *paths)

    def press(name):
        panel.get_by_role("button", name=name).click()

    send(authors_csv=made.REPEATED, works_csv=made.COLLEAGUES)
    expect(nodes).to_contain_text("authors.csv needs your attention")
    send(authors_csv=made.PEOPLE.encode("cp1252"))
    expect(error).to_contain_text("of authors.csv is not UTF-8")
    press("Western European")
    expect(nodes).to_contain_text("✓ Read authors.csv")
    expect(counts).to_contain_text("12 nodes")
    panel.get_by_label("Class", exact=True).select_option("Office")
    expect(panel.locator(".ex-in-force")).to_contain_text("Class: 'Office'")
    send(authors_csv=made.PEOPLE.replace("Hull", "York"))
    expect(panel.locator(".ex-legend")).to_contain_text("York")
    assert lab.python("p.network.names") == made.NAMES

    press("Use as network: authors.csv")
    expect(nodes).to_contain_text("works.csv")
    expect(error).to_be_visible()
    press("Go back")
    expect(network).to_contain_text("✓ Read works.csv")
    send(flowers_csv=made.POINTS)
    expect(panel).to_contain_text("flowers.csv does not seem to be about the nodes of works.csv")
    press("Read it as points")
    expect(network).to_contain_text("✓ Read flowers.csv")
    expect(counts).to_contain_text("40 nodes")

    book = made.workbook(People=made.PEOPLE, Friendships=made.FRIENDS)
    send(firm_xlsx=book)
    press("edges from 'Friendships' and the nodes from 'People'")
    expect(counts).to_contain_text("31 edges")
    panel.get_by_text("How the file is read").click()
    expect(panel.get_by_label("Sheet of the node table")).to_have_value("People")
    panel.get_by_label("Example").select_option(label="Karate club")
    expect(counts).to_contain_text("34 nodes")
    send(firm_xlsx=book)
    expect(counts).to_contain_text("12 nodes")

    send(roads_csv=made.ROADS.replace("minutes", "km"))
    press("Use 1/distance")
    lab.until("p.network.adjacency[0, 1] == 1 / 2")
    send(roads_csv=made.ROADS.replace("minutes", "km").replace("Elm,2", "Elm,8"))
    lab.until("p.network.adjacency[0, 1] == 1 / 8")
    press("Numbers are distances ✕")
    press("Use the numbers as they are")
    lab.until("p.network.adjacency[0, 1] == 8")


def test_an_exported_page_names_the_nodes_as_text_and_fits_a_tablet(tab, tmp_path):
    two_cliques(tmp_path)
    files = {"edges": "edges.csv", "nodes": "nodes.csv"}
    ex.DataPanel(folder=tmp_path, files=files).to_html(tmp_path / "page.html")
    tab.page.set_viewport_size({"width": 768, "height": 1024})
    panel = tab.visit(tmp_path / "page.html")
    for _ in range(3):
        panel.locator(".ex-surface").press("ArrowRight")
    expect(panel.locator(".ex-tip")).to_have_text("<b>Zoë</b>\nleft")
    expect(panel).to_contain_text("Loading other files needs a kernel")
    expect(panel.get_by_label("Class", exact=True)).to_be_disabled()
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= 768


def test_a_corrected_file_keeps_the_names_and_the_cuts_of_the_panel_beneath(lab, request, tmp_path):
    panel, _ = start(lab, request)
    ties = list(nx.les_miserables_graph().edges)
    (path := tmp_path / "ties.csv").write_text(made.table("from,to", ties))
    choose(lab, panel, path)
    expect(panel.locator(".ex-counts")).to_contain_text("254 edges")
    panel.get_by_role("button", name="Find clusters").click()
    beneath = lab.panel(1)
    beneath.locator("[data-picture=tree] .ex-surface").press("Enter")
    beneath.get_by_text("Members and names").click()
    chips = beneath.get_by_role("group", name="Clusters").get_by_role("button")
    chips.first.click()
    beneath.get_by_label("Name of this cluster").fill("Mine")
    lab.until("p.opened.cuts is not None and p.opened.cluster_names")
    mine = "sorted(p.opened.tables()['clusters'].query('cluster_name == \"Mine\"').index)"
    before = lab.python(mine)

    path.write_text(made.table("from,to", [*ties[::-1], ("Javert", "Myriel")]))
    choose(lab, panel, path)
    expect(beneath.get_by_label("77 nodes and 255 edges")).to_be_visible()
    expect(beneath.locator(".ex-caption")).to_contain_text("kept as they were")
    expect(beneath.get_by_role("button", name=f"Mine, {len(before)} nodes")).to_be_visible()
    assert lab.python(mine) == before
    expect(beneath.get_by_text("Restore my work")).to_have_count(0)
    beneath.get_by_role("button", name="Undo").click()
    expect(panel.locator(".ex-counts")).to_contain_text("254 edges")


def test_a_column_can_hold_categories_and_blanks(lab, request, tmp_path):
    for name, content in {"edges.csv": RING, "nodes.csv": CODED}.items():
        (tmp_path / name).write_bytes(content)
    panel, _ = start(lab, request)
    choose(lab, panel, tmp_path / "edges.csv", tmp_path / "nodes.csv")
    expect(panel.get_by_role("button", name="Take them as categories")).to_be_visible()
    panel.get_by_text("Categories and blanks").click()
    panel.get_by_label("Take dorm as categories").check()
    expect(panel.locator(".ex-counts")).to_contain_text("4 features")
    field = panel.get_by_label("Values of year that mean blank")
    field.press_sequentially("0, n/a")
    field.press("Enter")
    expect(panel.locator(".ex-lines")).to_contain_text("Filled in 6 missing values")
    expect(field).to_have_value("0, n/a")
    lab.until("""\"categorical=['dorm'], missing={'year': [0, 'n/a']}\" in p.code()""")
    panel.get_by_label("Take dorm as categories").uncheck()
    expect(panel.locator(".ex-counts")).to_contain_text("2 features")
