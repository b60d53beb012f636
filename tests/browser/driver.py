"""Headless Chromium and a real Jupyter server on loopback, for browser tests and benchmarks."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 120_000  # a first run compiles the kernels
# anywidget gives a widget's code two seconds to load, which a busy test machine can overrun. So
# here it has two minutes, except in the test of what happens then, which sets `isImpatient`.
PATIENT = """{
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (ms) => timeout(ms === 2000 && !window.isImpatient ? 120000 : ms);
}"""
# JupyterLab logs this when its debugger is still starting as the kernel restarts.
DEBUGGER = "Could not restore the debugger state"
# Jupyter's server cannot list a folder while a file in it is being renamed.
LISTING = ('Directory not found: ""', "/api/contents?content=1")
VIEWPORT = {"width": 1280, "height": 1400}
QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"]


def missing(reason):
    """Skip for want of a tool, except in CI, which installs them all."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        # The shell draws no window round the page, and so takes about a quarter less time.
        names = [os.environ.get("EXPLORER_CHROMIUM"), "chromium-headless-shell", "chromium"]
        names += ["chromium-browser", "google-chrome", playwright.chromium.executable_path]
        path = next(filter(None, map(shutil.which, filter(None, names))), None)
        if path is None:
            missing("no Chromium: install it, or set EXPLORER_CHROMIUM to its path")
        flags = ["--no-first-run", *(f"--disable-{name}" for name in QUIET)]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        expect.set_options(timeout=60_000)
        yield browser
        browser.close()


class Server:
    """A Jupyter server with a folder, settings and token of its own."""

    def __init__(self, folder, command=(sys.executable, "-m", "jupyterlab"), output=""):
        self.folder, self.command, self.output = Path(folder), command, output
        self.home = self.folder / ".jupyter"
        self.token = secrets.token_hex(16)

    def __enter__(self):
        self.set(
            "apputils-extension/notification", {"fetchNews": "false", "checkForUpdates": False}
        )
        places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        env = os.environ | {name: str(self.home) for name in places}
        env |= {"JUPYTER_TOKEN": self.token, "JUPYTERLAB_SETTINGS_DIR": str(self.home / "settings")}
        env["EXPLORER_OUTPUT"] = self.output
        flags = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--ServerApp.port_retries=200"]
        flags += ["--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly"]
        flags += ["--JupyterNotebookApp.expose_app_in_browser=True"]
        # Jupyter looks for a free port some time before it takes it, so workers search apart.
        # A run with no workers, such as the Binder check's, has a range of its own.
        worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw-1").removeprefix("gw"))
        flags += [f"--port={9888 + 1000 * worker}"]
        self.log = self.home / "log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, *flags], cwd=self.folder, env=env, stdout=log, stderr=log
            )
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while "Use Control-C" not in self.log.read_text():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.__exit__()
                raise RuntimeError(f"Jupyter did not start:\n{self.log.read_text()}")
            time.sleep(0.1)
        self.url = json.loads(next(self.home.glob("jpserver-*.json")).read_text())["url"]
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(60)

    def set(self, plugin, values):
        path = self.home / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))

    def api(self, path, method="GET", body=None):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}api/{path}", data, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.loads(reply.read() or "null")

    def write_notebook(self, *cells):
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name


