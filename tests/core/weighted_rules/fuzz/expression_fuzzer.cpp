// Any text is either refused with an InputError, or compiles to a program that agrees with the
// plain evaluator.

#include <cstdlib>

#include "core/weighted_rules/program.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace palestra::rules;
  Expression expression;
  try {
    expression = parse_expression({reinterpret_cast<const char*>(data), size}, {"a", "b"}, {});
  } catch (const palestra::InputError&) {
    return 0;
  }
  const Policy policy{expression,
                      {{"", expression, Effect::kAdd, expression},
                       {"", {{Operation::kFeature, 0, 1}}, Effect::kSet, expression},
                       {"", expression, Effect::kForbid}}};
  const Program program(policy, 2);
  std::vector<Register> registers = program.make_registers();
  constexpr double kFeatures[kLanes][2] = {{0, 0},  {1, 0},         {-1, 2},     {0.5, 0},
                                           {3, -3}, {1e308, 1e308}, {-1e308, 0}, {5e-324, 1e-9},
                                           {7, 0},  {0, 1}};
  Ratings ratings;
  program.run(registers.data(), (1 << kLanes) - 1, ratings, [&](int feature, Register& values) {
    for (int lane = 0; lane < kLanes; ++lane) values.set(lane, kFeatures[lane][feature]);
  });
  for (int lane = 0; lane < kLanes; ++lane) {
    std::string account;
    if (ratings[lane] != rate(policy, kFeatures[lane], &account)) std::abort();
  }
  return 0;
}
