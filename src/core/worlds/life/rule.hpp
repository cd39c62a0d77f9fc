#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace palestra::life {

// A B/S rule, Conway's unless set. Bit n of a mask stands for n live neighbours.
struct Rule {
  unsigned birth = 1U << 3;
  unsigned survival = 1U << 2 | 1U << 3;

  bool lives(bool alive, int neighbours) const {
    return ((alive ? survival : birth) >> neighbours & 1) != 0;
  }
  // The rule as it is usually written: "B36/S23".
  std::string text() const;
  bool operator==(const Rule&) const = default;
};

// Reads "B3/S23" in either case and order, with '/', '_' or nothing between the halves; the older
// "23/3"; and "Life". Any other text is no rule.
std::optional<Rule> parse_rule(std::string_view text);

}  // namespace palestra::life
