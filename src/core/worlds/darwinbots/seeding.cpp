#include "core/worlds/darwinbots/limits.hpp"
#include "core/worlds/darwinbots/passes.hpp"
#include "core/worlds/darwinbots/steps.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kSeededBody = 1000;
constexpr float kSeedingMargin = 60;  // at the right and the bottom

Seed read_seed(State& state, const Founders& founders, bool plant) {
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

void sow(const State& state, Bot& bot, const Seed& seed, float aim) {
  bot.traits = seed.traits;
  bot.active = seed.active;
  bot.fixed = seed.fixed;
  bot.energy = seed.energy;
  bot.body = kSeededBody;
  bot.chloroplasts = seed.traits.plant ? state.rules.start_chloroplasts : 0;
  bot.face(aim);
  bot.keeping->rates = seed.rates;
  bot.keeping->loner_timer = seed.traits.must_be_multibot ? kLonerCycles : 0;
  give_dna(bot, seed.dna);
  bot.cells[cell::kFixpos] = Cell{seed.fixed};
  bot.publish(cell::kSetaim, kUnitsPerRadian * aim);
}

float random_aim(Random& random) { return static_cast<float>(random.between(0, 628)) / 100; }

double scatter(Random& random, float low, float high) {
  return low + random.uniform() * (high - low + 1);
}

// `at` is empty, or [x, y], or [x, y, heading].
void add_founder(State& state, int species, const Seed& seed, const Numbers& at) {
  Bot* bot = create_bot(state, species);
  if (bot == nullptr) return;
  Random& random = state.random;
  bot->position.x =
      static_cast<float>(at.empty() ? std::floor(scatter(random, seed.low.x, seed.high.x)) : at[0]);
  bot->position.y =
      static_cast<float>(at.empty() ? std::floor(scatter(random, seed.low.y, seed.high.y)) : at[1]);
  float aim = at.size() > 2 ? static_cast<float>(at[2]) : random_aim(random);
  if (aim < 0 || aim > kWholeTurn) aim = positive_angle(aim);
  sow(state, *bot, seed, aim);
  // Bots depend on it: a plant's chloroplasts do not yet count towards its radius.
  bot->radius = state.radius_for(kSeededBody, 0);
  bot->cells[cell::kTimer] = static_cast<Cell>(random.between(-32000, 32000));
}

}  // namespace

Bot* create_bot(State& state, int kin) {
  if (state.bots.count() >= kMostBots) {
    state.overrun = true;
    return nullptr;
  }
  Bot& bot = state.bots.add();
  bot.kin = kin;
  ++state.kins[kin].living;
  return &bot;
}

void add_plant(State& state, int species) {
  Bot* bot = create_bot(state, species);
  if (bot == nullptr) return;
  Random& random = state.random;
  const Seed& seed = state.seeds[species][random.below(state.seeds[species].size())];
  for (float Vec::*axis : {&Vec::x, &Vec::y}) {
    const double place = scatter(random, rounded(seed.low.*axis), rounded(seed.high.*axis));
    bot->position.*axis = static_cast<float>(maths::round_even(place));
  }
  sow(state, *bot, seed, static_cast<float>(kWholeTurn * random.uniform()));
  // Bots depend on it: until it first turns, it thrusts in an unrelated direction.
  bot->thrust_facing = direction(random_aim(random));
  bot->radius = state.radius_for(bot->body, bot->chloroplasts);
  state.neighbours.insert({bot->position, bot->radius, bot->slot});
}

void seed_world(State& state, const RoundSetup& setup) {
  if (state.rules.moving_sun) {
    state.sun.size = 0.5F;
    state.sun.centre = static_cast<float>(state.random.uniform());
    state.sun.drift = state.random.between(-1, 1);
    state.sun.growth = state.random.coin() ? 1 : -1;
  }
  for (int species = 0; species < std::ssize(setup.species); ++species) {
    const bool plant = setup.species[species].role == Role::kPlant;
    state.kins.push_back({species, 0, plant});
    state.seeds.emplace_back();
    for (const Founders& founders : setup.species[species].founders) {
      const Seed& seed = state.seeds.back().emplace_back(read_seed(state, founders, plant));
      const Points& places = founders.settings.points("at");
      for (const Numbers& at : places) add_founder(state, species, seed, at);
      for (auto left = places.empty() ? founders.settings.integer("count") : 0; left > 0; --left) {
        add_founder(state, species, seed, {});
      }
    }
  }
  state.bots.tidy();
  survey(state);
}

}  // namespace palestra::darwinbots
