// Plays one stretch of a round, so that a test can hand a round from process to process:
//   snapshot_step ROUND FILE CYCLES
// ROUND is a job, whose first round is played, or WORLD:N for that sample round. It goes on from
// FILE if that exists. After CYCLES cycles it saves to FILE; if the round ends first, it prints the
// round's length and digest.
#include <fstream>
#include <iostream>
#include <iterator>

#include "core/base/text.hpp"
#include "core/round/round_spec.hpp"
#include "core/round/snapshot.hpp"
#include "core/tournament/match.hpp"
#include "core/worlds/registry.hpp"
#include "job/load_job.hpp"

namespace palestra {
namespace {

std::pair<const WorldType*, RoundSetup> round_named(const std::string& name) {
  const Worlds worlds = built_in_worlds();
  for (const WorldType* type : worlds) {
    const std::string prefix = type->info().name + ":";
    if (!name.starts_with(prefix)) continue;
    return {type,
            set_up(*type, type->signature_rounds().at(std::stoi(name.substr(prefix.size()))).spec)};
  }
  const Plan plan = load_job(worlds, {.job_file = name}).plan;
  return {&plan.type(), plan.round_setup(Match(plan, 0, 0, {plan.contestants()}).ticket(1))};
}

void play_stretch(const std::string& round, const std::string& path, std::int64_t cycles) {
  const auto [type, setup] = round_named(round);
  const Snapshots snapshots(*type);
  std::ifstream file(path, std::ios::binary);
  Referee referee =
      file ? snapshots.restore(setup, 0, std::string(std::istreambuf_iterator(file), {}))
                 .value()
                 .referee
           : Referee(*type, setup);
  for (; cycles > 0 && !referee.finished(); --cycles) referee.step();
  if (referee.finished()) {
    std::cout << referee.cycle() << ' ' << hex_text(referee.result().digest) << '\n';
  } else {
    std::ofstream(path, std::ios::binary) << snapshots.save(referee, 0, 0);
  }
}

}  // namespace
}  // namespace palestra

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  try {
    palestra::play_stretch(argv[1], argv[2], std::stoll(argv[3]));
  } catch (const std::out_of_range&) {
    return 3;  // there is no such sample round
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
