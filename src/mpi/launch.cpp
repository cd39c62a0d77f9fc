#include "mpi/launch.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <thread>

namespace palestra {
namespace {

bool is_set(const char* name) { return std::getenv(name) != nullptr; }

long long number_from(const char* name) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::strtoll(text, nullptr, 10) : 0;
}

}  // namespace

Launch detect_launch() {
  char host[256] = {};
  gethostname(host, sizeof host - 1);
  Launch launch{host};
  // mpirun starts its helpers on other nodes with srun, and its ranks inherit that step's size.
  const bool under_mpirun = is_set("OMPI_COMM_WORLD_SIZE");
  launch.under_mpi = under_mpirun || is_set("PMIX_RANK") || is_set("PMI_RANK");
  if (!under_mpirun) {
    launch.srun_tasks = static_cast<int>(number_from("SLURM_STEP_NUM_TASKS"));
    launch.srun_task = static_cast<int>(number_from("SLURM_PROCID"));
  }
  // The shell of `srun --pty` or `salloc` hands the step's variables to whatever it starts.
  if (is_set("SLURM_PTY_PORT") && !launch.under_mpi) launch.srun_tasks = 0;

  cpu_set_t allowed;
  launch.cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  launch.default_threads = launch.under_mpi || launch.srun_tasks > 0 ? 1 : launch.cores;
  if (const long long given = number_from("SLURM_CPUS_PER_TASK"); given > 0) {
    launch.default_threads = static_cast<int>(given);
  }
  if (const long long end = number_from("SLURM_JOB_END_TIME"); end > 0) {
    launch.seconds_left = std::max(1.0, static_cast<double>(end - std::time(nullptr)));
  }
  return launch;
}

}  // namespace palestra
