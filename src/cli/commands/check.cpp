#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/printing/output.hpp"
#include "job/darwinbots/file_kind.hpp"
#include "job/load_job.hpp"
#include "job/species_files.hpp"
#include "job/text_file.hpp"

namespace palestra {
namespace {

// Returns the warnings. Throws InputError.
Diagnostics check_file(const Worlds& worlds, const std::string& path, const Texts& overrides) {
  darwinbots::files::refuse_original_file(path);
  const bool job = is_job(read_source(path, {}));
  JobRequest request{job ? path : "", {path}, overrides};
  const LoadedJob loaded = load_job(worlds, request);
  const Plan& plan = loaded.plan;
  // A species is loaded as a job of its own, and notices about that job as a whole mean nothing.
  for (const Diagnostic& notice : loaded.notices) {
    if (job || !notice.where.file.empty()) print_diagnostics({notice}, "notice");
  }
  if (job) {
    fmt::print("{}: a {} job: {} of {}, {}, {}\n", path, plan.type().info().name, plan.format(),
               counted(std::ssize(plan.contestants()), "contestant"),
               counted(plan.variant_count(), "variant"), counted(plan.replicates(), "replicate"));
  }
  for (const Species& species : plan.species()) {
    if (!job && &species != &plan.species().front()) break;
    fmt::print("{}: {}\n", job ? "  " + species.name : path, species.founders[0].parsed->summary);
  }
  std::fflush(stdout);
  return loaded.warnings;
}

int check(Context& context, const Arguments& arguments) {
  const Texts extensions = all_extensions(context.worlds);
  Texts overrides = arguments.all("set");
  for (const std::string& more : shorthand_overrides(arguments)) overrides.push_back(more);
  const bool strict = arguments.has("strict");
  bool failed = false;
  const auto reporting = [&](auto step) {
    try {
      step();
    } catch (const InputError& error) {
      print_diagnostics(error.faults(), "error");
      failed = true;
    }
  };
  for (const std::string& operand : arguments.operands) {
    FileList files;
    reporting([&] { files = find_species_files(operand, "", extensions, {}, {operand}); });
    Diagnostics notices;
    note_others(files, extensions, {operand}, notices);
    print_diagnostics(notices, "notice");
    for (const std::string& path : files.paths) {
      reporting([&] {
        const Diagnostics warnings = check_file(context.worlds, path, overrides);
        print_diagnostics(warnings, strict ? "error" : "warning");
        failed = failed || (strict && !warnings.empty());
      });
    }
  }
  return failed ? kBadInput : kDone;
}

}  // namespace

Command check_command() {
  return {"check",
          "checks jobs and species without playing",
          "FILE... [OPTION...]",
          "mybot.txt --preset f2 --strict",
          1,
          kAnyNumber,
          {{"strict", "", "make warnings errors"},
           {"preset", "NAME", "check under a preset, and so for the fouls that it punishes"},
           set_option()},
          check};
}

}  // namespace palestra
