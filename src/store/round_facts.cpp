#include "store/round_facts.hpp"

#include <algorithm>

#include "core/base/hash.hpp"

namespace palestra {
namespace {

// A species in all the rounds of one variant.
struct Lives {
  std::vector<double> populations, energies;
  std::int64_t survived = 0;
  std::vector<std::int64_t> deaths;
};

class RoundFacts {
 public:
  RoundFacts(const h5::File& file, Summary& summary) : file_(file), summary_(summary) {}

  void read() {
    const std::vector<MatchResult>& matches = summary_.results.matches;
    std::vector<Hash> courses(summary_.variants.size());
    for (std::int64_t round = 0; round < match_.size(); ++round) {
      const int variant = matches[h5::row_in(match_[round], matches.size())].variant;
      read_round(round, variant, courses[variant]);
      summary_.variants[variant].course = courses[variant].value();
    }
    for (auto& [whose, lives] : lives_) {
      std::sort(lives.deaths.begin(), lives.deaths.end());
      summary_.fates.push_back({whose.first, whose.second, std::ssize(lives.populations),
                                lives.survived, std::move(lives.deaths),
                                mean_amount(lives.populations), mean_amount(lives.energies)});
    }
  }

 private:
  using Integers = h5::ColumnReader<std::int64_t>;

  void read_round(std::int64_t round, int variant, Hash& course) {
    const auto ending = h5::named<Ending>(kEndingNames, ending_[round]);
    course.add(name_of(ending)).add(winner_[round]).add(agent_cycles_[round]);
    const bool in_study = summary_.variants[variant].mode == "study";
    if (in_study && ending != Ending::kCompleted) ++summary_.cut_short[variant];

    // Every sample has the same species in the same order.
    const std::int64_t first = trace_offset_[round], end = first + trace_rows_[round];
    std::int64_t last_sample = end;
    while (last_sample > first && cycle_[last_sample - 1] == cycle_[end - 1]) --last_sample;
    const std::int64_t stride = end - last_sample;
    for (std::int64_t row = last_sample; row < end; ++row) {
      course.add(cycle_[row]).add(population_[row]).add(energy_[row]);
      if (!in_study || ending != Ending::kCompleted) continue;
      Lives& lives = lives_[{variant, h5::row_in(species_[row], summary_.species.size())}];
      lives.populations.push_back(static_cast<double>(population_[row]));
      lives.energies.push_back(energy_[row]);
      if (population_[row] > 0 || !has_populations_) {
        ++lives.survived;
        continue;
      }
      if (is_plant_[species_[row]] != 0) continue;
      std::int64_t gone = row;
      while (gone - stride >= first && population_[gone - stride] == 0) gone -= stride;
      lives.deaths.push_back(cycle_[gone]);
    }
  }

  const h5::File& file_;
  Summary& summary_;
  // As WorldInfo::populations. Of the worlds whose files may not say, only parchís has none.
  bool has_populations_ = file_.has_attribute("populations")
                              ? file_.attribute<std::int64_t>("populations") != 0
                              : summary_.world != "parchis";
  Integers is_plant_{file_, "species/plant"};
  Integers match_{file_, "rounds/match"}, winner_{file_, "rounds/winner"};
  Integers agent_cycles_{file_, "rounds/agent_cycles"};
  Integers trace_offset_{file_, "rounds/trace_offset"}, trace_rows_{file_, "rounds/trace_rows"};
  h5::ColumnReader<h5::Word> ending_{file_, "rounds/ending"};
  Integers cycle_{file_, "traces/cycle"}, species_{file_, "traces/species"};
  Integers population_{file_, "traces/population"};
  h5::ColumnReader<double> energy_{file_, "traces/energy"};
  std::map<std::pair<int, int>, Lives> lives_;  // by variant and species
};

}  // namespace

void read_round_facts(const h5::File& file, Summary& summary) {
  if (summary.variants.size() > 1 || summary.is_study()) RoundFacts(file, summary).read();
}

}  // namespace palestra
