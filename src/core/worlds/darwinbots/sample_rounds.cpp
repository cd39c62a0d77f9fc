#include "core/worlds/darwinbots/sample_rounds.hpp"

namespace palestra::darwinbots {
namespace {

// Hunts with feeding shots and venom behind a shell, and spreads a gene as a virus.
constexpr const char* kHunter = R"(
cond *.eye5 0 = start *.eye2 *.eye8 sub sgn 70 mult 40 add .aimsx store 8 .up store stop
cond *.eye5 0 > *.refeye *.myeye != start
  *.refxpos *.refypos angle .setaim store *.refveldx .dx store *.refvelup 30 add .up store stop
cond *.eye5 0 > *.refeye *.myeye = start 200 .aimdx store stop
cond *.eye5 40 > *.refeye *.myeye != start
  *.robage 2 mod 5 mult -6 add .shoot store *.robage 5 mod 6 mult 12 sub .shootval store
  *.venom 20 > -3 .shoot store stop
cond *.shflav 0 != *.shflav -2 != start *.shang .aimshoot store stop
cond *.shell 60 < start 20 .mkshell store 9 .strvenom store .dn .vloc store 20 .venval store stop
cond *.waste 40 > start -4 .shoot store *.waste .shootval store 1 .backshot store stop
cond *.nrg 3500 > start 60 .strbody store stop
cond *.nrg 5000 > start 40 .repro store *.robage .mrepro store 971 inc 980 inc stop
cond *.vtimer 0 = start *.thisgene .mkvirus store 30 .vshoot store stop
)";

// Ties to what it sees, feeds through the tie or builds a multibot, and guards itself with poison.
constexpr const char* kWeaver = R"(
cond *.robage 0 = start .dnalen .memloc store .eye3 .tmemloc store 300 .eye5width store
  -20 .eye1width store 628 .eye9dir store .shoot .ploc store -2 .pval store 7 .out1 store stop
cond *.numties 2 < start *.robage 3 mod 1 add .tie store 20 .up store 25 .aimdx store stop
cond *.eyef 0 > *.memval *.dnalen != start *.refxpos *.refypos angle .setaim store stop
cond *.numties 0 > *.trefeye *.myeye != start
  *.robage 2 mod 5 mult -6 add .tieloc store -200 .tieval store stop
cond *.multi 1 = *.trefeye *.myeye = start
  50 .sharenrg store 50 .sharewaste store 50 .shareslime store 50 .shareshell store
  50 .sharechlr store 314 .fixang store 80 .fixlen store 30 .stifftie store 60 .tielen2 store
  *.tiepres .tienum store *.robage 9 mod 4 sub .tieloc store *.tmemval 9 add .tieval store stop
cond *.poison 300 < start 30 .strpoison store 5 .mkslime store 3 .strvenom store stop
cond *.hit 1 = start -8 .shoot store 30 .sexrepro store *.hitdx 30 mult .sx store stop
cond *.in1 7 != *.eyef 60 > start .fixpos .shoot store 1 .shootval store stop
cond *.nrg 4000 > start 35 .repro store 2 .mkchlr store 900 .setboy store stop
cond *.nrg 500 < start 50 .fdbody store *.tiepres .deltie store stop
cond *.genes 11 > start 12 .delgene store stop
)";

// Only shoots, and so commits no foul.
constexpr const char* kGrazer = R"(
cond *.eye5 0 = *.refeye *.myeye = or start 90 .aimdx store 5 .up store stop
cond *.eye5 0 > *.refeye *.myeye != start *.refvelup 25 add .up store
  *.refxpos *.refypos angle .setaim store *.eye5 35 > -1 .shoot store stop
cond *.nrg 9000 > start 30 .repro store stop
)";

// Does one rash thing after another, by its age.
constexpr const char* kDaredevil = R"(
cond *.robage 0 = start 1 .tie store 100 .strpoison store 50 .strvenom store -8 .shoot store stop
cond *.robage 3 = start 1 .fixpos store -1 .tieloc store -40 .tieval store stop
cond *.robage 4 = start -3 .tieloc store -20 .tieval store stop
cond *.robage 8 = start 20 .sexrepro store stop
cond *.robage 22 = start 0 .fixpos store 200 .tieang1 store 40 .up store stop
cond *.robage 33 = start 20 .mkslime store stop
cond *.robage 27 = *.xpos 2000 < start -2 .shoot store *.nrg 3 mult 5 div .shootval store stop
cond *.robage 29 = *.aim 900 > start -6 .shoot store 30000 .shootval store stop
)";

// Is no match for the daredevil's sperm.
constexpr const char* kStranger =
    "start 100 .strpoison store 20 .sexrepro store *.fertilized 5 = 628 .aimdx store";

SpeciesEntry sample(const char* name, const char* dna, Settings settings = {}) {
  return {name, {name, dna}, std::move(settings)};
}

Settings small_field(Settings more) {
  more.set("field_width", 4000.0);
  more.set("field_height", 3000.0);
  return more;
}

RoundSpec league_round() {
  const Settings rich = {{"energy", 9000.0}};
  return {"f1",
          small_field({{"fudge_level", 2.0}, {"max_plant_units", 12.0}, {"min_plant_units", 8.0}}),
          {{"round_cycle_cap", 150.0}, {"duel_population_cap", 20.0}},
          {sample("hunter", kHunter, rich), sample("weaver", kWeaver, rich)}};
}

