"""What holds on every screen: the guards, the keyboard and a narrow window."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import expect

from driving import served
from steps import field, final, go, press

MARKUP = '<img src=x onerror="top.ran=1"><b>bold'


def test_users_text_stays_text(page, folder):
    (folder / "<i>.toml").write_text(f"title = '{MARKUP}'\nrules = '{MARKUP}'\n")
    go(page, "Armies")
    field(page, "Red row 1, name").fill(MARKUP)
    expect(final(page)).to_be_visible()
    press(page, "Watch a typical battle")
    expect(page.frame_locator("iframe").locator(".log")).to_contain_text(MARKUP)
    expect(page.locator(".table", has_text="Red's units")).to_contain_text(MARKUP)
    go(page, "Studies")
    page.get_by_role("button", name=MARKUP).click()
    press(page, "Run")
    expect(page.get_by_role("alert")).to_contain_text("<b>bold")
    expect(page.locator("img[src=x], i")).to_have_count(0)


def test_another_site_can_neither_read_nor_write(browser, address, folder, tmp_path):
    other = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=other.serve_forever, daemon=True).start()
    page = browser.new_page()
    page.goto(f"http://127.0.0.1:{other.server_port}/")
    attempts = """async (address) => {
        const body = JSON.stringify({ files: [{ name: "planted.toml", text: "" }] });
        const headers = { "Content-Type": "application/json" };
        const image = Object.assign(new Image(), { src: `${address}icon.svg` });
        const tries = [
            fetch(`${address}api/save`, { method: "POST", body, headers }),
            fetch(`${address}api/save`, { method: "POST", body, mode: "no-cors" }),
            fetch(address).then((reply) => reply.text()),
            image.decode(),
        ];
        return (await Promise.allSettled(tries)).map((own) => own.status);
    }"""
    assert page.evaluate(attempts, address) == ["rejected"] * 4
    assert list(folder.iterdir()) == []
    page.close()
    other.shutdown()


def test_another_name_for_this_machine_is_refused(browser, address):
    page = browser.new_page()
    # Browsers send any name under `localhost` to the loopback address.
    assert page.goto(address.replace("127.0.0.1", "other.localhost")).status == 403
    assert page.goto(address.replace("127.0.0.1", "localhost")).status == 200
    page.close()


@pytest.mark.parametrize("screen", ["Odds", "Rules", "Armies", "Studies"])
def test_a_screen_fits_a_narrow_window_and_names_every_field(page, screen):
    page.set_viewport_size({"width": 360, "height": 700})
    go(page, screen)
    if screen == "Rules":
        page.get_by_label("Find a value").fill("sepoy")
    ready = {"Rules": ".value", "Studies": ".chooser button"}.get(screen, ".odds[data-stage=final]")
    expect(page.locator(ready).first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    nameless = "all => all.filter((own) => !own.labels.length && !own.ariaLabel).length"
    assert page.locator("input, select, textarea").evaluate_all(nameless) == 0


def test_work_is_kept_while_the_server_is_stopped(browser, folder):
    page = browser.new_page()
    with served(folder) as address:
        page.goto(address)
        expect(final(page)).to_be_visible()
    field(page, "Red's stands").fill("15")
    expect(page.locator(".offline")).to_be_visible()
    with served(folder, int(address.strip("/").rsplit(":")[-1])):
        expect(final(page)).to_be_visible()
        expect(field(page, "Red's stands")).to_have_value("15")
    page.close()
