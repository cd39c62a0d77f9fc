#include <fmt/format.h>

#include "cli/command.hpp"
#include "core/base/text.hpp"
#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/round/signature.hpp"

namespace palestra {
namespace {

int bench(Context& context, const Arguments& arguments) {
  const Worlds worlds = worlds_named(context.worlds, arguments.operands);
  fmt::print("World       Engine signature  Agent-cycles  CPU seconds  Agent-cycles a second\n");
  for (const WorldType* type : worlds) {
    std::int64_t work = 0;
    const double start = thread_cpu_seconds();
    for (const RoundSpec& spec : type->bench_rounds()) {
      RoundSetup setup = set_up(*type, spec);
      setup.plain = arguments.has("plain");
      work += play_round(*type, setup).agent_cycles;
    }
    const double seconds = thread_cpu_seconds() - start;
    fmt::print("{:12}{}{:14}{:13.2f}{:23.0f}\n", type->info().name,
               hex_text(engine_signature(*type, arguments.has("plain")).number), work, seconds,
               static_cast<double>(work) / seconds);
    std::fflush(stdout);
  }
  return kDone;
}

}  // namespace

Command bench_command() {
  return {"bench",
          "plays a fixed workload on one thread, and prints its speed and the engine signature",
          "[WORLD...] [--plain]",
          "darwinbots",
          0,
          kAnyNumber,
          {{"plain", "", "use the plain twins of the tuned routines, which is slow"}},
          bench};
}

}  // namespace palestra
