"""What a user does on any screen. Links go by keyboard: a click just after a scroll can miss."""

from playwright.sync_api import expect


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go(page, screen):
    page.get_by_role("navigation", name="Screens").get_by_role("link", name=screen).press("Enter")


def field(page, label):
    return page.get_by_label(label, exact=True)


def pick_game(page, name):
    page.get_by_role("combobox", name="Game").select_option(name)


def final(page, measure="red_win"):
    return page.locator(f".odds[data-stage=final] [data-measure={measure}] dd").first


def save(page, button, name):
    press(page, button)
    page.get_by_label("File name").fill(name)
    page.keyboard.press("Enter")


def saved(page, button, name):
    save(page, button, name)
    expect(page.locator(".notices")).to_contain_text(f"Saved {name}")


def download(page, name):
    with page.expect_download() as coming:
        page.get_by_role("link", name=name, exact=True).first.press("Enter")
    return coming.value.path().read_bytes()


# Red hits on a number or more, once, and a hit decides it.
DUEL = {
    "game.toml": """title = "Duel"
procedures = "procedures.txt"
max-turns = 1

[fields]
stands = 1
needs = 4

[aim.modifiers]
steady = { value = 1, when = "own.stands > 0" }
""",
    "procedures.txt": """procedure shot:
    if roll d6 + aim.modifiers >= own.needs: enemy loses 1

turn:
    shot
""",
}


def play_duel(page, folder):
    (folder / "duel").mkdir()
    for name, text in DUEL.items():
        (folder / "duel" / name).write_text(text)
    pick_game(page, "duel")
    # 3 or more on a die.
    expect(final(page)).to_have_text("66.7%")
