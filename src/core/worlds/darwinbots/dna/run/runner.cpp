#include "core/worlds/darwinbots/dna/run/runner.hpp"

#include <algorithm>

#include "core/worlds/darwinbots/dna/run/compiler/passes.hpp"
#include "core/worlds/darwinbots/dna/run/interpreter.hpp"

namespace palestra::darwinbots::dna {
namespace {

// Compiling takes about as long as this many runs of the token interpreter.
constexpr int kRunsToRepay = 10;
// Whether new genomes tend to repay it is judged by about this many of the latest.
constexpr int kGenomesRemembered = 256;

// Making machine code takes about as long as it saves in this many runs from a cold cache.
constexpr int kRunsBeforeNative = 96;

// A program longer than this would gain little, and its memory would be out of proportion.
constexpr std::size_t kInstructionsPerToken = 3;

// Unused genomes may weigh half as much as those in use, and this much more: a few megabytes.
constexpr std::size_t kSpareWeight = 200'000;

// Its memory, counted in tokens.
std::size_t weight_of(const CompiledGenome& compiled) {
  return compiled.genome().stored().size() + 50;
}

bool compiles_at_once(Path path) { return path == Path::kPortable || path == Path::kNative; }

}  // namespace

Runner::Runner(Path path, double field_width, double field_height, Random& random,
               std::size_t code_budget)
    : path_(path), code_budget_(code_budget) {
  host_.scale_x = static_cast<float>(std::max(1.0, field_width / kLargestStored));
  host_.scale_y = static_cast<float>(std::max(1.0, field_height / kLargestStored));
  host_.random = &random;
}

void Runner::set_prices(const Prices& prices) {
  if (prices == prices_) return;
  prices_ = prices;
  tariff_ = Tariff(prices);
  forget_unused();
  for (const auto& [fingerprint, compiled] : genomes_) {
    discard_code(*compiled);
    if (compiles_at_once(path_)) compile(*compiled);
  }
}

CompiledGenomePtr Runner::adopt(Genome genome) {
  const std::uint64_t fingerprint = genome.fingerprint();
  for (auto [known, end] = genomes_.equal_range(fingerprint); known != end; ++known) {
    if (known->second->genome_ == genome) return known->second;
  }
  if (weight_ > weight_held_ + weight_held_ / 2 + kSpareWeight) forget_unused();
  auto compiled = std::make_shared<CompiledGenome>(std::move(genome));
  if (compiles_at_once(path_)) compile(*compiled);
  weight_ += weight_of(*compiled);
  genomes_.emplace(fingerprint, compiled);
  return compiled;
}

CompiledGenomePtr Runner::without_gene(CompiledGenome& compiled, int gene) {
  if (CompiledGenomePtr known = compiled.deletions_[gene].lock()) return known;
  CompiledGenomePtr shorter = adopt(compiled.genome_.without_gene(gene));
  compiled.deletions_[gene] = shorter;
  return shorter;
}

double Runner::trace(const CompiledGenome& compiled, std::int16_t* memory, float x, float y,
                     std::uint8_t& marks, std::vector<int>& entered) {
  seat(memory, x, y, marks);
  const Fee fee = interpret(compiled.genome_.code(), tariff_, host_, &entered);
  marks = static_cast<std::uint8_t>(host_.marks);
  return tariff_.energy(fee);
}

Fee Runner::run_slowly(CompiledGenome& compiled) {
  if (path_ == Path::kTuned) promote(compiled);
  if (const NativeFunction native = compiled.native_.function) return native(&host_, slots_.data());
  if (compiled.program_) return execute(*compiled.program_, host_, slots_.data());
  return interpret(compiled.genome_.code(), tariff_, host_);
}

// Counts a run, and moves the genome to a faster path if that is likely to pay. While most new
// genomes go on to repay compiling, each is compiled for its first run. Otherwise, as under heavy
// mutation, each must first run as often as compiling costs.
void Runner::promote(CompiledGenome& compiled) {
  const std::int64_t runs = ++compiled.runs_;
  const bool most_repay = 2 * repaid_ >= begun_;
  repaid_ += int{runs == kRunsToRepay};
  if (runs == 1 && ++begun_ == kGenomesRemembered) {
    begun_ /= 2;
    repaid_ /= 2;
  }
  if (compiled.program_) {
    if (++compiled.program_runs_ == kRunsBeforeNative) make_native(compiled);
  } else if ((runs == 1 ? most_repay : runs >= kRunsToRepay) && !compiled.too_tangled_ &&
             find_room_for(compiled)) {
    compile(compiled);
  }
}

// Once the budget is spent, code goes to the genomes that most bots carry. Making room takes a look
// at every genome, so it waits for as many runs as there are genomes.
bool Runner::find_room_for(const CompiledGenome& candidate) {
  if (code_bytes_ < code_budget_) return true;
  if (++refusals_ < genomes_.size()) return false;
  refusals_ = 0;
  forget_unused();
  const auto carriers = candidate.weak_from_this().use_count() - 1;
  for (const auto& [fingerprint, rival] : genomes_) {
    if (code_bytes_ < code_budget_) break;
    if (2 * (rival.use_count() - 1) < carriers) discard_code(*rival);
  }
  return code_bytes_ < code_budget_;
}

void Runner::compile(CompiledGenome& compiled) {
  compiled.analysed_ = true;
  if (const std::optional<Outline> outline = lift(compiled.genome_.code(), tariff_)) {
    const Schedule plan = schedule(*outline);
    compiled.reads_ = plan.reads;
    compiled.writes_ = plan.writes;
    compiled.program_ = lower(*outline, plan, kInstructionsPerToken * weight_of(compiled));
  }
  compiled.too_tangled_ = !compiled.program_;
  if (!compiled.program_) return;
  thread_jumps(*compiled.program_);
  count_code(compiled);
  slots_.resize(std::max<std::size_t>(slots_.size(), compiled.program_->slots));
  if (path_ == Path::kNative) make_native(compiled);
}

void Runner::make_native(CompiledGenome& compiled) {
  if (compiled.program_) compiled.native_ = native_compiler_.compile(*compiled.program_);
  if (compiled.native_.function != nullptr) compiled.program_.reset();
  count_code(compiled);
}

// To be called after each change to a genome's code.
void Runner::count_code(CompiledGenome& compiled) {
  code_bytes_ -= compiled.code_bytes_;
  compiled.code_bytes_ = compiled.native_.bytes;
  if (compiled.program_)
    compiled.code_bytes_ += compiled.program_->instructions.size() * sizeof(Instruction);
  code_bytes_ += compiled.code_bytes_;
}

// What is known of its reads stays true, and bots may already have skipped senses by it.
void Runner::discard_code(CompiledGenome& compiled) {
  compiled.native_ = {};
  compiled.program_.reset();
  compiled.runs_ = compiled.program_runs_ = 0;
  count_code(compiled);
}

void Runner::forget_unused() {
  std::erase_if(genomes_, [](const auto& entry) { return entry.second.use_count() == 1; });
  weight_ = code_bytes_ = 0;
  for (const auto& [fingerprint, compiled] : genomes_) {
    weight_ += weight_of(*compiled);
    code_bytes_ += compiled->code_bytes_;
  }
  weight_held_ = weight_;
}

}  // namespace palestra::darwinbots::dna
