#pragma once

#include <string>
#include <vector>

#include "core/worlds/darwinbots/dna/text/listing.hpp"

// Finds what loads, but is unlikely to do what its author meant.
namespace palestra::darwinbots::dna {

// One file's warnings. There is a limit to them, as a file that is no bot has one for each word.
class Findings {
 public:
  static constexpr std::size_t kMost = 100;

  // Line 0 stands for the whole file, and is always kept.
  void add(int line, std::string message, std::string remedy);
  // Whether more would be dropped.
  bool full() const { return dropped_; }
  // Appends them in order of line.
  void report(const Source& source, Diagnostics& warnings) const;

 private:
  Diagnostics found_;
  bool dropped_ = false;
};

// Words and definitions that do not mean what they seem to.
void lint_spelling(const Listing& listing, Findings& findings);
// Code that never runs, and genes that do not begin or end where they seem to.
void lint_structure(const Listing& listing, Findings& findings);
// Stores that are fouls at a disqualification level.
void lint_fouls(const Listing& listing, int level, Findings& findings);

}  // namespace palestra::darwinbots::dna