class Tab:
    """A page that records errors and requests for other hosts, and fails on leaving if any came."""

    def __init__(self, browser, **options):
        self.context = browser.new_context(**{"viewport": VIEWPORT, **options})
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(PATIENT)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.on("console", self._note)
        self.context.route(self._elsewhere, self._refuse)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        shown = self.page.locator(".ex-error:visible").all_text_contents()
        errors = [e for e in self.errors if not any(s in e for s in (DEBUGGER, *LISTING))]
        self._leave()
        if failure is None:
            assert not errors, errors
            assert not shown, shown

    def _leave(self):
        self.context.close()

    def _note(self, message):
        if message.type == "error":
            is_request = message.text.startswith("Failed to load resource")
            self.errors.append(message.text + f" {message.location['url']}" * is_request)

    def _elsewhere(self, url):
        return urlsplit(url).scheme.startswith("http") and urlsplit(url).hostname != "127.0.0.1"

    def _refuse(self, route):
        self.errors.append(f"a request left the page: {route.request.url}")
        route.abort()

    def visit(self, path):
        """Open an exported page, and return its first panel once drawn."""
        self.page.goto(Path(path).resolve().as_uri())
        return self.panel()

    def panel(self, index=0):
        return self.ready(self.page.locator(".ex-panel").nth(index))

    def ready(self, panel):
        """Return this panel once its work is done and its pictures are drawn."""
        panel.locator(".ex-stage[data-state=idle]").first.wait_for()
        panel.scroll_into_view_if_needed()
        panel.locator(".ex-surface :is(path, canvas), .ex-error:visible").first.wait_for(
            state="attached"
        )
        self.frame()
        return panel

    def frame(self):
        self.page.evaluate(
            "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )

    def drag(self, start, *stops, pause=None):
        """Press at one (x, y), move through the others, and let go. `pause` is called at each."""
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for stop in stops:
            self.page.mouse.move(*stop)
            if pause:
                pause()
        self.page.mouse.up()

    def download(self, panel, name):
        """Fetch a file from a panel's Download menu, and return its path."""
        panel.get_by_label("File to download").last.select_option(name)
        with self.page.expect_download() as started:
            panel.get_by_role("button", name="Download", exact=True).last.click()
        return started.value.path()


class Lab(Tab):
    """A tab on JupyterLab."""

    def __init__(self, browser, server, **options):
        super().__init__(browser, **options)
        self.server = server

    def _leave(self):
        self.context.close()
        self._end_kernels()

    def _end_kernels(self):
        for session in self.server.api("sessions"):
            self.server.api(f"sessions/{session['id']}", "DELETE")

    def open(self, name, route="doc/workspaces/{workspace}/tree"):
        route = route.format(workspace=secrets.token_hex(4))
        self.page.goto(f"{self.server.url}{route}/{name}?token={self.server.token}")
        self.wait_for_kernel()
        if route.startswith("doc"):
            self.page.evaluate("jupyterapp.shell.collapseLeft()")

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
        )

    def run(self, *cells):
        """Run these cells in a new notebook, and return the first panel once it is drawn."""
        self.open(self.server.write_notebook(*cells))
        self.run_all()
        return self.panel()

    def run_all(self):
        self.command("notebook:run-all-cells")
        failed = self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert not failed.all_text_contents(), failed.all_text_contents()

    def restart(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def run_cell(self, index):
        self.page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index}")
        self.command("notebook:run-cell")

    def command(self, name, **arguments):
        self.page.evaluate(
            "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})",
            [name, arguments],
        )

    def theme(self, name):
        """Switch to "Dark" or "Light"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.locator(f"body[data-jp-theme-name='JupyterLab {name}']").wait_for(
            state="attached"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.server.set("apputils-extension/themes", {})  # the next test starts light

    def python(self, expression):
        """The JSON value of an expression in the notebook's kernel."""
        reply = self.page.evaluate(
            """async (value) => {
                const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = { code: "", silent: true, user_expressions: { value } };
                return (await kernel.requestExecute(request).done).content.user_expressions.value;
            }""",
            f"__import__('IPython').display.JSON([{expression}])",
        )
        assert reply["status"] == "ok", reply
        return reply["data"]["application/json"][0]

    def until(self, expression):
        """Wait for an expression in the kernel to be true."""
        deadline = time.monotonic() + 60
        while not self.python(f"bool({expression})"):
            assert time.monotonic() < deadline, f"never true: {expression}"
            self.page.wait_for_timeout(50)


class SharedLab(Lab):
    """A tab that serves one test after another, since JupyterLab takes seconds to load.

    Enter it once for each test. Each still has its own notebook and kernel, and empty storage.
    A second `open` in one test loads the page again, as it does in a `Lab`.
    """

    def __init__(self, browser, server):
        super().__init__(browser, server)
        self.reusable, self._loaded = True, False

    def __enter__(self):
        self._opened = False
        return self

    def open(self, name, **route):
        if route or self._opened or not self._loaded:
            super().open(name, **route)
            self.reusable &= not route
        else:
            self.command("docmanager:open", path=name)
            self.wait_for_kernel()
            # Only now, since the last notebook's views store work and log errors as they close.
            self.page.evaluate("localStorage.clear()")
            self.errors.clear()
        self._loaded = self._opened = True

    def theme(self, name):
        self.reusable = False
        super().theme(name)

    def _leave(self):
        if not self.reusable or self.page.locator(".jp-Dialog").count():
            self.reusable = False
            return super()._leave()
        self.page.evaluate(
            """async () => {
                for (const widget of [...(window.jupyterapp?.shell.widgets("main") ?? [])]) {
                    await widget.sessionContext?.shutdown();
                    if (widget.context) widget.dispose();
                }
            }"""
        )
        self._end_kernels()
        self.page.mouse.move(0, 0)
        self.page.set_viewport_size(VIEWPORT)
