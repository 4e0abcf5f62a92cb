import json

from playwright.sync_api import expect

from steps import download, field, final, pick_game, play_duel, press, saved


def test_sliders_move_the_odds_and_a_pin_shows_by_how_much(page, folder):
    play_duel(page, folder)
    expect(final(page, "blue_lost")).to_have_text("66.7%")
    press(page, "Pin")
    field(page, "Red's needs slider").focus()
    page.keyboard.press("ArrowRight")
    expect(final(page)).to_have_text("50.0%")
    # A miss is undecided, and scores a half.
    expect(page.locator(".pins")).to_contain_text("-8.3 points")
    expect(page.locator(".modifiers")).to_contain_text("Red")
    field(page, "Aim modifier: steady slider").fill("-1")
    expect(final(page)).to_have_text("16.7%")

    page.reload()
    expect(final(page)).to_have_text("16.7%")
    press(page, "Go back to it")
    expect(final(page)).to_have_text("66.7%")


def test_the_first_fight_is_the_commands(page, sandtable):
    paths = "red.type=sepoy-infantry red.stands=12 blue.type=native-infantry blue.stands=16"
    odds = sandtable("odds", "john-company", *paths.split(), "blue.cover=soft", "--json")
    expect(final(page)).to_have_text(f"{json.loads(odds)['red_win']:.1%}")


def test_every_game_starts_with_an_answer_and_no_complaint(page):
    expect(final(page)).to_be_visible()
    for option in page.locator(".game option").all():
        pick_game(page, option.get_attribute("value"))
        expect(page.locator(":is(.odds, .roll)[data-stage=final]")).to_be_visible()
        expect(page.locator(".fault, .warning")).to_have_count(0)


def test_a_chart_and_its_data_are_what_run_makes_of_the_saved_experiment(page, folder, sandtable):
    pick_game(page, "book-of-war")
    field(page, "Red's stands slider").fill("12")
    press(page, "Chart Blue's cover")
    page.get_by_label("Print width").select_option("85")
    page.get_by_label("Ink").select_option("print")
    expect(page.locator("figure[data-stage=final] img").first).to_be_visible()
    files = {own: download(page, own) for own in ["results.csv", "results.parquet", "PDF", "SVG"]}
    assert b'width="85mm"' in files["SVG"] and b",sample," in files["results.csv"]
    saved(page, "Save…", "cover")

    sandtable("run", "cover.toml")
    results = folder / "results/cover"
    for name, content in files.items():
        [path] = results.glob(name if "." in name else f"charts/bar.{name.lower()}")
        assert path.read_bytes() == content, name


def test_a_saved_fight_opens_and_keeps_its_comments(page, folder):
    play_duel(page, folder)
    (folder / "old.toml").write_text("# Mine.\nrules = 'duel'\nred.needs = 6  # hard\n")
    page.get_by_label("Saved fights").select_option("old.toml")
    expect(final(page)).to_have_text("33.3%")
    field(page, "Red's needs").fill("2")
    expect(final(page)).to_have_text("100%")
    saved(page, "Save…", "old")
    text = (folder / "old.toml").read_text()
    assert "# Mine." in text and "red.needs = 2  # hard" in text


def test_a_bad_value_is_named_and_mending_it_brings_the_odds_back(page, folder):
    play_duel(page, folder)
    field(page, "Red's needs").fill("plenty")
    expect(page.get_by_role("alert")).to_contain_text("plenty")
    field(page, "Red's needs").fill("")
    expect(final(page)).to_have_text("66.7%")


def test_one_roll_has_its_chances(page):
    pick_game(page, "mutiny")
    page.get_by_label("The odds of").select_option("ability")
    expect(page.locator(".roll[data-stage=final] table")).to_contain_text("average")
    page.get_by_label("The odds of").select_option("")
    expect(final(page)).to_be_visible()
