"""Undo takes back the last action, whatever it was."""

from playwright.sync_api import expect


def press(panel, *names):
    for name in names:
        panel.get_by_role("button", name=name, exact=True).click()


def keys(panel, picture, *names):
    for name in names:
        panel.locator(f"[data-picture={picture}] .ex-surface").first.press(name)


def test_the_rubber_band_goes_back_through_an_edit_a_move_and_tilos_run(lab):
    panel = lab.run("import explorer as ex\np = ex.RubberBandPanel(example='two_triangles'); p")
    press(panel, "Edit")
    keys(panel, "graph", "ArrowRight", "Enter")
    press(panel, "Remove the node")
    expect(panel.get_by_label("The 5 nodes in order")).to_be_visible()
    press(panel, "Challenge")
    keys(panel, "line", "Shift+ArrowRight", "Enter")
    press(panel, "Let TILO go on from here")
    lab.until("p.order and p.mode == 'watch'")
    press(panel, "Edit", "Undo")
    lab.until("not p.order and len(p.moves) == len(p.edits) == 1")
    press(panel, "Undo", "Undo")
    expect(panel.get_by_label("The 6 nodes in order")).to_be_visible()
    assert lab.python("[p.order, p.moves, p.edits]") == [[], [], []]


def test_challenge_moves_outlast_an_edit_and_come_back_from_a_new_seed(lab):
    panel = lab.run(
        "import explorer as ex\n"
        "p = ex.RubberBandPanel(example='worked_example', mode='challenge'); p"
    )
    for _ in range(2):
        keys(panel, "line", "Shift+ArrowLeft", "Enter")
    lab.until("len(p.moves) == 2")
    mine = ", ".join(map(str, lab.python("p.tables()['order'].index.tolist()")))
    press(panel, "Edit", "Add a node", "Challenge")
    expect(panel.get_by_label(f"7 nodes in order: {mine}, 6.")).to_be_visible()
    expect(panel.locator(".ex-caption")).to_contain_text("After 2 moves")
    press(panel, "Undo")
    lab.until("not p.edits")
    press(panel, "Challenge")
    expect(panel.get_by_label(f"6 nodes in order: {mine}.")).to_be_visible()

    panel.get_by_label("Seed").fill("3")
    panel.get_by_label("Seed").press("Enter")
    expect(panel.locator(".ex-caption")).not_to_contain_text("After 2 moves")
    press(panel, "Undo")
    expect(panel.get_by_label(f"6 nodes in order: {mine}.")).to_be_visible()
    lab.until("p.seed == 0 and len(p.moves) == 2")


def test_the_walk_brings_back_an_edge_that_was_added_and_then_removed(lab):
    panel = lab.run(
        "import explorer as ex\np = ex.WalkPanel(example='two_triangles', start=0, target=5); p"
    )
    graph = panel.locator("[data-picture=graph] .ex-surface")

    def toggle(*nodes):
        for node in nodes:
            for _ in range(7):
                graph.press("n")
                lab.frame()
                if (
                    panel.locator("[data-picture=graph] .ex-tip")
                    .text_content()
                    .startswith(f"{node} ")
                ):
                    break
            graph.press("e")

    for pair, edits in ((0, 4), [[0, 4]]), ((1, 5), [[0, 4], [1, 5]]), ((0, 4), [[1, 5]]):
        toggle(*pair)
        lab.until(f"p.edits == {edits} and not p._work.worker.busy")
    for edits in [[0, 4], [1, 5]], [[0, 4]], []:
        press(panel, "Undo")
        lab.until(f"p.edits == {edits}")
    expect(panel.get_by_role("button", name="Undo")).to_be_disabled()


def test_the_walk_takes_back_one_pick_at_a_time_and_the_seed_and_makes_them_again(lab):
    panel = lab.run("import explorer as ex\np = ex.WalkPanel(start=0, target=33); p")
    for node in "4", "9", "20":
        panel.get_by_label("Target", exact=True).select_option(node)
    panel.get_by_label("Seed").fill("3")
    panel.get_by_label("Seed").press("Enter")
    lab.until("p.seed == 3")
    for button, target, seed in ("Undo", 20, 0), ("Undo", 9, 0), ("Redo", 20, 0), ("Redo", 20, 3):
        press(panel, button)
        lab.until(f"(p.target, p.seed) == ({target}, {seed})")
        expect(panel.get_by_label("Target", exact=True)).to_have_value(str(target))
        expect(panel.get_by_label("Seed")).to_have_value(str(seed))


def test_each_drag_and_each_name_is_one_step(lab):
    panel = lab.run("import explorer as ex\np = ex.PinchPanel(example='two_moons'); p")
    box = panel.get_by_role("slider", name="Clusters, k").bounding_box()
    along = [(box["x"] + box["width"] * at / 10, box["y"] + box["height"] / 2) for at in range(7)]
    ends = []
    for stops in along[1:4], along[4:]:
        lab.drag(*stops, pause=lambda: lab.page.wait_for_timeout(200))
        ends.append(int(panel.get_by_role("slider", name="Clusters, k").input_value()))
    panel.get_by_text("Members and names").click()
    for cluster, name in enumerate(["Left", "Right"]):
        panel.get_by_role("group", name="Clusters").get_by_role("button").nth(cluster).click()
        panel.get_by_label("Name of this cluster").press_sequentially(name, delay=150)
    for names, k in (["Left"], ends[1]), ([], ends[1]), ([], ends[0]), ([], 2):
        press(panel, "Undo")
        lab.until(f"([name for name, _ in p.cluster_names], p.k) == ({names}, {k})")


def test_undo_stays_under_the_pointer_when_a_line_above_it_goes(lab):
    panel = lab.run("import explorer as ex\np = ex.PinchPanel(example='karate'); p")
    panel.get_by_label("Procedure").select_option(index=1)
    lab.until("p.procedure == 'classic'")
    lab.python("p.set(cluster_names={'Officers': 33}) or p.set(example='bottle')")
    expect(panel.get_by_text("Undo takes you back")).to_be_visible()
    box = lab.ready(panel).get_by_role("button", name="Undo").bounding_box()
    for state in "p.example == 'karate'", "not p.cluster_names", "p.procedure == 'default'":
        lab.page.mouse.click(box["x"] + 20, box["y"] + 14)
        lab.until(state)
        expect(panel.get_by_text("Undo takes you back")).to_be_hidden()
        lab.frame()
