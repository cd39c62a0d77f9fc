#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/round/world_type.hpp"

namespace palestra {

class Format;
class Plan;

// What a format starts a season from.
struct Draw {
  const Plan& plan;
  const Settings& tournament;
  int replicate;
  std::span<const int> species;  // of each entrant, in order of seeding

  int entrants() const { return static_cast<int>(species.size()); }
};

// A row of the table of formats: all that the job's reader, the help and the manual know of one.
struct FormatType {
  std::string name;
  std::string summary;    // who meets whom
  SettingTable settings;  // its own keys of [tournament]; formats that share one give the same row

  bool duels = true;              // if not, all the contestants share each round
  bool breeds = false;            // it brings new entrants, and heeds SpeciesEntry::use
  bool single_rounds = false;     // each match is one round, whatever [contest] says
  bool ranked_by_rating = false;  // places follow the ratings, and not Format::merits
  // The key that lists the first seeds. The others follow by name, or by lot.
  std::string seeded_by = "order";
  bool by_lot = false;
  bool first_entry_leads = false;  // that list is by default the species of the job's first entry

  // Overrules keys of [contest], of which the job itself has set those in `given`. May be null.
  void (*adjust_contest)(Settings& contest, const Settings& given) = nullptr;
  // Works out those of its keys that are left to suit the number of entrants. May be null.
  void (*settle)(Settings& tournament, int entrants) = nullptr;
  // Checks what the rows of `settings` cannot. May be null.
  std::vector<Objection> (*check)(const Plan& plan) = nullptr;
  // Called only for a plan that has passed the checks, and with at least two entrants.
  std::unique_ptr<Format> (*make)(const Draw& draw) = nullptr;
};

// The first is the default. A table must outlive the plans that are made with it.
using FormatTable = std::vector<FormatType>;

const FormatTable& built_in_formats();

// Throws InputError if there is none of that name.
const FormatType& format_named(const FormatTable& formats, const std::string& name);

// The row `rounds`, of the formats that play single rounds up to a budget.
Setting round_budget_setting();

// The [tournament] table: the keys of every format, then each format's own.
SettingTable tournament_table(const FormatTable& formats = built_in_formats());

}  // namespace palestra
