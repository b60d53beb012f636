import os

import pytest


@pytest.fixture(autouse=True)
def _no_output_mode(monkeypatch):
    monkeypatch.delenv("EXPLORER_OUTPUT", raising=False)


def pytest_configure():
    # nbval's kernels inherit this. Each panel then waits for its work and draws it, so an error in
    # a worker fails the cell that shows the panel.
    os.environ["EXPLORER_OUTPUT"] = "picture"
