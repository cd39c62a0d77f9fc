#include <fmt/format.h>

#include <filesystem>
#include <limits>

#include "cli/command.hpp"
#include "cli/printing/output.hpp"
#include "cli/viewer/replay_page.hpp"
#include "core/base/text.hpp"
#include "run/replay.hpp"
#include "store/posix.hpp"

namespace palestra {
namespace {

constexpr std::int64_t kUsualKilobytes = 17'000, kMostKilobytes = 400'000;

void write_whole(const std::string& path, const std::string& text) {
  const std::string unfinished = path + ".tmp";
  posix::File(unfinished, posix::File::Access::kReplace).write(0, text);
  posix::replace(unfinished, path);
}

// A replay may replace an earlier one, and nothing else.
void check_page_path(const std::string& path) {
  if (!posix::exists(path)) return;
  if (posix::is_regular_file(path) &&
      ReplayPage::is_one(posix::File(path, posix::File::Access::kRead).read(0, 1024))) {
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

// From options like "hunter=#0072b2".
std::map<std::string, std::string> chosen_colours(const Texts& options, const Plan& plan) {
  Texts names;
  for (const Species& species : plan.species()) names.push_back(species.name);
  std::map<std::string, std::string> colours;
  for (const std::string& option : options) {
    const std::size_t mark = option.rfind("=#");
    const std::string name = option.substr(0, mark);
    const std::string digits = mark == option.npos ? "" : lower_case(option.substr(mark + 2));
    if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != digits.npos) {
      throw InputError({}, "--colour cannot be " + in_quotes(option), "write it as NAME=#0072b2");
    }
    if (std::ranges::find(names, name) == names.end()) {
      throw InputError({}, "--colour names no species of the job: " + in_quotes(name),
                       suggest(name, names, "`palestra show` lists them"));
    }
    colours[name] = "#" + digits;
  }
  return colours;
}

ReplayPage::Options page_options(const Arguments& arguments, const Plan& plan, std::int64_t row,
                                 std::int64_t number) {
  const std::string file = std::filesystem::path(arguments.operands[0]).filename();
  const std::int64_t kilobytes =
      arguments.has("size") ? arguments.integer("size", 1, kMostKilobytes) : kUsualKilobytes;
  return {fmt::format("{}, match {}, round {}", file, row, number),
          static_cast<std::size_t>(1000 * kilobytes), arguments.has("sources"),
          chosen_colours(arguments.all("colour"), plan)};
}

int replay(Context& context, const Arguments& arguments) {
  constexpr auto kLargest = std::numeric_limits<std::int64_t>::max();
  const std::int64_t row = arguments.has("match") ? arguments.integer("match", 0, kLargest) : 0;
  const std::int64_t number = arguments.has("round") ? arguments.integer("round", 1, kLargest) : 1;
  if (arguments.has("html")) check_page_path(arguments.text("html"));
  for (const std::string option : {"size", "sources", "colour"}) {
    if (arguments.has(option) && !arguments.has("html")) {
      throw InputError({}, "--" + option + " is for a page", "add --html FILE");
    }
  }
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
  RoundStory story(setup, round.words());
  std::optional<ReplayPage> page;
  if (arguments.has("html"))
    page.emplace(round, page_options(arguments, round.plan(), row, number));
  const auto watch = [&](const Referee& playing) {
    story.observe(playing);
    if (page) page->recorder().record(playing);
  };
  // The film ends at a time limit. The few cycles to the census would show the winner alone.
  const auto watch_time_limit = [&](const Referee& playing, Decider decider) {
    if (story.observe_time_limit(playing, decider) && page) page->recorder().record_last(playing);
  };
  Referee referee = round.play(watch, watch_time_limit);
  const RoundResult& result = referee.result();
  fmt::print("Match {}, round {}, seed {}: {}\n", row, number, setup.seed, story.outcome(result));
  if (result.digest != round.stored().digest) {
    throw std::runtime_error(
        fmt::format("the digest is {}, but {} was stored{}", hex_text(result.digest),
                    hex_text(round.stored().digest),
                    round.other_engine() ? "; replay it with the release that wrote it" : ""));
  }
  fmt::print("The digest {} matches.\n", hex_text(result.digest));
  if (page) {
    write_whole(arguments.text("html"), page->text(story, result));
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
           {"size", "KB", "keep the page under this size, by leaving frames out (17000)"},
           {"sources", "", "put the species' texts into the page"},
           {"colour", "NAME=#RRGGBB", "give a species another colour; may be repeated", true},
           {"survivors", "FOLDER", "write what is alive at the end as species files"}},
          replay};
}

}  // namespace palestra
