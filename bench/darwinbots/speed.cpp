// Bot-cycles per CPU second in duels under the modern preset, beside a baseline: the yardstick
// engine if there is one, else our own plain twins.
//
//   darwinbots_speed [--yardstick PROGRAM | --plain | --alone] [--seed N] [--only WORKLOAD]
//                    [A.txt B.txt ROUNDS]...
//
// With no bots it plays the six standard workloads, or failing those the rounds of `palestra
// bench`.
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <fstream>
#include <sstream>

#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/worlds/darwinbots/world.hpp"
#include "cpu_time.hpp"

namespace palestra::darwinbots {
namespace {

struct Workload {
  std::string name, first, second;
  int rounds;
};

struct Options {
  std::string yardstick = PALESTRA_SOURCE_DIR "/../shared/yardstick/plain";
  bool alone = false;
  int seed = 1;
  std::string only;
  std::vector<Workload> workloads;
};

struct Tally {
  double bot_cycles = 0, cycles = 0, seconds = 0;

  double speed() const { return bot_cycles / seconds; }
};

bool readable(const std::string& path) { return access(path.c_str(), R_OK) == 0; }

std::vector<Workload> standard_workloads() {
  const std::string folder = PALESTRA_SOURCE_DIR "/../shared/bots/";
  if (!readable(folder)) return {};
  const auto duel = [&](const char* name, const char* first, const char* second, int rounds) {
    return Workload{name, folder + first + ".txt", folder + second + ".txt", rounds};
  };
  return {
      duel("small DNA", "Animal_Minimalis", "Animal_Minimalis_Connubialis", 10),
      duel("typical", "Callidus(F1)(Shen)-05.04.05", "Excalibur 1.12 (F2)(Light)-06.03.07", 20),
      duel("viruses", "Locust(F1)(Moonfisher)", "Reaper (F1)(Googlyeyesultra)-17.07.07", 20),
      duel("large DNA", "Etch Mk II(F1)(abyaly)-15.03.2008", "Spinnerv1.52", 10),
      duel("multibots", "Saber", "Seasnake 1.0 (MB)(EricL) - 23.04.08", 1),
      duel("swarm", "Fruit_Fliesv0.21", "Quickdraw(F1)(Moonfisher)", 1),
  };
}

SpeciesEntry read_bot(const std::string& name, const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError({path}, "cannot be read", "give the path of a bot file");
  std::ostringstream bytes;
  bytes << file.rdbuf();
  std::string text = bytes.str();
  std::erase(text, '\r');
  return {name, {path, text}};
}

// The two take turns to be seeded first.
std::vector<RoundSpec> specs(const Workload& workload, int seed) {
  RoundSpec spec{"modern", {}, {}, {read_bot("a", workload.first), read_bot("b", workload.second)}};
  std::vector<RoundSpec> rounds;
  for (int round = 0; round < workload.rounds; ++round) {
    spec.seed = Hash().add(seed).add(round).value();
    rounds.push_back(spec);
    std::swap(spec.species[0], spec.species[1]);
  }
  return rounds;
}

// Times what the yardstick times: each round from its seeding on, but not the loading of files.
Tally play(const std::vector<RoundSpec>& rounds, bool plain) {
  Tally tally;
  for (const RoundSpec& spec : rounds) {
    RoundSetup setup = set_up(world_type(), spec);
    setup.plain = plain;
    const double start = cpu_seconds();
    const RoundResult result = play_round(world_type(), setup);
    tally.seconds += cpu_seconds() - start;
    tally.bot_cycles += static_cast<double>(result.agent_cycles);
    tally.cycles += static_cast<double>(result.cycles);
  }
  return tally;
}

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

double json_number(const std::string& line, const std::string& key) {
  const std::size_t at = line.find('"' + key + "\":");
  return at == std::string::npos ? 0 : std::stod(line.substr(at + key.size() + 3));
}

Tally ask_yardstick(const Options& options, const Workload& workload) {
  const std::string command = shell_word(options.yardstick) + " duel " +
                              shell_word(workload.first) + " " + shell_word(workload.second) +
                              " --preset modern --rounds " + std::to_string(workload.rounds) +
                              " --seed " + std::to_string(options.seed);
  Tally tally;
  std::FILE* output = popen(command.c_str(), "r");
  std::array<char, 4096> line{};
  while (output != nullptr && std::fgets(line.data(), line.size(), output) != nullptr) {
    tally.bot_cycles += json_number(line.data(), "bot_cycles");
    tally.cycles += json_number(line.data(), "cycles");
    tally.seconds += json_number(line.data(), "cpu_seconds");
  }
  if (output == nullptr || pclose(output) != 0 || tally.seconds == 0) {
    throw InputError({options.yardstick}, "gave no figures for " + workload.name, "try --plain");
  }
  return tally;
}

// Returns the ratio.
double print_row(const std::string& name, const Tally& ours, const Tally& baseline) {
  std::printf("%-12s %6.0f %12.0f", name.c_str(), ours.bot_cycles / ours.cycles, ours.speed());
  if (baseline.seconds > 0) {
    std::printf(" %6.0f %12.0f %7.1f", baseline.bot_cycles / baseline.cycles, baseline.speed(),
                ours.speed() / baseline.speed());
  }
  std::printf("\n");
  std::fflush(stdout);
  return ours.speed() / baseline.speed();
}

Options read_options(const Texts& words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::size_t more = words.size() - i - 1;
    if (words[i] == "--plain") {
      options.yardstick.clear();
    } else if (words[i] == "--alone") {
      options.alone = true;
    } else if (words[i] == "--yardstick" && more > 0) {
      options.yardstick = words[++i];
    } else if (words[i] == "--only" && more > 0) {
      options.only = words[++i];
    } else if (words[i] == "--seed" && more > 0) {
      options.seed = std::atoi(words[++i].c_str());
    } else if (more >= 2 && std::atoi(words[i + 2].c_str()) > 0) {
      const std::string name = "pairing " + std::to_string(options.workloads.size() + 1);
      options.workloads.push_back({name, words[i], words[i + 1], std::atoi(words[i + 2].c_str())});
      i += 2;
    } else {
      throw InputError({words[i]}, "is no option and starts no pairing",
                       "give --yardstick PROGRAM, --plain, --alone, --seed N, --only WORKLOAD or "
                       "A.txt B.txt ROUNDS");
    }
  }
  if (options.workloads.empty()) options.workloads = standard_workloads();
  return options;
}

void compare(const Options& options) {
  const bool has_yardstick = readable(options.yardstick) && !options.workloads.empty();
  std::printf("%-12s %6s %12s", "workload", "bots", "palestra/s");
  if (!options.alone)
    std::printf(" %6s %12s %7s", "bots", has_yardstick ? "yardstick/s" : "plain/s", "ratio");
  std::printf("\n");
  if (options.workloads.empty()) {
    const std::vector<RoundSpec> rounds = world_type().bench_rounds();
    print_row("built in", play(rounds, false), options.alone ? Tally{} : play(rounds, true));
  }
  double logs = 0;
  int count = 0;
  for (const Workload& workload : options.workloads) {
    if (!workload.name.starts_with(options.only)) continue;
    const std::vector<RoundSpec> rounds = specs(workload, options.seed);
    const Tally ours = play(rounds, false);
    Tally baseline;
    if (!options.alone)
      baseline = has_yardstick ? ask_yardstick(options, workload) : play(rounds, true);
    logs += std::log(print_row(workload.name, ours, baseline));
    ++count;
  }
  if (count > 1 && !options.alone)
    std::printf("geometric mean of the ratios: %.1f\n", std::exp(logs / count));
}

}  // namespace
}  // namespace palestra::darwinbots

int main(int count, char** words) {
  try {
    palestra::darwinbots::compare(palestra::darwinbots::read_options({words + 1, words + count}));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
