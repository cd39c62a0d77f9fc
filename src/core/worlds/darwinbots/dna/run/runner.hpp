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
  kTuned,     // plain, then portable, then native, as a genome runs often enough to repay each
};

// A genome as the bots of one round carry it: one for all who have the same tokens. It belongs to
// its Runner's thread, and may outlive the Runner.
class CompiledGenome : public std::enable_shared_from_this<CompiledGenome> {
 public:
  explicit CompiledGenome(Genome genome) : genome_(std::move(genome)) {
    reads_.set();
    writes_.set();
  }

  const Genome& genome() const { return genome_; }
  // Whether the compiler has looked at it. Until then the two sets below hold every cell.
  bool analysed() const { return analysed_; }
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
  std::int64_t runs_ = 0, program_runs_ = 0;  // not counted once it has machine code
  std::size_t code_bytes_ = 0;
  bool analysed_ = false;
  bool too_tangled_ = false;  // the compiler has given up on it
  Genome genome_;
  CellSet reads_, writes_;
  std::map<int, std::weak_ptr<CompiledGenome>> deletions_;  // what it became without each gene
};
using CompiledGenomePtr = std::shared_ptr<CompiledGenome>;

// The most memory that a round's compiled code may take. It is about twice what machine code needs
// for the 4 million tokens above which the world culls bots.
inline constexpr std::size_t kCodeBudget = std::size_t{128} << 20;

// Runs the DNA of one round's bots.
class Runner {
 public:
  // The field's size fixes the scale of coordinates. `random` must outlive the runner.
  Runner(Path path, double field_width, double field_height, Random& random,
         std::size_t code_budget = kCodeBudget);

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
    seat(memory, x, y, marks);
    const NativeFunction native = compiled.native_.function;
    const Fee fee = native != nullptr ? native(&host_, slots_.data()) : run_slowly(compiled);
    marks = static_cast<std::uint8_t>(host_.marks);
    return tariff_.energy(fee);
  }

  // The same, token by token. It adds the numbers of the genes whose bodies ran to `entered`.
  double trace(const CompiledGenome& compiled, std::int16_t* memory, float x, float y,
               std::uint8_t& marks, std::vector<int>& entered);

  // The memory of all the compiled code. On kTuned it passes the budget by at most one genome's.
  std::size_t code_bytes() const { return code_bytes_; }

 private:
  void seat(std::int16_t* memory, float x, float y, std::uint8_t marks) {
    host_.memory = memory;
    host_.x = x;
    host_.y = y;
    host_.marks = marks;
  }
  Fee run_slowly(CompiledGenome& compiled);
  void promote(CompiledGenome& compiled);
  void compile(CompiledGenome& compiled);
  void make_native(CompiledGenome& compiled);
  void count_code(CompiledGenome& compiled);
  void discard_code(CompiledGenome& compiled);
  bool find_room_for(const CompiledGenome& candidate);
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
  int begun_ = 0,
      repaid_ = 0;  // recent genomes that have run once, and often enough to be compiled
  std::size_t code_bytes_ = 0, code_budget_;
  std::size_t refusals_ = 0;  // runs that found no room for their code since room was last made
};

}  // namespace palestra::darwinbots::dna
