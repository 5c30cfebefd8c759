"""Visiting the console, in a real Chromium or by plain HTTP."""

import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from importlib.util import find_spec
from urllib.parse import urlsplit

from support import lacking

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
JSON = {"Content-Type": "application/json"}
PATIENCE = 90_000  # milliseconds


@contextmanager
def chromium():
    if not (CHROMIUM and find_spec("playwright")):
        lacking("the browser tests need `chromium` on PATH, and playwright")
    from playwright import sync_api

    sync_api.expect.set_options(timeout=PATIENCE)
    with sync_api.sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


@contextmanager
def visiting(browser, address, width=1280, height=800):
    """Fails if the page throws, breaks its security policy, or asks another server."""
    page, problems = browser.new_page(viewport={"width": width, "height": height}), []
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", problems.append)
    page.on("console", lambda m: "Failed to load" in m.text or problems.append(m.text))
    page.on("request", lambda r: r.url.startswith(address) or problems.append(r.url))
    page.goto(address)
    page.wait_for_selector("#source:not(:empty)")
    yield page
    page.close()
    assert problems == []


def ask(address, path, body=None, headers=JSON):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=60)
    connection.request("GET" if body is None else "POST", path, body, headers)
    response = connection.getresponse()
    text = response.read().decode()
    connection.close()
    return response.status, text, response.headers


def say(page, text):
    page.get_by_label("Say something").fill(text)
    with page.expect_response("**/say"):
        page.keyboard.press("Enter")


def expect(page, selector):
    from playwright import sync_api

    return sync_api.expect(page.locator(selector))


@contextmanager
def console_command(*arguments):
    """Gives the address that the command prints. It must end quietly on Ctrl-C."""
    command = [sys.executable, "-m", "refdialog.cli", "console", "--port", "0", *arguments]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    try:
        found = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())
        assert found, process.stderr.read()
        yield found[0]
    finally:
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (0, "")
