#!/usr/bin/env bash
# Plays an experiment in shards with GNU parallel, and merges them.
# Usage: parallel.sh SHARDS OUT EXPERIMENT [FLAGS OF RUN]...
set -euo pipefail
shards=$1 out=${2%/}
shift 2

# Each number of shards has its own folder, so that those of another try are never in the way.
parts=$out-shards/of-$shards
merge=(--out "$out")
for flag; do
    case $flag in --replace | --force) merge=(--out "$out" --replace) ;; esac
done

# A --threads among the flags comes later, and so wins.
seq "$shards" | parallel --quote --halt now,fail=1 \
    sandtable run --threads 1 "$@" --shard "{}/$shards" --out "$parts/{}"
for shard in $(seq "$shards"); do merge+=("$parts/$shard"); done
sandtable merge "${merge[@]}"
