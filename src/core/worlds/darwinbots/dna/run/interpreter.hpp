#pragma once

#include <span>

#include "core/worlds/darwinbots/dna/run/arithmetic.hpp"
#include "core/worlds/darwinbots/dna/run/tariff.hpp"

namespace palestra::darwinbots::dna {

// Runs code token by token on two stacks, and returns its fee. It is the plain twin of the
// compiler, and states what DNA means. The numbers of the genes whose bodies run are added to
// `entered`.
Fee interpret(std::span<const Token> code, const Tariff& tariff, Host& host,
              std::vector<int>* entered = nullptr);

}  // namespace palestra::darwinbots::dna
