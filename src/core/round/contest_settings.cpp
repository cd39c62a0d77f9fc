#include "core/round/contest_settings.hpp"

namespace palestra {

const SettingTable& contest_table() {
  constexpr double kMostCycles = 2147483647;
  constexpr double kMostRounds = 10000000;
  static const SettingTable table = {
      Setting::choice("rule", "margin", {"margin", "sprt", "fixed"}, "what decides a match"),
      Setting::integer("min_rounds", 5, 1, kMostRounds,
                       "rounds before the rule is first tried; all the rounds under `fixed`"),
      Setting::integer("max_rounds", 0, 0, kMostRounds,
                       "rounds, void ones included, after which a match is undecided; 0 is "
                       "`min_rounds` + 100"),
      Setting::integer("win_cap", 0, 0, kMostRounds, "wins that take the match at once; 0 is off"),
      Setting::real("sprt_margin", 0.1, 0.001, 0.49,
                    "the lead over one half of the decided rounds that `sprt` looks for"),
      Setting::real("sprt_error", 0.05, 1e-9, 0.49,
                    "the chance that `sprt` names the species that is worse by that margin"),
      Setting::integer("duel_cycle_cap", 0, 0, kMostCycles,
                       "round limit that stretches while the trailer gains; duels only; 0 is off")
          .changeable(),
      Setting::integer("duel_population_cap", 0, 0, 1e9,
                       "population above which both sides are culled in proportion; duels only; "
                       "0 is off")
          .changeable(),
      Setting::integer("round_cycle_cap", 0, 0, kMostCycles,
                       "cycles after which the leader takes the round; 0 is off")
          .changeable(),
      Setting::choice("round_cap_decider", "population", {"population", "energy", "growth"},
                      "what makes the leader at `round_cycle_cap`"),
      Setting::integer("species_population_cap", 0, 0, 1e9,
                       "population to which a contestant is culled after each cycle; 0 is off")
          .changeable(),
      Setting::integer("round_cycle_limit", 200000, 1, kMostCycles,
                       "cycles after which a round is void"),
      Setting::real("resign_ratio", 0, 0, 1e9,
                    "the rivals resign to one with so many times their population and energy; "
                    "0 is off"),
      Setting::integer("resign_cycles", 0, 0, kMostCycles,
                       "cycles for which that lead must hold; 0 is off"),
      Setting::integer("disqualification_level", 0, 0, 2,
                       "0 no fouls, 1 the F2 rules, 2 the F3 rules")
          .changeable(),
      Setting::integer("cycles", 0, 0, kMostCycles,
                       "run each round this long with no contest; under `survival`, how long an "
                       "attempt must live; 0 is a contest"),
      Setting::flag("restart_on_extinction", false,
                    "outside a contest, seed again when only plants are left, as `survival` does"),
      Setting::integer("trace_every", 10, 0, kMostCycles,
                       "cycles between trace samples; the first and last are always kept, and 0 "
                       "keeps only those"),
      Setting::flag("statistics", false, "record the world's statistics with each trace sample"),
      Setting::integer("keep_genomes", 0, 0, 1e6,
                       "record so many of each species' commonest designs at a round's end"),
      Setting::flag("lineage", false,
                    "record the ancestry of the genotypes alive at a round's end"),
  };
  return table;
}

SettingTable species_table(const WorldInfo& world) {
  SettingTable table = {
      Setting::flag("plant", false, "is a plant: in every round, and no contestant"),
      Setting::flag("competes", true, "false puts it in every round without being a contestant"),
  };
  table.insert(table.end(), world.species_settings.begin(), world.species_settings.end());
  return table;
}

RoundRules round_rules(const Settings& contest, int contestants) {
  RoundRules rules;
  rules.trace_every = contest.integer("trace_every");
  rules.statistics = contest.flag("statistics");
  rules.keep_genomes = contest.integer("keep_genomes");
  rules.lineage = contest.flag("lineage");
  rules.disqualification_level = static_cast<int>(contest.integer("disqualification_level"));
  rules.cycles = contest.integer("cycles");
  if (rules.cycles > 0 || contestants < 2) {
    rules.mode = contest.flag("restart_on_extinction") ? Mode::kSurvival : Mode::kStudy;
    if (rules.cycles == 0) rules.cycles = kDefaultStudyCycles;
    return rules;
  }
  if (contestants == 2) {
    rules.duel_cycle_cap = contest.integer("duel_cycle_cap");
    rules.duel_population_cap = contest.integer("duel_population_cap");
  }
  rules.round_cycle_cap = contest.integer("round_cycle_cap");
  const std::string& decider = contest.text("round_cap_decider");
  if (decider != "population") {
    rules.round_cap_decider = decider == "energy" ? Decider::kEnergy : Decider::kGrowth;
  }
  rules.species_population_cap = contest.integer("species_population_cap");
  rules.round_cycle_limit = contest.integer("round_cycle_limit");
  if (contest.real("resign_ratio") > 0 && contest.integer("resign_cycles") > 0) {
    rules.resign_ratio = contest.real("resign_ratio");
    rules.resign_cycles = contest.integer("resign_cycles");
  }
  return rules;
}

void change_rules(RoundRules& rules, const Settings& values) {
  const auto take = [&]<class T>(const char* key, T& rule) {
    if (values.has(key)) rule = static_cast<T>(values.integer(key));
  };
  take("duel_cycle_cap", rules.duel_cycle_cap);
  take("duel_population_cap", rules.duel_population_cap);
  take("round_cycle_cap", rules.round_cycle_cap);
  take("species_population_cap", rules.species_population_cap);
  take("disqualification_level", rules.disqualification_level);
}

Settings later_rules(const RoundRules& rules) {
  Settings later;
  if (rules.resign_cycles > 0) {
    later.set("resign_ratio", rules.resign_ratio);
    later.set("resign_cycles", rules.resign_cycles);
  }
  if (rules.statistics) later.set("statistics", true);
  if (rules.keep_genomes > 0) later.set("keep_genomes", rules.keep_genomes);
  if (rules.lineage) later.set("lineage", true);
  return later;
}

}  // namespace palestra
