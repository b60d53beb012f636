"""A new user's way in: the wheel, `python -m explorer` outside the checkout, and the tour."""

import re
import shutil
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

import explorer
from tests.browser.driver import Lab, Server


@pytest.fixture
def installed(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=Path(__file__).parents[2], check=True, capture_output=True)
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-index", "--target"]
    subprocess.run([*install, tmp_path / "site", *tmp_path.glob("*.whl")], check=True)
    # It borrows this checkout's compiled kernels, but for the one that shows the launcher's work.
    package = Path(explorer.__file__).parent
    for cached in package.rglob("*.nb[ic]"):
        if ".advance-" not in cached.name:
            copy = tmp_path / "site" / cached.relative_to(package.parent)
            copy.parent.mkdir(exist_ok=True)
            shutil.copy(cached, copy)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    return tmp_path / "site"


def test_the_wheel_opens_the_tour_with_three_working_panels(browser, installed, tmp_path):
    launcher = (sys.executable, "-m", "explorer")
    with Server(tmp_path / "home", launcher) as server, Lab(browser, server) as lab:
        with pytest.raises(urllib.error.HTTPError, match="403"):
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            direct.open(f"{server.url}api/contents")
        printed = re.search(r"http://127\S+", server.log.read_text())[0]
        lab.page.goto(f"{printed.partition('?')[0]}?token={server.token}")
        lab.wait_for_kernel()
        deadline = time.monotonic() + 120  # no cell has run, so only the launcher can compile it
        while not [*installed.glob("explorer/core/clustering/tilo/__pycache__/*.advance-*.nbi")]:
            assert time.monotonic() < deadline
            time.sleep(0.2)
        lab.run_all()
        assert Path(lab.python("ex.__file__")).is_relative_to(installed)
        for index, title in enumerate(["ex-training", "ex-rubber-band", "ex-pinch"]):
            expect(lab.panel(index).locator(f".{title}")).to_be_visible()
    assert (tmp_path / "home" / "explorer-lessons" / "08-your-own-network.ipynb").exists()


def test_a_panel_says_what_it_is_waiting_for_numba_to_compile(lab, tmp_path):
    code = f"import os\nos.environ['NUMBA_CACHE_DIR'] = {str(tmp_path)!r}\nimport explorer as ex"
    lab.open(lab.server.write_notebook(code, "ex.RubberBandPanel()"))
    lab.run_all()
    expect(lab.page.locator(".ex-status")).to_contain_text("Compiling TILO and PRC")
    expect(lab.panel().locator(".ex-status")).to_be_empty()
