"""No words are cut off or written over each other, and the panels fit with a user's own widgets."""

import io
import re

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import explorer as ex
from tests.panels.own_network import awkward_network

HEAVY = """import explorer as ex, networkx as nx
names = [f"{name} the Considerably Long" for name in "Ann Bo Cy Di Ed Flo Gus Hal Ivy".split()]
graph = nx.relabel_nodes(nx.barbell_graph(4, 1), dict(enumerate(names)))
nx.set_edge_attributes(graph, 30_000, "weight")"""
TEXT_FAULTS = """(panel) => [...panel.querySelectorAll(".ex-surface svg")].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].map((el) => [el, el.getBoundingClientRect()]);
    const beyond = (box) => Math.max(
        frame.left - box.left, box.right - frame.right,
        frame.top - box.top, box.bottom - frame.bottom);
    const overlap = (a, b) => Math.min(a.right, b.right) > Math.max(a.left, b.left)
        && Math.min(a.bottom, b.bottom) > Math.max(a.top, b.top);
    const labels = texts.filter(([el]) => el.getAttribute("transform").includes("rotate"));
    return texts
        .filter(([el, box]) => box.width && (beyond(box) > 2
            || labels.some(([label, other]) => label !== el && overlap(box, other))))
        .map(([el]) => `${svg.closest("figure").dataset.picture}: ${el.textContent}`);
})"""


def test_long_names_and_large_ticks_have_room(lab):
    calls = ["ex.RubberBandPanel(graph, start='random', slopes=True)", "ex.PinchPanel(graph)"]
    lab.run(HEAVY, *calls, "ex.DataPanel(graph)")
    for index in range(3):
        lab.page.wait_for_timeout(500)  # for the glide
        assert lab.panel(index).evaluate(TEXT_FAULTS) == []
    expect(lab.panel().locator("[data-picture=line] text", has_text="…")).to_have_count(9)
    expect(
        lab.panel().locator("[data-picture=profile] text", has_text="00,000").first
    ).to_be_visible()


def test_a_users_own_slider_is_linked_both_ways_and_the_panels_two_kinds_match(lab):
    panel = lab.run(
        "import explorer as ex, ipywidgets, traitlets\n"
        "p, mine = ex.PinchPanel(example='two_moons'), ipywidgets.IntSlider(4, min=1, max=9)\n"
        "traitlets.link((mine, 'value'), (p, 'k'))\ndisplay(mine.add_class('mine'), p)"
    )
    expect(panel.locator(".ex-caption")).to_contain_text("4 clusters")
    lab.page.locator(".mine .widget-readout").fill("6")
    lab.page.keyboard.press("Enter")
    expect(panel.locator(".ex-caption")).to_contain_text("6 clusters")
    native = panel.get_by_role("slider", name="Clusters, k")
    native.fill("1")
    expect(lab.page.locator(".mine .widget-readout")).to_have_text("1")

    lab.page.evaluate("document.activeElement.blur()")
    boxes = [each.bounding_box() for each in (panel.locator(".noUi-target").first, native)]
    strips = [box | {"y": box["y"] + box["height"] / 2 - 12, "height": 24} for box in boxes]
    shots = [lab.page.screenshot(clip=strip) for strip in strips]
    ours, theirs = map(slider_look, shots)
    np.testing.assert_allclose(ours, theirs, atol=1)


def slider_look(png):
    """The colour and the height of the thumb, and those of the track."""
    pixels = np.array(Image.open(io.BytesIO(png)).convert("RGB"))
    heights = (pixels.min(axis=2) < 230).sum(axis=0)
    columns = heights.argmax(), len(heights) * 2 // 3
    return [[*min(pixels[:, x].tolist(), key=sum), heights[x]] for x in columns]


def test_a_name_that_is_cut_short_can_be_read_whole(tab, tmp_path):
    net, long = awkward_network(), "Whole years since first joining the firm or one of its branches"
    labels = [f"{long} {row % 2}" for row in range(net.n_nodes)]
    columns = [f"{long} {at}" for at in range(net.features.shape[1])]
    net = ex.Network(net.adjacency, features=net.features, feature_names=columns, labels=labels)
    panel = ex.PipelinePanel(net, pictures=["learned", "weights"], controls=["colour_by"])
    for colour_by, where in ("labels", ".ex-column-key .ex-short"), (columns[0], "select"):
        panel.colour_by = colour_by
        panel.to_html(tmp_path / "page.html")
        view = tab.visit(tmp_path / "page.html")
        view.get_by_text("Why:").click()
        for cut in view.locator(where), view.locator("[data-picture=weights] text", has_text="…"):
            cut.first.hover()
            expect(view.locator(".ex-whole")).to_have_text(re.compile(rf"^{long} \d$"))
    view.locator(".ex-caption").hover()
    expect(view.locator(".ex-whole")).to_be_hidden()


def test_a_dropdowns_arrow_shows_in_the_dark_theme(lab):
    panel = lab.run("import explorer as ex\nex.WalkPanel()")
    lab.theme("Dark")
    picture = Image.open(io.BytesIO(panel.get_by_label("Example").screenshot())).convert("L")
    assert np.ptp(np.array(picture)[4:-4, -22:-3]) > 120
