#include "job/consistency.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/round/contest_settings.hpp"
#include "core/tournament/season.hpp"
#include "job/changes.hpp"
#include "job/idle_settings.hpp"

namespace palestra {
namespace {

std::string first_names(const Texts& names, std::string_view separator) {
  constexpr std::size_t kMostNamed = 10;
  Texts quoted;
  for (std::size_t index = 0; index < std::min(names.size(), kMostNamed); ++index) {
    quoted.push_back(in_quotes(names[index]));
  }
  if (names.size() > kMostNamed)
    quoted.push_back(std::to_string(names.size() - kMostNamed) + " more");
  return join(quoted, separator);
}

constexpr double kMostMatches = 5e6, kMostTraceRows = 1e7;
constexpr int kMostResidents = 100;

class Checker {
 public:
  Checker(const RawJob& raw, const Roster& roster, const Plan& plan, Faults& faults)
      : raw_(raw), roster_(roster), plan_(plan), world_(plan.type().info()), faults_(faults) {}

  void check_format() {
    if (plan_.format_type().check == nullptr) return;
    for (const Objection& objection : plan_.format_type().check(plan_)) object(objection);
  }

  void check_size() {
    const int meeting = plan_.contestants_in_a_round();
    if (meeting > world_.most_contestants) {
      object(
          {"tournament.format", kNobody,
           std::to_string(meeting) + " contestants cannot share one " + world_.name + " round",
           "the limit is " + std::to_string(world_.most_contestants) +
               (raw_.one_world ? ", so name only the species that you want to see"
                               : ", so choose a format of duels, such as round-robin or swiss")});
    }
    if (std::ssize(plan_.residents()) > kMostResidents) {
      object({"species.plant", plan_.residents().back(), "too many species do not compete",
              "the limit is " + std::to_string(kMostResidents)});
    }
    const auto entrants = static_cast<double>(plan_.contestants().size());
    const double matches = matches_in_a_season(plan_);
    if (std::max(matches, entrants / 2) * plan_.season_count() > kMostMatches) {
      object({matches > kMostMatches || plan_.replicates() == 1 ? "tournament.format"
                                                                : "tournament.replicates",
              kNobody, "the job has more than " + number_text(kMostMatches) + " matches",
              "split it over several jobs, or choose a shorter format such as swiss"});
    }
  }

  void check_contest(int variant) {
    const Settings contest = plan_.contest_settings(variant);
    const RoundRules& rules = plan_.variant(variant).rules;
    const std::int64_t most = contest.integer("max_rounds");
    if (most != 0 && most < contest.integer("min_rounds")) {
      object({"contest.max_rounds", kNobody, "max_rounds is below min_rounds", "raise it"});
    }
    if (plan_.variant(variant).rule.kind == MatchRule::Kind::kSprt &&
        plan_.contestants_in_a_round() != 2) {
      object({"contest.rule", kNobody, "sprt is for duels",
              "set contest.rule = \"fixed\", or choose a format of duels such as round-robin"});
    }
    const auto needs = [&](bool ability, const std::string& key, const char* lack) {
      const auto is_set = [&](const Change& change) {
        return change.contest.has(key) && change.contest.integer(key) != 0;
      };
      if (ability) return;
      const bool is_off = contest.value(key) == find_setting(contest_table(), key)->default_value;
      if (is_off && std::ranges::none_of(plan_.job().changes, is_set)) return;
      object({"contest." + key, kNobody,
              key + " makes no sense in the " + world_.name + " world, which " + lack,
              "leave it out"});
    };
    needs(world_.fouls, "disqualification_level", "has no fouls");
    needs(world_.culls, "duel_population_cap", "has no weakest to cull");
    needs(world_.culls, "species_population_cap", "has no weakest to cull");
    needs(world_.survivors, "keep_genomes", "has no designs that change in play");
    needs(world_.lineage, "lineage", "has no genotypes that descend from others");
    needs(!world_.statistics.empty(), "statistics", "has none");

    const std::int64_t longest = longest_round(rules, plan_.job().changes);
    const double species = plan_.contestants_in_a_round() + std::ssize(plan_.residents());
    if (rules.trace_every > 0 && species * longest / rules.trace_every > kMostTraceRows) {
      object({"contest.trace_every", kNobody,
              "a round's trace could pass " + number_text(kMostTraceRows) + " rows",
              "raise contest.trace_every"});
    }
  }

