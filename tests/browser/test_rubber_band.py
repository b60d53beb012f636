import re

import networkx as nx
import numpy as np
import pytest
from playwright.sync_api import expect

import explorer as ex
from explorer.core.clustering.tilo.profile import moved, peaks, valleys
from explorer.panels.kit import modules
from explorer.panels.rubber_band.payloads import links_payload


def surface(panel, name):
    return panel.locator(f"[data-picture={name}] .ex-surface").first


def drag(tab, panel, n, source, target, drop=True):
    box = surface(panel, "line").bounding_box()
    x = box["x"] + 50 + (np.array([source, target]) + 0.5) * (box["width"] - 64) / n
    tab.page.mouse.move(x[0], box["y"] + 80)
    tab.page.mouse.down()
    tab.page.mouse.move(x[1], box["y"] + 80, steps=4)
    if drop:
        tab.page.mouse.up()


def visit(tab, tmp_path, *graph, **settings):
    ex.RubberBandPanel(*graph, **settings).to_html(tmp_path / "band.html")
    return tab.visit(tmp_path / "band.html")


@pytest.mark.parametrize("weights", ["even", "tenths", "random", "tiny"])
def test_the_views_widths_are_the_cores(tab, weights):
    rng = np.random.default_rng(0)
    upper = (
        np.triu(rng.random((30, 30)) < 0.2, 1)
        * {
            "even": 1.0,
            "tenths": rng.integers(1, 3, (30, 30)) / 8,
            "random": rng.random((30, 30)),
            "tiny": 1e-13 * rng.random((30, 30)),
        }[weights]
    )
    net = ex.Network.from_graph(upper + upper.T)
    links = {k: v if v is None else v.tolist() for k, v in links_payload(net).items()}
    for _ in range(10):
        order, (source, target) = rng.permutation(30), rng.integers(30, size=2).tolist()
        seen = tab.page.evaluate(
            """async ([code, links, order, source, target]) => {
                const address = `data:text/javascript,${encodeURIComponent(code)}`;
                const { measure, move, turns } = await import(address);
                const measured = measure(links, move(Uint16Array.from(order), source, target));
                return { widths: [...measured.widths], ...turns(measured) };
            }""",
            [
                (modules.PACKAGE / "panels/rubber_band/js/orders.js").read_text(),
                links,
                order.tolist(),
                source,
                target,
            ],
        )
        widths = ex.widths(net, moved(order, source, target))
        np.testing.assert_allclose(seen["widths"], widths, rtol=1e-9)
        assert seen["peaks"] == [[peak.first, peak.last] for peak in peaks(widths)]
        assert seen["valleys"] == [[valley.first, valley.last] for valley in valleys(widths)]


def test_the_worked_example_steps_both_ways_by_keyboard(tab, tmp_path):
    panel = visit(tab, tmp_path, example="worked_example", start="given", slopes=True)
    expect(surface(panel, "slopes")).to_have_attribute(
        "aria-label", re.compile("from 4 to 2 gains 1")
    )
    orders = ["0, 1, 4, 2, 3, 5", "0, 4, 1, 2, 3, 5", "0, 4, 2, 1, 3, 5", "4, 0, 2, 1, 3, 5"]
    keys = [("ArrowRight", order) for order in orders] + [("ArrowLeft", o) for o in orders[2::-1]]
    for key, order in keys:
        surface(panel, "graph").press(key)
        expect(panel.get_by_label(f"nodes in order: {order}")).to_be_visible()
    expect(panel.locator(".ex-caption")).to_contain_text(
        "position 4 to 2 lowered the width there from 5 to 4"
    )
    surface(panel, "graph").press("Space")
    expect(panel.locator(".ex-caption")).to_contain_text("strongly irreducible")


def test_the_widths_follow_a_dragged_node_and_the_move_is_scored(tab, tmp_path):
    panel = visit(tab, tmp_path, example="two_triangles", order=[0, 1, 4, 2, 3, 5])
    panel.get_by_text("The widths, largest first").click()
    drag(tab, panel, 6, 2, 3, drop=False)
    expect(panel.get_by_label("The largest widths are 3, 2, 2, 2, 1")).to_be_visible()
    tab.page.mouse.up()
    expect(panel.locator(".ex-caption")).to_contain_text("TILO ends thinner")
    for key in "Shift+ArrowRight", "Enter":
        surface(panel, "line").press(key)
    expect(panel.locator(".ex-caption")).to_contain_text("matched TILO. No order is thinner")
    expect(panel.get_by_role("cell", name="needs a kernel")).to_have_count(2)
    panel.get_by_role("button", name="Undo").first.click()
    expect(panel.get_by_label("nodes in order: 0, 1, 2, 4, 3, 5")).to_be_visible()


@pytest.mark.parametrize("graph", [nx.empty_graph(1), nx.empty_graph(3), nx.path_graph(2)])
def test_awkward_graphs_are_drawn(tab, tmp_path, graph):
    expect(visit(tab, tmp_path, graph, slopes=True).locator(".ex-caption")).to_contain_text(
        "Nothing"
    )


def test_a_large_graph_moves_to_a_canvas_and_says_so(tab, tmp_path):
    panel = visit(tab, tmp_path, ex.datasets.even_odd(900, degree=20), start="random")
    expect(surface(panel, "graph").locator("canvas")).to_be_visible()
    expect(panel).to_contain_text("The run is thinned to")
    panel.get_by_label("Go to the end").click()
    expect(panel.locator(".ex-caption")).to_contain_text("strongly irreducible")


def test_a_student_plays_the_challenge_and_edits_the_graph(lab):
    panel = lab.run(
        'import explorer as ex\np = ex.RubberBandPanel(example="worked_example", start="given")\np'
    )
    drag(lab, panel, 6, 0, 5)
    panel.get_by_text("Your moves, beside TILO").click()
    expect(panel.get_by_role("row", name="node 0: 0 → 5")).to_contain_text("node 4: 4 → 2")
    panel.get_by_role("button", name="Let TILO go on").click()
    lab.until("p.settings['order'] == [1, 2, 3, 4, 5, 0]")

    panel.get_by_role("button", name="Edit").click()
    panel.get_by_role("button", name="Add a node").click()
    expect(panel.get_by_label("The 7 nodes in order")).to_be_visible()
    for key in "ArrowLeft", "Enter", "ArrowRight", "Enter":
        surface(panel, "graph").press(key)
    lab.until("p.settings['edits'][1:] == [['link', 6, 0]]")
    for _ in range(2):
        panel.get_by_role("button", name="Undo").last.click()
    expect(panel.get_by_label("The 6 nodes in order")).to_be_visible()

    panel.get_by_label("Example").select_option(label="Karate club")
    expect(panel.get_by_label("The 34 nodes in order")).to_be_visible()
    assert lab.download(panel, "order.csv").read_text("utf-8-sig").startswith("node,position,width")
