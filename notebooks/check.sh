#!/usr/bin/env bash
# Executes every notebook with few trials, stops at the first error, and keeps nothing.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

if [[ ! -x $here/.venv/bin/jupyter ]]; then
    echo "Run $here/setup.sh first." >&2
    exit 1
fi
# A notebook runs in its own folder, where a relative path would lead elsewhere.
if [[ ${SANDTABLE:-} == */* && $SANDTABLE != /* ]]; then
    export SANDTABLE=$PWD/$SANDTABLE
fi

SANDTABLE_RESULTS=$(mktemp -d)
trap 'rm -rf "$SANDTABLE_RESULTS"' EXIT
export SANDTABLE_RESULTS SANDTABLE_TRIALS=${SANDTABLE_TRIALS:-50} PYTHONDONTWRITEBYTECODE=1

for notebook in "$here"/*.ipynb; do
    echo "${notebook##*/}"
    PATH=$here/.venv/bin:$PATH jupyter execute "$notebook"
done
