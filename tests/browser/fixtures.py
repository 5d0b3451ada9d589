"""A running app and a real Chromium. `visit` fails a test on any page error or outside request."""

import os
import shutil
from urllib.parse import urlsplit

import pytest

from tests.browser.driving import running_app, settle
from tests.conftest import missing

TIMEOUT_MILLISECONDS = 60_000
"""A reload takes seconds on a busy machine."""


@pytest.fixture(scope="session")
def browser():
    path = (
        os.environ.get("GSVIS_CHROMIUM")
        or shutil.which("chromium")
        or shutil.which("google-chrome")
    )
    if not path:
        missing("no Chromium on PATH: install it, or name it in GSVIS_CHROMIUM")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=TIMEOUT_MILLISECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def app_url(browser):
    with running_app() as url:
        yield url


@pytest.fixture
def visit(browser, app_url):
    """Opens a path of the app, or a whole address, as a new visitor."""
    contexts, faults = [], []

    def watch(request):
        if (
            urlsplit(request.url).scheme.startswith("http")
            and urlsplit(request.url).hostname != "127.0.0.1"
        ):
            faults.append(f"request to {request.url}")

    def open_page(path="", wait_for_player=True, **options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        )
        contexts[-1].set_default_timeout(TIMEOUT_MILLISECONDS)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", watch)
        page.goto(path if "://" in path else f"{app_url}/{path}")
        if wait_for_player:
            settle(page)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            faults += page.get_by_test_id("stException").all_inner_texts()
        context.close()
    assert not faults
