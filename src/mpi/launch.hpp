#pragma once

#include <optional>
#include <string>

namespace palestra {

// How this process was started, as its environment tells.
struct Launch {
  std::string host, folder;
  bool under_mpi = false;  // by mpirun, or by srun with a PMI plugin
  int copies = 0;          // that its launcher started; 0 without one, or if it does not say
  int copy = 0;            // which of them this is
  int cores = 1;           // that it may run on
  // One under a launcher and all cores alone, unless Slurm's CPUs per task say otherwise.
  int default_threads = 1;
  // Seconds until Slurm ends the job, if that is known. It may be negative.
  std::optional<double> seconds_left;

  // A single copy has nobody to talk to, and a launcher lets MPI start only once in each.
  bool needs_mpi() const { return under_mpi && copies != 1; }
};

Launch detect_launch();

// Throws InputError if the launcher started more copies than MPI has joined into `ranks`.
void require_joined(const Launch& launch, int ranks);

inline constexpr const char* kHowToRunSeparateJobs =
    "for separate jobs, start each without a launcher or under its own, or use slurm/array.sbatch";

}  // namespace palestra
