"""Times the page in a real browser: from a key that moves a slider, until new odds are painted."""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "browser"))
from driving import chromium, served

MOVES = 15
FINAL = ":is(.odds, .roll)[data-stage=final]"

# Each time runs to the end of the frame that shows the change.
WATCH = """() => {
    const panel = document.querySelector(".odds, .roll");
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const reaches = (stages) => new Promise((done) => {
        const look = () => stages.includes(panel.dataset.stage) && done();
        new MutationObserver(look).observe(panel, { attributeFilter: ["data-stage"] });
    });
    const pressed = new Promise((done) => addEventListener("keydown", (key) => done(key.timeStamp)));
    const time = (stages) => reaches(stages).then(painted).then(() => performance.now());
    window.times = Promise.all([pressed, time(["estimate", "final"]), time(["final"])]);
}"""


def time_moves(page: Page) -> list[tuple[float, float]]:
    """Give the milliseconds to the first odds and to the last. No fight is asked for twice."""
    sliders = page.locator(".card > .control [type=range]").all()
    seen, times = set(), []
    for move in range(10 * MOVES):
        page.wait_for_selector(FINAL)
        seen.add(tuple(own.input_value() for own in sliders))
        slider = sliders[move % len(sliders)]
        values = [own.input_value() for own in sliders]
        # Up twice, and then down for good, in an order that gives new cases.
        step = 1 if move < 2 * len(sliders) else -1
        wanted = float(slider.input_value()) + step
        values[move % len(sliders)] = f"{wanted:g}"
        ends = [float(slider.get_attribute(end) or 0) for end in ["min", "max"]]
        if tuple(values) in seen or not ends[0] <= wanted <= ends[1]:
            continue
        slider.focus()
        page.evaluate(WATCH)
        page.keyboard.press("ArrowRight" if step > 0 else "ArrowLeft")
        pressed, first, last = page.evaluate("window.times")
        times.append((first - pressed, last - pressed))
        if len(times) == MOVES:
            break
    return times


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        served(Path(folder)) as url,
        chromium() as browser,
    ):
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.goto(url)
        page.wait_for_selector(FINAL)
        print("| Game | Moves | New odds, median ms | Slowest | Final odds, median ms |")
        print("|---|---|---|---|---|")
        for option in page.locator(".game option").all():
            page.get_by_role("combobox", name="Game").select_option(option.get_attribute("value"))
            page.wait_for_selector(FINAL)
            page.wait_for_timeout(300)
            first, last = zip(*time_moves(page), strict=True)
            figures = [len(first), statistics.median(first), max(first), statistics.median(last)]
            cells = " | ".join(f"{own:.0f}" for own in figures)
            print(f"| {option.text_content()} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
