#include "core/worlds/darwinbots/passes/passes.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"
#include "core/worlds/darwinbots/senses/senses.hpp"

namespace palestra::darwinbots {

// DNA touches no other bot and shots move none, so each bot's senses can be erased, and its
// move of the last cycle measured, while it is at hand.
[[gnu::flatten]] void run_dna(State& state) {
  using namespace cell;
  state.bots.for_each<kUp, kHit, kNrg, kThisgene, kMemval, kEye5, kRefxpos, kRefeye, kIn1>(
      [&](Bot& bot) {
        // A newborn has no saved position, and so keeps its parent's displacement.
        if (bot.saved_position != Vec{}) bot.displacement = bot.position - bot.saved_position;
        bot.saved_position = bot.position;
        if (!bot.active) return;
        const double cost = state.audit != nullptr
                                ? state.audit->run_dna(bot)
                                : state.runner.run(*bot.dna, bot.cells, bot.position.x,
                                                   bot.position.y, bot.tie_marks);
        charge(state, bot, item::kDna, static_cast<float>(cost * state.cost_multiplier));
        if ((bot.interests & kProvisional) != 0)
          bot.interests = static_cast<std::uint16_t>(interests_of(*bot.dna));
        erase_senses(bot);
      });
}

}  // namespace palestra::darwinbots
