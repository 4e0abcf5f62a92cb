#!/usr/bin/env bash
# Plays an experiment as a Slurm job array, and merges it once every shard is done.
# Usage: slurm.sh SHARDS OUT EXPERIMENT [FLAGS OF RUN]...
# Run it in a folder that the nodes share. SBATCH_PARTITION, SBATCH_TIMELIMIT and the like apply.
set -euo pipefail
shards=$1 out=$2
shift 2
mkdir -p "$out-logs"

# A job that is stopped and queued again resumes from its checkpoint.
array=$(sbatch --parsable --array="1-$shards" --cpus-per-task="${CPUS:-1}" --requeue \
    --job-name=sandtable --output="$out-logs/%a.log" /dev/stdin "$shards" "$out" "$@" <<'JOB'
#!/usr/bin/env bash
exec sandtable run "${@:3}" --threads "$SLURM_CPUS_PER_TASK" \
    --shard "$SLURM_ARRAY_TASK_ID/$1" --out "$2-shards/$SLURM_ARRAY_TASK_ID"
JOB
)
sbatch --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --job-name=sandtable-merge --output="$out-logs/merge.log" /dev/stdin "$out" <<'JOB'
#!/usr/bin/env bash
exec sandtable merge "$1-shards"/* --out "$1"
JOB
