#!/bin/bash
# Plays many small jobs, each on the cores of one node, into a folder of results:
#   sbatch --array=1-20 array.sbatch results/ duel.toml            one job under seeds 1 to 20
#   sbatch --array=1-3 array.sbatch results/ a.toml b.toml c.toml  one job file a task
# Set PALESTRA if the program is not on PATH. Submitting again goes on with what is unfinished.
#SBATCH --job-name=palestra
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=4
#SBATCH --time=01:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -eu
folder=${1:?give a folder for the results} task=${SLURM_ARRAY_TASK_ID:?submit with --array}
shift
if (($# == 1)); then
  job=$1 options=(--set "seed=$task")
elif ((task >= 1 && task <= $#)); then
  job=${!task} options=()
else
  echo "There is no job file number $task: give job files, and --array=1-$#." >&2
  exit 2
fi
mkdir -p "$folder"

# Palestra stops a little before this time. Slurm sets it by itself only from 23.02 on.
SLURM_JOB_END_TIME=$(SLURM_TIME_FORMAT=%s squeue -h -j "${SLURM_ARRAY_JOB_ID}_$task" -o %e)
export SLURM_JOB_END_TIME
exec "${PALESTRA:-palestra}" run "$job" -o "$folder/$(basename "$job" .toml)-$task.h5" \
  "${options[@]}"
