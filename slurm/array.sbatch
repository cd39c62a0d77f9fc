#!/bin/bash
# Plays many small jobs, each on the cores of one node, into a folder of results:
#   sbatch --array=1-20 array.sbatch results/ duel.toml            one job under seeds 1 to 20
#   sbatch --array=1-3 array.sbatch results/ a.toml b.toml c.toml  one job file a task
# Options for `palestra run` go after the job files. A task requeues itself until it is done.
# Set PALESTRA if the program is not on PATH.
#SBATCH --job-name=palestra
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=4
#SBATCH --time=01:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -u
folder=${1:?give a folder for the results} task=${SLURM_ARRAY_TASK_ID:?submit with --array}
shift
jobs=() options=()
while (($# > 0)) && [[ $1 != -* ]]; do
  jobs+=("$1")
  shift
done
given=("$@")
if ((${#jobs[@]} == 1)); then
  job=${jobs[0]} options=(--set "seed=$task")
elif ((task >= 1 && task <= ${#jobs[@]})); then
  job=${jobs[task - 1]}
else
  echo "There is no job file number $task: give job files, and --array=1-${#jobs[@]}." >&2
  exit 2
fi
mkdir -p "$folder" || exit
output=$folder/$(basename "$job" .toml)-$task.h5
this_job=${SLURM_ARRAY_JOB_ID}_$task

# A busy controller may fail to answer, and the user's own defaults for squeue may hide the job.
unset "${!SQUEUE_@}"
ask() {
  for pause in 1 2 4 8 16 0; do
    answer=$(SLURM_TIME_FORMAT=%s squeue -h -j "$this_job" -o "$1") && [[ $answer ]] && return
    sleep "$pause"
  done
  return 1
}

# Palestra stops a little before this time. Slurm sets it by itself only from 23.02 on.
if ask %e; then
  export SLURM_JOB_END_TIME=$answer
elif [[ -z ${SLURM_JOB_END_TIME:-} ]]; then
  echo "squeue does not answer, so this slice will be killed at its limit. Submit it again then."
fi

# --fresh holds until a slice has published, which makes the output newer than this mark.
mark=$output.fresh-$SLURM_JOB_ID
for option in "${given[@]}"; do
  if [[ $option == --fresh ]]; then
    [[ -e $mark ]] || touch "$mark"
    [[ $output -nt $mark ]] && continue
  fi
  options+=("$option")
done

# As a job step it gets Slurm's signals by itself; this shell only has to outlive them.
trap : USR1 TERM
log=$(mktemp)
trap 'rm -f "$log"' EXIT
srun --mpi=none --ntasks=1 --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
  "${PALESTRA:-palestra}" run "$job" -o "$output" "${options[@]}" 2>&1 |
  (trap '' USR1 TERM && tee "$log")
status=${PIPESTATUS[0]}

# 75 means stopped early. Slurm requeues a pre-empted job itself, and a cancelled one must stay so.
[[ $status == 75 ]] || { rm -f "$mark"; exit "$status"; }
if ! ask %T; then
  echo "squeue does not answer, so the job is not requeued. Submit it again to go on."
  exit "$status"
fi
[[ $answer == RUNNING ]] || exit "$status"
if grep -qE '^palestra: no progress|"progressed":false' "$log"; then
  echo "This time slice moved no round on, so the job is not requeued. Ask for more --time."
  rm -f "$mark"
  exit "$status"
fi
trap - TERM # a requeue sends it, and may end scontrol before that has told of its success
for pause in 1 2 4 8 16 0; do
  scontrol requeue "$this_job" && exit
  sleep "$pause"
done
echo "Slurm did not requeue the job. Submit it again to go on."
exit "$status"
