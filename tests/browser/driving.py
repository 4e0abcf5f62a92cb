"""Starts the program's server, and a browser to point at it."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.path.abspath(os.environ.get("SANDTABLE") or ROOT / "target/release/sandtable")


@contextmanager
def served(folder: Path, port: int = 0) -> Iterator[str]:
    """Give the page's address, for as long as it is served."""
    command = [PROGRAM, "serve", str(folder), "--no-open", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    """Use the machine's own: $CHROMIUM, or the one on the PATH."""
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        yield playwright.chromium.launch(executable_path=path)
