import pytest
from playwright.sync_api import expect

from steps import download, field, final, go, pick_game, play_duel, press, saved


def choose(page, text):
    page.get_by_role("navigation", name="Experiments").get_by_role("button", name=text).click()


def test_a_study_of_the_fight_gives_findings_charts_and_data(page, folder, sandtable):
    play_duel(page, folder)
    press(page, "Rank them all")
    # One pip of the die, at half a win.
    expect(page.locator(".report .findings")).to_contain_text("8.3 points")
    page.get_by_label("Print width").select_option("120")
    chart, data = download(page, "PNG"), download(page, "results.csv")
    saved(page, "Save…", "worth")
    sandtable("run", "worth.toml")
    assert (folder / "results/worth/results.csv").read_bytes() == data
    assert chart in [path.read_bytes() for path in folder.glob("results/worth/charts/*.png")]


@pytest.mark.parametrize("question", ["make it even", "always best", "guesses are wrong"])
def test_each_question_is_answered(page, question):
    pick_game(page, "volley-and-bayonet")
    go(page, "Studies")
    choose(page, question)
    expect(page.locator(".report figure img").first).to_be_visible()


def test_an_example_is_saved_with_the_files_that_it_needs(page, sandtable):
    go(page, "Studies")
    page.get_by_text("Examples: sweeps and battles").click()
    choose(page, "Assaye")
    saved(page, "Save…", "assaye")
    assert "no faults" in sandtable("check", "assaye.toml")


def test_a_mistake_is_shown_at_its_line(page, folder):
    (folder / "a.toml").write_text("rules = 'mutiny'\nred.type = 'sikhs'\nblue.type = 'gurkas'\n")
    go(page, "Studies")
    choose(page, "a.toml")
    press(page, "Run")
    expect(page.locator(".marked")).to_have_text("3")
    expect(page.get_by_role("alert")).to_contain_text("gurkhas")


def test_a_long_job_blocks_nothing_outlives_a_reload_and_is_cancelled(page, folder):
    fight = "rules = 'mutiny'\nred.type = 'sikhs'\nblue.type = 'ghazi'\n"
    (folder / "long.toml").write_text(fight + "method = 'sample'\ntrials = 1_000_000_000_000")
    go(page, "Studies")
    choose(page, "long.toml")
    with page.expect_response(lambda it: "1_000_000" in (it.request.post_data or "")) as started:
        press(page, "Run")
    job = {"job": started.value.json()["job"]}
    expect(page.get_by_role("progressbar")).to_be_visible()

    go(page, "Odds")
    play_duel(page, folder)
    field(page, "Red's needs slider").fill("5")
    expect(final(page)).to_have_text("50.0%")
    page.reload()
    go(page, "Studies")

    def is_gone():
        return page.request.post(page.url.split("#")[0] + "api/watch", data=job).json()["isGone"]

    assert not is_gone()
    with page.expect_response("**/api/cancel"):
        press(page, "Cancel")
    assert is_gone()
