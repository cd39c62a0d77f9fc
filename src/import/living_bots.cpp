#include "import/living_bots.hpp"

#include <algorithm>
#include <fstream>

#include "core/base/text.hpp"
#include "import/population.hpp"
#include "import/readers/sim_file.hpp"

namespace palestra::darwinbots::files {
namespace {

// Of each species in job.toml, which is meant to be read.
constexpr std::size_t kMostFounderDesigns = 5;
// For a species that the file gives no count.
constexpr int kUsualFounders = 5;
// In population.toml. These keep it within the limits on a job's size.
constexpr std::size_t kMostSeededDesigns = 5000;
constexpr std::int64_t kMostSeededTokens = 8'000'000;

void overlay(Settings& settings, const Settings& top) {
  for (const auto& [key, value] : top.all()) settings.set(key, value);
}

class LivingBots {
 public:
  explicit LivingBots(Importer& importer)
      : importer_(importer),
        stream_(importer.file(), std::ios::binary),
        in_(stream_, importer.file()) {}

  void import_sim() {
    const SavedSim sim = read_sim(in_, visitor(), importer_.warnings());
    JobDraft afresh = importer_.begin_draft(&sim.world), whole = afresh;
    importer_.leave_behind(
        "the state of the running world at cycle " + std::to_string(sim.cycles) +
        ", such as the bots' places, energy, memory and ties, the shots and the corpses");
    if (sim.teleporters > 0) importer_.leave_behind(counted(sim.teleporters, "teleporter"));
    write_designs();

    const std::vector<SavedSpecies> all = with_unlisted_species(sim.world.species);
    for (const SavedSpecies& species : all) add_founders(species, afresh);
    whole.entries = living_entries(all);
    add_extinct_species(all, afresh, whole);
    afresh.heading.emplace_back(
        "This starts the world afresh. Each species has its saved number of founders, shared among "
        "its commonest living designs; a plant's are of its oldest design.");
    importer_.write_job("job.toml", std::move(afresh));
    if (population_.designs.empty()) return;
    whole.heading.emplace_back(
        "This seeds each living design as often as it lived, with its own mutation rates.");
    importer_.write_job("population.toml", std::move(whole));
  }

  void import_dbo() {
    read_dbo(in_, visitor());
    JobDraft draft = importer_.begin_draft(nullptr);
    importer_.leave_behind("the organism's ties, energy and memory, so its bots start apart");
    write_designs();
    if (population_.designs.empty()) {
      throw InputError({importer_.file()}, "none of its bots is alive", "save a living organism");
    }
    draft.entries = living_entries({});
    importer_.write_job("job.toml", std::move(draft));
  }

 private:
  BotVisitor visitor() {
    return [this](const BotRecord& bot) { population_.add(bot); };
  }

  BotRecord first_of(const Design& design) {
    in_.seek(design.offset);
    return read_bot(in_);
  }

  // The plants lie apart, so that the folder of the others can enter a league as it is.
  void write_designs() {
    population_.sort();
    const std::size_t digits =
        std::max<std::size_t>(4, std::to_string(population_.designs.size()).size());
    int animals = 0, plants = 0;
    for (Design& design : population_.designs) {
      const std::string rank = std::to_string(++(design.plant ? plants : animals));
      design.file = (design.plant ? "plants/" : "bots/") + std::string(digits - rank.size(), '0') +
                    rank + "-" + safe_file_name(design.species) + "-x" +
                    std::to_string(design.count) + ".txt";
      importer_.write_bot(design.file, design_text(design, first_of(design)));
      by_species_[design.species].push_back(&design);
    }
    report_losses();
  }

  void report_losses() {
    const auto bots = [](int count) { return counted(count, "bot"); };
    if (const int count = population_.with_inherited_memory) {
      importer_.leave_behind("the inherited memory of " + bots(count) +
                             ", which their files show in a comment");
    }
    if (const int count = population_.too_long) {
      importer_.leave_behind(bots(count) + " with more DNA than a bot file may hold");
    }
    if (const int count = population_.with_unknown_tokens) {
      importer_.warn("mutation left tokens that mean nothing in " + bots(count) +
                     ", and they are written as debugint");
    }
    if (const int count = population_.with_new_move) {
      importer_.warn("the thrust of " + bots(count) +
                     " was not multiplied by their mass (`use NewMove`), and here it is");
    }
  }

