"""What the notebooks share: running Sandtable, and comparing trials that had the same dice."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import polars as pl

ROOT = Path(__file__).resolve().parent.parent
EXPERIMENTS = ROOT / "experiments"
RESULTS = Path(os.environ.get("SANDTABLE_RESULTS") or ROOT / "results" / "notebooks").resolve()

# Standard errors in half of a 95% interval.
Z = 1.96

# Red's score in one row of trials.parquet, in points.
SCORE = pl.col("outcome").replace_strict(
    {"red_win": 100.0, "blue_win": 0.0, "draw": 50.0, "timeout": 50.0}, return_dtype=pl.Float64
)


def program() -> str:
    """Find Sandtable: $SANDTABLE if that is set, or else on the PATH or in target/release."""
    if named := os.environ.get("SANDTABLE"):
        if found := shutil.which(named):
            return found
        raise FileNotFoundError(f"SANDTABLE is {named}, but there is no such program.")
    if found := shutil.which("sandtable") or shutil.which(str(ROOT / "target/release/sandtable")):
        return found
    raise FileNotFoundError(
        "Sandtable was not found. Run `cargo build --release`, or set SANDTABLE to the program."
    )


def sandtable(*arguments: str | int | Path) -> str:
    """Run a command and return what it printed. Warnings are shown, and a failure is raised."""
    done = subprocess.run(
        [program(), *map(str, arguments)], capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode != 0:
        raise RuntimeError(f"Sandtable stopped with status {done.returncode}:\n{done.stderr}")
    sys.stderr.writelines(line for line in done.stderr.splitlines(True) if "% done" not in line)
    return done.stdout


def trials(usual: int) -> int:
    """Give the notebook's own number of trials, unless $SANDTABLE_TRIALS has another."""
    return int(os.environ.get("SANDTABLE_TRIALS") or usual)


def write(name: str, text: str) -> Path:
    """Save an experiment or an army list beside the results."""
    RESULTS.mkdir(parents=True, exist_ok=True)
    path = RESULTS / name
    path.write_text(text, encoding="utf-8")
    return path


def run(experiment: Path, count: int, *flags: str) -> Path:
    """Sample an experiment, show what it rests on, and return the folder of its results."""
    out = RESULTS / experiment.stem
    effort = ["--method", "sample", "--trials", str(count)]
    said = sandtable("run", experiment, "--out", out, "--replace", *effort, *flags)
    for line in said.splitlines():
        if line.startswith("Rests on"):
            print(line)
    return out


def scores(folder: Path) -> pl.DataFrame:
    """Read a `--raw` run of variants: a row for each trial, with Red's score in each variant.

    A trial that is fought from both ends has the mean of its two scores.
    """
    return (
        pl.read_parquet(folder / "trials.parquet")
        .with_columns(score=SCORE)
        .pivot("variant", index="trial", values="score", aggregate_function="mean")
    )


def margin(value: pl.Expr) -> pl.Expr:
    """Give half the 95% interval of a mean. It is too narrow with only a few dozen trials."""
    return Z * value.std() / value.count().sqrt()
