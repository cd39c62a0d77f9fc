#include <fmt/format.h>

#include <filesystem>

#include "cli/command.hpp"
#include "cli/printing/output.hpp"
#include "cli/printing/probe_rows.hpp"
#include "cli/stored_round.hpp"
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

int write_survivors(const std::string& folder, const WorldType& type, const RoundSetup& setup,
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
  return number;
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

ReplayPage::Options page_options(const Arguments& arguments, const Replay& round) {
  const std::string file = std::filesystem::path(arguments.operands[0]).filename();
  const std::int64_t kilobytes =
      arguments.has("size") ? arguments.integer("size", 1, kMostKilobytes) : kUsualKilobytes;
  return {fmt::format("{}, match {}, round {}", file, round.row(), round.ticket().number),
          static_cast<std::size_t>(1000 * kilobytes), arguments.has("sources"),
          chosen_colours(arguments.all("colour"), round.plan())};
}

// From "120" or "100-200".
std::pair<std::int64_t, std::int64_t> chosen_cycles(const Arguments& arguments) {
  if (!arguments.has("cycles")) return {1, INT64_MAX};
  const std::string& text = arguments.text("cycles");
  const std::size_t dash = text.find('-');
  const std::int64_t first = parse_integer("cycles", text.substr(0, dash), 1, INT32_MAX);
  if (dash == text.npos) return {first, first};
  return {first, parse_integer("cycles", text.substr(dash + 1), first, INT32_MAX)};
}

void check_outputs(const Arguments& arguments, const WorldInfo& world) {
  if (arguments.has("html")) check_page_path(arguments.text("html"));
  for (const std::string option : {"size", "sources", "colour"}) {
    if (arguments.has(option) && !arguments.has("html")) {
      throw InputError({}, "--" + option + " is for a page", "add --html FILE");
    }
  }
  if (!arguments.has("survivors")) return;
  check_survivors_folder(arguments.text("survivors"));
  if (!world.survivors) {
    throw InputError({}, "species do not change in a round of the " + world.name + " world",
                     "leave --survivors out: they are as their files say");
  }
}

int replay(Context& context, const Arguments& arguments) {
  Replay round = stored_round(context, arguments, "0");
  check_outputs(arguments, round.plan().type().info());
  const RoundSetup& setup = round.setup();
  const auto cycles = chosen_cycles(arguments);
  std::optional<ReplayPage> page;
  if (arguments.has("html")) page.emplace(round, page_options(arguments, round));
  std::optional<ProbePrinter> rows;
  const auto is_given = [&](const Option& option) { return arguments.has(option.name); };
  if (arguments.has("cycles") || std::ranges::any_of(ProbePrinter::options(), is_given)) {
    round.allow_probes();
    rows.emplace(round.plan(), setup, arguments);
  }
  std::FILE* const words = rows ? stderr : stdout;  // CSV has standard output to itself

  RoundStory story(setup, round.words());
  Replay::Watchers watchers{.books = page ? &page->books() : nullptr};
  watchers.cycle = [&](const Referee& playing) {
    story.observe(playing);
    if (page) page->recorder().record(playing);
    if (rows && playing.cycle() >= cycles.first && playing.cycle() <= cycles.second)
      rows->print(playing);
  };
  // The film ends at a time limit. The few cycles to the census would show the winner alone.
  watchers.time_limit = [&](const Referee& playing, Decider decider) {
    if (story.observe_time_limit(playing, decider) && page) page->recorder().record_last(playing);
  };
  Referee referee = round.play(watchers);
  const RoundResult& result = referee.result();
  fmt::print(words, "Match {}, round {}, seed {}: {}\n", round.row(), round.ticket().number,
             setup.seed, story.outcome(result));
  round.check_digest(result);
  fmt::print(words, "The digest {} matches.\n", hex_text(result.digest));
  if (page) {
    write_whole(arguments.text("html"), page->text(story, result));
    fmt::print(words, "Open {} to watch it.\n", arguments.text("html"));
  }
  if (arguments.has("survivors")) {
    const std::string& folder = arguments.text("survivors");
    const int count = write_survivors(folder, round.plan().type(), setup, referee.world());
    fmt::print(words, "Wrote {} to {}.\n", counted(count, "species file"), folder);
  }
  return kDone;
}

}  // namespace

Command replay_command() {
  std::vector<Option> options = {
      match_option("0 by default"),
      {"round", "R", "its number in the match, from 1 (the default)"},
      {"html", "FILE", "write a page on which to watch it"},
      {"size", "KB", "keep the page under this size, by leaving frames out (17000)"},
      {"sources", "", "put the species' texts into the page"},
      {"colour", "NAME=#RRGGBB", "give a species another colour; may be repeated", true},
      {"survivors", "FOLDER", "write what is alive at the end as species files"}};
  for (Option& option : ProbePrinter::options()) options.push_back(std::move(option));
  options.push_back({"cycles", "FROM-TO", "only the rows of these cycles"});
  return {"replay",
          "plays a stored round again, to watch it or to print its rows as `probe` does",
          "OUT.h5 --match M --round R [OPTION...]",
          "out.h5 --match 0 --round 3 --html round.html",
          1,
          1,
          options,
          replay};
}

}  // namespace palestra
