#pragma once

#include "core/base/bytes.hpp"
#include "core/worlds/life/slices.hpp"

namespace palestra::life {

// Writes the bit planes of a board, less the halo and the words that have no live cell. Each run of
// 64 words of a band starts with a mask of those that follow, and each of them has all its planes.
void save_words(const Slicing& slicing, const Word* words, Encoder& snapshot);

// Reads them into words that are all 0, and leaves the halo so. Throws BadBytes for a cell that is
// off the board, has a colour though it is dead, or has one that is not below `colours`.
void restore_words(const Slicing& slicing, int colours, Word* words, Decoder& snapshot);

}  // namespace palestra::life
