import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.party import client_of

PHONE = {"width": 360, "height": 740}


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("CUBILETE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No Chromium: put it on PATH, or set CUBILETE_CHROMIUM.")
    expect.set_options(timeout=15_000)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for asynchronous code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, live_server):
    """`visit(member, url)` opens a page on that member's phone. A script error or a CSP breach fails the test."""
    contexts, errors = [], []

    def open_page(member=None, url="/", **options):
        # A service worker would take the requests that a test means to intercept.
        usual = {"base_url": live_server.url, "locale": "es-ES", "viewport": PHONE, "service_workers": "block"}
        context = browser.new_context(**usual | options)
        contexts.append(context)
        if member:
            session = client_of(member.user).cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors
