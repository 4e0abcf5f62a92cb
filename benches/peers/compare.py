"""Times Sandtable beside its peers in one run, and prints the ratios.

The peers are written for the `benchmark` engagement alone, and skip the rules that cannot affect
it. Sandtable plays its general rules. Rivals take turns, and each ratio is the median of its rounds.

Usage: compare.py SANDTABLE [ROUNDS]
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
EXPERIMENTS = ROOT / "experiments"
GAMES = ROOT / "games"
MANY = 10_000_000
MECHANISMS = {
    "multi-damage": ("roll attack red.stands=30 blue.stands=20 blue.shrug=5", "mean"),
    "sorted-dice": ("odds red.stands=30 blue.stands=30 max_turns=60", "red_win"),
    "nerve-test": ("odds", "red_win"),
}
BENCHMARK = ["red.type=queens-cavalry", "blue.type=gurkhas", "blue.leader=average", "range=40"]
OTHER_SETS = ["mutiny", "volley-and-bayonet", "very-civile-actions", "le-kriegspiel"]
RULE_SETS = ["john-company", *OTHER_SETS, "book-of-war"]
BATTLES = [
    ("experiments/generalship.toml", "attack", 1000, "at most 300"),
    ("experiments/assaye.toml", "attack", 4000, "at most 300"),
    ("experiments/generalship.toml", "expert", 400, "at most 900"),
    ("experiments/assaye.toml", "expert", 2000, "at most 900"),
    *((f"tests/fixtures/{own}/battle.toml", "attack", 4000, "at most 450") for own in OTHER_SETS),
    ("crates/rules/games/book-of-war/battle.toml", "attack", 8000, "at most 450"),
    ("games/own-game/battle.toml", "attack", 8000, "at most 450"),
]
SMALL_CELLS = """
rules = "mutiny"
method = "sample"
trials = 2000
red.type = "queens-cavalry"
blue.type = "gurkhas"
sweep = { range = "1..100", "red.stands" = "1..10", "blue.stands" = "1..10" }
"""

Json = dict[str, Any]


def output(*command: str | Path | int) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def as_toml(words: list[str]) -> list[str]:
    paths = (word.split("=") for word in words)
    return [f"{path} = {text if text.isdigit() else repr(text)}" for path, text in paths]


def peak_megabytes(*command: object) -> float:
    process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise subprocess.CalledProcessError(status, process.args)
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


class Bench:
    def __init__(self, sandtable: Path, rounds: int, scratch: Path) -> None:
        self.sandtable, self.rounds, self.scratch = sandtable, rounds, scratch
        self.c_loop = scratch / "sample_loop"
        output("cc", "-O3", "-march=native", HERE / "sample_loop.c", "-o", self.c_loop)

    def c(self, trials: int) -> Json:
        return dict(json.loads(output(self.c_loop, trials)))

    def python(self, name: str, *arguments: int) -> Json:
        return dict(json.loads(output(sys.executable, HERE / name, *arguments)))

    def odds(self, rules: str, words: list[str], *flags: str | int, threads: int = 1) -> Json:
        command = ("odds", rules, *words, *flags, "--threads", threads, "--json")
        return dict(json.loads(output(self.sandtable, *command)))

    def sample(self, trials: int, threads: int = 1) -> float:
        flags = ("--method", "sample", "--trials", trials)
        return float(self.odds("mutiny", BENCHMARK, *flags, threads=threads)["seconds"])

    def run(self, file: Path, *flags: str | int, threads: int = 1) -> Json:
        out = self.scratch / "out"
        shutil.rmtree(out, ignore_errors=True)
        output(self.sandtable, "run", file, *flags, "--threads", threads, "--out", out)
        return dict(json.loads((out / "run.json").read_text()))

    def report(self, name: str, target: str, measure: Callable[[], float]) -> None:
        values = [measure() for _ in range(self.rounds)]
        middle, low, high = (f"{float(f'{own(values):.3g}'):,g}" for own in (median, min, max))
        print(f"{name:<66}{middle:>7}  {f'({low} to {high})':<22}{target}", flush=True)

    def engagements(self) -> None:
        def exact() -> float:
            return float(self.odds("mutiny", BENCHMARK, "--precision", "0.001")["seconds"])

        def threads_against_c() -> float:
            alone = self.c(MANY)["seconds"]
            with ThreadPoolExecutor() as pool:
                both = sum(alone / run["seconds"] for run in pool.map(self.c, [MANY, MANY]))
            return float(self.sample(4 * MANY) / self.sample(4 * MANY, 2) / both)

        def small_cells(threads: int) -> float:
            return float(self.run(cells, threads=threads)["seconds"])

        cells = self.scratch / "cells.toml"
        cells.write_text(SMALL_CELLS)
        self.report(
            "Trials a second, against C",
            "at least 2.5",
            lambda: self.c(MANY)["seconds"] / self.sample(MANY),
        )
        self.report(
            "Trials a second, against NumPy",
            "",
            lambda: self.python("sample_numpy.py", MANY // 5)["seconds"] * 5 / self.sample(MANY),
        )
        self.report(
            "Exact odds: times sooner than icepool",
            "at least 200",
            lambda: self.python("exact_icepool.py")["seconds"] / exact(),
        )
        self.report(
            "Odds to 0.1 point: times sooner than a million trials in C",
            "at least 30",
            lambda: self.c(1_000_000)["seconds"] / exact(),
        )
        self.report(
            "What a second thread gains, against what a second C loop gains",
            "at least 0.95",
            threads_against_c,
        )
        self.report(
            "Two threads against one, on 10,000 small cells",
            "",
            lambda: small_cells(1) / small_cells(2),
        )

    def exact_sweep(self) -> None:
        ranges, sizes = range(2, 61, 2), range(3, 6)
        troops = [word for word in BENCHMARK if not word.startswith("range")]
        file = self.scratch / "sweep.toml"
        axes = f"sweep = {{ range = {list(ranges)}, 'red.stands' = {list(sizes)} }}"
        file.write_text("\n".join(["rules = 'mutiny'", "method = 'exact'", *as_toml(troops), axes]))

        def alone(gap: int, stands: int) -> float:
            words = [*troops, f"range={gap}", f"red.stands={stands}"]
            return float(self.odds("mutiny", words, "--method", "exact")["seconds"])

        self.report(
            "An exact sweep of range and size: times sooner than cell by cell",
            "",
            lambda: (
                sum(alone(*cell) for cell in product(ranges, sizes)) / self.run(file)["seconds"]
            ),
        )

    def every_pair(self, rules: str) -> None:
        """Solves each troop type against each, once, and then times the slowest in rounds."""
        peaks: list[float] = []

        def seconds(pair: tuple[str, ...]) -> float:
            words = (f"red.type={pair[0]}", f"blue.type={pair[1]}", "--method", "exact")
            start = perf_counter()
            peaks.append(peak_megabytes(self.sandtable, "odds", rules, *words, "--threads", 2))
            return perf_counter() - start

        def million_trials() -> float:
            return float(self.c(MANY)["seconds"] * 1e6 / MANY)

        types = tomllib.loads(output(self.sandtable, "rules", rules, "--export"))["types"]
        before = million_trials()
        times = {pair: seconds(pair) for pair in product(types, repeat=2)}
        unit = (before + million_trials()) / 2
        slowest = max(times, key=times.__getitem__)
        title = f"{rules}: slowest pair solved, in millions of C trials"
        self.report(title, "at most 20", lambda: seconds(slowest) / million_trials())
        within = sum(own <= 20 * unit for own in times.values())
        print(f"  {' against '.join(slowest)}; {within} of {len(times)} pairs within the aim")
        print(f"  none in more than {max(peaks):.0f} MB")

    def raw(self) -> None:
        file = self.scratch / "raw.toml"
        file.write_text("\n".join(["rules = 'mutiny'", "method = 'sample'", *as_toml(BENCHMARK)]))

        def whole_run(*flags: str) -> float:
            shutil.rmtree(self.scratch / "out", ignore_errors=True)
            start = perf_counter()
            self.run(file, "--trials", 10 * MANY, *flags, threads=2)
            return perf_counter() - start

        self.report(
            "100 million rows of --raw, against the same run without",
            "at most 3",
            lambda: whole_run("--raw") / whole_run(),
        )

    def mechanisms(self) -> None:
        def times_sooner(game: str, command: list[str], measure: str) -> float:
            peer = dict(json.loads(output(sys.executable, HERE / "mechanisms_icepool.py", game)))
            head = [str(self.sandtable), command[0], str(GAMES / game), *command[1:], "--json"]
            own = json.loads(output("env", "RAYON_NUM_THREADS=1", *head))
            assert abs(own[measure] - peer[measure]) < 1e-9, (game, own, peer)
            return float(peer["seconds"] / own["seconds"])

        for game, (words, measure) in MECHANISMS.items():
            self.report(
                f"`{game}` from files: times sooner than icepool",
                "at least 10",
                partial(times_sooner, game, words.split(), measure),
            )

    def memory(self) -> None:
        sample = (self.sandtable, "odds", "mutiny", *BENCHMARK, "--method", "sample", "--trials")
        small, large = (peak_megabytes(*sample, trials) for trials in (1_000_000, 100_000_000))
        print(f"Peak memory at 1 million trials and at 100 million: {small:.0f} and {large:.0f} MB")

    def battles(self) -> None:
        generalship = EXPERIMENTS / "generalship.toml"

        def cost(file: Path, *flags: str | int) -> float:
            record = self.run(file, *flags)
            return float(record["seconds"] * 1e9 / record["unit_turns"])

        def draws(file: Path, flags: tuple[str | int, ...]) -> float:
            before, own = self.c(1)["ns_per_draw"], cost(file, *flags)
            return float(2 * own / (before + self.c(1)["ns_per_draw"]))

        for name, doctrine, trials, most in BATTLES:
            flags: tuple[str | int, ...] = ("--trials", trials)
            flags += ("--set", f"red.doctrine={doctrine}", "--set", f"blue.doctrine={doctrine}")
            file = ROOT / name
            title = file.parent.name if file.stem == "battle" else file.stem
            measure = partial(draws, file, flags)
            self.report(f"A unit's turn in {title} under {doctrine}, in draws", most, measure)
            record = json.loads((self.scratch / "out" / "run.json").read_text())
            print(f"  {record['trials'] / record['seconds']:,.0f} battles a second")

        army = self.scratch / "tenfold.csv"
        header, *rows = (EXPERIMENTS / "armies" / "company.csv").read_text().splitlines()
        army.write_text("\n".join([header, *(f"{row} {n}" for n in range(10) for row in rows)]))
        tenfold = ("--set", f"red.army={army}", "--set", f"blue.army={army}", "--trials", 20)
        self.report(
            "A unit's turn at ten times the units, against its usual cost",
            "at most 1.3",
            lambda: cost(generalship, *tenfold) / cost(generalship, "--trials", 400),
        )


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit("usage: compare.py SANDTABLE [ROUNDS]")
    print(__doc__.split("\n\n")[1], end="\n\n")
    with tempfile.TemporaryDirectory() as scratch:
        rounds = int(sys.argv[2]) if len(sys.argv) == 3 else 5
        bench = Bench(Path(sys.argv[1]).resolve(), rounds, Path(scratch))
        bench.engagements()
        bench.exact_sweep()
        bench.raw()
        bench.mechanisms()
        bench.memory()
        bench.battles()
        for rules in RULE_SETS:
            bench.every_pair(rules)


if __name__ == "__main__":
    main()
