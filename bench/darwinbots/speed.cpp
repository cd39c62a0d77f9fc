// Bot-cycles per CPU second over a league, beside a baseline: the yardstick engine if there is one,
// else our own plain twins. The two take turns, pairing by pairing.
//
//   darwinbots_speed [--yardstick PROGRAM | --plain | --alone] [--preset NAME] [--seed N]
//                    [--rounds N] [--every N] [BOT.txt...]
//
// Each pair of the bots plays one round under `aggressive`, and `--every N` takes each Nth pair.
// With no bots it plays the community's, or failing those the example bots.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "core/base/text.hpp"
#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"
#include "core/worlds/darwinbots/world.hpp"
#include "cpu_time.hpp"

namespace palestra::darwinbots {
namespace {

struct Pair {
  std::string first, second;
};

struct Options {
  std::string yardstick = PALESTRA_SOURCE_DIR "/../shared/yardstick/plain";
  std::string preset = "aggressive";
  bool alone = false;
  int seed = 1, rounds = 1, every = 1;
  Texts bots;
};

struct Tally {
  double bot_cycles = 0, cycles = 0, seconds = 0;

  double speed() const { return bot_cycles / seconds; }
  void add(const Tally& more) {
    bot_cycles += more.bot_cycles;
    cycles += more.cycles;
    seconds += more.seconds;
  }
};

bool readable(const std::string& path) { return access(path.c_str(), R_OK) == 0; }

Texts standard_bots() {
  const char* community = PALESTRA_SOURCE_DIR "/../shared/bots";
  Texts bots;
  for (const auto& entry : std::filesystem::directory_iterator(
           readable(community) ? community : PALESTRA_SOURCE_DIR "/jobs/bots")) {
    if (entry.path().extension() == ".txt") bots.push_back(entry.path());
  }
  std::sort(bots.begin(), bots.end());
  return bots;
}

std::vector<Pair> pairs(const Options& options) {
  std::vector<Pair> taken;
  int count = 0;
  for (auto first = options.bots.begin(); first != options.bots.end(); ++first) {
    for (auto second = first + 1; second != options.bots.end(); ++second) {
      if (count++ % options.every == 0) taken.push_back({*first, *second});
    }
  }
  return taken;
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

// Times what the yardstick times: each round from its seeding on, but not the loading of files.
Tally play(const Options& options, const Pair& pair, bool plain, Hash& digests) {
  RoundSpec spec{options.preset, {}, {}, {read_bot("a", pair.first), read_bot("b", pair.second)}};
  Tally tally;
  for (int round = 0; round < options.rounds; ++round) {
    spec.seed = Hash().add(options.seed).add(round).value();
    RoundSetup setup = set_up(world_type(), spec);
    setup.plain = plain;
    const double start = cpu_seconds();
    const RoundResult result = play_round(world_type(), setup);
    tally.add({static_cast<double>(result.agent_cycles), static_cast<double>(result.cycles),
               cpu_seconds() - start});
    digests.add(result.digest);
    std::swap(spec.species[0], spec.species[1]);  // they take turns to be seeded first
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

Tally ask_yardstick(const Options& options, const Pair& pair) {
  const std::string command =
      shell_word(options.yardstick) + " duel " + shell_word(pair.first) + " " +
      shell_word(pair.second) + " --preset " + shell_word(options.preset) + " --rounds " +
      std::to_string(options.rounds) + " --seed " + std::to_string(options.seed);
  Tally tally;
  std::FILE* output = popen(command.c_str(), "r");
  std::array<char, 4096> line{};
  while (output != nullptr && std::fgets(line.data(), line.size(), output) != nullptr) {
    tally.add({json_number(line.data(), "bot_cycles"), json_number(line.data(), "cycles"),
               json_number(line.data(), "cpu_seconds")});
  }
  if (output == nullptr || pclose(output) != 0 || tally.cycles == 0) {
    throw InputError({options.yardstick},
                     "gave no figures for " + pair.first + " and " + pair.second, "try --plain");
  }
  return tally;
}

Options read_options(const Texts& words) {
  Options options;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool has_value = i + 1 < words.size();
    const int number = has_value ? std::atoi(words[i + 1].c_str()) : 0;
    if (!words[i].starts_with("--")) {
      options.bots.push_back(words[i]);
    } else if (words[i] == "--plain") {
      options.yardstick.clear();
    } else if (words[i] == "--alone") {
      options.alone = true;
    } else if (has_value && (words[i] == "--yardstick" || words[i] == "--preset")) {
      (words[i] == "--preset" ? options.preset : options.yardstick) = words[i + 1];
      if (words[i++] == "--yardstick" && !readable(options.yardstick))
        throw InputError({options.yardstick}, "cannot be read", "give the engine's path");
    } else if (number > 0 && words[i] == "--seed") {
      options.seed = number, ++i;
    } else if (number > 0 && words[i] == "--rounds") {
      options.rounds = number, ++i;
    } else if (number > 0 && words[i] == "--every") {
      options.every = number, ++i;
    } else {
      throw InputError({words[i]}, "is no option, or lacks its value",
                       "give --yardstick PROGRAM, --plain, --alone, --preset NAME, --seed N, "
                       "--rounds N or --every N");
    }
  }
  if (options.bots.empty()) options.bots = standard_bots();
  if (options.bots.size() < 2) throw InputError({}, "a league needs two bots", "give more");
  return options;
}

void print_row(const char* engine, const Tally& tally) {
  std::printf("%-10s %6.0f %12.0f %8.2f %13.0f\n", engine, tally.bot_cycles / tally.cycles,
              tally.bot_cycles, tally.seconds, tally.speed());
}

void compare(const Options& options) {
  const bool has_yardstick = readable(options.yardstick);
  Tally ours, baseline;
  Hash digests, plain_digests;
  std::vector<double> ratios;
  for (const Pair& pair : pairs(options)) {
    const Tally own = play(options, pair, false, digests);
    ours.add(own);
    if (options.alone) continue;
    const Tally other =
        has_yardstick ? ask_yardstick(options, pair) : play(options, pair, true, plain_digests);
    baseline.add(other);
    ratios.push_back(own.speed() / other.speed());
  }
  std::printf("%-10s %6s %12s %8s %13s\n", "engine", "bots", "bot-cycles", "seconds",
              "bot-cycles/s");
  print_row("palestra", ours);
  if (!options.alone) {
    print_row(has_yardstick ? "yardstick" : "plain", baseline);
    std::sort(ratios.begin(), ratios.end());
    const auto tenth = [&](std::size_t tenths) {
      return ratios[(ratios.size() - 1) * tenths / 10];
    };
    std::printf("ratio %.1f; of %zu pairings the median is %.1f, and 80%% lie from %.1f to %.1f\n",
                ours.speed() / baseline.speed(), ratios.size(), tenth(5), tenth(1), tenth(9));
  }
  if (!options.alone && !has_yardstick && plain_digests.value() != digests.value())
    throw std::logic_error("the plain twins played other rounds");
  std::printf("digest of all rounds %s\n", hex_text(digests.value()).c_str());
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
