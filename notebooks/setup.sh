#!/usr/bin/env bash
# Makes notebooks/.venv, with Jupyter, polars and matplotlib. It needs Python 3.11 or later.
set -euo pipefail
here=$(dirname "$0")

"${PYTHON:-python3}" -m venv "$here/.venv"
"$here/.venv/bin/pip" install --quiet --disable-pip-version-check -r "$here/requirements.txt"
echo "Ready. To open the notebooks: $here/.venv/bin/jupyter lab $here"
