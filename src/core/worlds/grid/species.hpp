#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/round/world_type.hpp"
#include "core/weighted_rules/strategy.hpp"

namespace palestra::grid {

// A species file: a kind plus weighted rules.
struct GridSpecies : ParsedSpecies {
  std::string kind;
  int kind_line = 0;
  bool has_rules = false;
  std::vector<rules::Strategy> strategies;  // one for each QuestionNumber
};

// Parses a species file. Throws InputError.
std::shared_ptr<const GridSpecies> read_species(const Source& source, Diagnostics& warnings);

inline const GridSpecies& parsed_of(const Founders& founders) {
  return static_cast<const GridSpecies&>(*founders.parsed);
}
// Validation has made sure that all the entries of one species have the same file.
inline const GridSpecies& parsed_of(const Species& species) {
  return parsed_of(species.founders[0]);
}

}  // namespace palestra::grid
