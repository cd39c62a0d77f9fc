#pragma once

#include <vector>

#include "core/worlds/life/rule.hpp"
#include "core/worlds/life/slices.hpp"

// The vector loops of SlicedBoard. Each runs on the best instruction set that the CPU has.
namespace palestra::life {

// Newborns of one word, no more than half of whose parents share a colour.
struct Dispute {
  int band, place;
  Word cells;
};

// Writes the next generation, but not its halo. Newborns that it appends to `disputes` are alive
// there, with a colour that means nothing.
void next_generation(const Slicing& slicing, Rule rule, const Word* now, Word* next,
                     std::vector<Dispute>& disputes);

void fill_halo(const Slicing& slicing, bool wrap, Word* words);

Census count_colours(const Slicing& slicing, int colours, const Word* words);

}  // namespace palestra::life
