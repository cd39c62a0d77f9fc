#include <fmt/format.h>

#include <filesystem>
#include <limits>

#include "cli/command.hpp"
#include "cli/printing/output.hpp"
#include "cli/viewer/replay_recorder.hpp"
#include "core/base/text.hpp"
#include "run/replay.hpp"
#include "store/posix.hpp"

namespace palestra {
namespace {

void write_whole(const std::string& path, const std::string& text) {
  const std::string unfinished = path + ".tmp";
  posix::File(unfinished, posix::File::Access::kReplace).write(0, text);
  posix::replace(unfinished, path);
}

// A replay may replace an earlier one, and nothing else.
void check_page_path(const std::string& path) {
  if (!posix::exists(path)) return;
  if (posix::is_regular_file(path) &&
      ReplayRecorder::is_replay_page(posix::File(path, posix::File::Access::kRead).read(0, 1024))) {
    return;
  }
  throw InputError({path}, "this exists and is no replay", "choose another name, or remove it");
}

void check_survivors_folder(const std::string& folder) {
  std::error_code error;
  if (!posix::exists(folder) ||
      (std::filesystem::is_directory(folder, error) && std::filesystem::is_empty(folder, error))) {
    return;
  }
  throw InputError({folder}, "this exists and is no empty folder", "name a new folder");
}

void write_survivors(const std::string& folder, const WorldType& type, const RoundSetup& setup,
                     const World& world) {
  const std::vector<Survivor> survivors = world.survivors();
  if (!survivors.empty()) std::filesystem::create_directories(folder);
  int number = 0;
  for (const Survivor& survivor : survivors) {
    std::string name = setup.species[survivor.species].name.substr(0, 200);
    std::replace(name.begin(), name.end(), '/', '_');
    write_whole(fmt::format("{}/{:04}-{}-x{}{}", folder, ++number, name, survivor.count,
                            type.info().extensions.front()),
                survivor.text);
  }
  fmt::print("Wrote {} to {}.\n", counted(number, "species file"), folder);
}

std::string outcome_text(const RoundSetup& setup, const RoundResult& result) {
  const std::string length = counted(result.cycles, "cycle");
  std::string text = result.winner == kNobody
                         ? fmt::format("No winner: {} after {}", name_of(result.ending), length)
                         : fmt::format("{} wins by {} after {}", setup.species[result.winner].name,
                                       name_of(result.ending), length);
  if (!result.note.empty()) text += ", as " + result.note;
  for (const Foul& foul : result.fouls) {
    text += fmt::format("; {} fouled in cycle {} by {}", setup.species[foul.species].name,
                        foul.cycle, foul.act);
  }
  return text + ".";
}

int replay(Context& context, const Arguments& arguments) {
  constexpr auto kLargest = std::numeric_limits<std::int64_t>::max();
  const std::int64_t row = arguments.has("match") ? arguments.integer("match", 0, kLargest) : 0;
  const std::int64_t number = arguments.has("round") ? arguments.integer("round", 1, kLargest) : 1;
  if (arguments.has("html")) check_page_path(arguments.text("html"));
  if (arguments.has("survivors")) check_survivors_folder(arguments.text("survivors"));

  const std::string& path = arguments.operands[0];
  const Replay round(context.worlds, ResultsFile(path), row, number);
  if (round.other_engine()) {
    print_diagnostics({{{path},
                        "its rounds were played under other rules (" + *round.other_engine() + ")",
                        "the digest will tell whether this one turns out the same"}},
                      "warning");
  }
  const RoundSetup& setup = round.setup();
  std::optional<ReplayRecorder> recorder;
  if (arguments.has("html")) recorder.emplace(setup, round.stored().cycles);
  Referee referee = round.play([&](const Referee& playing) {
    if (recorder) recorder->record(playing);
  });
  const RoundResult& result = referee.result();
  const std::string title = fmt::format("Match {}, round {}", row, number);
  fmt::print("{}, seed {}: {}\n", title, setup.seed, outcome_text(setup, result));
  if (result.digest != round.stored().digest) {
    throw std::runtime_error(
        fmt::format("the digest is {}, but {} was stored{}", hex_text(result.digest),
                    hex_text(round.stored().digest),
                    round.other_engine() ? "; replay it with the release that wrote it" : ""));
  }
  fmt::print("The digest {} matches.\n", hex_text(result.digest));
  if (recorder) {
    write_whole(arguments.text("html"), recorder->page(title, outcome_text(setup, result)));
    fmt::print("Open {} to watch it.\n", arguments.text("html"));
  }
  if (arguments.has("survivors")) {
    write_survivors(arguments.text("survivors"), round.plan().type(), setup, referee.world());
  }
  return kDone;
}

}  // namespace

Command replay_command() {
  return {"replay",
          "plays a stored round again and checks its digest",
          "OUT.h5 --match M --round R [OPTION...]",
          "out.h5 --match 0 --round 3 --html round.html",
          1,
          1,
          {{"match", "M", "its row in the results, from 0 (the default)"},
           {"round", "R", "its number in the match, from 1 (the default)"},
           {"html", "FILE", "write a page on which to watch it"},
           {"survivors", "FOLDER", "write what is alive at the end as species files"}},
          replay};
}

}  // namespace palestra
