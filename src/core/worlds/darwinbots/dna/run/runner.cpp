#include "core/worlds/darwinbots/dna/run/runner.hpp"

#include <algorithm>

#include "core/worlds/darwinbots/dna/run/compiler/passes.hpp"
#include "core/worlds/darwinbots/dna/run/interpreter.hpp"

namespace palestra::darwinbots::dna {
namespace {

// Making machine code takes about as long as it saves in this many runs from a cold cache.
constexpr int kRunsBeforeNative = 32;

// A program longer than this would gain little, and its memory would be out of proportion.
constexpr std::size_t kInstructionsPerToken = 3;

// Unused genomes may weigh as much as those in use, and this much more: a few megabytes.
constexpr std::size_t kSpareWeight = 200'000;

// Its memory, counted in tokens.
std::size_t weight_of(const CompiledGenome& compiled) {
  return compiled.genome().stored().size() + 50;
}

}  // namespace

Runner::Runner(Path path, double field_width, double field_height, Random& random) : path_(path) {
  host_.scale_x = static_cast<float>(std::max(1.0, field_width / kLargestStored));
  host_.scale_y = static_cast<float>(std::max(1.0, field_height / kLargestStored));
  host_.random = &random;
}

void Runner::set_prices(const Prices& prices) {
  if (prices == prices_) return;
  prices_ = prices;
  tariff_ = Tariff(prices);
  forget_unused();
  for (const auto& [fingerprint, compiled] : genomes_) compile(*compiled);
}

CompiledGenomePtr Runner::adopt(Genome genome) {
  const std::uint64_t fingerprint = genome.fingerprint();
  for (auto [known, end] = genomes_.equal_range(fingerprint); known != end; ++known) {
    if (known->second->genome_ == genome) return known->second;
  }
  if (weight_ > 2 * weight_held_ + kSpareWeight) forget_unused();
  auto compiled = std::make_shared<CompiledGenome>(std::move(genome));
  compile(*compiled);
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

Fee Runner::run_slowly(CompiledGenome& compiled) {
  if (!compiled.program_) return interpret(compiled.genome_.code(), tariff_, host_);
  const Fee fee = execute(*compiled.program_, host_, slots_.data());
  if (++compiled.runs_ == kRunsBeforeNative && path_ == Path::kTuned) make_native(compiled);
  return fee;
}

void Runner::compile(CompiledGenome& compiled) {
  compiled.native_ = {};
  compiled.program_.reset();
  compiled.runs_ = 0;
  compiled.reads_.set();
  compiled.writes_.set();
  if (path_ == Path::kPlain) return;
  const std::optional<Outline> outline = lift(compiled.genome_.code(), tariff_);
  if (!outline) return;
  const Schedule plan = schedule(*outline);
  compiled.reads_ = plan.reads;
  compiled.writes_ = plan.writes;
  const std::size_t room = kInstructionsPerToken * weight_of(compiled);
  compiled.program_ = lower(*outline, plan, room);
  if (!compiled.program_) return;
  slots_.resize(std::max<std::size_t>(slots_.size(), compiled.program_->slots));
  if (path_ == Path::kNative) make_native(compiled);
}

void Runner::make_native(CompiledGenome& compiled) {
  if (compiled.program_) compiled.native_ = native_compiler_.compile(*compiled.program_);
  if (compiled.native_.function != nullptr) compiled.program_.reset();
}

void Runner::forget_unused() {
  std::erase_if(genomes_, [](const auto& entry) { return entry.second.use_count() == 1; });
  weight_ = 0;
  for (const auto& [fingerprint, compiled] : genomes_) weight_ += weight_of(*compiled);
  weight_held_ = weight_;
}

}  // namespace palestra::darwinbots::dna
