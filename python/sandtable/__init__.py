"""Plays Sandtable's experiments, and gives the results as polars frames.

>>> import sandtable
>>> frame = sandtable.run("volleys.toml", {"range": 10}, trials=20_000)  # doctest: +SKIP
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars

__all__ = ["SandtableError", "command", "program", "run"]


class SandtableError(RuntimeError):
    """Sandtable refused something. The message is its own, with the place and the cause."""


def program() -> str:
    """Find the program: $SANDTABLE, or the one installed with this package, or one on the PATH."""
    if named := os.environ.get("SANDTABLE"):
        if found := shutil.which(named):
            return found
        raise FileNotFoundError(f"SANDTABLE is {named}, but there is no such program.")
    installed = (
        file for own in metadata.distributions(name="sandtable") for file in own.files or []
    )
    places = [str(file.locate()) for file in installed if file.stem == "sandtable"]
    # In a checkout, this package is two folders below `target`.
    built = str(Path(__file__).parents[2] / "target" / "release" / "sandtable")
    if found := next(filter(None, map(shutil.which, [*places, "sandtable", built])), None):
        return found
    raise FileNotFoundError("Sandtable was not found. Install it, or set SANDTABLE to the program.")


def command(*arguments: str | float | os.PathLike[str]) -> str:
    """Give any command, and return what it printed. Its warnings go to standard error."""
    words = [os.fspath(own) if isinstance(own, os.PathLike) else str(own) for own in arguments]
    done = subprocess.run([program(), *words], capture_output=True, encoding="utf-8", check=False)
    said = "".join(line for line in done.stderr.splitlines(True) if "% done" not in line)
    if done.returncode != 0:
        raise SandtableError(said)
    sys.stderr.write(said)
    return done.stdout


def run(
    experiment: str | os.PathLike[str],
    changes: Mapping[str, object] | None = None,
    *,
    table: str = "results",
    trials: int | None = None,
    precision: float | None = None,
    seed: int | None = None,
    method: str | None = None,
    out: str | os.PathLike[str] | None = None,
    replace: bool = False,
) -> polars.DataFrame:
    """Play an experiment's file, and return one of its tables.

    `changes` are paths and their values, as after `--set`. `table` is `results`, `units`, `trials`
    (which plays with `--raw`) or one of a study's. The charts and the report are kept only if `out`
    names a folder. What the results assume is said on standard error.
    """
    try:
        import polars
    except ImportError as cause:
        raise ImportError("sandtable.run needs polars: pip install polars") from cause
    flags = [f"--set={path}={_written(value)}" for path, value in (changes or {}).items()]
    effort = {"trials": trials, "precision": precision, "seed": seed, "method": method}
    flags += [f"--{name}={value}" for name, value in effort.items() if value is not None]
    flags += ["--raw"] * (table == "trials") + ["--replace"] * replace
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(out or scratch)
        said = command("run", f"--out={folder}", *flags, "--", experiment)
        sys.stderr.writelines(line for line in said.splitlines(True) if line.startswith("Rests on"))
        written = json.loads((folder / "run.json").read_text(encoding="utf-8"))["files"]
        tables = [name.removesuffix(".parquet") for name in written if name.endswith(".parquet")]
        if table not in tables:
            raise SandtableError(f"This run has no table {table!r}. It has: {', '.join(tables)}.")
        # As bytes, since Windows cannot delete a file that polars has mapped.
        return polars.read_parquet((folder / f"{table}.parquet").read_bytes())


def _written(value: object, *, is_inside: bool = False) -> str:
    """Write a value as an argument has it: lists and tables as in TOML, and the rest bare."""
    if isinstance(value, Mapping):
        members = (f"{_quoted(k)} = {_written(v, is_inside=True)}" for k, v in value.items())
        return f"{{ {', '.join(members)} }}"
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(_written(own, is_inside=True) for own in value)}]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, (str, os.PathLike)):
        return _quoted(value) if is_inside else f'"{value}"'
    return str(value)


def _quoted(text: object) -> str:
    return json.dumps(str(text), ensure_ascii=False)
