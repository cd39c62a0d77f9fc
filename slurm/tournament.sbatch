#!/bin/bash
# Plays one job on many nodes, and requeues itself until the job is done:
#   sbatch --nodes=4 --ntasks-per-node=32 tournament.sbatch league.toml league.h5 [OPTION...]
# Set PALESTRA if the program is not on PATH, and SLURM_MPI_TYPE for another plugin than pmix.
#SBATCH --job-name=palestra
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
set -u
job=${1:?give a job file} output=${2:?give an output file}
options=()
for option in "${@:3}"; do
  # A later slice must not throw away the earlier ones' rounds.
  [[ $option == --fresh && ${SLURM_RESTART_COUNT:-0} -gt 0 ]] || options+=("$option")
done

# Palestra stops a little before this time. Slurm sets it by itself only from 23.02 on.
SLURM_JOB_END_TIME=$(SLURM_TIME_FORMAT=%s squeue -h -j "$SLURM_JOB_ID" -o %e)
export SLURM_JOB_END_TIME

# Signals reach the ranks by themselves; this shell only has to outlive them.
trap : USR1 TERM
log=$(mktemp)
trap 'rm -f "$log"' EXIT
srun --mpi="${SLURM_MPI_TYPE:-pmix}" --cpus-per-task="${SLURM_CPUS_PER_TASK:-1}" \
  "${PALESTRA:-palestra}" run "$job" -o "$output" "${options[@]}" 2>&1 |
  (trap '' USR1 TERM && tee "$log")
status=${PIPESTATUS[0]}

# 75 means stopped early. Slurm requeues a pre-empted job itself, and a cancelled one must stay so.
[[ $status == 75 && $(squeue -h -j "$SLURM_JOB_ID" -o %T) == RUNNING ]] || exit "$status"
if grep -q '^palestra: played 0 rounds' "$log"; then
  echo "This time slice finished no round, so the job is not requeued. Ask for more --time."
  exit "$status"
fi
scontrol requeue "$SLURM_JOB_ID"
