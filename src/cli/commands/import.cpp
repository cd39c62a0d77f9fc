#include "import/import.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "cli/command.hpp"
#include "cli/printing/output.hpp"
#include "core/base/text.hpp"

namespace palestra {
namespace {

int import_world(Context& context, const Arguments& arguments) {
  const ImportRequest request{arguments.operands[0], arguments.text("output"),
                              arguments.all("bots")};
  const ImportReport report =
      import_file(*worlds_named(context.worlds, {"darwinbots"})[0], request);
  print_diagnostics(report.warnings, "warning");
  for (const std::string& path : report.taken) fmt::print("Took {}.\n", path);
  fmt::print("Wrote {} and {} to {}.\n", join(report.jobs, ", "),
             counted(report.bot_files, "bot file"), request.folder);
  if (!report.left_behind.empty())
    fmt::print("Left behind:\n  {}\n", join(report.left_behind, "\n  "));
  const std::filesystem::path folder = request.folder;
  fmt::print("Read the job's comments, then play it:\n  palestra run {} -o {}\n",
             shell_word(folder / report.jobs[0]), shell_word(folder / "out.h5"));
  return kDone;
}

}  // namespace

Command import_command() {
  return {"import",
          "makes a job of a DarwinBots .set, .sim or .dbo",
          "FILE -o FOLDER [--bots FOLDER]",
          "\"Ledge Island.set\" -o ledge --bots Robots",
          1,
          1,
          {{"output,o", "FOLDER", "where job.toml and the bot files go; it must be new or empty"},
           {"bots", "FOLDER",
            "look for bot files in and below this folder, and then beside FILE; may be repeated",
            true}},
          import_world};
}

}  // namespace palestra
