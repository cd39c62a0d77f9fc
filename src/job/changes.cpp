#include "job/changes.hpp"

#include <algorithm>
#include <tuple>

#include "core/base/text.hpp"
#include "core/round/contest_settings.hpp"
#include "job/job_keys.hpp"

namespace palestra {
namespace {

constexpr std::size_t kMostChanges = 10000;
// A round that its cap has settled runs on to the next census.
constexpr std::int64_t kCyclesPastTheCap = 11;

[[noreturn]] void refuse_fixed_contest_key(const std::string& name, const Location& where) {
  const bool carries_on = name == "min_rounds" || name == "max_rounds" || name == "win_cap";
  if (carries_on || name == "rule" || name.starts_with("sprt_")) {
    throw InputError(where, name + " belongs to the match, so a change cannot set it",
                     "set it under [contest] and run again with the new value, " +
                         std::string(carries_on ? "which goes on from the rounds already played"
                                                : "with a new output and --reuse of the old one"));
  }
  throw InputError(where, name + " cannot change in mid-round", "set it under [contest]");
}

// Every hint is a key that a change can set.
[[noreturn]] void refuse_change_key(const TomlNode& node, const std::string& name,
                                    const WorldInfo& world) {
  const std::string lower = lower_case(node.key), unknown = "unknown key " + in_quotes(node.key);
  const std::string original = key_for_original_name(name);
  if (const Setting* row = find_setting(contest_table(), original.empty() ? name : original)) {
    if (!row->live) refuse_fixed_contest_key(row->name, node.where);
    throw InputError(node.where, unknown, "write contest." + row->name);
  }
  if (lower == "seed" || lower.starts_with("tournament.") || lower.starts_with("species.")) {
    throw InputError(node.where, node.key + " cannot change while a job runs",
                     "set it in the job itself, and run again");
  }
  Texts known = {"cycle", "round"};
  for (const Setting& row : world.world_settings) {
    if (row.live) known.push_back(row.name);
  }
  for (const Setting& row : contest_table()) {
    if (row.live) known.push_back("contest." + row.name);
  }
  const std::string otherwise =
      "`palestra settings " + world.name + "` marks the keys that can change as live";
  throw InputError(
      node.where, unknown,
      suggest(lower, known, suggest(name, known, suggest("contest." + name, known, otherwise))));
}

// A key is the world's unless it says `contest.`.
void read_change_key(const TomlNode& node, const WorldInfo& world, Change& change) {
  std::string name = lower_case(node.key);
  const bool of_contest = name.starts_with("contest.");
  if (of_contest || name.starts_with("world.")) name.erase(0, name.find('.') + 1);
  const Setting* row = find_setting(of_contest ? contest_table() : world.world_settings, name);
  if (row == nullptr || (of_contest && !row->live)) refuse_change_key(node, name, world);
  if (!row->live) {
    throw InputError(node.where, name + " cannot change in mid-round", "set it under [world]");
  }
  (of_contest ? change.contest : change.values).set(name, node.as(*row));
}

Change read_change(const Assignments& given, const WorldInfo& world) {
  const TomlNode *cycle = given.find("cycle"), *round = given.find("round");
  const auto number = [](const TomlNode* node, const char* name) {
    if (node == nullptr) return std::int64_t{1};
    return std::get<std::int64_t>(node->as(Setting::integer(name, 1, 1, 1e15, "")));
  };
  Change change{.cycle = number(cycle, "cycle"), .round = number(round, "round")};
  for (const TomlNode& node : given.nodes) {
    if (&node != cycle && &node != round) read_change_key(node, world, change);
  }
  if (cycle == nullptr && round == nullptr) {
    throw InputError(given.where, "this change has no cycle and no round",
                     "add cycle = N, round = N or both");
  }
  return change;
}

}  // namespace

std::vector<Change> read_changes(const RawJob& raw, const WorldInfo& world, Faults& faults) {
  if (raw.changes.size() > kMostChanges) {
    faults.add({raw.changes[kMostChanges].where, "there are too many changes",
                "the limit is " + std::to_string(kMostChanges)});
  }
  std::vector<Change> changes;
  for (const Assignments& given : raw.changes) {
    faults.attempt([&] { changes.push_back(read_change(given, world)); });
  }
  std::stable_sort(changes.begin(), changes.end(), [](const Change& a, const Change& b) {
    return std::tie(a.cycle, a.round) < std::tie(b.cycle, b.round);
  });
  return changes;
}

std::int64_t longest_round(const RoundRules& rules, const std::vector<Change>& changes) {
  if (rules.mode != Mode::kContest) return rules.cycles;
  const auto under = [&](std::int64_t cap) {
    return cap > 0 ? std::min(cap, rules.round_cycle_limit) : rules.round_cycle_limit;
  };
  std::int64_t longest = under(rules.round_cycle_cap);
  for (const Change& change : changes) {
    if (change.cycle > longest + 1 || !change.contest.has("round_cycle_cap")) continue;
    longest = std::max(longest, under(change.contest.integer("round_cycle_cap")));
  }
  return longest;
}

void note_idle_changes(const RawJob& raw, const Plan& plan, Diagnostics& notices) {
  if (raw.changes.empty()) return;
  std::int64_t rounds = 0, cycles = 0;
  bool contest = false;
  for (int index = 0; index < plan.variant_count(); ++index) {
    const Plan::Variant& variant = plan.variant(index);
    const std::int64_t attempts = variant.counts_on ? variant.rule.max_rounds : 1;
    rounds = std::max(rounds, variant.rule.max_rounds);
    const std::int64_t overrun = variant.rules.mode == Mode::kContest ? kCyclesPastTheCap : 0;
    cycles =
        std::max(cycles, attempts * longest_round(variant.rules, plan.job().changes) + overrun);
    contest = contest || variant.rules.mode == Mode::kContest;
  }
  for (const Assignments& given : raw.changes) {
    const auto idle = [&](const std::string& key, const std::string& message) {
      notices.push_back({given.place_of(key), message});
    };
    const Change change = read_change(given, plan.type().info());
    if (change.round > rounds) {
      idle("round",
           "this change is never made: no match has a round " + std::to_string(change.round));
    } else if (change.cycle > cycles) {
      idle("cycle",
           "this change is never made: no round reaches cycle " + std::to_string(change.cycle));
    } else if (change.values.all().empty() && change.contest.all().empty()) {
      idle("", "this change sets nothing");
    }
    for (const auto& [name, value] : change.contest.all()) {
      const std::string key = "contest." + name;
      if (name.ends_with("_cap") && !contest) {
        idle(key, key + " has no effect outside a contest");
      } else if (name.starts_with("duel_") && plan.contestants_in_a_round() > 2) {
        idle(key, key + " has no effect above two contestants");
      }
    }
  }
}

}  // namespace palestra
