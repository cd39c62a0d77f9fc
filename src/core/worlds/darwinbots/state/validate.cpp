#include "core/worlds/darwinbots/state/validate.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace palestra::darwinbots {
namespace {

// Visits the same fields as a snapshot does, and notes any real number that is not finite.
class FiniteCheck {
 public:
  void operator()(const auto&... values) { (visit(values), ...); }
  bool passed = true;

 private:
  template <class T>
  void visit(const T& value) {
    if constexpr (std::floating_point<T>) {
      passed &= std::isfinite(value);
    } else if constexpr (requires { T::fields(value, *this); }) {
      T::fields(value, *this);
    } else if constexpr (requires { value.begin(); }) {
      for (const auto& item : value) visit(item);
    } else if constexpr (requires { value.has_value(); }) {
      if (value.has_value()) visit(*value);
    }
  }
};

bool all_finite(const auto&... values) {
  FiniteCheck check;
  check(values...);
  return check.passed;
}

// The bounds are generous. They hold what the engine needs to index, convert and loop safely.
bool is_in_range(const Bot& bot) {
  const auto within = [](float x, float most) { return std::fabs(x) <= most; };
  return is_near_the_field(bot.position) && is_near_the_field(bot.velocity) &&
         is_near_the_field(bot.saved_position) && is_near_the_field(bot.displacement) &&
         longer_side(bot.facing) < 2 && longer_side(bot.thrust_facing) < 2 &&
         within(bot.aim, 4 * kWholeTurn) && bot.radius >= 1 && bot.radius < 1000 && bot.mass >= 0 &&
         within(bot.chloroplasts, 2 * kFull) && bot.age >= 0 &&
         bot.paralysis.target <= dna::kCells && bot.poisoning.target <= dna::kCells;
}

bool ties_are_mutual(const Bot& bot) {
  const auto ends_between = [](const Bot& from, const Bot& to) {
    const std::span<TieEnd> ends = from.ties();
    return std::count_if(ends.begin(), ends.end(),
                         [&](const TieEnd& end) { return end.partner == &to; });
  };
  const std::span<TieEnd> ends = bot.ties();
  return std::all_of(ends.begin(), ends.end(), [&](const TieEnd& end) {
    const Bot& partner = *end.partner;
    return partner.present && &partner != &bot && ends_between(bot, partner) == 1 &&
           ends_between(partner, bot) == 1;
  });
}

bool record_is_sound(const Sight& sight) {
  const SightRecord& record = sight.records[0];
  return record.turns.size() == record.before.size() && sight.turn >= 0 &&
         sight.turn <= std::ssize(record.turns) && all_finite(record) &&
         std::is_sorted(record.before.begin(), record.before.end(),
                        [](const auto& a, const auto& b) { return a.number < b.number; }) &&
         std::all_of(record.turns.begin(), record.turns.end(),
                     [](const auto& turn) { return turn.focus >= 0 && turn.focus < kEyes; });
}

// Only an eye can be kUnseen, and only if the record has the bot's turn to work it out from.
bool skipped_eyes_can_be_recalled(const Sight& sight, const Bot& bot) {
  const auto unseen = [&](int first, int last) {
    return std::count(bot.cells + first, bot.cells + last + 1, kUnseen);
  };
  const auto skipped = unseen(cell::kEye1, cell::kEyef);
  if (unseen(1, dna::kCells) != skipped) return false;
  const auto place = sight.records[0].place_of(bot.slot);
  return skipped == 0 || (place < sight.turn && sight.records[0].before[place].number == bot.slot);
}

const char* fault_of(const State& state, const Bot& bot) {
  const ColdFields& cold = *bot.cold;
  if (!bot.present || state.bots.find(bot.ref()) != &bot) return "a bot is not in its slot";
  if (!all_finite(bot, cold, cold.rates, bot.ties())) return "a bot's amount is not finite";
  if (!is_in_range(bot)) return "a bot's amount is out of range";
  const DiscIndex::Disc disc = state.neighbours.disc(bot.slot);
  if (disc.number != bot.slot || disc.centre != bot.position || disc.radius != bot.radius)
    return "a bot is not where the index has it";
  if (!ties_are_mutual(bot)) return "a tie is not mutual";
  if (bot.dna == nullptr || bot.dna_length != bot.dna->genome().length() ||
      bot.gene_count != bot.dna->genome().gene_count())
    return "a bot's counts are not those of its DNA";
  if ((bot.fertility > 0 && cold.sperm == nullptr) ||
      (bot.virus_timer > 0 && cold.virus == nullptr))
    return "a bot's sperm or virus is missing";
  if (bot.lineage < kCorpses || bot.lineage >= std::ssize(state.lineages))
    return "a bot has no lineage";
  if (bot.corpse() && (bot.active || bot.traits.plant)) return "a corpse is active or a plant";
  if (!skipped_eyes_can_be_recalled(state.sight, bot)) return "a skipped eye is not on record";
  return nullptr;
}

const char* fault_of(const State& state, const Shot& shot) {
  if (!all_finite(shot)) return "a shot's amount is not finite";
  if (!is_near_the_field(shot.position) || !is_near_the_field(shot.velocity))
    return "a shot's amount is out of range";
  if (shot.type < kSpermShot || shot.type == 0 || shot.type >= dna::kCells ||
      (shot.type == kVirusShot && shot.dna == nullptr))
    return "a shot is of no kind";
  if (shot.owner.slot < 0 || shot.owner.slot >= std::ssize(state.bots.slots()) ||
      shot.owner.serial <= 0 || shot.lineage >= std::ssize(state.lineages))
    return "a shot never had an owner";
  return nullptr;
}

const char* fault_of_lineages(const State& state) {
  std::vector<int> living(state.lineages.size());
  for (const Bot* bot : state.bots.roster()) {
    if (!bot->corpse()) ++living[bot->lineage];
  }
  const auto species = std::ssize(state.templates);
  if (std::ssize(living) < species) return "a species has no lineage";
  for (int number = 0; number < std::ssize(living); ++number) {
    const Lineage& lineage = state.lineages[number];
    if (lineage.living != living[number]) return "a lineage is miscounted";
    const bool is_species = number < species;
    if (is_species ? lineage.species != number || lineage.split != 0
                   : lineage.species < 0 || lineage.species >= species || lineage.split <= 0)
      return "a lineage has no species";
  }
  return nullptr;
}

}  // namespace