  void check_resignation() {
    bool asked = false, possible = false;
    for (int variant = 0; variant < plan_.variant_count(); ++variant) {
      const Settings contest = plan_.contest_settings(variant);
      const double ratio = contest.real("resign_ratio");
      asked = asked || ratio > 0;
      possible = possible || contest.integer("resign_cycles") > 0;
      if (ratio == 0 || ratio > 1) continue;
      return object({"contest.resign_ratio", kNobody, "a resign_ratio of 1 or less is no lead",
                     "set it above 1, such as 3, or to 0 for no resignation"});
    }
    if (!world_.populations && (asked || possible)) {
      object({asked ? "contest.resign_ratio" : "contest.resign_cycles", kNobody,
              "nobody can resign in the " + world_.name + " world, which has no populations",
              "leave resign_ratio and resign_cycles out"});
    } else if (asked && !possible) {
      object({"contest.resign_ratio", kNobody, "resign_ratio does nothing while resign_cycles is 0",
              "set contest.resign_cycles too, such as to 50"});
    }
  }

  void check_world(RoundSetup& setup, int variant) {
    plan_.switch_variant(setup, variant);
    const auto validate = [&] {
      for (const Objection& objection :
           plan_.type().validate(setup, plan_.contestants_in_a_round())) {
        object(objection);
      }
    };
    validate();
    for (const Change& change : setup.changes) {
      for (const auto& [name, value] : change.values.all()) setup.world.set(name, value);
      if (variant == 0) validate();
    }
  }

  void check_sweep() {
    for (const SweepAxis& axis : plan_.job().sweep) {
      check_name(axis.species, place_of(axis.key));
      for (const Species& species : plan_.species()) {
        const auto is_placed = [](const Founders& founders) {
          return founders.settings.has("at") && !founders.settings.points("at").empty();
        };
        if (axis.setting == "count" && axis.applies_to(species) &&
            std::ranges::any_of(species.founders, is_placed)) {
          faults_.add({place_of(axis.key), "`at` fixes the count of " + in_quotes(species.name),
                       "leave `at` out, or sweep another species' count"});
        }
      }
    }
  }

  void check_name(const std::string& name, const Location& where) {
    Texts names;
    for (const Species& species : plan_.species()) names.push_back(species.name);
    if (name.empty() || std::find(names.begin(), names.end(), name) != names.end()) return;
    Texts fitting = names;
    std::erase_if(fitting, [&](const std::string& whole) {
      return lower_case(whole).find(lower_case(name)) == whole.npos;
    });
    faults_.add({where, "no species is named " + in_quotes(name),
                 fitting.empty()
                     ? suggest(name, names, "the species are " + first_names(names, ", "))
                     : "write the whole name: " + first_names(fitting, " or ")});
  }

  void give_notices(Diagnostics& notices) const {
    const Settings contest = plan_.contest_settings(0);
    const int meeting = plan_.contestants_in_a_round();
    const RoundRules& rules = plan_.variant(0).rules;
    if (meeting < 2 && contest.integer("cycles") == 0) {
      notices.push_back({{},
                         "with fewer than two contestants there is no contest, and the world is "
                         "run for " +
                             std::to_string(rules.cycles) + " cycles",
                         "contest.cycles sets another length, and a species can only meet itself "
                         "under another name"});
    }
    if (rules.mode == Mode::kContest && meeting > 2 &&
        contest.integer("duel_cycle_cap") + contest.integer("duel_population_cap") > 0) {
      notices.push_back({{},
                         "duel_cycle_cap and duel_population_cap are off above two contestants",
                         "round_cycle_cap and species_population_cap work for any number"});
    }
    const auto unused = [&](const std::string& key, bool used, const std::string& why) {
      const TomlNode* node = raw_.top.find(key);
      if (node != nullptr && !used) notices.push_back({node->where, key + " has no effect " + why});
    };
    const SettingTable used = tournament_table({plan_.format_type()});
    for (const auto& [key, value] : plan_.job().tournament.all()) {
      unused("tournament." + key, find_setting(used, key) != nullptr,
             "in the format " + plan_.format());
    }
    for (const Assignments& entry : raw_.species) {
      const TomlNode* use = entry.find("use");
      if (use == nullptr || plan_.format_type().breeds) continue;
      notices.push_back({use->where, "use has no effect in the format " + plan_.format()});
    }
    unused("contest.species_population_cap", rules.mode == Mode::kContest, "outside a contest");
    unused("contest.resign_ratio", rules.mode == Mode::kContest, "outside a contest");
    unused("contest.resign_cycles",
           contest.real("resign_ratio") > 0 || raw_.sweep.find("contest.resign_ratio") != nullptr,
           "while contest.resign_ratio is 0");
    unused("contest.restart_on_extinction", rules.mode != Mode::kContest, "in a contest");
  }

