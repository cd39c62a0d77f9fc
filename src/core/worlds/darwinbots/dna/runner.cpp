#include "core/worlds/darwinbots/dna/runner.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/worlds/darwinbots/dna/interpreter.hpp"

namespace palestra::darwinbots::dna {

struct Runner::State {
  Host host;
  Tariff tariff;
  std::unordered_multimap<std::uint64_t, StrandPtr> strands;
  std::size_t sweep_at = 64;
};

Runner::Runner(Path /*path*/, double field_width, double field_height, Random& random)
    : state_(std::make_unique<State>()) {
  state_->host.scale_x = std::max(1.0, field_width / kLargestStored);
  state_->host.scale_y = std::max(1.0, field_height / kLargestStored);
  state_->host.random = &random;
}

Runner::~Runner() = default;

void Runner::set_prices(const Prices& prices) { state_->tariff = Tariff(prices); }

StrandPtr Runner::adopt(Genome genome) {
  auto& strands = state_->strands;
  for (auto [known, end] = strands.equal_range(genome.fingerprint()); known != end; ++known) {
    if (known->second->genome_ == genome) return known->second;
  }
  if (strands.size() >= state_->sweep_at) {
    std::erase_if(strands, [](const auto& entry) { return entry.second.use_count() == 1; });
    state_->sweep_at = 2 * strands.size() + 64;
  }
  auto strand = std::make_shared<Strand>();
  strand->genome_ = std::move(genome);
  strand->reads_.set();
  strand->writes_.set();
  return strands.emplace(strand->genome_.fingerprint(), strand)->second;
}

double Runner::run(Strand& strand, std::int16_t* memory, float x, float y, std::uint8_t& marks) {
  Host& host = state_->host;
  host.memory = memory;
  host.x = x;
  host.y = y;
  host.marks = marks;
  const Fee fee = interpret(strand.genome_.code(), state_->tariff, host);
  marks = host.marks;
  return state_->tariff.energy(fee);
}

}  // namespace palestra::darwinbots::dna
