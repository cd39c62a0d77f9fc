#include <algorithm>

#include "core/worlds/darwinbots/biology/metabolism.hpp"
#include "core/worlds/darwinbots/senses/senses.hpp"

namespace palestra::darwinbots {
namespace {

constexpr int kEyeCount = 7;  // its place in a signature

struct CellRange {
  int first, last;
};
constexpr CellRange kReferenceRanges[] = {
    {cell::kMemval, cell::kMemval},   {cell::kReffixed, cell::kReffixed},
    {cell::kReftype, cell::kRefypos}, {cell::kRefvelscalar, cell::kRefvelup},
    {cell::kRefup, cell::kRefkills},  {cell::kIn1, cell::kIn10},
};

constexpr std::array<bool, dna::kCells + 1> kIsReference = [] {
  std::array<bool, dna::kCells + 1> table{};
  for (const auto [first, last] : kReferenceRanges)
    std::fill(&table[first], &table[last + 1], true);
  return table;
}();

// The angle of a point clockwise from the heading, from 0 to 6.28. DarwinBots quirk: a turn is 6.28
// here, where one expects 2 pi.
float angle_felt(const Bot& bot, Vec point) {
  constexpr float kRoughTurn = 6.28F;
  const Vec offset = point - bot.position;
  float angle = kRoughTurn / 4 * sign(offset.y);
  if (offset.x != 0) {
    angle = bearing(offset * std::copysign(1.0F, offset.x)) * -1 -
            static_cast<float>(offset.x < 0) * (kRoughTurn / 2);
  }
  angle -= kRoughTurn - bot.aim;
  for (int turns = 0; turns < 2; ++turns) angle += static_cast<float>(angle < 0) * kRoughTurn;
  while (angle < 0) angle += kRoughTurn;
  while (angle > kRoughTurn) angle -= kRoughTurn;
  return angle;
}

// The cell for the side that an angle is on, of the four that run from `front`: up, dn, dx, sx.
// Cell 0 if it is exactly between two.
int side_cell(float angle, int front) {
  constexpr std::array kBounds = {0.78F, 2.36F, 3.92F, 5.49F};
  constexpr std::array kSides = {0, 2, 1, 3, 0};
  int passed = 0, reached = 0;
  for (const float bound : kBounds) {
    passed += int{angle > bound};
    reached += int{angle >= bound};
  }
  return passed == reached ? front + kSides[passed] : 0;
}

void blur(Random& random, Cell& value) {
  value = static_cast<Cell>(value + (random.coin() ? 1 : -1));
}

void blur_count(Random& random, Cell& count) {
  if (count >= 2) return blur(random, count);
  count = random.coin() ? 1 : 2;
}

Cell coordinate_cell(float coordinate, float scale) {
  const int whole = nearest(coordinate / scale);
  return static_cast<Cell>(whole < 32000 ? whole : whole % 32000);
}

void report_velocity(Bot& bot, Vec velocity, unsigned wanted) {
  Cell* own = bot.cells;
  const auto [ahead, aside] = relative_velocity(bot, velocity);
  own[cell::kRefvelup] = ahead;
  own[cell::kRefveldn] = static_cast<Cell>(-ahead);
  own[cell::kRefveldx] = aside;
  // DarwinBots quirk: this cell negates itself and so reads 0, where one expects minus .refveldx.
  own[cell::kRefvelsx] = static_cast<Cell>(-own[cell::kRefvelsx]);
  if ((wanted & kSeenSpeed) == 0) return;
  bot.set_cell(cell::kRefvelscalar, std::sqrt(static_cast<float>(ahead * ahead + aside * aside)));
}

}  // namespace

bool is_reference_cell(int address) {
  return kIsReference[static_cast<unsigned>(address) <= dna::kCells ? address : 0];
}

void erase_references(Cell* cells) {
#pragma GCC unroll 6
  for (const auto [first, last] : kReferenceRanges) clear_cells(cells, first, last);
}

void erase_senses(Bot& bot) {
  bot.cells[cell::kHit] = bot.cells[cell::kShflav] = 0;
  clear_cells(bot.cells, cell::kHitup, cell::kEdge);
  erase_references(bot.cells);
  bot.touched = nullptr;
}

void feel_touch_at(Bot& bot, Vec point) {
  const float angle = angle_felt(bot, {rounded(point.x), rounded(point.y)});
  bot.cells[side_cell(angle, cell::kHitup)] = bot.cells[cell::kHit] = 1;
}

void feel_touch(Bot& bot, Bot& other) {
  feel_touch_at(bot, other.position);
  bot.touched = &other;
}

void taste(Bot& bot, const Shot& shot) {
  const float angle = angle_felt(bot, shot.previous);
  bot.cells[side_cell(angle, cell::kShup)] = bot.cells[cell::kShflav] = shot.type;
  bot.set_cell(cell::kShang, kUnitsPerRadian * angle);
}

void fill_references(State& state, Bot& bot, const Bot& other, unsigned wanted) {
  Cell* own = bot.cells;
  const Cell* its = other.cells;
  copy_cells(own + cell::kRefup, other.signature.data(), kVisibleCounts - 1);
  own[cell::kReftie] = other.signature.back();
  copy_cells(own + cell::kIn1, its + cell::kOut1, kMessages);
  if (state.rules.fudge_level > 0)
    fudge(state, bot, other, own + cell::kRefup, own + cell::kIn1, own + cell::kReftie);

  bot.set_cell(cell::kRefnrg, at_least(other.energy, 0));
  own[cell::kRefage] = static_cast<Cell>(std::min(other.age, 32000));
  bot.set_cell(cell::kRefbody, other.body);
  bot.set_cell(cell::kRefshell, other.shell);
  own[cell::kRefkills] = other.kills;
  own[cell::kRefmulti] = Cell{other.multibot};
  own[cell::kReffixed] = Cell{other.fixed};
  own[cell::kReftype] = 0;
  // These come from its cells, so a bot can lie about them.
  own[cell::kRefaim] = its[cell::kAim];
  own[cell::kRefxpos] = its[cell::kXpos];
  own[cell::kRefypos] = its[cell::kYpos];
  own[cell::kRefpoison] = its[cell::kPoison];
  own[cell::kRefvenom] = its[cell::kVenom];
  if (is_address(own[cell::kMemloc])) own[cell::kMemval] = peek(state, other, own[cell::kMemloc]);
  report_velocity(bot, other.velocity, wanted);
}

[[gnu::noinline]] void fill_references(const State& state, Bot& bot, const Shape& shape) {
  Cell* own = bot.cells;
  const Cell sideways = own[cell::kRefvelsx];
  erase_references(own);
  own[cell::kRefvelsx] = sideways;
  const Vec point = bot.cold->point_on_shape, scale = state.rules.coordinate_scale;
  own[cell::kReftype] = 1;
  own[cell::kRefxpos] = static_cast<Cell>(nearest(point.x / scale.x) % 32000);
  own[cell::kRefypos] = static_cast<Cell>(nearest(point.y / scale.y) % 32000);
  own[cell::kReffixed] = Cell{shape.velocity == Vec{}};
  report_velocity(bot, shape.velocity, kEverySense);
}

std::array<Cell, 2> relative_velocity(const Bot& bot, Vec velocity) {
  return {cell_value(dot(velocity, bot.facing) - bot.cells[cell::kVelup]),
          cell_value(dot(velocity, right_of(bot.facing)) - bot.cells[cell::kVeldx])};
}

[[gnu::noinline]] void fudge(State& state, const Bot& bot, const Bot& other, Cell* counts,
                             Cell* messages, Cell* tie_count) {
  if (!state.in_contest || other.traits.plant || other.lineage == bot.lineage) return;
  blur_count(state.random, counts[kEyeCount]);
  if (state.rules.fudge_level < 2) return;
  for (Cell& count : std::span(counts, kEyeCount)) blur_count(state.random, count);
  if (tie_count != nullptr) blur_count(state.random, *tie_count);
  for (Cell& message : std::span(messages, kMessages)) {
    if (message != 0) blur(state.random, message);
    message = std::clamp<Cell>(message, -32000, 32000);
  }
}

Bot* sense(State& state, Bot& bot) {
  Cell* cells = bot.cells;
  cells[cell::kSun] = static_cast<Cell>(int{bot.aim > 1.39F} & int{bot.aim < 1.75F});
  cells[cell::kTotalbots] = static_cast<Cell>(std::min(state.census.bots, 32000));
  cells[cell::kTotalmyspecies] =
      static_cast<Cell>(std::min(state.lineages[bot.lineage].at_census, 32000));
  const unsigned wanted = senses_wanted(state, bot);
  Bot* seen = bot.traits.blind ? nullptr : look(state, bot, wanted);

  limit_energy(state, bot, 0);
  const Cell pleasure = cell_value(bot.energy - at_least(bot.remembered_energy, 0));
  const auto growth = static_cast<Cell>(nearest(bot.body - bot.remembered_body));
  cells[cell::kPleas] = pleasure;
  cells[cell::kPain] = static_cast<Cell>(-pleasure);
  cells[cell::kBodgain] = growth;
  cells[cell::kBodloss] = static_cast<Cell>(-growth);
  bot.remembered_energy = bot.energy;
  bot.remembered_body = bot.body;
  bot.set_cell_unclamped(cell::kNrg, bot.energy);
  cells[cell::kFixed] = Cell{bot.fixed};

  // DarwinBots quirk: the real position is raised to 0, and only at these two edges, where one
  // expects sensing to move nothing.
  if (at_most(bot.position.x, bot.position.y) < 0) {
    state.shift(bot, {at_least(bot.position.x, 0), at_least(bot.position.y, 0)});
  }
  cells[cell::kXpos] = coordinate_cell(bot.position.x, state.rules.coordinate_scale.x);
  cells[cell::kYpos] = coordinate_cell(bot.position.y, state.rules.coordinate_scale.y);

  // This comes last so that the CPU has other work while it waits to learn who was seen.
  if (seen != nullptr && (wanted & kReferences) != 0) fill_references(state, bot, *seen, wanted);
  return seen;
}

}  // namespace palestra::darwinbots
