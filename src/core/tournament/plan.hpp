#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/tournament/entrant.hpp"
#include "core/tournament/job.hpp"
#include "core/tournament/match_rule.hpp"

namespace palestra {

// A round of a plan, in few enough words to be sent to another rank.
struct RoundTicket {
  std::uint64_t key = 0;  // a hash of the round's inputs, by which it is looked up
  int variant = 0;
  std::vector<int> contestants;  // in seeding order
  std::uint64_t seed = 0;
  Carry carry;
  std::int64_t number = 1;  // in its match
  // Like the key, but without contest.cycles: rounds that share it run alike until one of them
  // ends.
  std::uint64_t history = 0;
  std::optional<Entrant> entrant;  // one of the contestants, if the format brought it

  static void fields(auto& self, auto& code) {
    code(self.key, self.variant, self.contestants, self.seed, self.carry, self.number, self.history,
         self.entrant);
  }
};

// A job with its species loaded: the source of every round's inputs. A variant is a point of the
// sweep; the last axis moves fastest.
class Plan {
 public:
  // What the matches of one variant share.
  struct Variant {
    RoundRules rules;
    MatchRule rule;
    std::uint64_t hash;     // of the inputs that all its rounds have in common
    std::uint64_t history;  // the same without contest.cycles
    bool carries;           // rounds take World::carry from the one before
    bool counts_on;         // and the cycle count
    // The first rounds that do, where only a change from a later round makes them.
    std::int64_t carries_from, counts_from;
  };

  Plan(const WorldType& type, Job job, std::vector<Species> species,
       const FormatTable& formats = built_in_formats());

  const WorldType& type() const { return *type_; }
  const Job& job() const { return job_; }
  const std::vector<Species>& species() const { return species_; }
  // The first of the entries that make up a species.
  const SpeciesEntry& entry_of(int species) const { return job_.entries[first_entries_[species]]; }
  const std::vector<int>& contestants() const { return contestants_; }
  // Those in every round, in seeding order: plants, then bystanders.
  const std::vector<int>& residents() const { return residents_; }
  const std::string& format() const { return format_type_->name; }
  const FormatType& format_type() const { return *format_type_; }
  int contestants_in_a_round() const;
  int replicates() const { return static_cast<int>(job_.tournament.integer("replicates")); }
  // A season is one replicate of one variant.
  std::int64_t season_count() const { return std::int64_t{variant_count()} * replicates(); }

  int variant_count() const { return static_cast<int>(variants_.size()); }
  const Variant& variant(int index) const { return variants_[index]; }
  // The value of each sweep axis.
  std::vector<Value> sweep_point(int variant) const { return job_.sweep_point(variant); }
  Settings world_settings(int variant) const;
  Settings contest_settings(int variant) const;

  // Of all that a round knows of a species.
  std::uint64_t species_hash(int variant, int species) const;
  std::uint64_t hash_of(const Species& species) const;
  // Its text under the settings of its model. Throws InputError.
  Species load(const Entrant& entrant) const;

  // Of the changes that start after a match's first round and are made in round `number`, if any.
  std::optional<std::uint64_t> later_changes_hash(std::int64_t number) const;

  RoundSetup round_setup(const RoundTicket& ticket) const;
  // The first variant with every species in it, for checking rather than playing.
  RoundSetup setup_of_all() const;
  // Turns the setup of one variant into that of another with the same species.
  void switch_variant(RoundSetup& setup, int variant) const;

 private:
  void sweep_species(Species& species, int variant) const;
  std::uint64_t common_hash(int variant, const RoundRules& rules) const;
  void hash_later_changes();
  Variant make_variant(int index) const;

  const WorldType* type_;
  Job job_;
  const FormatType* format_type_;
  Preset preset_;
  SettingTable species_table_;
  std::vector<Species> species_;
  std::vector<std::uint64_t> species_hashes_;
  std::vector<std::size_t> first_entries_;
  std::vector<int> contestants_, residents_;
  bool sweeps_species_ = false;
  std::vector<Variant> variants_;
  std::map<std::int64_t, std::uint64_t> later_changes_;  // by the round from which each holds
};

}  // namespace palestra