  // A species may have living bots and yet be missing from the file's list.
  std::vector<SavedSpecies> with_unlisted_species(std::vector<SavedSpecies> all) {
    std::set<std::string> listed;
    for (const SavedSpecies& species : all) listed.insert(species_in(species.file));
    for (const Design& design : population_.designs) {
      if (all.size() == kMostSavedSpecies) break;
      if (!listed.insert(design.species).second) continue;
      all.push_back(
          {design.species + ".txt", {importer_.file()}, {{"count", 0.0}, {"plant", design.plant}}});
    }
    return all;
  }

  // Plants are seeded again and again, so theirs is the design that is nearest to the original.
  void add_founders(const SavedSpecies& species, JobDraft& draft) {
    const auto found = by_species_.find(species_in(species.file));
    if (found == by_species_.end()) return;
    std::vector<const Design*> designs = found->second;
    if (species.settings.flag("plant"))
      designs = {std::ranges::min(designs, {}, &Design::generation)};
    designs.resize(std::min(designs.size(), kMostFounderDesigns));
    const auto saved = static_cast<int>(species.settings.real("count"));
    const std::vector<int> shares = share_out(saved > 0 ? saved : kUsualFounders, designs);
    for (std::size_t index = 0; index < designs.size() && shares[index] > 0; ++index) {
      // Some of a species' settings are saved only in its bots.
      Settings settings = first_of(*designs[index]).settings;
      overlay(settings, species.settings);
      draft.entries.push_back(entry_of(*designs[index], std::move(settings), shares[index]));
    }
  }

  std::vector<DraftEntry> living_entries(const std::vector<SavedSpecies>& all) {
    std::map<std::string, Settings> of_species;
    for (const SavedSpecies& species : all)
      of_species.try_emplace(species_in(species.file), species.settings);
    std::vector<DraftEntry> entries;
    std::int64_t tokens = 0;
    for (const Design& design : population_.designs) {
      tokens += design.length;
      if (entries.size() == kMostSeededDesigns || tokens > kMostSeededTokens) {
        importer_.warn("a job cannot hold all " +
                           counted(std::ssize(population_.designs), "design") +
                           ", so only the commonest " + std::to_string(entries.size()) +
                           " are seeded as they lived",
                       "each has its bot file all the same");
        break;
      }
      Settings settings = of_species[design.species];
      overlay(settings, first_of(design).settings);
      entries.push_back(entry_of(design, std::move(settings), design.count));
    }
    return entries;
  }

  DraftEntry entry_of(const Design& design, Settings settings, int count) {
    settings.set("count", static_cast<double>(count));
    return importer_.entry(design.species, design.file, settings, {importer_.file()});
  }

  // The file has no DNA of a species that has died out, only the name of its bot file.
  void add_extinct_species(const std::vector<SavedSpecies>& all, JobDraft& afresh,
                           JobDraft& whole) {
    Texts missing;
    for (const SavedSpecies& species : all) {
      const std::string name = species_in(species.file);
      if (by_species_.contains(name) || !species.native) continue;
      const std::optional<std::string> path = importer_.find_bot(species.file);
      if (!path) {
        missing.push_back(in_quotes(bot_file_name(species.file)));
        continue;
      }
      afresh.entries.push_back(importer_.entry(name, importer_.copy_bot(*path, "founders"),
                                               species.settings, species.where));
      if (species.settings.flag("plant")) whole.entries.push_back(afresh.entries.back());
    }
    if (missing.empty()) return;
    const Diagnostic lack{
        {importer_.file()},
        "there is neither a living bot nor a file of " + join(missing, ", "),
        "to seed such a species, put its file beside this one or name its folder with --bots"};
    if (afresh.entries.empty()) throw InputError({lack});
    importer_.warnings().push_back(lack);
  }

  Importer& importer_;
  std::ifstream stream_;
  BinaryItems in_;
  Population population_;
  std::map<std::string, std::vector<const Design*>> by_species_;  // the commonest first
};

}  // namespace

void import_sim(Importer& importer) { LivingBots(importer).import_sim(); }

void import_dbo(Importer& importer) { LivingBots(importer).import_dbo(); }

}  // namespace palestra::darwinbots::files
