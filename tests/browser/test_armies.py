import json

from playwright.sync_api import expect

from steps import download, field, final, go, pick_game, press, saved

LIST = "Name\tType\tCount\n1st Madras\tSepoy Infantry\t3\nGuns\teuropean-field-artillery\t1\n"


def test_a_pasted_list_is_priced_as_the_command_does_and_checked_as_it_grows(
    page, folder, sandtable
):
    go(page, "Armies")
    red = page.get_by_role("region", name="Red's army")
    press(red, "Paste or open…")
    page.get_by_label("Paste it").fill(LIST)
    press(page, "Use this list")
    (folder / "list.tsv").write_text(LIST)
    [bill] = json.loads(sandtable("price", "list.tsv", "--points", "john-company", "--json"))
    expect(red.locator(".total")).to_have_text(f"{bill['total']:g} pointslegal")

    page.get_by_label("Budget").fill(str(bill["total"]))
    field(page, "Red row 1, count").fill("4")
    expect(red).to_contain_text("over the budget")
    field(page, "Red row 2, stands").fill("lots")
    expect(red.locator("tbody tr").nth(2)).to_contain_text("lots")


def test_a_list_is_saved_and_opened(page, folder):
    go(page, "Armies")
    red, blue = (page.get_by_role("region", name=f"{side}'s army") for side in ["Red", "Blue"])
    field(page, "Red row 1, name").fill("=Guards, 1st")
    press(red, "Save list…")
    page.keyboard.press("Enter")
    press(blue, "Paste or open…")
    page.get_by_label("in this folder").last.select_option("red-army.csv")
    press(page, "Use this list")
    expect(field(page, "Blue row 1, name")).to_have_value("=Guards, 1st")
    assert "'=Guards" in (folder / "red-army.csv").read_text()


def test_a_battle_is_fought_watched_and_repeated_by_run(page, folder, sandtable):
    go(page, "Armies")
    field(page, "Red's doctrine").select_option("attack")
    expect(final(page)).to_be_visible()
    press(page, "Watch a typical battle")
    replay = page.frame_locator("iframe")
    press(replay, "Next turn")
    expect(replay.locator("output")).to_contain_text("Turn 1 of")
    expect(replay.locator("svg")).to_contain_text("King's Foot")

    press(page, "Watch a typical battle")
    units = download(page, "units.csv")
    saved(page, "Save…", "battle")
    sandtable("run", "battle.toml")
    assert (folder / "results/battle/units.csv").read_bytes() == units


def test_every_published_games_first_lists_are_legal(page):
    go(page, "Armies")
    expect(page.locator(".total")).to_have_count(2)
    for option in page.locator("optgroup[label=Published] option").all():
        pick_game(page, option.get_attribute("value"))
        expect(page.locator(".total .badge")).to_have_text(["legal", "legal"])
