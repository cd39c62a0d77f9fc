#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "cli/output_style.hpp"
#include "cli/play.hpp"
#include "cli/printing/comparison.hpp"
#include "core/base/text.hpp"
#include "job/species_files.hpp"

namespace palestra {
namespace {

constexpr std::int64_t kUsualRounds = 20, kMostRoundsEach = 1000000, kHighestVariant = 9999;

// The options that only --against has a use for.
std::vector<Option> gauntlet_options() {
  std::vector<Option> options = {
      {"rounds", "N", "for each version against each opponent; 20 by default"},
      preset_option(),
      {"seed", "N", "of all the rounds; 1 by default"},
  };
  for (Option& option : play_options()) options.push_back(std::move(option));
  return options;
}

// A new folder among the system's temporary files. It stays only if something is written there.
class TemporaryFolder {
 public:
  TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "palestra-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), "give -o, as there is no " + path_);
    }
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { rmdir(path_.c_str()); }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

template <class Print>
int play_versions(Context& context, Arguments arguments, Print print) {
  const auto is_sweep = [](const std::string& key) {
    return lower_case(key).starts_with("sweep.");
  };
  if (arguments.has("variant") || std::ranges::any_of(arguments.all("set"), is_sweep)) {
    throw InputError({}, "a sweep does not go with --against",
                     "sweep species.NAME.file in a gauntlet of `palestra fight`");
  }
  const VersionGauntlet gauntlet(
      arguments.operands[0], arguments.operands[1], arguments.all("against"),
      arguments.has("rounds") ? arguments.integer("rounds", 1, kMostRoundsEach) : kUsualRounds);
  arguments.operands = gauntlet.request().species_files;

  // The command that a stopped run says to go on with must name the same output.
  Texts words = context.arguments;
  std::optional<TemporaryFolder> folder;
  if (!arguments.has("output") && writes_results(arguments)) {
    arguments.options["output"] = {folder.emplace().path() + "/compare.h5"};
    words.insert(words.end(), {"-o", arguments.text("output")});
  }
  Context with_output{words,         context.worlds, context.launch,
                      context.ranks, context.signal, context.start};
  return play(with_output, arguments, gauntlet.request(),
              [&](const Summary& summary) { print(gauntlet.compare(summary)); });
}

int compare(Context& context, const Arguments& arguments) {
  const Markup markup = markup_of(arguments);
  const auto print = [&](const Comparison& comparison) {
    arguments.has("json") ? print_comparison_json(comparison)
                          : print_comparison(comparison, markup);
  };
  if (arguments.has("against")) return play_versions(context, arguments, print);

  const char* remedy = "give two results files, or two species files and --against FIELD...";
  for (const Option& option : gauntlet_options()) {
    const std::string name = option.long_name();
    if (arguments.has(name)) throw InputError({}, "--" + name + " needs --against", remedy);
  }
  for (const std::string& path : arguments.operands) {
    const std::string extension = lower_case(std::filesystem::path(path).extension().string());
    if (std::ranges::count(all_extensions(context.worlds), extension) > 0) {
      throw InputError({path}, "a species needs a field to be compared on", remedy);
    }
  }
  std::optional<int> variant;
  if (arguments.has("variant")) variant = arguments.integer("variant", 0, kHighestVariant);
  print(compare_files(context.worlds, arguments.operands[0], arguments.operands[1], variant));
  return kDone;
}

}  // namespace

Command compare_command() {
  std::vector<Option> options = {
      {"against", "FIELD...", "play both species against these files or folders first", true, true},
      {"variant", "N", "the point to take from a results file that holds a sweep"},
      {"json", "", "print it as JSON"},
  };
  for (Option& option : markup_options()) options.push_back(std::move(option));
  for (Option& option : gauntlet_options()) options.push_back(std::move(option));
  return {"compare",
          "says whether a new version of a species is better, or how two seasons differ",
          "OLD.h5 NEW.h5 | OLD NEW --against FIELD... [OPTION...]",
          "v1.txt v2.txt --against field/ --preset f1",
          2,
          2,
          options,
          compare,
          true};
}

}  // namespace palestra
