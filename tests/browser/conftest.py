import subprocess

import pytest
from playwright.sync_api import expect

from driving import PROGRAM, chromium, served

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "club").mkdir()
    return tmp_path / "club"


@pytest.fixture
def address(folder):
    with served(folder) as address:
        yield address


@pytest.fixture
def page(browser, address):
    """No script may fail on it, and it may ask nothing of any other address."""
    slips = []
    with browser.new_context(viewport={"width": 1400, "height": 900}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: slips.append(error.stack))
        page.on("request", lambda it: it.url.startswith((address, "data:")) or slips.append(it.url))
        page.goto(address)
        yield page
    assert slips == []


@pytest.fixture
def sandtable(folder):
    def command(*words):
        done = subprocess.run([PROGRAM, *words], cwd=folder, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()

    return command
