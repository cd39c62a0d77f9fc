#pragma once

#include <string>

namespace palestra {

// How this process was started, as its environment tells.
struct Launch {
  std::string host;
  bool under_mpi = false;  // by mpirun, or by srun with a PMI plugin
  int srun_tasks = 0;      // the size of the Slurm step that it is a task of
  int srun_task = 0;
  int cores = 1;  // that it may run on
  // One under a launcher and all cores alone, unless Slurm's CPUs per task say otherwise.
  int default_threads = 1;
  // Seconds until Slurm ends the job, or 0 if that is not known.
  double seconds_left = 0;
};

Launch detect_launch();

}  // namespace palestra
