#!/usr/bin/env bash
# Makes notebooks/.venv, with Jupyter, polars and matplotlib. It needs Python 3.11 or later.
set -euo pipefail
here=$(dirname "$0")

"${PYTHON:-python3}" -m venv "$here/.venv"
"$here/.venv/bin/pip" install --quiet --disable-pip-version-check -r "$here/requirements.txt"
# The checkout's own `sandtable` package, with no second build of the program.
packages=$("$here/.venv/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
(cd "$here/../python" && pwd) >"$packages/sandtable.pth"
echo "Ready. To open the notebooks: $here/.venv/bin/jupyter lab $here"
