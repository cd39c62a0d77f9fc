#pragma once

#include <string>

#include "core/tournament/job.hpp"
#include "job/raw_job.hpp"

namespace palestra {

// The keys that a job may have, once its world is known.
class JobKeys {
 public:
  // What a dotted key sets.
  struct Target {
    std::string table;    // "world", "contest", "tournament" or "species"
    std::string species;  // of "species.NAME.setting"
    std::string setting;
    const Setting* row;
  };

  JobKeys(Worlds worlds, const WorldType& type, const FormatTable& formats);

  // Throws InputError, with the nearest known key, if there is no such setting.
  Target resolve(const std::string& key, const Location& where) const;

  const FormatTable& formats() const { return formats_; }

  // Reads the seed, the three tables and the sweep.
  void read_settings(const RawJob& raw, Job& job, Faults& faults) const;

 private:
  const SettingTable* table(const std::string& name) const;
  [[noreturn]] void refuse(const std::string& key, const Location& where) const;
  SweepAxis read_axis(const TomlNode& node) const;

  Worlds worlds_;
  const WorldInfo& world_;
  const FormatTable& formats_;
  SettingTable species_table_, tournament_table_;
};

// Our key of [contest] for one that ends in DarwinBots' own name for it, or else "".
std::string key_for_original_name(const std::string& key);

// The keys of a [[species]] entry that say what to load, as against settings.
const SettingTable& entry_table();

}  // namespace palestra
