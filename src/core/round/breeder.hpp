#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/random.hpp"

namespace palestra {

// A species that others may take parts from.
struct Donor {
  std::string name, text;
};

// A species file that was made from another.
struct Child {
  std::string text;
  std::string operation;  // one word: "graft"
  std::string donor;      // whose part it took, if anybody's
  std::string detail;     // for people: "genes 3 to 4, after gene 7"
  bool has_mate = false;  // it took something from the mate
};

// A world's operators for `palestra evolve`. They work on the text of species files, so that what
// an author wrote survives, and each is a pure function of its arguments and the donors. The texts
// that they are given load. One that they return need not: the search drops it.
class Breeder {
 public:
  virtual ~Breeder() = default;

  // One random change, or nothing if the change that was drawn does not apply. `mate` is another
  // good descendant of the same start, or is empty.
  virtual std::optional<Child> breed(const std::string& parent, const std::string& mate,
                                     Random& random) const = 0;

  // How many parts can be knocked out one by one: genes, rules or cells.
  virtual int parts(const std::string& text) const = 0;
  // The text without some of them, numbered from 0 and in rising order; nothing if that is barred.
  virtual std::optional<std::string> without(const std::string& text,
                                             std::span<const int> parts) const = 0;

  // What starts a line of comment, which may be put in front of this text.
  virtual std::string comment_mark(const std::string& text) const = 0;
};

// A constant after one step of polishing: most steps are small, a few large, and all in proportion.
inline double polished(double value, Random& random) {
  constexpr double kSteps[] = {0.15, 0.4, 1};
  const double step = kSteps[random.below(std::size(kSteps))];
  return value * maths::exp(step * random.normal());
}

// The comment, less its mark, by which a part is credited to the donor whose work it is.
inline constexpr std::string_view kGraftedFrom = "Grafted from ";

}  // namespace palestra
