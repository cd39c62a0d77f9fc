// What a run of each bot's DNA takes on each path, and what it takes to compile it.
//
//   darwinbots_dna_speed [FOLDER]
//
// The memories are those that the bot has in a duel with the example hunter.
#include <cmath>
#include <cstdio>

#include "../darwinbots/cpu_time.hpp"
#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/worlds/darwinbots/dna/bot_files.hpp"
#include "core/worlds/darwinbots/dna/subject.hpp"
#include "core/worlds/darwinbots/dna/text/loader.hpp"
#include "core/worlds/darwinbots/world.hpp"

namespace palestra::darwinbots::dna {
namespace {

constexpr Prices kLeaguePrices = {0, 0, 0, 0, 0, 0.004, 0, 0.04, 0};
constexpr std::size_t kMemories = 500;
constexpr double kSecondsEach = 0.02;

std::vector<Cells> memories_of(const Source& bot) {
  const SpeciesEntry rival = {"rival", bot_named(bots_in(kExampleBots), "hunter")};
  RoundSetup setup = set_up(world_type(), {"modern", {}, {}, {{"bot", bot}, rival}});
  setup.probed = true;
  Texts addresses;
  for (int cell = 1; cell <= kCells; ++cell) addresses.push_back(std::to_string(cell));

  std::vector<Cells> memories;
  for (Referee referee(world_type(), setup); !referee.finished() && memories.size() < kMemories;) {
    referee.step();
    if (referee.cycle() % 10 != 1) continue;
    for (const ProbeRow& row : referee.world().probe(addresses)) {
      if (std::get<std::string>(row[1]) != "bot") continue;
      std::transform(row.end() - kCells, row.end(), memories.emplace_back().begin() + 1,
                     [](const ProbeField& cell) { return std::get<std::int64_t>(cell); });
    }
  }
  // Where the bot dies young, its memories are used more than once.
  for (std::size_t i = 0; memories.size() < kMemories; ++i) memories.push_back(memories.at(i));
  return memories;
}

double nanoseconds_to_run(const Genome& genome, Path path, const std::vector<Cells>& memories) {
  Subject subject(genome, path, kLeaguePrices);
  std::vector<Cells> copies;
  double seconds = 0, runs = 0;
  for (; seconds < kSecondsEach; runs += static_cast<double>(memories.size())) {
    copies = memories;
    const double start = cpu_seconds();
    for (Cells& cells : copies) {
      subject.runner.run(*subject.compiled, cells.data(), cells[cell::kXpos], cells[cell::kYpos],
                         subject.marks);
    }
    seconds += cpu_seconds() - start;
  }
  return 1e9 * seconds / runs;
}

// New prices make a runner compile its DNA again.
double microseconds_to_compile(const Genome& genome, Path path) {
  Subject subject(genome, path);
  Prices prices = kLeaguePrices;
  const double start = cpu_seconds();
  int count = 0;
  for (; cpu_seconds() - start < kSecondsEach; ++count) {
    prices[static_cast<int>(Kind::kStore)] += 1e-6;
    subject.runner.set_prices(prices);
  }
  return 1e6 * (cpu_seconds() - start) / count;
}

void measure(const std::vector<Source>& bots) {
  std::printf("%31s %28s %19s\n", "", "nanoseconds a run", "microseconds to");
  std::printf("%-24s %6s %8s %9s %9s %9s %9s\n", "bot", "tokens", "plain", "portable", "native",
              "portable", "native");
  double portable_logs = 0, native_logs = 0;
  for (const Source& bot : bots) {
    Diagnostics ignored;
    const Genome genome = load_genome(bot, ignored);
    const std::vector<Cells> memories = memories_of(bot);
    const double plain = nanoseconds_to_run(genome, Path::kPlain, memories);
    const double portable = nanoseconds_to_run(genome, Path::kPortable, memories);
    const double native = nanoseconds_to_run(genome, Path::kNative, memories);
    std::printf("%-24.24s %6d %8.0f %9.0f %9.0f %9.1f %9.1f\n", bot.file.c_str(), genome.length(),
                plain, portable, native, microseconds_to_compile(genome, Path::kPortable),
                microseconds_to_compile(genome, Path::kNative));
    portable_logs += std::log(plain / portable);
    native_logs += std::log(plain / native);
  }
  const auto count = static_cast<double>(bots.size());
  std::printf("times the plain speed, as geometric means: portable %.1f, native %.1f\n",
              std::exp(portable_logs / count), std::exp(native_logs / count));
}

}  // namespace
}  // namespace palestra::darwinbots::dna

int main(int count, char** words) {
  using namespace palestra::darwinbots;
  try {
    auto bots = bots_in(count > 1 ? words[1] : kRealBots);
    dna::measure(bots.empty() && count == 1 ? bots_in(kExampleBots) : bots);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
