#include "core/worlds/grid/sample_rounds.hpp"

#include "core/worlds/grid/features.hpp"

namespace palestra::grid {
namespace {

constexpr const char* kSampleGrazer = R"toml(
kind = "blable"
base = "meal"
rule = [
  {when = "hungry", add = "-2 * food_distance"},
  {when = "fertile", add = "-10 * mate_distance"},
  {when = "predator_distance <= 2", add = "30 * predator_distance - 90"},
  {when = "stays", add = -1},
])toml";

constexpr const char* kSampleHunter = R"toml(
kind = "iter"
base = "meal"
rule = [
  {when = "hungry", add = "-5 * target_distance"},
  {when = "fertile", add = "-10 * mate_distance"},
  {when = "stays", add = -1},
]
target.base = "target_energy - 20 * target_distance")toml";

// A sum in which a change to any feature shows.
std::string every_feature(const rules::Question& question) {
  std::string sum = "0";
  for (const std::string& feature : question.features) {
    sum += " + " + feature + " * " + std::to_string(feature.size());
  }
  return "(" + sum + ") % 17";
}

std::string sample_omnivore() {
  return "kind = 'omnivore'\nnoise = 0.1\nbase = 'meal + " +
         every_feature(questions()[kMoveQuestion]) +
         "'\nrule = [{when = 'corner', forbid = true}, {when = 'mates_near and fertile', set = 50}]"
         "\ntarget.base = '" +
         every_feature(questions()[kTargetQuestion]) + "'";
}

}  // namespace

std::vector<SampleRound> sample_rounds() {
  using Whole = std::int64_t;
  RoundSpec study = bench_spec(24, 80);
  study.world.set("kinds.iter.density", 12.0);
  study.world.set("kinds.blable.lifespan", Whole{60});
  study.changes = {{40, {{"kinds.aloe_vera.growth", Whole{5}}}}};

  const Source omnivore{"sample", sample_omnivore()};
  const RoundSpec contest{
      .world = {{"width", Whole{135}},
                {"height", Whole{4}},
                {"kinds.omnivore.diet", Texts{"aloe_vera", "omnivore"}},
                {"kinds.omnivore.sight", Whole{5}},
                {"kinds.omnivore.pace", 0.8}},
      .contest = {{"round_cycle_cap", Whole{60}}, {"species_population_cap", Whole{8}}},
      .species = {{"a", omnivore, {{"count", Whole{12}}}},
                  {"b", omnivore},
                  {"b", omnivore, {{"at", Points{{1}, {134, 3}}}, {"sex", "male"}}}}};
  return {{"study", study}, {"contest", contest}};
}

RoundSpec bench_spec(std::int64_t side, std::int64_t cycles) {
  return {.world = {{"width", side}, {"height", side}},
          .contest = {{"cycles", cycles}},
          .species = {{"grazer", {"sample", kSampleGrazer}},
                      {"rival", {"sample", std::string("noise = 0.05") + kSampleGrazer}},
                      {"hunter", {"sample", kSampleHunter}}}};
}

}  // namespace palestra::grid
