#include "core/worlds/darwinbots/state/validate.hpp"

#include <limits>

#include "core/worlds/darwinbots/lab.hpp"
#include "core/worlds/darwinbots/shots/shots.hpp"

namespace palestra::darwinbots {
namespace {

// What validate finds once two tied bots and a shot have been tampered with.
std::string fault_after(void (*tamper)(Lab&)) {
  Lab lab;
  Bot &maker = lab.put(), &target = lab.put({1300, 1000});
  lab.tie(maker, target);
  emit(lab.state, maker, kWasteShot, 5);
  tamper(lab);
  const char* fault = first_fault(lab.state);
  return fault == nullptr ? "none" : fault;
}

TEST(Validate, NamesWhatIsWrongWithAState) {
  constexpr float kEndless = std::numeric_limits<float>::infinity();
  EXPECT_EQ(fault_after([](Lab&) {}), "none");
  EXPECT_EQ(fault_after([](Lab& lab) { lab.bot(1).tie_count = 0; }), "a tie is not mutual");
  EXPECT_EQ(fault_after([](Lab& lab) { lab.bot(1).slot = 0; }), "a bot is not in its slot");
  EXPECT_EQ(fault_after([](Lab& lab) { lab.bot(0).position.x += 1; }),
            "a bot is not where the index has it");
  EXPECT_EQ(fault_after([](Lab& lab) { lab.state.bots.add(); }),
            "the roster is not that of the slots");
  EXPECT_EQ(fault_after([](Lab& lab) { lab.bot(0).lineage = Lab::kThem; }),
            "a lineage is miscounted");
  EXPECT_EQ(fault_after([](Lab& lab) { ++lab.bot(0).gene_count; }),
            "a bot's counts are not those of its DNA");
  EXPECT_EQ(fault_after([](Lab& lab) { lab.bot(0).waste = kEndless; }),
            "a bot's amount is not finite");
  EXPECT_EQ(fault_after([](Lab& lab) { lab.state.shots[0].charge = kEndless; }),
            "a shot's amount is not finite");
}

TEST(ValidateDeathTest, AFaultAbortsAndACycleWithAssertionsLooksForOne) {
  Lab lab;
  lab.put();
  ++lab.state.lineages[Lab::kUs].living;
  EXPECT_EXIT(validate(lab.state), testing::KilledBySignal(SIGABRT), "a lineage is miscounted");
  EXPECT_DEBUG_DEATH(lab.run(), "after cycle 1: a lineage is miscounted");
}

}  // namespace
}  // namespace palestra::darwinbots
