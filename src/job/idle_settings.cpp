#include "job/idle_settings.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/round/contest_settings.hpp"
#include "core/round/presets.hpp"
#include "core/round/referee.hpp"

namespace palestra {
namespace {

// A setting that stands in the way, as words: "world.corpses is false", "set world.corpses = true".
struct Obstacle {
  std::string key, state, remedy;
};

std::string name_in(const std::string& key) { return key.substr(key.find('.') + 1); }

// The switch's value, if it is off in every round of the job.
std::optional<Value> always_off(const Switch& toggle, const Plan& plan) {
  const std::string name = name_in(toggle.key);
  std::vector<Value> values;
  for (const SweepAxis& axis : plan.job().sweep) {
    if (axis.table + "." + axis.setting != toggle.key) continue;
    values.insert(values.end(), axis.values.begin(), axis.values.end());
  }
  if (toggle.key.starts_with("world.")) values.push_back(plan.world_settings(0).value(name));
  for (const Change& change : plan.job().changes) {
    if (change.values.has(name)) values.push_back(change.values.value(name));
  }
  for (const Species& species : plan.species()) {
    for (const Founders& founders : species.founders) {
      if (std::ranges::count(founders.parsed->bypasses, toggle.key) > 0) return std::nullopt;
      if (toggle.key.starts_with("species.")) values.push_back(founders.settings.value(name));
    }
  }
  const auto is_on = [&](const Value& value) { return toggle.is_on(value); };
  return std::ranges::any_of(values, is_on) ? std::nullopt : std::optional(values.front());
}

std::vector<Obstacle> world_obstacles(const std::string& key, const Plan& plan) {
  std::vector<Obstacle> obstacles;
  for (const Switch& toggle : plan.type().info().switches) {
    const std::optional<Value> off = toggle.bears_on(key) ? always_off(toggle, plan) : std::nullopt;
    if (!off) continue;
    obstacles.push_back({toggle.key, toggle.key + " is " + toml_text(*off),
                         "set " + toggle.key + " = " + toml_text(toggle.on)});
  }
  return obstacles;
}

std::optional<Obstacle> contest_obstacle(const std::string& name, const Plan& plan, int variant) {
  const Settings contest = plan.contest_settings(variant);
  const auto unless = [&](bool acts, const std::string& other, const std::string& value) {
    const std::string key = "contest." + other;
    return acts ? std::nullopt
                : std::optional(Obstacle{key, key + " is " + toml_text(contest.value(other)),
                                         "set " + key + " = " + value});
  };
  const bool competes = plan.variant(variant).rules.mode == Mode::kContest;
  const bool of_match = name == "rule" || name == "min_rounds" || name == "max_rounds" ||
                        name == "win_cap" || name.starts_with("sprt_");
  if (of_match && plan.format_type().single_rounds) {
    return Obstacle{"tournament.format", "tournament.format is " + plan.format(),
                    "choose another format"};
  }
  const bool of_contest = name.ends_with("_cap") || name.starts_with("resign_") ||
                          name.starts_with("round_") || name == "rule" || name.starts_with("sprt_");
  if (of_contest && !competes) {
    if (plan.contestants().size() > 1) return unless(false, "cycles", "0");
    return Obstacle{"", "there is no contest", "add a contestant"};
  }
  if (name.starts_with("duel_") && plan.contestants_in_a_round() > 2) {
    return Obstacle{"", "more than two share a round", "set tournament.format = \"round-robin\""};
  }
  if (name.starts_with("sprt_")) return unless(contest.text("rule") == "sprt", "rule", "\"sprt\"");
  if (name == "max_rounds") return unless(contest.text("rule") != "fixed", "rule", "\"margin\"");
  if (name == "resign_cycles") return unless(contest.real("resign_ratio") > 0, "resign_ratio", "3");
  if (name == "restart_on_extinction") return unless(!competes, "cycles", "5000");
  const auto sets_cap = [](const Change& change) { return change.contest.has("round_cycle_cap"); };
  const bool has_cap =
      contest.integer("round_cycle_cap") > 0 || std::ranges::any_of(plan.job().changes, sets_cap);
  return unless(name != "round_cap_decider" || has_cap, "round_cycle_cap", "5000");
}

std::vector<Obstacle> sweep_obstacles(const SweepAxis& axis, const Plan& plan) {
  if (axis.table != "contest") return world_obstacles(axis.table + "." + axis.setting, plan);
  for (int variant = 0; variant < plan.variant_count(); ++variant) {
    if (!contest_obstacle(axis.setting, plan, variant)) return {};
  }
  return {contest_obstacle(axis.setting, plan, 0).value()};
}

void refuse(const std::string& what, const Location& where, const std::vector<Obstacle>& obstacles,
            Faults& faults) {
  Texts states, remedies;
  for (const Obstacle& obstacle : obstacles) {
    states.push_back(obstacle.state);
    remedies.push_back(obstacle.remedy);
  }
  if (states.empty()) return;
  faults.add({where, what + " has no effect while " + join(states, " and "),
              join(remedies, " and ") + ", or leave it out"});
}

// A cap removes the trailers, but the winner is named only at the next census.
void check_caps(const RawJob& raw, const Plan& plan, const Preset& preset, Faults& faults) {
  const auto check = [&](const std::string& name, std::int64_t cap, std::int64_t limit,
                         const TomlNode* given) {
    const std::int64_t acts = name == "duel_cycle_cap" ? next_census(cap) : cap + 1;
    const std::int64_t least = next_census(acts);
    // A limit that the job sets below its preset's cap is meant to come first.
    if (cap == 0 || limit >= least || (cap == preset.contest.integer(name) && limit < cap)) return;
    faults.add({given != nullptr ? given->where : raw.top.place_of("contest.round_cycle_limit"),
                "contest." + name + " = " + std::to_string(cap) +
                    " can decide no round, since contest.round_cycle_limit = " +
                    std::to_string(limit) + " voids it first",
                "set contest.round_cycle_limit = " + std::to_string(least) + " or more"});
    faults.throw_if_any();
  };
  for (int variant = 0; variant < plan.variant_count(); ++variant) {
    const RoundRules& rules = plan.variant(variant).rules;
    if (rules.mode != Mode::kContest) continue;
    for (const auto& [name, cap] :
         {std::pair<std::string, std::int64_t>("round_cycle_cap", rules.round_cycle_cap),
          {"duel_cycle_cap", rules.duel_cycle_cap}}) {
      const TomlNode* swept = raw.sweep.find("contest." + name);
      check(name, cap, rules.round_cycle_limit,
            swept != nullptr ? swept : raw.top.find("contest." + name));
      for (const Assignments& change : raw.changes) {
        const TomlNode* node = change.find("contest." + name);
        if (node == nullptr) continue;
        const Value value = node->as(*find_setting(contest_table(), name));
        check(name, std::get<std::int64_t>(value), rules.round_cycle_limit, node);
      }
    }
  }
}

}  // namespace

void refuse_idle_settings(const JobKeys& keys, const RawJob& raw, const Plan& plan,
                          Faults& faults) {
  const Preset preset = resolve_preset(plan.type().info(), plan.job().preset);
  check_caps(raw, plan, preset, faults);
  for (const TomlNode& node : raw.sweep.nodes) {
    const SweepAxis& axis = plan.job().sweep[&node - raw.sweep.nodes.data()];
    refuse("the sweep of " + axis.key, node.where, sweep_obstacles(axis, plan), faults);
  }
  const auto is_given = [&](const Obstacle& obstacle) {
    const auto sets_it = [&](const Assignments& entry) {
      return entry.find(name_in(obstacle.key)) != nullptr;
    };
    return raw.top.find(obstacle.key) != nullptr || std::ranges::any_of(raw.species, sets_it);
  };
  for (const TomlNode& node : raw.top.nodes) {
    const std::string key = lower_case(node.key);
    if (key == "seed" || key == "world.type" || key == "world.preset") continue;
    const JobKeys::Target target = keys.resolve(node.key, node.where);
    const Settings& usual = target.table == "world" ? preset.world : preset.species;
    if (!usual.has(target.setting)) continue;
    const Value value = node.as(*target.row);
    // To turn something off is never in vain.
    if (value == usual.value(target.setting) || value == Value(false)) continue;
    const std::vector<Obstacle> obstacles =
        world_obstacles(target.table + "." + target.setting, plan);
    if (std::ranges::none_of(obstacles, is_given)) refuse(node.key, node.where, obstacles, faults);
  }
}

}  // namespace palestra
