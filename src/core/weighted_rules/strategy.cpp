#include "core/weighted_rules/strategy.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.hpp"

namespace palestra::rules {
namespace {

constexpr std::size_t kMostFaults = 20;  // reported for one file

class PolicyReader {
 public:
  PolicyReader(const Question& question, std::string heading, Faults& faults, Diagnostics& warnings)
      : question_(question), heading_(std::move(heading)), faults_(faults), warnings_(warnings) {}

  // `keys` are those that the table may hold besides a policy's own.
  Policy read(const TomlNode& table, Texts keys, double noise) {
    Policy policy{parse_expression(question_.default_base, question_.features, {}), {}, noise};
    keys.insert(keys.end(), {"base", "noise", "rule"});
    table_keys_ = std::move(keys);
    for (const TomlNode& node : table.children) {
      faults_.attempt([&] {
        check_key(node, table_keys_, "");
        if (node.key == "base") policy.base = expression(node);
        if (node.key == "rule") policy.rules = rules(node);
        if (node.key == "noise") {
          policy.noise = std::get<double>(node.as(Setting::real("noise", 0, 0, 1, "")));
        }
      });
    }
    return policy;
  }

 private:
  void check_key(const TomlNode& node, const Texts& keys, const std::string& place) const {
    if (std::ranges::count(keys, node.key) > 0) return;
    const bool misplaced = node.key != "rule" && std::ranges::count(table_keys_, node.key) > 0;
    throw InputError(node.where, "unknown key " + in_quotes(node.key) + place,
                     misplaced ? "move it above the first rule"
                               : suggest(node.key, keys, "the keys are " + join(keys, ", ")));
  }

  Expression expression(const TomlNode& node) const {
    if (node.value) {
      const Value& value = *node.value;
      if (const auto* text = std::get_if<std::string>(&value)) {
        return parse_expression(*text, question_.features, node.where);
      }
      if (const auto* flag = std::get_if<bool>(&value)) return constant(*flag);
      if (const auto* whole = std::get_if<std::int64_t>(&value)) return constant(*whole);
      const auto* real = std::get_if<double>(&value);
      if (real != nullptr && !std::isnan(*real)) return constant(*real);
    }
    throw InputError(node.where, node.key + " is neither a number nor an expression",
                     "give a number, or an expression in double quotes");
  }

  std::vector<Rule> rules(const TomlNode& list) {
    const auto is_table = [](const TomlNode& node) { return node.is_table; };
    if (!list.is_list || !std::all_of(list.children.begin(), list.children.end(), is_table)) {
      throw InputError(list.where, "rule is not a list of rules",
                       "start each with " + heading_ + ", in double brackets");
    }
    if (list.children.size() > kMostRules) {
      throw InputError(list.children[kMostRules].where,
                       "there are more than " + std::to_string(kMostRules) + " rules",
                       "join rules that have the same effect with 'or'");
    }
    std::vector<Rule> result;
    for (const TomlNode& table : list.children) {
      faults_.attempt([&] { result.push_back(rule(table, result.size() + 1)); });
    }
    return result;
  }

  Rule rule(const TomlNode& table, std::size_t number) {
    Rule rule{"rule " + std::to_string(number)};
    int effects = 0;
    for (const TomlNode& node : table.children) {
      check_key(node, {"name", "when", "add", "set", "forbid"}, " in a rule");
      if (node.key == "name") {
        rule.label = std::get<std::string>(node.as(Setting::text("name", "", "")));
      } else if (node.key == "when") {
        rule.when = expression(node);
      } else if (node.key != "forbid") {
        ++effects;
        rule.effect = node.key == "add" ? Effect::kAdd : Effect::kSet;
        rule.amount = expression(node);
      } else if (std::get<bool>(node.as(Setting::flag("forbid", false, "")))) {
        ++effects;
        rule.effect = Effect::kForbid;
      }
    }
    if (effects != 1) {
      throw InputError(table.where,
                       effects == 0 ? "the rule does nothing" : "the rule does too much",
                       "give exactly one of add, set and forbid = true");
    }
    const bool wipes =
        rule.effect == Effect::kForbid || (rule.effect == Effect::kSet && number > 1);
    if (wipes && table.find("when") == nullptr) {
      warnings_.push_back({table.where,
                           rule.effect == Effect::kForbid
                               ? "the rule forbids every option"
                               : "the rule always replaces the score of the rules above it",
                           "give it a condition with 'when'"});
    }
    return rule;
  }

  const Question& question_;
  std::string heading_;
  Texts table_keys_;
  Faults& faults_;
  Diagnostics& warnings_;
};

}  // namespace

Strategy::Strategy(const Question& asked, Policy answer)
    : question(&asked),
      policy(std::move(answer)),
      program(policy, static_cast<int>(asked.features.size())) {}

bool Strategy::uses(int feature) const {
  return policy.mentions(static_cast<int>(question->features.size()))[feature] > 0;
}

std::vector<Strategy> read_strategies(const TomlNode& file, std::span<const Question> questions,
                                      const Texts& other_keys, Diagnostics& warnings) {
  Faults faults(kMostFaults);
  Texts keys = other_keys;
  for (const Question& question : questions.subspan(1)) keys.push_back(question.name);
  std::vector<Strategy> strategies;
  strategies.emplace_back(
      questions[0], PolicyReader(questions[0], "[[rule]]", faults, warnings).read(file, keys, 0));

  const TomlNode absent{.is_table = true};
  for (const Question& question : questions.subspan(1)) {
    const TomlNode* found = file.find(question.name);
    const TomlNode& table = found != nullptr ? *found : absent;
    if (!table.is_table) {
      faults.add({table.where, question.name + " is not a table",
                  "start it with [" + question.name + "], in single brackets"});
      continue;
    }
    PolicyReader reader(question, "[[" + question.name + ".rule]]", faults, warnings);
    strategies.emplace_back(question, reader.read(table, {}, strategies[0].policy.noise));
  }
  faults.throw_if_any();
  return strategies;
}

std::uint64_t fingerprint(std::span<const Strategy> strategies) {
  Hash hash;
  for (const Strategy& strategy : strategies) {
    strategy.policy.hash(hash, strategy.question->features);
  }
  return hash.value();
}

std::string summary(std::span<const Strategy> strategies) {
  std::int64_t count = 0;
  for (const Strategy& strategy : strategies) count += std::ssize(strategy.policy.rules);
  const double noise = strategies[0].policy.noise;
  return counted(count, "rule") + (noise > 0 ? ", noise " + number_text(noise) : "");
}

bool sets_key(const Source& source, std::string_view key) {
  std::string start;  // of the line, less its spaces and quotes
  for (const char c : lower_case(source.text)) {
    if (c == '=' && start == key) return true;
    if (c == '\n') {
      start.clear();
    } else if (c != ' ' && c != '\t' && c != '"' && c != '\'' && start.size() <= key.size()) {
      start += c;
    }
  }
  return false;
}

}  // namespace palestra::rules
