import os
from pathlib import Path

import pytest

from mlviz.data.assets import APP_ROOT
from mlviz.headless import chromium, serve
from tests.browser.driver import Driver


@pytest.fixture(scope="session")
def server():
    """MLVIZ_CHECKOUT names another copy of the project to test, such as an older release."""
    with serve(folder=Path(os.environ.get("MLVIZ_CHECKOUT", APP_ROOT))) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def visitor(browser, server):
    """Makes a visitor with a browser profile of their own; options go to Playwright."""
    drivers = []

    def make(url=server.url, **options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        drivers.append(Driver(context.new_page(), url))
        return drivers[-1]

    yield make
    for driver in drivers:
        driver.window.context.close()
    assert [problem for driver in drivers for problem in driver.problems] == []


@pytest.fixture
def ui(visitor):
    return visitor()
