#include "core/tournament/plan.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "core/round/contest_settings.hpp"
#include "core/round/presets.hpp"

namespace palestra {
namespace {

// Callers leave defaults out, so that adding a setting to a later release keeps every round's key.
void add_settings(Hash& hash, const Settings& settings) {
  hash.add(settings.all().size());
  for (const auto& [name, value] : settings.all()) hash.add(name).add(toml_text(value));
}

// The first release's rules are hashed in a fixed order, set or not. Every later one is hashed by
// name and only when it is set, so that a job without it keeps its keys.
void add_rules(Hash& hash, const RoundRules& rules) {
  hash.add(static_cast<int>(rules.mode)).add(rules.cycles).add(rules.trace_every);
  hash.add(rules.duel_cycle_cap).add(rules.duel_population_cap).add(rules.round_cycle_cap);
  hash.add(rules.round_cycle_cap > 0 ? static_cast<int>(rules.round_cap_decider) : 0);
  hash.add(rules.species_population_cap);
  hash.add(rules.round_cycle_limit).add(rules.disqualification_level);
  const Settings later = later_rules(rules);
  if (!later.all().empty()) add_settings(hash, later);
}

void add_change(Hash& hash, const Change& change) {
  add_settings(hash.add(change.cycle), change.values);
  if (!change.contest.all().empty()) add_settings(hash.add("contest"), change.contest);
}

}  // namespace

Plan::Plan(const WorldType& type, Job job, std::vector<Species> species, const FormatTable& formats)
    : type_(&type),
      job_(std::move(job)),
      format_type_(&format_named(formats, job_.tournament.text("format"))),
      preset_(resolve_preset(type.info(), job_.preset)),
      species_table_(species_table(type.info())),
      species_(std::move(species)) {
  preset_.world.apply(type.info().world_settings, job_.world);
  std::map<std::string_view, std::size_t> entries;
  for (std::size_t entry = 0; entry < job_.entries.size(); ++entry) {
    entries.emplace(job_.entries[entry].name, entry);
  }
  for (int index = 0; index < std::ssize(species_); ++index) {
    first_entries_.push_back(entries.at(species_[index].name));
    (species_[index].role == Role::kContestant ? contestants_ : residents_).push_back(index);
    species_hashes_.push_back(hash_of(species_[index]));
  }
  std::sort(residents_.begin(), residents_.end(), [&](int a, int b) {
    return std::tie(species_[a].role, species_[a].name) <
           std::tie(species_[b].role, species_[b].name);
  });
  for (const SweepAxis& axis : job_.sweep) {
    sweeps_species_ = sweeps_species_ || axis.table == "species";
  }
  for (int index = 0; index < job_.variant_count(); ++index)
    variants_.push_back(make_variant(index));
  hash_later_changes();
}

int Plan::contestants_in_a_round() const {
  const int all = static_cast<int>(contestants_.size());
  return format_type_->duels ? std::min(all, 2) : all;
}

Settings Plan::world_settings(int variant) const {
  Settings settings = preset_.world;
  const std::vector<Value> point = sweep_point(variant);
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    if (job_.sweep[axis].table == "world") settings.set(job_.sweep[axis].setting, point[axis]);
  }
  return settings;
}

Settings Plan::contest_settings(int variant) const {
  Settings given = job_.contest;
  const std::vector<Value> point = sweep_point(variant);
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    if (job_.sweep[axis].table == "contest") given.set(job_.sweep[axis].setting, point[axis]);
  }
  Settings settings = preset_.contest;
  const bool has_rule = given.has("rule") || given.has("max_rounds") || given.has("win_cap");
  if (contestants_in_a_round() > 2 && !has_rule) {
    settings.apply(contest_table(), type_->info().crowd_contest);
  }
  settings.apply(contest_table(), given);
  if (format_type_->single_rounds) {
    settings.apply(
        contest_table(),
        {{"rule", std::string("fixed")}, {"min_rounds", 1}, {"max_rounds", 0}, {"win_cap", 0}});
  }
  if (format_type_->adjust_contest != nullptr) format_type_->adjust_contest(settings, given);
  const bool contest = round_rules(settings, contestants_in_a_round()).mode == Mode::kContest;
  if (!contest && !given.has("min_rounds")) settings.set("min_rounds", 1);
  // The preset's win_cap gives way wherever it would defeat what the job says.
  const bool sweeps_rounds =
      std::ranges::count(job_.sweep, "contest.min_rounds", &SweepAxis::key) > 0;
  const bool wants_more =
      given.has("min_rounds") && given.integer("min_rounds") > settings.integer("win_cap");
  if (!given.has("win_cap") && (given.has("rule") || wants_more || sweeps_rounds))
    settings.set("win_cap", 0);
  return settings;
}

