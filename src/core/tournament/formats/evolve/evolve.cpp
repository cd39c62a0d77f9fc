// The row of the format `evolve`: its settings, and what it asks of a job.
#include <map>

#include "core/base/text.hpp"
#include "core/tournament/formats/evolve/search.hpp"

namespace palestra {
namespace {

// The grade needs only a rough trace, and a search plays very many rounds.
constexpr std::int64_t kSearchTraceEvery = 50;

void trace_sparsely(Settings& contest, const Settings& given) {
  if (!given.has("trace_every")) contest.set("trace_every", kSearchTraceEvery);
}

void check_search_settings(const Plan& plan, std::vector<Objection>& objections) {
  const auto object = [&](const std::string& key, const char* message, const char* remedy) {
    objections.push_back({key, kNobody, message, remedy});
  };
  if (plan.replicates() > 1) {
    object("tournament.replicates", "evolve has no replicates", "run it again under another seed");
  }
  if (!plan.job().sweep.empty()) {
    object(plan.job().sweep[0].key, "evolve has no sweep", "write a job for each value");
  }
  if (plan.contest_settings(0).integer("cycles") > 0) {
    object("contest.cycles", "evolve needs rounds with a winner", "give round_cycle_cap instead");
  }
  for (const std::string key : {"rule", "min_rounds", "max_rounds", "win_cap"}) {
    const Settings& given = plan.job().contest;
    if (!given.has(key) || given.value(key) == plan.contest_settings(0).value(key)) continue;
    object("contest." + key, "evolve plays single rounds, and no matches",
           "leave it out; tournament.block and tournament.proof_rounds say how many");
  }
}

void check_cast(const Plan& plan, const Cast& cast, std::vector<Objection>& objections) {
  for (const int species : plan.residents()) {
    if (plan.entry_of(species).use == Use::kField) continue;
    objections.push_back({"species.use", species,
                          in_quotes(plan.species()[species].name) + " is no contestant",
                          "leave it out of the holdout and the donors"});
  }
  if (plan.job().tournament.texts("start").size() != 1 ||
      plan.species()[cast.start].founders.size() != 1) {
    objections.push_back({"tournament.start", kNobody, "evolve needs one species to start from",
                          "give one file that loads and competes, before all the others"});
    return;
  }
  if (cast.field.empty()) {
    objections.push_back({"tournament.format", kNobody, "the field is empty",
                          "give at least one rival other than the start"});
  }
  std::map<std::uint64_t, int> met;
  const auto fingerprint = [&](int species) {
    return plan.species()[species].founders[0].parsed->fingerprint;
  };
  for (const int species : cast.donors) met[fingerprint(species)] = species;
  for (const int species : cast.holdout) {
    const auto twin = met.find(fingerprint(species));
    if (twin == met.end()) continue;
    objections.push_back({"species.use", species,
                          "the holdout rival " + in_quotes(plan.species()[species].name) +
                              " is the same species as " +
                              in_quotes(plan.species()[twin->second].name) +
                              ", in the field or among the donors",
                          "take it out of one of them"});
  }
}

std::vector<Objection> check_search(const Plan& plan) {
  if (plan.type().breeder({}) == nullptr) {
    return {{"tournament.format", kNobody,
             "the " + plan.type().info().name + " world has no operators to breed with",
             "choose another format"}};
  }
  std::vector<Objection> objections;
  const Cast cast(plan);
  check_search_settings(plan, objections);
  check_cast(plan, cast, objections);
  if (!objections.empty()) return objections;

  const std::int64_t generation = RaceSizes(plan, cast).generation();
  if (plan.job().tournament.integer("rounds") < generation) {
    objections.push_back(
        {"tournament.rounds", kNobody,
         "the budget is too small for one generation, which takes " + counted(generation, "round"),
         "raise the rounds, or lower tournament.children"});
  }
  // What the world objects to in the start itself is reported in its own words.
  if (!plan.type().validate(plan.setup_of_all(), 2).empty()) return objections;
  Nursery nursery(plan, cast);
  if (Random random(0); !nursery.breed(nursery.start(), {}, random)) {
    objections.push_back({"species.file", cast.start,
                          "no child of " + in_quotes(plan.species()[cast.start].name) + " can play",
                          "start from a species with something to change, or give donors"});
  }
  return objections;
}

}  // namespace

FormatType evolve_format() {
  return {
      .name = "evolve",
      .summary = "the children of one species against a field, to breed a better one",
      .settings =
          {round_budget_setting(),
           Setting::texts("start", {}, "the species to breed from; by default the first entry's"),
           Setting::integer("children", 32, 2, 100000, "bred in each generation, side by side"),
           Setting::integer("block", 0, 0, 10000,
                            "rounds by which a child is judged at a time; 0 is from 4 to 8, to "
                            "suit the field"),
           Setting::integer("proof_rounds", 20, 1, kMostProofRounds,
                            "of the start and of the best against each rival, at the end"),
           Setting::text("best", "", "the file that holds the best so far, relative to the job")},
      .breeds = true,
      .single_rounds = true,
      .seeded_by = "start",
      .first_entry_leads = true,
      .adjust_contest = trace_sparsely,
      .check = check_search,
      .make = [](const Draw& draw) -> std::unique_ptr<Format> {
        return std::make_unique<Search>(draw.plan);
      }};
}

}  // namespace palestra
