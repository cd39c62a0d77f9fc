#include <string>

#include "core/base/maths.hpp"
#include "core/worlds/darwinbots/dna/mutation/mutation.hpp"

namespace palestra::darwinbots::dna {
namespace {

constexpr double kDefaultRate = 5000;
constexpr double kDefaultShare = 80;

struct MutatorRow {
  const char* name;
  const char* what;
  double mean, deviation;  // a mean of 0: it uses those of its plain namesake
};

// In the order of Mutator.
constexpr MutatorRow kMutatorRows[kMutators] = {
    {"point", "point mutation in life", 3, 1},
    {"rate_change", "change of a rate in life", 500, 150},
    {"sysvar_point", "change to a sysvar in life (extra_mutations)", 0, 0},
    {"copy_error", "copy error at birth", 1, 0},
    {"sysvar_copy_error", "change to a sysvar at birth (extra_mutations)", 0, 0},
    {"insertion", "insertion at birth", 1, 0},
    {"reversal", "reversal at birth", 3, 1},
    {"translocation", "translocation at birth (extra_mutations)", 250, 75},
    {"amplification", "amplification at birth (extra_mutations)", 250, 75},
    {"major_deletion", "major deletion at birth", 3, 1},
    {"minor_deletion", "minor deletion at birth", 1, 0},
};

std::string rate_key(const std::string& mutator, const char* part) {
  return "mutation_rates." + mutator + "." + part;
}

void add_drift_rows(SettingTable& table, const std::string& name, const std::string& what,
                    const MutationRules::Drift& fallback) {
  table.push_back(Setting::real("drift_" + name + "_chance", fallback.chance, 0, 100,
                                "percent chance that " + what + " drifts"));
  table.push_back(Setting::real("drift_" + name + "_exponent", fallback.exponent, 0, 1e6,
                                what + " drifts by a factor of up to 10^(1/this); 0 for none"));
  table.push_back(Setting::real("drift_" + name + "_step", fallback.step, 0, 1e9,
                                what + " also drifts by up to this much either way"));
}

MutationRules::Drift read_drift(const Settings& world, const std::string& name) {
  return {world.real("drift_" + name + "_chance"), world.real("drift_" + name + "_exponent"),
          world.real("drift_" + name + "_step")};
}

}  // namespace

SettingTable mutation_settings() {
  SettingTable table = {
      Setting::flag("mutations_enabled", true, "off stops all mutation, even by .mrepro"),
      Setting::real("mutation_multiplier", 1, 1e-6, 1e6, "scales the chance of every mutation"),
      Setting::choice("mutation_oscillation", "off", {"off", "square", "sine"},
                      "swings the multiplier between 16 and 1/16 (square) or 20 and 1/20 (sine)"),
      Setting::integer("mutation_high_cycles", 0, 0, 1e9, "length of the oscillation's high phase"),
      Setting::integer("mutation_low_cycles", 0, 0, 1e9, "length of the oscillation's low phase"),
      Setting::flag("extra_mutations", false,
                    "adds changes to sysvars, translocation and amplification"),
      Setting::flag("rate_drift", false, "mutation rates drift at every birth"),
  };
  add_drift_rows(table, "rate", "a mutation rate", {100, 1, 0});
  add_drift_rows(table, "length", "a mutation's length", {30, 7, 1});
  table.push_back(
      Setting::real("drift_share_step", 15, 0, 100, "a value share drifts by up to this much"));
  table.push_back(
      Setting::integer("drift_interval", 3000, 0, 1e9,
                       "cycles of life between drifts of the point rates; 0 for never"));
  for (Setting& row : table) row = row.changeable();
  table.push_back(Setting::flag("rates_scale_with_length", false,
                                "a founder's rate of 5000 stands for 1071 times its DNA length"));
  return table;
}

SettingTable mutation_rate_settings() {
  SettingTable table;
  for (const auto& [name, what, mean, deviation] : kMutatorRows) {
    table.push_back(Setting::real(rate_key(name, "rate"), kDefaultRate, 0, kRarestRate,
                                  std::string("rarity of ") + what + "; 0 for never"));
    if (mean == 0) continue;
    table.push_back(Setting::real(rate_key(name, "mean"), mean, 1, kLongestDna,
                                  std::string("mean size of each ") + what));
    table.push_back(Setting::real(rate_key(name, "deviation"), deviation, 0, kLongestDna,
                                  std::string("standard deviation in size of each ") + what));
  }
  for (const char* name : {"point", "copy_error"}) {
    table.push_back(
        Setting::real(rate_key(name, "value_share"), kDefaultShare, 0, 100,
                      "percent of its changes that alter a token's value, not its kind"));
  }
  table.push_back(Setting::flag("mutation_rates.absolute", false,
                                "the rates hold as given, even with `rates_scale_with_length`"));
  return table;
}

MutationRules::MutationRules(const Settings& world)
    : enabled(world.flag("mutations_enabled")),
      multiplier(world.real("mutation_multiplier")),
      high_cycles(world.integer("mutation_high_cycles")),
      low_cycles(world.integer("mutation_low_cycles")),
      extra(world.flag("extra_mutations")),
      drift(world.flag("rate_drift")),
      rate_drift(read_drift(world, "rate")),
      length_drift(read_drift(world, "length")),
      share_step(world.real("drift_share_step")),
      drift_interval(world.integer("drift_interval")),
      scale_with_length(world.flag("rates_scale_with_length")) {
  const std::string& shape = world.text("mutation_oscillation");
  if (shape != "off" && high_cycles + low_cycles > 0) {
    oscillation = shape == "sine" ? Oscillation::kSine : Oscillation::kSquare;
  }
}

void MutationRules::begin_cycle(std::int64_t cycle) {
  if (oscillation == Oscillation::kOff) return;
  const std::int64_t t = cycle % (high_cycles + low_cycles);
  const bool high = t < high_cycles;
  if (oscillation == Oscillation::kSquare) {
    multiplier = high ? 16 : 1.0 / 16;
  } else {
    const double phase =
        high ? static_cast<double>(t) / static_cast<double>(high_cycles)
             : static_cast<double>(high_cycles - t) / static_cast<double>(low_cycles);
    multiplier = maths::pow(20, maths::sin(maths::kPi * phase));
  }
}

MutationRates::MutationRates(const Settings& species, const MutationRules& rules, int length)
    : point_share(species.real(rate_key("point", "value_share"))),
      copy_error_share(species.real(rate_key("copy_error", "value_share"))) {
  const bool scaled = rules.scale_with_length && !species.flag("mutation_rates.absolute");
  const double scale = scaled ? kRatePerToken * length / kDefaultRate : 1;
  for (int i = 0; i < kMutators; ++i) {
    const MutatorRow& row = kMutatorRows[i];
    rows[i].rate = species.real(rate_key(row.name, "rate")) * scale;
    if (row.mean == 0) continue;
    rows[i].mean = species.real(rate_key(row.name, "mean"));
    rows[i].deviation = species.real(rate_key(row.name, "deviation"));
  }
}

}  // namespace palestra::darwinbots::dna
