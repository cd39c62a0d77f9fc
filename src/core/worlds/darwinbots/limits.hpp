#pragma once

#include <cstdint>

// The largest round that the world takes on. One that grows past these is overrun.
namespace palestra::darwinbots {

inline constexpr double kLargestField = 3e6;
inline constexpr int kMostBots = 200'000;
inline constexpr int kMostShots = 2'000'000;
// Tokens in all the distinct genomes of bots, viruses and sperm.
inline constexpr std::int64_t kMostDna = 32'000'000;

inline constexpr int kMostShapes = 1000;
// A shape's corner and size, as fractions of the field, are at most this.
inline constexpr double kFieldsToAShape = 100;
inline constexpr float kFastestShape = 1e9;

}  // namespace palestra::darwinbots
