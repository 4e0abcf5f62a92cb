#!/usr/bin/env bash
# Plays an experiment in shards with GNU parallel, and merges them.
# Usage: parallel.sh SHARDS OUT EXPERIMENT [FLAGS OF RUN]...
set -euo pipefail
shards=$1 out=$2
shift 2

seq "$shards" | parallel --quote --halt now,fail=1 \
    sandtable run "$@" --threads 1 --shard "{}/$shards" --out "$out-shards/{}"
sandtable merge "$out-shards"/* --out "$out"
