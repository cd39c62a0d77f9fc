#include "core/worlds/darwinbots/dna/runner.hpp"

#include <algorithm>

#include "core/worlds/darwinbots/dna/compiler/passes.hpp"
#include "core/worlds/darwinbots/dna/interpreter.hpp"

namespace palestra::darwinbots::dna {
namespace {

// Making machine code takes about as long as it saves in this many runs from a cold cache.
constexpr int kRunsBeforeNative = 32;

// A program longer than this would gain little, and its memory would be out of proportion.
constexpr std::size_t kInstructionsPerToken = 3;

// Unused strands may weigh as much as those in use, and this much more: a few megabytes.
constexpr std::size_t kSpareWeight = 200'000;

// Its memory, counted in tokens.
std::size_t weight_of(const Strand& strand) { return strand.genome().stored().size() + 50; }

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
  for (const auto& [fingerprint, strand] : strands_) compile(*strand);
}

StrandPtr Runner::adopt(Genome genome) {
  const std::uint64_t fingerprint = genome.fingerprint();
  for (auto [known, end] = strands_.equal_range(fingerprint); known != end; ++known) {
    if (known->second->genome_ == genome) return known->second;
  }
  if (weight_ > 2 * weight_held_ + kSpareWeight) forget_unused();
  auto strand = std::make_shared<Strand>(std::move(genome));
  compile(*strand);
  weight_ += weight_of(*strand);
  strands_.emplace(fingerprint, strand);
  return strand;
}

StrandPtr Runner::without_gene(Strand& strand, int gene) {
  if (StrandPtr known = strand.deletions_[gene].lock()) return known;
  StrandPtr shorter = adopt(strand.genome_.without_gene(gene));
  strand.deletions_[gene] = shorter;
  return shorter;
}

Fee Runner::run_slowly(Strand& strand) {
  if (!strand.program_) return interpret(strand.genome_.code(), tariff_, host_);
  const Fee fee = execute(*strand.program_, host_, slots_.data());
  if (++strand.runs_ == kRunsBeforeNative && path_ == Path::kTuned) make_native(strand);
  return fee;
}

void Runner::compile(Strand& strand) {
  strand.native_ = {};
  strand.program_.reset();
  strand.runs_ = 0;
  strand.reads_.set();
  strand.writes_.set();
  if (path_ == Path::kPlain) return;
  const std::optional<Outline> outline = lift(strand.genome_.code(), tariff_);
  if (!outline) return;
  const Schedule plan = schedule(*outline);
  strand.reads_ = plan.reads;
  strand.writes_ = plan.writes;
  const std::size_t room = kInstructionsPerToken * weight_of(strand);
  strand.program_ = lower(*outline, plan, room);
  if (!strand.program_) return;
  slots_.resize(std::max<std::size_t>(slots_.size(), strand.program_->slots));
  if (path_ == Path::kNative) make_native(strand);
}

void Runner::make_native(Strand& strand) {
  if (strand.program_) strand.native_ = native_compiler_.compile(*strand.program_);
  if (strand.native_.function != nullptr) strand.program_.reset();
}

void Runner::forget_unused() {
  std::erase_if(strands_, [](const auto& entry) { return entry.second.use_count() == 1; });
  weight_ = 0;
  for (const auto& [fingerprint, strand] : strands_) weight_ += weight_of(*strand);
  weight_held_ = weight_;
}

}  // namespace palestra::darwinbots::dna