 private:
  Location place_of(const std::string& key) const {
    const std::string lower = lower_case(key);
    if (const TomlNode* node = raw_.sweep.find(lower)) return node->where;
    if (const TomlNode* node = raw_.top.find(lower)) return node->where;
    for (const Assignments& change : raw_.changes) {
      if (const TomlNode* node = change.find(lower)) return node->where;
      const TomlNode* bare = change.find(lower.substr(lower.find('.') + 1));
      if (bare != nullptr && lower.starts_with("world.")) return bare->where;
    }
    return raw_.top.place_of(lower);
  }

  // In the species' entry, unless it is the species' own file that gives the setting.
  Location place_in_species(int index, const std::string& setting) const {
    const Assignments& origin = *roster_.origins[index];
    const std::string& name = plan_.species()[index].name;
    const Source& source =
        std::find_if(plan_.job().entries.begin(), plan_.job().entries.end(),
                     [&](const SpeciesEntry& entry) { return entry.name == name; })
            ->source;
    std::string text = "\n" + source.text;
    std::erase(text, ' ');
    const std::size_t found = text.find("\n" + setting + "=");
    if (origin.find(setting) || found == text.npos) return origin.place_of(setting);
    return source.at(1 + static_cast<int>(std::count(text.begin(), text.begin() + found, '\n')));
  }

  void object(const Objection& objection) {
    Location where = place_of(objection.key);
    const bool general = raw_.top.find(objection.key) || raw_.sweep.find(objection.key);
    if (objection.species != kNobody && !general && roster_.origins[objection.species]) {
      where =
          place_in_species(objection.species, objection.key.substr(objection.key.find('.') + 1));
    }
    faults_.add({where, objection.message, objection.remedy});
  }

  const RawJob& raw_;
  const Roster& roster_;
  const Plan& plan_;
  const WorldInfo& world_;
  Faults& faults_;
};

}  // namespace

void settle_tournament(const FormatTable& formats, const RawJob& raw, const Roster& roster,
                       Job& job, Faults& faults) {
  Texts contestants, of_first_entry;
  const Assignments* first = nullptr;
  for (std::size_t index = 0; index < roster.species.size(); ++index) {
    if (roster.species[index].role != Role::kContestant) continue;
    if (contestants.empty()) first = roster.origins[index];
    // A first entry that was skipped must not hand its part to the second.
    if (roster.first_skipped != nullptr) first = std::min(first, roster.first_skipped);
    contestants.push_back(roster.species[index].name);
    if (roster.origins[index] == first) of_first_entry.push_back(contestants.back());
  }
  std::set<std::string> lists;
  for (const FormatType& format : formats) lists.insert(format.seeded_by);
  for (const std::string& key : lists) {
    Texts names = job.tournament.texts(key);
    std::set<std::string> unlisted(contestants.begin(), contestants.end());
    std::erase_if(names, [&](const std::string& name) {
      return !unlisted.contains(name) && roster.skipped_names.contains(name);
    });
    for (const std::string& name : names) {
      if (unlisted.erase(name) == 1) continue;
      const Location where = raw.top.place_of("tournament." + key);
      if (std::find(contestants.begin(), contestants.end(), name) != contestants.end()) {
        faults.add({where, in_quotes(name) + " is listed twice", "list it once"});
      } else {
        faults.add({where, "no contestant is named " + in_quotes(name),
                    suggest(name, contestants, "take it out of " + key)});
      }
    }
    job.tournament.set(key, names);
  }
  const FormatType& format = format_named(formats, job.tournament.text("format"));
  if (format.settle != nullptr) format.settle(job.tournament, static_cast<int>(contestants.size()));
  if (format.first_entry_leads && raw.top.find("tournament." + format.seeded_by) == nullptr) {
    job.tournament.set(format.seeded_by, of_first_entry);
  }
}

void check_consistency(const JobKeys& keys, const RawJob& raw, const Roster& roster,
                       const Plan& plan, Faults& faults, Diagnostics& notices) {
  Checker checker(raw, roster, plan, faults);
  checker.check_format();
  faults.throw_if_any();
  checker.check_size();
  checker.check_sweep();
  checker.check_resignation();
  for (const TomlNode& node : raw.top.nodes) {
    if (!lower_case(node.key).starts_with("species.")) continue;
    checker.check_name(keys.resolve(node.key, node.where).species, node.where);
  }
  faults.throw_if_any();
  RoundSetup setup = plan.setup_of_all();
  for (int variant = 0; variant < plan.variant_count(); ++variant) {
    checker.check_contest(variant);
    checker.check_world(setup, variant);
    faults.throw_if_any();
  }
  if (!raw.resolved) refuse_idle_settings(keys, raw, plan, faults);
  faults.throw_if_any();
  checker.give_notices(notices);
  note_idle_changes(raw, plan, notices);
}

}  // namespace palestra
