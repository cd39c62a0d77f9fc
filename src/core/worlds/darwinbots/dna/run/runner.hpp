#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/base/random.hpp"
#include "core/worlds/darwinbots/dna/genome.hpp"
#include "core/worlds/darwinbots/dna/run/compiler/native.hpp"
#include "core/worlds/darwinbots/dna/run/tariff.hpp"
#include "core/worlds/darwinbots/dna/sysvars.hpp"

namespace palestra::darwinbots::dna {

// How DNA is run. All ways give the same memory, marks, cost and random draws.
enum class Path : std::uint8_t {
  kPlain,     // token by token
  kPortable,  // compiled, and then interpreted
  kNative,    // as machine code, where that can be had
  kTuned,     // portable at first, and native once a genome has run often enough to repay it
};

// A genome as the bots of one round carry it: one for all who have the same tokens. It belongs to
// its Runner's thread, and may outlive the Runner.
class CompiledGenome {
 public:
  explicit CompiledGenome(Genome genome) : genome_(std::move(genome)) {}

  const Genome& genome() const { return genome_; }
  // Every cell whose content a run might use, and perhaps more.
  const CellSet& reads() const { return reads_; }
  // Every cell that a run might change, and perhaps more.
  const CellSet& writes() const { return writes_; }
  // How it runs at present; never kTuned.
  Path path() const {
    return native_.function != nullptr ? Path::kNative : program_ ? Path::kPortable : Path::kPlain;
  }

 private:
  friend class Runner;

  NativeCode native_;
  std::optional<Program> program_;
  std::int64_t runs_ = 0;  // of the program
  Genome genome_;
  CellSet reads_, writes_;
  std::map<int, std::weak_ptr<CompiledGenome>> deletions_;  // what it became without each gene
};
using CompiledGenomePtr = std::shared_ptr<CompiledGenome>;

// Runs the DNA of one round's bots.
class Runner {
 public:
  // The field's size fixes the scale of coordinates. `random` must outlive the runner.
  Runner(Path path, double field_width, double field_height, Random& random);

  // All are 0 at first. New prices discard compiled code; setting the same ones again is free.
  void set_prices(const Prices& prices);

  // The round's one CompiledGenome with these tokens. Genomes that nobody holds are forgotten in
  // time.
  CompiledGenomePtr adopt(Genome genome);
  // The same for Genome::without_gene, but remembered: some species delete a gene at every birth.
  CompiledGenomePtr without_gene(CompiledGenome& compiled, int gene);

  // Runs a bot's DNA once on its cells, memory[1] to memory[kCells]; memory[0] may be overwritten.
  // Sets bit i of `marks` for a marking store to cell .tieang1 + i. Returns the energy to take,
  // before the cost multiplier.
  double run(CompiledGenome& compiled, std::int16_t* memory, float x, float y,
             std::uint8_t& marks) {
    host_.memory = memory;
    host_.x = x;
    host_.y = y;
    host_.marks = marks;
    const NativeFunction native = compiled.native_.function;
    const Fee fee = native != nullptr ? native(&host_, slots_.data()) : run_slowly(compiled);
    marks = static_cast<std::uint8_t>(host_.marks);
    return tariff_.energy(fee);
  }

 private:
  Fee run_slowly(CompiledGenome& compiled);
  void compile(CompiledGenome& compiled);
  void make_native(CompiledGenome& compiled);
  void forget_unused();

  Host host_;
  std::vector<Int> slots_;  // enough for any genome's program
  Tariff tariff_;
  Prices prices_{};
  Path path_;
  NativeCompiler native_compiler_;
  // By fingerprint. Their order only decides which is compiled or forgotten first.
  std::unordered_multimap<std::uint64_t, CompiledGenomePtr> genomes_;
  std::size_t weight_ = 0;       // of all the genomes
  std::size_t weight_held_ = 0;  // of those in use when the others were last forgotten
};

}  // namespace palestra::darwinbots::dna
