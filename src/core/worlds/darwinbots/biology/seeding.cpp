#include "core/worlds/darwinbots/biology/seeding.hpp"
#include "core/worlds/darwinbots/biology/heredity.hpp"
#include "core/worlds/darwinbots/limits.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"
#include "core/worlds/darwinbots/shapes/mazes.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kSeededBody = 1000;
constexpr float kSeedingMargin = 60;  // at the right and the bottom

FounderTemplate read_template(State& state, const Founders& founders, bool plant) {
  const Settings& settings = founders.settings;
  const dna::Genome& genome = static_cast<const ParsedBot&>(*founders.parsed).genome;
  const Numbers& area = settings.numbers("area");
  const Vec room = state.rules.field - Vec{kSeedingMargin, kSeedingMargin};
  const auto corner = [&](int first) {
    return Vec{static_cast<float>(area[first] * room.x),
               static_cast<float>(area[first + 1] * room.y)};
  };
  const Traits traits = {plant,
                         settings.flag("no_chloroplasts") && !plant,
                         settings.flag("blind"),
                         settings.flag("movement_disabled"),
                         settings.flag("sterile"),
                         settings.flag("virus_immune"),
                         settings.flag("must_be_multibot"),
                         settings.flag("die_on_foul"),
                         settings.flag("mutations")};
  return {state.runner.adopt(genome),
          dna::MutationRates(settings, state.mutation, genome.length()),
          traits,
          !settings.flag("dna_disabled"),
          settings.flag("fixed"),
          static_cast<float>(settings.real("energy")),
          corner(0),
          corner(2)};
}

void sow(const State& state, Bot& bot, const FounderTemplate& founder, float aim) {
  bot.traits = founder.traits;
  bot.active = founder.active;
  bot.fixed = founder.fixed;
  bot.energy = founder.energy;
  bot.body = kSeededBody;
  bot.chloroplasts = founder.traits.plant ? state.rules.start_chloroplasts : 0;
  bot.face(aim);
  bot.cold->rates = founder.rates;
  bot.cold->genotype = founder.genotype;
  bot.cold->loner_timer = founder.traits.must_be_multibot ? kLonerCycles : 0;
  give_dna(bot, founder.dna);
  bot.cells[cell::kFixpos] = Cell{founder.fixed};
  bot.set_cell(cell::kSetaim, kUnitsPerRadian * aim);
}

float random_aim(Random& random) { return static_cast<float>(random.between(0, 628)) / 100; }

double scatter(Random& random, float low, float high) {
  return low + random.uniform() * (high - low + 1);
}

// `at` is empty, or [x, y], or [x, y, heading].
void add_founder(State& state, int species, const FounderTemplate& founder, const Numbers& at) {
  Bot* bot = create_bot(state, species);
  if (bot == nullptr) return;
  Random& random = state.random;
  bot->position.x = static_cast<float>(
      at.empty() ? std::floor(scatter(random, founder.low.x, founder.high.x)) : at[0]);
  bot->position.y = static_cast<float>(
      at.empty() ? std::floor(scatter(random, founder.low.y, founder.high.y)) : at[1]);
  float aim = at.size() > 2 ? static_cast<float>(at[2]) : random_aim(random);
  if (aim < 0 || aim > kWholeTurn) aim = positive_angle(aim);
  sow(state, *bot, founder, aim);
  ++state.arrivals[species].founders;
  // DarwinBots quirk: a founder's chloroplasts do not yet count towards its radius, where one
  // expects its full size.
  bot->radius = state.radius_for(kSeededBody, 0);
  bot->cells[cell::kTimer] = static_cast<Cell>(random.between(-32000, 32000));
}

}  // namespace

Bot* create_bot(State& state, int lineage) {
  if (state.bots.count() >= kMostBots) {
    state.overrun = true;
    return nullptr;
  }
  Bot& bot = state.bots.add();
  bot.lineage = lineage;
  ++state.lineages[lineage].living;
  return &bot;
}

void count_birth(State& state, const Bot& child, const Bot* parent) {
  const int species = state.counted_as(child.lineage);
  if (species != kNobody) ++state.arrivals[species].births;
  if (state.audit != nullptr) state.audit->birth(child, parent);
}

void add_plant(State& state, int species) {
  Bot* bot = create_bot(state, species);
  if (bot == nullptr) return;
  Random& random = state.random;
  const FounderTemplate& founder =
      state.templates[species][random.below(state.templates[species].size())];
  for (float Vec::*axis : {&Vec::x, &Vec::y}) {
    const double place = scatter(random, rounded(founder.low.*axis), rounded(founder.high.*axis));
    bot->position.*axis = static_cast<float>(maths::round_even(place));
  }
  sow(state, *bot, founder, static_cast<float>(kWholeTurn * random.uniform()));
  // DarwinBots quirk: until it first turns, it thrusts in a random direction, where one expects its
  // heading.
  bot->thrust_facing = direction(random_aim(random));
  bot->radius = state.radius_for(bot->body, bot->chloroplasts);
  count_birth(state, *bot, nullptr);
  state.neighbours.insert({bot->position, bot->radius, bot->slot});
}

void read_templates(State& state, const RoundSetup& setup) {
  for (const Species& species : setup.species) {
    std::vector<FounderTemplate>& templates = state.templates.emplace_back();
    for (const Founders& founders : species.founders) {
      FounderTemplate& founder =
          templates.emplace_back(read_template(state, founders, species.role == Role::kPlant));
      if (!state.ancestry) continue;
      const int number = static_cast<int>(state.templates.size()) - 1;
      founder.genotype = state.ancestry->add_founder(number, founder.dna->genome());
    }
  }
}

void seed_world(State& state, const RoundSetup& setup) {
  state.shapes.edit([&](std::vector<Shape>& shapes) { shapes = starting_shapes(setup.world); });
  if (state.rules.moving_sun) {
    state.sun.size = 0.5F;
    state.sun.centre = static_cast<float>(state.random.uniform());
    state.sun.drift = state.random.between(-1, 1);
    state.sun.growth = state.random.coin() ? 1 : -1;
  }
  for (int species = 0; species < std::ssize(setup.species); ++species) {
    state.lineages.push_back({species, 0, setup.species[species].role == Role::kPlant});
    for (std::size_t entry = 0; entry < state.templates[species].size(); ++entry) {
      const Founders& founders = setup.species[species].founders[entry];
      const FounderTemplate& founder = state.templates[species][entry];
      const Points& places = founders.settings.points("at");
      for (const Numbers& at : places) add_founder(state, species, founder, at);
      for (auto left = places.empty() ? founders.settings.integer("count") : 0; left > 0; --left) {
        add_founder(state, species, founder, {});
      }
    }
  }
  state.bots.tidy();
  survey(state);
}

}  // namespace palestra::darwinbots
