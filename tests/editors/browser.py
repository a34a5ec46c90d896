"""A real Chromium that can reach this machine only."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.editors.waiting import TIMEOUT_SECONDS

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--disable-background-networking"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        yield browser
        browser.close()


def new_context(browser, width=1280, height=800):
    context = browser.new_context(viewport={"width": width, "height": height}, locale="en-US")
    context.set_default_timeout(TIMEOUT_SECONDS * 1000)
    return context
