#include "import/import.hpp"

#include <filesystem>
#include <utility>

#include "core/base/text.hpp"
#include "core/worlds/darwinbots/dna/text/loader.hpp"
#include "import/importer.hpp"
#include "import/living_bots.hpp"
#include "import/readers/set_file.hpp"
#include "job/darwinbots/file_kind.hpp"
#include "job/darwinbots/rates.hpp"
#include "job/text_file.hpp"

namespace palestra::darwinbots::files {
namespace {

void import_set(Importer& importer) {
  const SavedWorld world = read_set(importer.take(importer.file()), importer.warnings());
  JobDraft draft = importer.begin_draft(&world);
  importer.leave_behind("teleporters, which a .set does not hold");
  Faults faults;
  FileFinder finder;
  for (const SavedSpecies& species : world.species) {
    const std::optional<std::string> path = importer.find_bot(species.file);
    if (!path) {
      faults.add({species.where,
                  "the bot file " + in_quotes(bot_file_name(species.file)) + " is missing",
                  "put it beside this file, or name its folder with --bots"});
      continue;
    }
    faults.attempt([&] {
      draft.entries.push_back(importer.entry(species_in(species.file),
                                             importer.copy_bot(*path, "bots"), species.settings,
                                             species.where));
    });
    if (const auto rates = finder.rates_beside(*path)) {
      importer.leave_behind(in_quotes(bot_file_name(*rates)) +
                            ", since DarwinBots too takes the rates from the .set");
    }
  }
  faults.throw_if_any();
  importer.write_job("job.toml", std::move(draft));
}

// As when a bot is added to a world in DarwinBots, which is the one time that it reads a .mrate.
void import_bot(Importer& importer, const std::string& bot,
                const std::optional<std::string>& rates) {
  JobDraft draft = importer.begin_draft(nullptr);
  const Settings settings =
      rates ? read_mrate(importer.take(*rates), importer.warnings()) : Settings{};
  draft.entries.push_back(importer.entry(species_in(bot), importer.copy_bot(bot, "bots"), settings,
                                         {rates.value_or(bot)}));
  importer.write_job("job.toml", std::move(draft));
}

void import_mrate(Importer& importer) {
  const std::string name = species_in(importer.file()) + ".txt";
  const std::optional<std::string> bot = importer.find_bot(name);
  if (!bot) {
    throw InputError({importer.file()},
                     "these are the mutation rates of " + in_quotes(name) + ", which is missing",
                     "put it beside this file, or name its folder with --bots");
  }
  import_bot(importer, *bot, importer.file());
}

// Any text loads as a bot, so one is told from other texts by having a gene, or rates beside it.
void import_text(Importer& importer) {
  const std::optional<std::string> rates = FileFinder().rates_beside(importer.file());
  Diagnostics ignored;
  if (!rates && dna::load_genome(read_source(importer.file(), {}), ignored).gene_count() == 0) {
    throw InputError({importer.file(), 1},
                     "this is neither DarwinBots' settings nor a bot with a gene",
                     "a bot with none needs no import, so name it in a job");
  }
  import_bot(importer, importer.file(), rates);
}

// Throws InputError unless the file is one to import. kOther is then a bot file.
FileKind importable_kind(const std::string& file) {
  if (std::error_code ignored; !std::filesystem::is_regular_file(file, ignored)) {
    throw InputError({file}, "this is missing, or is no file",
                     "give the path of a .set, .sim or .dbo");
  }
  const FileKind kind = kind_of_file(file);
  if (kind == FileKind::kGset) {
    throw InputError(
        {file}, "this has DarwinBots' program-wide settings, and no world",
        "put it beside a .set or a .sim and import that, or name it in a job with world.gset");
  }
  if (kind == FileKind::kOther && !lower_case(file).ends_with(".txt")) {
    throw InputError({file, 1}, "this is no DarwinBots file that can be imported",
                     "their names end in .set, .sim, .dbo, .mrate or .txt");
  }
  return kind;
}

}  // namespace
}  // namespace palestra::darwinbots::files

namespace palestra {

ImportReport import_file(const WorldType& type, const ImportRequest& request) {
  using namespace darwinbots::files;
  const FileKind kind = importable_kind(request.file);
  Importer importer(type, request);
  switch (kind) {
    case FileKind::kSet:
      import_set(importer);
      break;
    case FileKind::kSim:
      import_sim(importer);
      break;
    case FileKind::kDbo:
      import_dbo(importer);
      break;
    case FileKind::kMrate:
      import_mrate(importer);
      break;
    default:
      import_text(importer);
  }
  return std::move(importer).finish();
}

}  // namespace palestra
