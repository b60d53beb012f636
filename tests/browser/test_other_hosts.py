"""A stand-in for a host such as Colab: not JupyterLab's page, and deaf to the worker's thread."""

import base64
import json
import threading

import pytest
from playwright.sync_api import expect

import explorer as ex
from explorer.panels.kit import modules
from explorer.panels.kit.stage import Stage
from tests.panels.uploading import FRIENDS

SHOW = """async ([id, script, state, parent]) => {
    const listeners = [];
    const emit = (event, ...all) => listeners.forEach(([on, call]) => on === event && call(...all));
    const model = {
        get: (name) => state[name],
        on: (...listener) => listeners.push(listener),
        send: async (message) => {
            for (const [to, kind, body] of JSON.parse(await toKernel(id, message))) {
                window.deliver[to]?.(kind, body);
            }
        },
    };
    (window.deliver ??= {})[id] = (kind, body) => {
        if (kind === "custom") return emit("msg:custom", body);
        Object.assign(state, body);
        for (const name in body) emit(`change:${name}`);
    };
    const add = (to, className) =>
        to.appendChild(Object.assign(document.createElement("div"), { className }));
    const panel = add(document.querySelector(parent), "ex-panel");
    const [el] = [add(panel, ""), add(panel, "ex-beneath")];
    const code = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    await code.default.render({ model, el });
}"""


def as_json(value):
    return json.dumps(value, default=lambda data: base64.b64encode(data).decode())


@pytest.fixture
def show(tab, tmp_path, monkeypatch):
    """Shows a panel's stage. Only what is sent in reply to the view ever reaches it."""
    stages, replies, here = {}, [], threading.current_thread()

    def deliver(stage, kind, body):
        if threading.current_thread() is here:
            replies.append([stage.comm_id, kind, body])

    def to_kernel(comm_id, message):
        replies.clear()
        stages[comm_id]._handle_custom_msg(message, [])
        return as_json(replies)

    def send_state(stage, key=None):
        deliver(stage, "update", stage.get_state(key))

    def shown(panel, parent="body"):
        stage = stages[panel._stage.comm_id] = panel._stage
        state = json.loads(as_json(stage.get_state()))
        tab.page.evaluate(SHOW, [stage.comm_id, stage._esm, state, parent])
        return tab.page.locator(".ex-stage").nth(len(stages) - 1)

    monkeypatch.setattr(Stage, "send_state", send_state)
    monkeypatch.setattr(Stage, "send", lambda stage, body, _=None: deliver(stage, "custom", body))
    (tmp_path / "host.html").write_text(f"<!doctype html><style>{modules.stylesheet()}</style>")
    tab.page.expose_function("toKernel", to_kernel)
    tab.page.goto((tmp_path / "host.html").as_uri())
    return shown


def test_the_view_asks_for_the_workers_results_and_then_falls_silent(tab, show):
    panel = ex.WalkPanel(example="two_triangles", start=2, target=0)
    view = show(panel)
    view.get_by_label("Target", exact=True).select_option("3")
    expect(view.locator(".ex-caption")).to_contain_text("The exact commute time is 14 steps")
    expect(view).to_have_attribute("data-state", "idle")
    tab.page.wait_for_timeout(1000)  # for any question that was already due
    asked = []
    panel._stage.on_msg(lambda _, message, __: asked.append(message))
    tab.page.wait_for_timeout(1500)
    assert asked == []


def test_a_panel_beneath_hears_of_work_that_the_one_above_has_started(show, tmp_path):
    (tmp_path / "friends.csv").write_text(FRIENDS, "utf-8")
    panel = ex.DataPanel(folder=tmp_path, example="karate", panel="WalkPanel")
    above, beneath = show(panel), show(panel.opened, ".ex-beneath")
    expect(beneath).to_have_attribute("data-state", "idle")
    above.get_by_text("Each file").click()
    above.get_by_label("Network: a file on the server").select_option("friends.csv")
    expect(beneath.get_by_label("Target", exact=True).locator("option")).to_have_count(12)


def test_no_still_picture_is_left_where_it_would_show_beside_the_panel(tab, show):
    panel = ex.WalkPanel()
    assert panel._messages.hides_still
    expect(show(panel)).to_have_attribute("data-state", "idle")
    tab.frame()
    tab.frame()
    assert not panel._messages.hides_still
