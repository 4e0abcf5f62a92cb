import json

from playwright.sync_api import expect

from steps import field, final, go, play_duel, press, save, saved


def test_a_value_is_tried_on_the_pinned_fights_and_saved_as_house_rules(page, folder, sandtable):
    play_duel(page, folder)
    press(page, "Pin")
    go(page, "Rules")
    page.get_by_label("Find a value").fill("steady")
    field(page, "Modifiers › Steady").fill("x")
    expect(page.locator(".value").get_by_role("alert")).to_contain_text("x")
    field(page, "Modifiers › Steady").fill("2")
    expect(page.locator(".pins li").first).to_contain_text("+8.3 points")

    page.reload()
    saved(page, "Save house rules…", "steadier")
    odds = json.loads(sandtable("odds", "steadier.toml", "--json"))
    assert abs(odds["red_win"] - 5 / 6) < 1e-12
    go(page, "Odds")
    expect(final(page)).to_have_text("83.3%")


def test_values_have_their_sources(page):
    go(page, "Rules")
    page.get_by_label("Find a value").fill("confrontation.modifiers.heavy")
    expect(page.locator(".value .badge")).to_have_text(["printed"])


def test_a_procedures_mistake_is_shown_at_its_line(page, folder):
    play_duel(page, folder)
    go(page, "Rules")
    press(page, "Procedures")
    press(page, "Change shot")
    yours = field(page, "Your procedures")
    yours.fill("procedure shot:\n    # Harder.\n    if roll d6 >= own.neds: enemy loses 1")
    expect(page.locator(".marked")).to_have_text("3")
    expect(page.get_by_role("alert")).to_contain_text("needs")
    yours.fill(yours.input_value().replace("neds", "needs"))
    expect(page.locator(".pins")).to_contain_text("-8.3 points")


def test_saving_never_overwrites_an_editors_change(page, folder):
    play_duel(page, folder)
    mine = folder / "mine.toml"
    mine.write_text("extends = 'duel'\naim.modifiers.steady = 0\n")
    page.get_by_role("combobox", name="Game").select_option("mine.toml")
    expect(final(page)).to_have_text("50.0%")
    # With nothing changed on the page, it follows the file.
    mine.write_text("extends = 'duel'\naim.modifiers.steady = -1\n")
    expect(final(page)).to_have_text("33.3%")

    go(page, "Rules")
    page.get_by_label("Find a value").fill("steady")
    field(page, "Modifiers › Steady").fill("2")
    mine.write_text(edited := "extends = 'duel'\n# An evening's work.\n")
    save(page, "Save house rules…", "mine.toml")
    expect(page.get_by_role("dialog")).to_contain_text("has been changed since")
    assert mine.read_text() == edited
