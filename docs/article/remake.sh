#!/usr/bin/env bash
# Remakes every figure and number in "What wins in John Company?". Results go to results/article.
#
#   docs/article/remake.sh
#   QUICK=1 FIGURES=/tmp/figures docs/article/remake.sh --trials 50    # only to see that it works
#
# Arguments pass on to each `run`. SANDTABLE names the program, if it is not on the PATH.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
sandtable=${SANDTABLE:-sandtable}
figures=${FIGURES:-$here/figures}

for experiment in \
    "$root"/experiments/{resolve-and-numbers,levies,doctrines,generalship}.toml \
    "$here"/{edges,horse}.toml \
    "$here"/{edges,horse,levies,battles}-robustness.toml; do
    out=$root/results/article/$(basename "$experiment" .toml)
    flags=(--out "$out" --replace)
    # Few trials do not save the time that goes on exact answers, or on building many rulebooks.
    if [[ ${QUICK:-} && $experiment == *-robustness.toml ]]; then
        flags+=(--set study.samples=16 --set 'study.vary=["rulebook.fire.removes-on"]')
    elif [[ ${QUICK:-} ]]; then
        flags+=(--method sample)
    fi
    "$sandtable" run "$experiment" "${flags[@]}" "$@"
done

"$sandtable" chart --spec "$here/figures.toml" --out "$figures"

# In cell 5, Red attacks the expert head on.
"$sandtable" replay "$root/experiments/doctrines.toml" --cell 5 --find --turn 3 --width 230 \
    --set "title=A head-on attack loses its right wing" --map "$figures/battle.png" >/dev/null
