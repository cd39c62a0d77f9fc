#pragma once

#include <string>
#include <vector>

#include "core/round/world.hpp"
#include "core/weighted_rules/strategy.hpp"

namespace palestra::rules {

inline constexpr int kNoOption = -1;

// A decision as `palestra probe` shows it.
struct Decision {
  struct Option {
    int number = 0;
    std::vector<double> features;  // all of them, used or not
    std::string account;           // the rules that fired
    Rating rating;
  };

  const Question* question = nullptr;
  std::vector<Option> options;
  int chosen = kNoOption;
  bool shuffled = false;
};

// Keeps a cycle's decisions for World::probe.
class DecisionLog {
 public:
  // The headings of rows(): the world's own, those of every decision, then `cells`, which name
  // features. Throws InputError for a cell that no question knows.
  static Texts columns(Texts own, std::span<const Question> questions, const Texts& cells);

  void clear() { entries_.clear(); }
  // `own` holds the world's columns for each option.
  void add(const Decision& decision, std::vector<ProbeRow> own);
  // There is a row for each option of each decision.
  std::vector<ProbeRow> rows(const Texts& cells) const;

 private:
  struct Logged {
    Decision decision;
    std::vector<ProbeRow> own;
  };
  std::vector<Logged> entries_;
};

}  // namespace palestra::rules
