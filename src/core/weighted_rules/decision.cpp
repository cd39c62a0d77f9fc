#include "core/weighted_rules/decision.hpp"

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"

namespace palestra::rules {
namespace {

// A feature's value for an option, or an empty field if the feature belongs to another question.
ProbeField feature_field(const Question& question, const Decision::Option& option,
                         const std::string& cell) {
  const Texts& names = question.features;
  const auto found = std::find(names.begin(), names.end(), lower_case(cell));
  if (found == names.end()) return std::string();
  return option.features[found - names.begin()];
}

}  // namespace

Texts DecisionLog::columns(Texts own, std::span<const Question> questions, const Texts& cells) {
  Texts known;
  for (const Question& question : questions) {
    for (const std::string& name : question.features) {
      if (std::find(known.begin(), known.end(), name) == known.end()) known.push_back(name);
    }
  }
  own.insert(own.end(), {"rules", "score", "forbidden", "shuffled", "chosen"});
  for (const std::string& cell : cells) {
    if (std::find(known.begin(), known.end(), lower_case(cell)) == known.end()) {
      throw InputError({}, "unknown feature " + in_quotes(cell),
                       suggest(cell, known, "the features are " + join(known, ", ")));
    }
    own.push_back(cell);
  }
  return own;
}

void DecisionLog::add(const Decision& decision, std::vector<ProbeRow> own) {
  entries_.push_back({decision, std::move(own)});
}

std::vector<ProbeRow> DecisionLog::rows(const Texts& cells) const {
  std::vector<ProbeRow> rows;
  for (const auto& [decision, own] : entries_) {
    for (int i = 0; i < std::ssize(decision.options); ++i) {
      const Decision::Option& option = decision.options[i];
      ProbeRow& row = rows.emplace_back(own[i]);
      row.emplace_back(option.account);
      row.emplace_back(option.rating.score + 0.0);
      const bool chosen = decision.chosen == option.number;
      for (const bool flag : {option.rating.forbidden, decision.shuffled, chosen}) {
        row.emplace_back(std::int64_t{flag});
      }
      for (const std::string& cell : cells) {
        row.push_back(feature_field(*decision.question, option, cell));
      }
    }
  }
  return rows;
}

}  // namespace palestra::rules
