#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/round/world_type.hpp"
#include "core/weighted_rules/strategy.hpp"

namespace palestra::grid {

// A species file: a kind plus weighted rules.
struct Instinct : ParsedSpecies {
  std::string kind;
  int kind_line = 0;
  bool has_rules = false;
  std::vector<rules::Strategy> strategies;  // by QuestionNumber
};

// Throws InputError.
std::shared_ptr<const Instinct> read_instinct(const Source& source, Diagnostics& warnings);

inline const Instinct& instinct_of(const Founders& founders) {
  return static_cast<const Instinct&>(*founders.parsed);
}
// All the stocks of a species have the same.
inline const Instinct& instinct_of(const Species& species) {
  return instinct_of(species.founders[0]);
}

}  // namespace palestra::grid