RoundSpec foul_round(const char* preset) {
  return {preset,
          small_field({}),
          {{"round_cycle_cap", 30.0}},
          {sample("grazer", kGrazer), sample("hunter", kHunter), sample("weaver", kWeaver)}};
}

RoundSpec pond_round() {
  const Settings mutating = {{"energy", 12000.0}, {"must_be_multibot", true}};
  return {"",
          small_field({{"density", 1e-7},
                       {"viscosity", 2.5e-5},
                       {"elasticity", 0.4},
                       {"y_gravity", 0.3},
                       {"pond_mode", true},
                       {"pond_light", 80.0},
                       {"day_night", true},
                       {"day_length", 20.0},
                       {"corpses", true},
                       {"decay_amount", 75.0},
                       {"decay_delay", 3.0},
                       {"decay_type", 3.0},
                       {"waste_threshold", 60.0},
                       {"min_plant_units", 4.0},
                       {"repop_amount", 2.0},
                       {"cost.turn", 0.5},
                       {"cost.number", 0.01},
                       {"cost.dna_upkeep", 0.002},
                       {"cost.dna_copy", 0.1},
                       {"cost.move", 0.05},
                       {"cost.age", 0.2},
                       {"cost.shell", 0.3},
                       {"age_cost_mode", std::string("log")},
                       {"dynamic_costs", true},
                       {"dynamic_target", 5.0},
                       {"mutation_multiplier", 4.0},
                       {"extra_mutations", true},
                       {"epigenetic_reset", true},
                       {"auto_speciation", true},
                       {"speciation_percent", 3.0}}),
          {{"cycles", 120.0}},
          {sample("alga", "cond *.nrg 3500 > start 50 .repro store stop",
                  {{"plant", true}, {"count", 3.0}}),
           sample("hunter", kHunter, {{"energy", 7000.0}}), sample("weaver", kWeaver, mutating),
           sample("stone", "", {{"energy", 20.0}, {"count", 2.0}, {"fixed", true}})},
          {{60,
            {{"tide_period", std::int64_t{40}},
             {"rate_drift", true},
             {"planet_eaters", true},
             {"planet_eaters_g", 5000.0},
             {"mutation_oscillation", std::string("sine")},
             {"mutation_high_cycles", std::int64_t{4}},
             {"mutation_low_cycles", std::int64_t{20}},
             {"sun_down_enabled", true},
             {"sun_down_threshold", 250000.0},
             {"max_body", 1500.0}}},
           {90,
            {{"fixed_radii", true},
             {"zero_momentum", true},
             {"energy_shots_persist", true},
             {"shot_energy_proportional", false},
             {"kill_greedy_parents", true}}}}};
}

// The rules that ordinary bots seldom meet.
RoundSpec rare_round() {
  const Points pairs = {
      {500, 500, 0}, {500, 1500, 0}, {800, 1500, 3.14}, {3000, 2000, 4.71}, {3000, 2000, 0}};
  return {
      "f1",
      small_field({{"default_plant", false},
                   {"density", 1e-7},
                   {"viscosity", 1e-9},
                   {"waste_threshold", -1.0},
                   {"age_cost_mode", std::string("linear")},
                   {"age_cost_slope", 0.01},
                   {"zero_cost_below", 1.0},
                   {"day_night", true},
                   {"sun_up_enabled", true},
                   {"sun_down_enabled", true},
                   {"sun_up_threshold", 120000.0},
                   {"sun_threshold_mode", 2.0}}),
      {{"cycles", 40.0}, {"disqualification_level", 1.0}},
      {sample("daredevil", kDaredevil, {{"at", pairs}, {"energy", 20000.0}, {"die_on_foul", true}}),
       sample("stranger", kStranger, {{"at", Points{{800, 500, 3.14}}}})},
      {{33, {{"cost.slime", 2000.0}}}}};
}

// The shapes are seen, drift and then stop, and turn shots and then absorb them.
RoundSpec shapes_round() {
  const Settings rich = {{"energy", 9000.0}, {"count", 8.0}};
  const Points pile = {{0.4, 0.3, 0.2, 0.1}, {0.4, 0.2, 0.2, 0.1}, {0.3, 0.1, 0.1, 0.5, 170, 0}};
  return {"f1",
          small_field({{"shapes", pile},
                       {"random_shapes", 3.0},
                       {"maze", std::string("compactor")},
                       {"shapes_visible", true},
                       {"shape_drift_horizontal", true},
                       {"shape_drift_vertical", true},
                       {"shape_drift_rate", 500.0}}),
          {{"cycles", 60.0}},
          {sample("hunter", kHunter, rich), sample("weaver", kWeaver, rich)},
          {{30, {{"shapes_absorb_shots", true}, {"shape_drift_vertical", false}}},
           {45, {{"shapes_block_sight", false}}}}};
}

}  // namespace

std::vector<SampleRound> signature_specs() {
  return {{"league", league_round()},     {"f2 fouls", foul_round("f2")},
          {"f3 fouls", foul_round("f3")}, {"pond", pond_round()},
          {"rare rules", rare_round()},   {"shapes", shapes_round(), true}};
}

std::vector<RoundSpec> bench_specs() {
  std::vector<RoundSpec> rounds;
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    rounds.push_back(
        {"modern",
         {},
         {{"cycles", 4000.0}},
         {sample("grazer", kGrazer), sample("hunter", kHunter), sample("weaver", kWeaver)},
         {},
         seed});
  }
  return rounds;
}

}  // namespace palestra::darwinbots
