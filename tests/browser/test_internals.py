"""What kit/js/internals.js takes from anywidget and JupyterLab is still there."""

from playwright.sync_api import expect

SLOW_LOAD = "[anywidget] Failed to initialize model"
PARTS = """() => {
    const { model } = document.querySelector(".ex-stage").host;
    const manager = model.widget_manager;
    return manager.get_model(model.get("comm_id")).then((whole) => ({
        "widget_manager.kernel": manager.kernel?.statusChanged,
        "widget_manager.context": manager.context?.pathChanged,
        "widget_manager.has_model": manager.has_model,
        "model.comm.on_msg": whole.comm?.on_msg,
        "ipywidgets' _handle_comm_msg":
            Object.getPrototypeOf(Object.getPrototypeOf(whole))._handle_comm_msg,
    })).then((parts) => Object.keys(parts).filter((name) => !parts[name]));
}"""


def test_each_private_part_is_there(lab):
    lab.run("import explorer as ex\nex.WalkPanel()")
    gone = lab.page.evaluate(PARTS)
    assert not gone, f"An upgrade has removed {gone}. Mend explorer/panels/kit/js/internals.js."


def test_a_panel_whose_code_loads_slowly_still_hears_the_kernel(own_lab):
    own_lab.context.add_init_script("window.isImpatient = true")
    panel = own_lab.run(
        "import explorer as ex\nfrom explorer.panels.kit import modules\nscript = modules.script\n"
        "pause = 'await new Promise((done) => setTimeout(done, 3000));'\n"
        "modules.script = lambda *files: pause + script(*files)\nex.RubberBandPanel()"
    )
    panel.get_by_label("Example").select_option(label="Two triangles")
    expect(panel.get_by_label("The 6 nodes in order")).to_be_visible()
    own_lab.errors[:] = [error for error in own_lab.errors if SLOW_LOAD not in error]