const char* first_fault(const State& state) {
  if (!all_finite(state)) return "an amount of the world's is not finite";
  if (state.disqualification_level < 0 || state.disqualification_level > 2)
    return "there is no such level of fouls";
  if (!state.births.empty() || !state.deaths.empty()) return "a birth or death is left over";
  if (!record_is_sound(state.sight)) return "the record of sight is out of order";
  std::vector<Bot*> present = state.bots.slots();
  std::erase(present, nullptr);
  if (present != state.bots.roster() || std::ssize(present) != state.bots.count())
    return "the roster is not that of the slots";
  for (const Bot* bot : present) {
    if (const char* fault = fault_of(state, *bot)) return fault;
  }
  for (const Shot& shot : state.shots) {
    if (const char* fault = fault_of(state, shot)) return fault;
  }
  for (const Shape& shape : state.shapes.all()) {
    if (!is_near_the_field(shape.corner) || !is_near_the_field(shape.size) ||
        !is_near_the_field(shape.velocity) || shape.size.x < 0 || shape.size.y < 0)
      return "a shape is out of range";
  }
  return fault_of_lineages(state);
}

void validate(const State& state) {
  const char* fault = first_fault(state);
  if (fault == nullptr) return;
  std::fprintf(stderr, "DarwinBots is unsound after cycle %lld: %s\n",
               static_cast<long long>(state.cycle), fault);
  std::abort();
}

}  // namespace palestra::darwinbots