void Plan::sweep_species(Species& species, int variant) const {
  if (!sweeps_species_) return;
  if (const auto edited = job_.editions.find(species.name); edited != job_.editions.end()) {
    species.founders = edited->second[variant];
  }
  const std::vector<Value> point = sweep_point(variant);
  for (std::size_t index = 0; index < point.size(); ++index) {
    const SweepAxis& axis = job_.sweep[index];
    if (axis.edits_text || !axis.applies_to(species)) continue;
    for (Founders& founders : species.founders) founders.settings.set(axis.setting, point[index]);
  }
}

std::uint64_t Plan::hash_of(const Species& species) const {
  Hash hash;
  for (const Founders& founders : species.founders) {
    hash.add(founders.parsed->fingerprint);
    add_settings(hash, founders.settings.without_defaults(species_table_));
  }
  return hash.value();
}

Species Plan::load(const Entrant& entrant) const {
  const SpeciesEntry entry{
      entrant.name, {entrant.name, entrant.text}, entry_of(entrant.model).settings};
  Diagnostics ignored;
  std::vector<Species> loaded;
  add_founders(loaded, entrant.name, load_founders(*type_, preset_, entry, ignored));
  return std::move(loaded[0]);
}

std::uint64_t Plan::species_hash(int variant, int species) const {
  if (!sweeps_species_) return species_hashes_[species];
  Species swept = species_[species];
  sweep_species(swept, variant);
  return hash_of(swept);
}

std::uint64_t Plan::common_hash(int variant, const RoundRules& rules) const {
  Hash hash;
  hash.add(type_->info().name);
  add_settings(hash, world_settings(variant).without_defaults(type_->info().world_settings));
  add_rules(hash, rules);
  if (rules.statistics) {
    for (const Statistic& statistic : type_->info().statistics) hash.add(statistic.name);
  }
  hash.add(std::ranges::count(job_.changes, 1, &Change::round));
  for (const Change& change : job_.changes) {
    if (change.round > 1) continue;
    add_change(hash, change);
    if (change.contest.has("round_cycle_cap")) hash.add(static_cast<int>(rules.round_cap_decider));
  }
  for (const int resident : residents_) hash.add(species_hash(variant, resident));
  return hash.value();
}

// They are kept out of the variant's hash, so that the rounds before them keep their keys.
void Plan::hash_later_changes() {
  std::multimap<std::int64_t, const Change*> by_round;
  for (const Change& change : job_.changes) {
    if (change.round > 1) by_round.emplace(change.round, &change);
  }
  Hash hash;
  for (const auto& [round, change] : by_round) {
    add_change(hash.add(round), *change);
    later_changes_[round] = hash.value();
  }
}

std::optional<std::uint64_t> Plan::later_changes_hash(std::int64_t number) const {
  const auto after = later_changes_.upper_bound(number);
  if (after == later_changes_.begin()) return std::nullopt;
  return std::prev(after)->second;
}

Plan::Variant Plan::make_variant(int index) const {
  constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max();
  const Settings contest = contest_settings(index);
  const RoundRules rules = round_rules(contest, contestants_in_a_round());
  RoundRules endless = rules;
  endless.cycles = 0;

  Settings world = world_settings(index), later_world = world;
  std::int64_t carries_from = type_->carries(world) ? 1 : kNever;
  std::int64_t counts_from = type_->reads_clock(world) ? 1 : kNever;
  for (const Change& change : job_.changes) {
    Settings& changed = change.round > 1 ? later_world : world;
    for (const auto& [name, value] : change.values.all()) changed.set(name, value);
    counts_from = std::min(counts_from, change.round);
    if (type_->carries(changed)) carries_from = std::min(carries_from, change.round);
  }
  if (rules.mode != Mode::kSurvival) counts_from = kNever;
  return {.rules = rules,
          .rule = MatchRule(contest, rules.mode),
          .hash = common_hash(index, rules),
          .history = common_hash(index, endless),
          .carries = carries_from != kNever,
          .counts_on = counts_from != kNever,
          .carries_from = carries_from,
          .counts_from = counts_from};
}

RoundSetup Plan::round_setup(const RoundTicket& ticket) const {
  RoundSetup setup;
  for (const Change& change : job_.changes) {
    if (change.round <= ticket.number) setup.changes.push_back(change);
  }
  for (const int index : residents_) setup.species.push_back(species_[index]);
  for (const int index : ticket.contestants) {
    const bool is_new = ticket.entrant && index == ticket.entrant->species;
    setup.species.push_back(is_new ? load(*ticket.entrant) : species_[index]);
  }
  setup.seed = ticket.seed;
  setup.carry = ticket.carry;
  switch_variant(setup, ticket.variant);
  return setup;
}

RoundSetup Plan::setup_of_all() const {
  RoundSetup setup;
  setup.changes = job_.changes;
  setup.species = species_;
  switch_variant(setup, 0);
  return setup;
}

void Plan::switch_variant(RoundSetup& setup, int variant) const {
  setup.world = world_settings(variant);
  setup.rules = variants_[variant].rules;
  for (Species& species : setup.species) sweep_species(species, variant);
}

}  // namespace palestra
