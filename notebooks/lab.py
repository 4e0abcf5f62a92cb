"""What the notebooks share: where files go, and comparing trials that had the same dice."""

import os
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


def trials(usual: int) -> int:
    """Give the notebook's own number of trials, unless $SANDTABLE_TRIALS has another."""
    return int(os.environ.get("SANDTABLE_TRIALS") or usual)


def write(name: str, text: str) -> Path:
    """Save an experiment or an army list beside the results."""
    RESULTS.mkdir(parents=True, exist_ok=True)
    path = RESULTS / name
    path.write_text(text, encoding="utf-8")
    return path


def scores(each: pl.DataFrame) -> pl.DataFrame:
    """Turn the trials of some variants into a row for each trial, with Red's score in each variant.

    A trial that is fought from both ends has the mean of its two scores.
    """
    scored = each.with_columns(score=SCORE)
    return scored.pivot("variant", index="trial", values="score", aggregate_function="mean")


def margin(value: pl.Expr) -> pl.Expr:
    """Give half the 95% interval of a mean. It is too narrow with only a few dozen trials."""
    return Z * value.std() / value.count().sqrt()
