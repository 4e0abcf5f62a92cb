"""Times Sandtable beside its peers in one run, and prints the ratios.

The peers are written for the `benchmark` engagement alone, and skip the rules that cannot affect
it. Sandtable plays its general rules. Rivals take turns, and each ratio is the median of its rounds.

Usage: compare.py SANDTABLE [ROUNDS]
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from typing import Any

HERE = Path(__file__).resolve().parent
EXPERIMENTS = HERE.parent.parent / "experiments"
GAMES = HERE.parent.parent / "games"
MECHANISMS = {
    "multi-damage": ("roll attack red.stands=30 blue.stands=20 blue.shrug=5", "mean"),
    "sorted-dice": ("odds red.stands=30 blue.stands=30 max_turns=60", "red_win"),
    "nerve-test": ("odds", "red_win"),
}
BENCHMARK = ["red.type=queens-cavalry", "blue.type=gurkhas", "blue.leader=average", "range=40"]
JOHN_COMPANY = ["red.type=sepoy-infantry", "red.stands=14", "blue.type=native-infantry"]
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


def peak_megabytes(*command: object) -> float:
    process = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL)
    peak = os.wait4(process.pid, 0)[2].ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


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
        spread = f"({min(values):.3g} to {max(values):.3g})"
        print(f"{name:<66}{median(values):>7.3g}  {spread:<22}{target}", flush=True)

    def engagements(self) -> None:
        def exact() -> float:
            return float(self.odds("mutiny", BENCHMARK, "--precision", "0.001")["seconds"])

        def john_company() -> float:
            solved = self.odds("john-company", JOHN_COMPANY, "--method", "exact")
            flags = ("--method", "sample", "--trials", 5_000_000)
            sampled = self.odds("john-company", JOHN_COMPANY, *flags)
            return float(5 * solved["seconds"] / sampled["seconds"])

        def small_cells(threads: int) -> float:
            return float(self.run(cells, threads=threads)["seconds"])

        def two_c_loops() -> float:
            alone = self.c(many)["seconds"]
            with ThreadPoolExecutor() as pool:
                return float(sum(alone / run["seconds"] for run in pool.map(self.c, [many, many])))

        cells = self.scratch / "cells.toml"
        cells.write_text(SMALL_CELLS)
        many = 10_000_000
        self.report(
            "Odds to 0.1 point: times sooner than a million trials in C",
            "at least 5",
            lambda: self.c(1_000_000)["seconds"] / exact(),
        )
        self.report(
            "Exact odds: times sooner than icepool",
            "at least 50",
            lambda: self.python("exact_icepool.py")["seconds"] / exact(),
        )
        self.report(
            "Trials a second, against NumPy",
            "at least 1",
            lambda: self.python("sample_numpy.py", many)["seconds"] / self.sample(many),
        )
        self.report(
            "Trials a second, against C",
            "at least 0.45",
            lambda: self.c(many)["seconds"] / self.sample(many),
        )
        self.report(
            "John Company solved, in millions of its own sampled trials", "at most 50", john_company
        )
        self.report(
            "Two threads against one, one big cell",
            "at least 1.8",
            lambda: self.sample(2 * many) / self.sample(2 * many, 2),
        )
        self.report(
            "Two threads against one, 10,000 small cells",
            "at least 1.8",
            lambda: small_cells(1) / small_cells(2),
        )
        self.report("Two C loops at once against one: what this machine allows", "", two_c_loops)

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
        solve = (self.sandtable, "odds", "john-company", *JOHN_COMPANY, "--method", "exact")
        print(f"Peak memory solving John Company: {peak_megabytes(*solve):.0f} MB")

    def battles(self) -> None:
        generalship = EXPERIMENTS / "generalship.toml"

        def cost(file: Path, *flags: str | int) -> float:
            record = self.run(file, *flags)
            return float(record["seconds"] * 1e9 / record["unit_turns"])

        files = ((generalship, 400), (EXPERIMENTS / "assaye.toml", 3000))
        for (file, trials), doctrine in product(files, ("expert", "attack")):
            flags: tuple[str | int, ...] = ("--trials", trials)
            flags += ("--set", f"red.doctrine={doctrine}", "--set", f"blue.doctrine={doctrine}")

            def draws(file: Path = file, flags: tuple[str | int, ...] = flags) -> float:
                return float(cost(file, *flags) / self.c(1)["ns_per_draw"])

            self.report(f"A unit's turn in {file.name} under {doctrine}, in draws", "", draws)
            record = self.run(file, *flags)
            with (self.scratch / "out" / "results.csv").open() as results:
                turns = [float(row["turns"]) for row in csv.DictReader(results)]
            rate = record["trials"] / record["seconds"]
            print(f"  {rate:,.0f} battles a second, of {sum(turns) / len(turns):.1f} turns")

        army = self.scratch / "tenfold.csv"
        header, *rows = (EXPERIMENTS / "armies" / "company.csv").read_text().splitlines()
        army.write_text("\n".join([header, *(f"{row} {n}" for n in range(10) for row in rows)]))
        tenfold = ("--set", f"red.army={army}", "--set", f"blue.army={army}", "--trials", 20)
        self.report(
            "A unit's turn at ten times the units, against its usual cost",
            "at most 2.5",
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
        bench.mechanisms()
        bench.memory()
        bench.battles()


if __name__ == "__main__":
    main()
