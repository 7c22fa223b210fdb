#!/bin/bash
# One shard of a sweep or of a check of failures, as a task of a Slurm job array. Submit it from the
# folder that holds ./frond, or set FROND:
#
#   sbatch --array=1-32 examples/slurm/shard.sbatch 32 parts sweep torus:32x32 --seeds 32
#   sbatch --array=1-32 examples/slurm/shard.sbatch 32 parts verify fattree:32 --failures 1
#
# The number of shards is an argument, so that --array=7 can repeat one of them.
#SBATCH --cpus-per-task=4
#SBATCH --mem=4G
set -euo pipefail

shards=$1 folder=$2 command=$3
shift 3
mkdir -p "$folder"
part=$folder/$SLURM_ARRAY_TASK_ID
frond=("${FROND:-./frond}" "$command" "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards")

# Unless the cluster confines its tasks, Java would take the whole node's cores and memory for its own.
export FROND_JAVA_OPTS="-XX:ActiveProcessorCount=$SLURM_CPUS_PER_TASK -XX:MaxRAM=${SLURM_MEM_PER_NODE}m ${FROND_JAVA_OPTS:-}"

status=0
if [ "$command" = sweep ]; then
  "${frond[@]}" -o "$part.json" || status=$?
else
  "${frond[@]}" --json >"$part.new" || status=$?
  if [ "$status" -le 1 ] && [ -s "$part.new" ]; then
    mv "$part.new" "$part.json"
  fi
fi
# Status 1 is a finding, which the merge reports: the task itself has done its work.
if [ "$status" = 1 ] && [ -s "$part.json" ]; then status=0; fi
exit "$status"
