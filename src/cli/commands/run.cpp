#include "cli/play.hpp"

namespace palestra {

Command run_command() {
  return {"run",
          "plays a job, alone on all cores or under mpirun or srun",
          "JOB.toml -o OUT.h5 [OPTION...]",
          "league.toml -o league.h5 --set contest.min_rounds=10",
          1,
          1,
          play_options(),
          [](Context& context, const Arguments& arguments) {
            return play(context, arguments, {.job_file = arguments.operands[0]});
          },
          true};
}

}  // namespace palestra
