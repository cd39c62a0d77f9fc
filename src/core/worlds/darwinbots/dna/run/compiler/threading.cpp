#include "core/worlds/darwinbots/dna/run/compiler/passes.hpp"

namespace palestra::darwinbots::dna {
namespace {

// These keep the pass linear in the program's length.
constexpr int kMostTestsPassed = 32;
constexpr std::size_t kMostFacts = 6;

// The outcome of a test that has been made.
struct Fact {
  const Instruction* test;
  bool between;
};

// Whether a test will find its operand between its bounds, if the facts tell.
std::optional<bool> foregone(const Instruction& test, std::span<const Fact> facts) {
  const Int low = test.b.constant, high = test.c.constant;
  for (const auto [made, between] : facts) {
    if (made->a != test.a) continue;
    const Int made_low = made->b.constant, made_high = made->c.constant;
    if (between) {
      if (low <= made_low && made_high <= high) return true;
      if (made_high < low || high < made_low) return false;
    } else {
      if (made_low <= low && high <= made_high) return false;
      // What fails a test that is open at one end lies beyond its other end.
      if (made_low == -kLargestInt && high == kLargestInt && low - 1 <= made_high) return true;
      if (made_high == kLargestInt && low == -kLargestInt && made_low - 1 <= high) return true;
    }
  }
  return std::nullopt;
}

// Where a run that comes to `place` with these facts next does something unforeseen.
std::int64_t destination(std::span<const Instruction> code, std::int64_t place,
                         std::span<const Fact> facts) {
  for (int passed = 0; passed < kMostTestsPassed && place < std::ssize(code); ++passed) {
    const Instruction& next = code[place];
    if (next.code == Code::kJump) {
      place = next.argument;
      continue;
    }
    const std::optional<bool> between = is_test(next.code) ? foregone(next, facts) : std::nullopt;
    if (!between) break;
    place = *between == (next.code == Code::kJumpIfBetween) ? next.argument : place + 1;
  }
  return place;
}

}  // namespace

void thread_jumps(Program& program) {
  std::vector<Instruction>& code = program.instructions;
  std::vector<bool> jumped_to(code.size() + 1);
  std::vector<Fact> facts;  // from the unbroken row of tests that leads here
  for (std::size_t i = 0; i < code.size(); ++i) {
    Instruction& now = code[i];
    if (jumped_to[i] || !is_test(now.code)) facts.clear();
    if (facts.size() == kMostFacts) facts.erase(facts.begin());
    if (is_test(now.code)) facts.push_back({&now, now.code == Code::kJumpIfBetween});
    if (!is_test(now.code) && now.code != Code::kJump) continue;
    now.argument = destination(code, now.argument, facts);
    jumped_to[now.argument] = true;
    if (is_test(now.code)) facts.back().between = !facts.back().between;
  }
}

}  // namespace palestra::darwinbots::dna
