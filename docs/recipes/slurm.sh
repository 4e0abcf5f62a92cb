#!/usr/bin/env bash
# Plays an experiment as a Slurm job array, and merges it once every shard is done.
# Usage: slurm.sh SHARDS OUT EXPERIMENT [FLAGS OF RUN]...
# Run it in a folder that the nodes share. SBATCH_PARTITION, SBATCH_TIMELIMIT and the like apply.
set -euo pipefail
shards=$1 out=${2%/}
shift 2
mkdir -p "$out-logs"

# Each number of shards has its own folder, so that those of another try are never in the way.
parts=$out-shards/of-$shards
merge=(--out "$out") threads=1 before=
for flag; do
    case $flag in
    --replace | --force) merge=(--out "$out" --replace) ;;
    --threads=*) threads=${flag#*=} ;;
    esac
    if [[ $before == --threads ]]; then threads=$flag; fi
    before=$flag
done
for shard in $(seq "$shards"); do merge+=("$parts/$shard"); done

# A job that is stopped and queued again resumes from its checkpoint.
array=$(sbatch --parsable --array="1-$shards" --cpus-per-task="${CPUS:-$threads}" --requeue \
    --job-name=sandtable --output="$out-logs/%a.log" /dev/stdin "$shards" "$parts" "$@" <<'JOB'
#!/usr/bin/env bash
exec sandtable run --threads "$SLURM_CPUS_PER_TASK" "${@:3}" \
    --shard "$SLURM_ARRAY_TASK_ID/$1" --out "$2/$SLURM_ARRAY_TASK_ID"
JOB
)
sbatch --dependency="afterok:${array%%;*}" --kill-on-invalid-dep=yes \
    --job-name=sandtable-merge --output="$out-logs/merge.log" /dev/stdin "${merge[@]}" <<'JOB'
#!/usr/bin/env bash
exec sandtable merge "$@"
JOB
