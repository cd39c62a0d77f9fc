#pragma once

#include <optional>

#include "core/base/random.hpp"
#include "core/worlds/darwinbots/dna/genome.hpp"

namespace palestra::darwinbots::dna {

// The share of tokens, from 0 to 1, that a greedy alignment leaves unmatched. It is not symmetric:
// `a` is the mother, or the bot that asks to share. Time is linear in the two lengths.
double genetic_distance(const Genome& a, const Genome& b);
// Whether that is over `distance`.
bool further_apart(const Genome& a, const Genome& b, double distance);

// A sexual child's DNA before birth mutation, or nothing if it would be too long.
std::optional<Genome> cross(const Genome& mother, const Genome& father, Random& random);

}  // namespace palestra::darwinbots::dna
