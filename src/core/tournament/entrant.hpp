#pragma once

#include <cstdint>
#include <string>

#include "core/round/world.hpp"

namespace palestra {

// A species that a format brings with it, and that the job does not list. Its text travels with
// each of its rounds, so no rank has to know of it beforehand.
struct Entrant {
  int species = kNobody;  // its number in the results, where new ones follow the job's own
  int model = kNobody;    // the species of the job whose settings and seeds it has
  std::string name, text;
  std::uint64_t hash = 0;  // as Plan::species_hash

  static void fields(auto& self, auto& code) {
    code(self.species, self.model, self.name, self.text, self.hash);
  }
};

}  // namespace palestra
