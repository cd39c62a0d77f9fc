#!/bin/bash
# Plays one job on many nodes, and requeues itself until the job is done:
#   sbatch --nodes=4 --ntasks-per-node=32 tournament.sbatch league.toml league.h5 [OPTION...]
# Set PALESTRA if the program is not on PATH, and SLURM_MPI_TYPE for another plugin than pmix.
# Slurm copies a script to the node by itself, so this one and array.sbatch each stand alone.
#SBATCH --job-name=palestra
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -u
job=${1:?give a job file} output=${2:?give an output file} given=("${@:3}") options=()
this_job=$SLURM_JOB_ID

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

# Signals reach the ranks by themselves; this shell only has to outlive them.
trap : USR1 TERM
log=$(mktemp)
trap 'rm -f "$log"' EXIT
srun --mpi="${SLURM_MPI_TYPE:-pmix}" --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
  "${PALESTRA:-palestra}" run "$job" -o "$output" "${options[@]}" 2>&1 |
  (trap '' USR1 TERM && tee "$log")
status=${PIPESTATUS[0]}

# A run that has published ends a stalled rank by force, and srun then reports the kill.
if ((status > 128)) && grep -qE '^palestra: played |"event":"outcome"' "$log"; then
  status=0
  grep -qE '^palestra: stopped early|"status":75' "$log" && status=75
  grep -qE 'it is not scored|"status":1,' "$log" && status=1
fi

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
