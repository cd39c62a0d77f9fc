#pragma once

#include <array>
#include <cstdint>

#include "core/worlds/darwinbots/dna/token.hpp"

namespace palestra::darwinbots::dna {

// The cost.* setting of each Kind, in its order, before the cost multiplier.
using Prices = std::array<double, kPricedKinds>;

// A cost in a tariff's units. Being whole, fees come to the same sum in any order.
using Fee = std::int64_t;

// What each token costs, to within 2^-44 of the highest price.
class Tariff {
 public:
  explicit Tariff(const Prices& prices = {});

  Fee operator[](Op op) const { return fees_[static_cast<int>(op)]; }
  double energy(Fee fee) const { return static_cast<double>(fee) * unit_; }

 private:
  std::array<Fee, kOps> fees_{};
  double unit_ = 1;
};

}  // namespace palestra::darwinbots::dna
