#include "mpi/launch.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <thread>

#include "core/base/error.hpp"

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
  std::error_code ignored;
  Launch launch{host, std::filesystem::current_path(ignored)};
  launch.under_mpi = is_set("OMPI_COMM_WORLD_SIZE") || is_set("PMIX_RANK") || is_set("PMI_RANK");
  // The shell of `srun --pty` or `salloc` hands the step's variables to whatever it starts.
  const bool in_shell = is_set("SLURM_PTY_PORT") && !launch.under_mpi;
  // mpirun starts its helpers on other nodes with srun, and its ranks inherit that step's size.
  for (const auto& [size, rank] :
       {std::pair("OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK"),
        std::pair("PMI_SIZE", "PMI_RANK"), std::pair("SLURM_STEP_NUM_TASKS", "SLURM_PROCID")}) {
    if (launch.copies > 0 || in_shell) break;
    launch.copies = static_cast<int>(number_from(size));
    launch.copy = static_cast<int>(number_from(rank));
  }

  cpu_set_t allowed;
  launch.cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
  launch.default_threads = launch.under_mpi || launch.copies > 0 ? 1 : launch.cores;
  if (const long long given = number_from("SLURM_CPUS_PER_TASK"); given > 0) {
    launch.default_threads = static_cast<int>(given);
  }
  if (const long long end = number_from("SLURM_JOB_END_TIME"); end > 0) {
    launch.seconds_left = static_cast<double>(end - std::time(nullptr));
  }
  return launch;
}

void require_joined(const Launch& launch, int ranks) {
  if (launch.copies <= ranks) return;
  const std::string separate =
      "started " + std::to_string(launch.copies) + " separate copies, each of which is rank 0";
  if (launch.under_mpi) {
    throw InputError(
        {}, "this launcher is not of the MPI that palestra was built with, and " + separate,
        "use the mpirun of the MPI that `ldd palestra` names, or build palestra with this one");
  }
  throw InputError(
      {}, "srun " + separate,
      std::string("join them with `srun --mpi=pmix` (see `srun --mpi=list`), or use mpirun; ") +
          kHowToRunSeparateJobs);
}

}  // namespace palestra
