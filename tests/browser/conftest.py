import pytest

from tests.browser.driver import Lab, Server, Tab, chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def lab(browser, server):
    """A JupyterLab tab. The test fails if the page logs an error, or shows one in a panel."""
    with Lab(browser, server) as opened:
        yield opened


@pytest.fixture
def tab(browser):
    """A tab with no server behind it, for exported pages. It fails on any request for a host."""
    with Tab(browser) as opened:
        yield opened
