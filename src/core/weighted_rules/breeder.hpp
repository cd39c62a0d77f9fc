#pragma once

#include <memory>

#include "core/round/breeder.hpp"
#include "core/weighted_rules/strategy.hpp"

namespace palestra::rules {

// Polishes the weights of a rule file, and grafts, invents and deletes rules. A part is a rule.
// The questions are as for read_strategies, and must outlive the breeder.
std::unique_ptr<Breeder> make_breeder(std::span<const Question> questions,
                                      const std::vector<Donor>& donors);

}  // namespace palestra::rules
