import shutil

import pytest

pytest.importorskip("playwright")

from tests.editors.browser import chromium, new_context
from tests.editors.pad.driver import Pad, prefer
from tests.lsp.pad.running import RunningPad


@pytest.fixture(scope="package")
def browser():
    if not shutil.which("chromium"):
        pytest.skip("chromium is not on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def file(tmp_path):
    return tmp_path / "letter.txt"


@pytest.fixture
def server(home, file):
    """One for each test: a closed page's last save may still be on its way to the disk."""
    with RunningPad(home, file) as running:
        yield running


@pytest.fixture
def context(browser, server):
    """Any error in a page, and any request that leaves the pad, fails the test."""
    faults = []
    with new_context(browser) as made:
        made.on("weberror", lambda event: faults.append(event.error))
        made.on("request", lambda request: server.origin in request.url or faults.append(request))
        yield made
    assert not faults


@pytest.fixture
def open_pad(context, server):
    def open_with(**preferences):
        if preferences:
            prefer(server, **preferences)
        return Pad(context, server)

    return open_with
