#pragma once

#include <string>

namespace palestra {

// What a world calls the things that every world has, for the pages that people read.
struct Vocabulary {
  std::string cycle = "cycle";
  std::string population = "population";
  std::string energy = "energy";
};

}  // namespace palestra
