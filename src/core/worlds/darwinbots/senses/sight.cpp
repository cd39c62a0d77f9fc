#include "core/worlds/darwinbots/senses/sight.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <cstring>

#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/biology/metabolism.hpp"
#include "core/worlds/darwinbots/senses/senses.hpp"
#include "core/worlds/darwinbots/shapes/shapes.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kNightVision = 0.8F;
constexpr std::array<Cell, kEyes + 1> kNothingSeen = {kUnseen, kUnseen, kUnseen, kUnseen, kUnseen,
                                                      kUnseen, kUnseen, kUnseen, kUnseen, kUnseen};

// DarwinBots quirk: below -4 the choice of eye is mirrored, where one expects it to wrap round.
int focus_eye(const Bot& bot) {
  const int eye = std::abs(bot.cells[cell::kFocuseye] + 4);
  return eye < kEyes ? eye : eye % kEyes;
}

float eye_strength(const State& state, const Bot& bot) {
  const Rules& rules = state.rules;
  const float daylight = state.sun.day ? 1 : kNightVision;
  if (!rules.pond_mode || bot.position.y <= 1) return daylight;
  const double light = 3 / maths::pow(bot.position.y / 2000, rules.pond_gradient);
  return static_cast<float>(std::min(maths::pow(light, 6828 / rules.field.y) * daylight, 1.0));
}

DiscIndex::Disc disc_of(const Bot& bot) { return {bot.position, bot.radius, bot.slot}; }

[[gnu::noinline]] void look_at_all(const State& state, const Gaze& gaze, Sighting& sighting) {
  for (const Bot* other : state.bots.roster()) {
    if (other->present && other->slot != gaze.viewer.number)
      show_disc(gaze, disc_of(*other), sighting);
  }
}

// Works out an eye that the bot skipped when it last looked; eye 9, counting from 0, is .eyef.
[[gnu::noinline]] Cell look_back(const Sight& sight, const Bot& bot, int eye) {
  const SightRecord& record =
      sight.records[sight.records[0].place_of(bot.slot) < sight.turn ? 0 : 1];
  const auto place = record.place_of(bot.slot);
  assert(place < std::ssize(record.before) && record.before[place].number == bot.slot);
  const SightRecord::Turn& turn = record.turns[place];
  const Optics optics(turn.settings, 0, eye < kEyes ? eye : turn.focus);
  const Gaze gaze = {{record.before[place].centre, turn.after.radius, bot.slot},
                     turn.facing,
                     turn.strength,
                     optics};
  Sighting sighting;
  for (int i = 0; i < std::ssize(record.before); ++i) {
    if (i != place) show_disc(gaze, i < place ? record.turns[i].after : record.before[i], sighting);
  }
  return sighting.values[Optics::kFocus];
}

}  // namespace

[[gnu::noinline]] unsigned interests_of(const dna::CompiledGenome& compiled) {
  static const dna::CellSet references = [] {
    dna::CellSet cells;
    for (int address = 1; address <= dna::kCells; ++address)
      cells[address] = is_reference_cell(address);
    return cells;
  }();
  if (!compiled.analysed()) return kEverySense | kProvisional;
  unsigned interests = (compiled.reads() & references).any() ? kReferences : 0;
  if (compiled.reads()[cell::kRefvelscalar]) interests |= kSeenSpeed;
  for (int eye = 0; eye <= kEyes; ++eye)
    interests |= unsigned{compiled.reads()[cell::kEye1 + eye]} << eye;
  return interests;
}

// From here to the end of the births, only scrambling can change a .memloc or .tmemloc.
[[gnu::flatten]] void survey(State& state) {
  Sight& sight = state.sight;
  std::swap(sight.records[0], sight.records[1]);
  SightRecord& record = sight.records[0];
  const std::vector<Bot*>& roster = state.bots.roster();
  record.before.resize(roster.size());
  record.turns.resize(roster.size());
  sight.turn = 0;

  const float safe_waste = waste_safe_from_scrambling(state);
  bool references_read = state.in_contest && state.rules.fudge_level > 0;  // that draws numbers
  DiscIndex::Disc* disc = record.before.data();
  state.bots.for_each<cell::kMemloc>([&](const Bot& bot) {
    *disc++ = disc_of(bot);
    references_read = references_read || is_reference_cell(bot.cells[cell::kMemloc]) ||
                      is_reference_cell(bot.cells[cell::kTmemloc]) ||
                      bot.waste + bot.permanent_waste > safe_waste;
  });
  sight.wanted = references_read ? kEveryReference : 0;
  const bool has_shapes = !state.shapes.empty();
  if (has_shapes) sight.wanted = kEverySense;
  sight.screen = has_shapes && state.rules.shapes_block_sight ? &state.shapes : nullptr;
  state.neighbours.rebuild(record.before, static_cast<int>(state.bots.slots().size()));
}

unsigned senses_wanted(const State& state, const Bot& bot) {
  // A tie needs a target; a corpse keeps its cells for good, and a tie's price can make one.
  const bool needs_target = bot.cells[cell::kTie] != 0 || would_become_corpse(state, bot);
  return bot.interests | state.sight.wanted | state.sight.always_wanted |
         (needs_target ? kFocusValue | kEveryReference : 0);
}

Bot* look(State& state, Bot& bot, unsigned wanted) {
  Sight& sight = state.sight;
  Cell* cells = bot.cells;
  SightRecord::Turn& turn = sight.records[0].turns[sight.turn];
  turn.facing = bot.facing;
  turn.strength = eye_strength(state, bot);
  turn.focus = static_cast<Cell>(focus_eye(bot));
  std::memcpy(&turn.settings, cells + cell::kEye1dir, sizeof turn.settings);
  copy_cells(cells + cell::kEye1, kNothingSeen.data(), kEyes + 1);
  if (wanted == 0) return nullptr;

  const Optics& optics = sight.optics.find(cells + cell::kEye1dir, wanted & kEveryEye, turn.focus);
  const Gaze gaze = {disc_of(bot), bot.facing, turn.strength, optics, sight.screen};
  Sighting sighting;
  if (state.plain) {
    look_at_all(state, gaze, sighting);
  } else {
    state.kernels.look(state.neighbours, gaze, sighting);
  }
  if (optics.others > 0) {
#pragma GCC unroll 8
    for (int place = 0; place < Optics::kFocus; ++place)
      cells[cell::kEye1 + optics.number[place]] = sighting.values[place];
  }
  cells[cell::kEye1 + turn.focus] = cells[cell::kEyef] = sighting.values[Optics::kFocus];
  if (state.rules.shapes_visible && !state.shapes.empty()) {
    if (const Shape* shape = look_at_shapes(state, bot, gaze)) {
      fill_references(state, bot, *shape);
      // With a shape in focus, .tie does not fall back on the bot last touched.
      bot.touched = nullptr;
      return nullptr;
    }
  }
  bot.watched = std::max(sighting.target, 0);
  return sighting.target == kNoTarget ? nullptr : state.bots.slots()[sighting.target];
}

void finish_turn(State& state, const Bot& bot) {
  state.sight.records[0].turns[state.sight.turn++].after = disc_of(bot);
}

// An eye that was wanted once will be again, so from then on everybody looks with it.
Cell peek(State& state, const Bot& bot, int address) {
  Cell& value = bot.cells[address];
  if (value != kUnseen) return value;
  const int eye = address - cell::kEye1;
  assert(eye >= 0 && eye <= kEyes);
  state.sight.always_wanted |= 1U << eye;
  return value = look_back(state.sight, bot, eye);
}

}  // namespace palestra::darwinbots
