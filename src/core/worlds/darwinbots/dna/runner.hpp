#pragma once

#include <bitset>
#include <cstdint>
#include <memory>

#include "core/random.hpp"
#include "core/worlds/darwinbots/dna/genome.hpp"
#include "core/worlds/darwinbots/dna/sysvars.hpp"
#include "core/worlds/darwinbots/dna/tariff.hpp"

namespace palestra::darwinbots::dna {

using CellSet = std::bitset<kCells + 1>;

// A genome as the bots of one round carry it: one for all who have the same tokens. It belongs to
// its Runner's thread, and may outlive the Runner.
class Strand {
 public:
  const Genome& genome() const { return genome_; }
  // Every cell whose content a run might use, and perhaps more.
  const CellSet& reads() const { return reads_; }
  // Every cell that a store might change, and perhaps more.
  const CellSet& writes() const { return writes_; }

 private:
  friend class Runner;

  Genome genome_;
  CellSet reads_, writes_;
};
using StrandPtr = std::shared_ptr<Strand>;

// How DNA is run. All ways give the same memory, marks, cost and random draws.
enum class Path : std::uint8_t {
  kPlain,  // token by token
  kTuned,  // compiled, once a genome has run often enough to repay it
};

// Runs the DNA of one round's bots.
class Runner {
 public:
  // The field's size fixes the scale of coordinates. `random` must outlive the runner.
  Runner(Path path, double field_width, double field_height, Random& random);
  ~Runner();

  // All are 0 at first. New prices discard compiled code; setting the same ones again is free.
  void set_prices(const Prices& prices);

  // The round's one strand with these tokens. Strands that nobody holds are forgotten in time.
  StrandPtr adopt(Genome genome);

  // Runs a bot's DNA once on its cells, memory[1] to memory[kCells]; memory[0] may be overwritten.
  // Sets bit i of `marks` for a marking store to cell .tieang1 + i. Returns the energy to take,
  // before the cost multiplier.
  double run(Strand& strand, std::int16_t* memory, float x, float y, std::uint8_t& marks);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace palestra::darwinbots::dna
