#include "core/tournament/formats/evolve/search.hpp"

#include <algorithm>
#include <numeric>

namespace palestra {
namespace {

// A child takes the champion's place if it leads by so many standard errors. Without a margin luck
// is crowned, and the species grows without getting better. A shorter child need only keep level.
constexpr double kMarginInErrors = 0.5;
// A wide search breeds from one of its winners for each so many children, and not only the best.
constexpr int kChildrenOfAParent = 32;
// In a heat a rival counts by what there is left to gain against it, and by this much in any case.
constexpr double kLeastRivalWeight = 0.15;

// The pruning has this share of the budget, up to a number of blocks.
constexpr std::int64_t kBudgetToPruning = 10, kMostPruningBlocks = 600;
constexpr std::int64_t kMostKnockOutBlocks = 4, kMostPrunedBlocks = 24;
// What a knock-out may lose in grade and still be tried further, and what the pruned best may lose.
constexpr double kKnockOutTolerance = 0.05, kPrunedTolerance = 0.01;

// The search's meetings count from 0 and never come to this, so the proof has seeds of its own.
constexpr int kFirstProofMeeting = 1 << 30;

}  // namespace

Search::Search(const Plan& plan)
    : cast_(plan),
      sizes_(plan, cast_),
      proof_rounds_(static_cast<int>(plan.job().tournament.integer("proof_rounds"))),
      nursery_(plan, cast_),
      random_(Hash().add(plan.job().seed).add("evolve").value()) {
  evolution_->budget = plan.job().tournament.integer("rounds");
  evolution_->candidates.push_back(nursery_.start());
}

void Search::open() { start_generation(); }

double Search::expected_matches() const {
  const auto rivals = static_cast<double>(cast_.field.size() + cast_.holdout.size());
  return static_cast<double>(evolution_->budget) + 2 * rivals * proof_rounds_;
}

std::vector<Pairing> Search::stage() const {
  if (step_ == Step::kOver) return {};
  return step_ == Step::kProof ? proof_pairings() : race_.pairings(*evolution_);
}

void Search::advance(const std::vector<Pairing>& /*stage*/, const std::vector<Score>& scores) {
  if (step_ == Step::kProof) return finish_proof(scores);
  race_.record(scores, *evolution_);
  spent_ += race_.rounds();
  if (step_ == Step::kHeat) return challenge(Step::kSemifinal, leaders(sizes_.semifinalists), 1);
  if (step_ == Step::kSemifinal) {
    return challenge(Step::kFinal, leaders(sizes_.finalists), RaceSizes::kFinalBlocks);
  }
  if (step_ == Step::kFinal) return finish_generation();
  step_ == Step::kKnockOuts ? start_pruned_race() : finish_pruning();
}

int Search::add_candidate(Candidate candidate, int parent) {
  candidate.parent = parent;
  candidate.generation = static_cast<int>(evolution_->generations.size()) + 1;
  evolution_->candidates.push_back(std::move(candidate));
  return static_cast<int>(evolution_->candidates.size()) - 1;
}

std::vector<int> Search::leaders(int count) const {
  std::vector<int> ranked = race_.runners;
  std::erase_if(ranked,
                [&](int runner) { return runner == champion() || candidate(runner).fouled; });
  std::stable_sort(ranked.begin(), ranked.end(),
                   [&](int a, int b) { return candidate(a).score() > candidate(b).score(); });
  ranked.resize(std::min<std::size_t>(ranked.size(), count));
  return ranked;
}

void Search::challenge(Step step, std::vector<int> runners, std::int64_t blocks) {
  step_ = step;
  runners.push_back(champion());
  earlier_race_ = std::exchange(race_, {std::move(runners)});
  for (std::int64_t lap = 0; lap < blocks * sizes_.block; ++lap) {
    race_.laps.push_back({cast_.field[next_rival_++ % cast_.field.size()], meetings_++});
  }
}

// Rivals are taken at even steps along their summed weights, so that each has its due share.
std::vector<Race::Lap> Search::heat_laps() {
  std::vector<double> ends;
  for (const int rival : cast_.field) {
    const double weight = kLeastRivalWeight + 1 - champion_grades_[rival];
    ends.push_back(weight + (ends.empty() ? 0 : ends.back()));
  }
  const double offset = random_.uniform();
  std::vector<Race::Lap> laps;
  for (int lap = 0; lap < sizes_.heat; ++lap) {
    const double place = (lap + offset) / sizes_.heat * ends.back();
    const auto rival = std::lower_bound(ends.begin(), ends.end() - 1, place) - ends.begin();
    laps.push_back({cast_.field[rival], meetings_++});
  }
  return laps;
}

void Search::start_generation() {
  const std::int64_t reserve =
      std::min(evolution_->budget / kBudgetToPruning, kMostPruningBlocks * sizes_.block);
  if (spent_ > 0 && spent_ + sizes_.generation() + reserve > evolution_->budget) {
    return start_knock_outs();
  }
  step_ = Step::kHeat;
  race_ = {{}, heat_laps()};
  while (std::ssize(race_.runners) < sizes_.children) {
    const std::size_t one = random_.below(parents_.size());
    const int parent = parents_[std::min(one, random_.below(parents_.size()))];
    const int mate = mates_.empty() ? kNobody : mates_[random_.below(mates_.size())];
    const bool mated = mate != kNobody && mate != parent;
    auto child = nursery_.breed(
        candidate(parent),
        mated ? Nursery::Mate{mate, candidate(mate).entrant->text} : Nursery::Mate{}, random_);
    if (!child) break;
    race_.runners.push_back(add_candidate(std::move(*child), parent));
  }
  // The operators have nothing new to offer.
  if (race_.runners.empty()) start_knock_outs();
}

void Search::finish_generation() {
  std::vector<int> winners;
  double gain = 0;
  mates_.clear();
  for (const int finalist : leaders(sizes_.finalists)) {
    Lead lead;
    lead.add(earlier_race_, finalist, champion());
    lead.add(race_, finalist, champion());
    const bool shorter = candidate(finalist).parts < candidate(champion()).parts;
    if (lead.mean() > 0) mates_.push_back(finalist);
    if (shorter ? lead.mean() < 0 : lead.mean() <= kMarginInErrors * lead.standard_error())
      continue;
    if (winners.empty()) gain = lead.mean();
    winners.push_back(finalist);
  }
  if (!winners.empty()) {
    winners.resize(
        std::min<std::size_t>(winners.size(), 1 + (sizes_.children - 1) / kChildrenOfAParent));
    parents_ = winners;
  }
  crown(parents_[0], gain);
  start_generation();
}

// The candidate ran in the last race.
void Search::crown(int candidate, double gain) {
  const auto runner = std::ranges::find(race_.runners, candidate) - race_.runners.begin();
  const std::vector<double>& grades = race_.grades[runner];
  std::map<int, std::pair<double, double>> sums;
  for (std::size_t lap = 0; lap < grades.size(); ++lap) {
    auto& [sum, count] = sums[race_.laps[lap].rival];
    sum += grades[lap];
    count += 1;
  }
  for (const auto& [rival, total] : sums) champion_grades_[rival] = total.first / total.second;
  const auto laps = static_cast<double>(grades.size());
  evolution_->generations.push_back({spent_, candidate,
                                     std::accumulate(grades.begin(), grades.end(), 0.0) / laps,
                                     static_cast<double>(race_.wins[runner]) / laps, gain});
}

// Half of what is left goes to the champion less each part, or each run of parts if they are many.
void Search::start_knock_outs() {
  step_ = Step::kProof;
  const int parts = candidate(champion()).parts;
  const std::int64_t blocks = std::min(blocks_left(), kMostPruningBlocks) / 2;
  const std::int64_t groups = std::min<std::int64_t>(parts, blocks - 1);
  std::vector<int> runners;
  for (std::int64_t group = 0; group < groups && champion() != 0; ++group) {
    const std::int64_t first = group * parts / groups;
    std::vector<int> lacking((group + 1) * parts / groups - first);
    std::iota(lacking.begin(), lacking.end(), first);
    if (auto pruned = nursery_.prune(candidate(champion()), lacking)) {
      runners.push_back(add_candidate(std::move(*pruned), champion()));
      knocked_out_[runners.back()] = lacking;
    }
  }
  if (runners.empty()) return;
  challenge(Step::kKnockOuts, runners, std::min(blocks / (groups + 1), kMostKnockOutBlocks));
}

// Parts that are idle one by one may not be so together, and a short race errs. So the champion
// runs again without them all, without the idler half, and without the idlest quarter.
void Search::start_pruned_race() {
  std::vector<int> idle = leaders(static_cast<int>(race_.runners.size()));
  std::erase_if(idle, [&](int runner) {
    return candidate(runner).score() < candidate(champion()).score() - kKnockOutTolerance;
  });
  const std::int64_t most = std::min<std::int64_t>(3, blocks_left() - 1);
  std::vector<int> runners;
  for (; !idle.empty() && std::ssize(runners) < most; idle.resize(idle.size() / 2)) {
    std::vector<int> lacking;
    for (const int runner : idle) {
      lacking.insert(lacking.end(), knocked_out_[runner].begin(), knocked_out_[runner].end());
    }
    std::sort(lacking.begin(), lacking.end());
    if (idle.size() == 1) {
      runners.push_back(idle[0]);
    } else if (auto pruned = nursery_.prune(candidate(champion()), lacking)) {
      runners.push_back(add_candidate(std::move(*pruned), champion()));
    }
  }
  if (runners.empty()) {
    step_ = Step::kProof;
    return crown(champion(), 0);
  }
  challenge(Step::kPruned, runners,
            std::min(blocks_left() / (std::ssize(runners) + 1), kMostPrunedBlocks));
}

// The runners are in order of length, and the last is the champion itself.
void Search::finish_pruning() {
  step_ = Step::kProof;
  for (const int runner : race_.runners) {
    Lead lead;
    lead.add(race_, runner, champion());
    const bool clean = runner == champion() || !candidate(runner).fouled;
    if (clean && lead.mean() >= -kPrunedTolerance) return crown(runner, lead.mean());
  }
}

// A best that is still the start is played only once.
std::vector<Pairing> Search::proof_pairings() const {
  std::vector<Pairing> all;
  for (const std::vector<int>* rivals : {&cast_.field, &cast_.holdout}) {
    for (const int rival : *rivals) {
      int meeting = kFirstProofMeeting;
      for (const int number : {0, champion()}) {
        const auto& entrant = candidate(number).entrant;
        for (int round = 0; round < proof_rounds_; ++round) {
          all.push_back({{entrant->species, rival}, meeting++, entrant});
        }
        if (champion() == 0) break;
      }
    }
  }
  return all;
}

void Search::finish_proof(const std::vector<Score>& scores) {
  step_ = Step::kOver;
  auto score = scores.begin();
  const auto next_wins = [&] {
    std::int64_t wins = 0;
    for (int round = 0; round < proof_rounds_; ++round, ++score) wins += score->wins[0];
    return wins;
  };
  for (const bool holdout : {false, true}) {
    for (const int rival : holdout ? cast_.holdout : cast_.field) {
      const std::int64_t before = next_wins();
      const std::int64_t after = champion() == 0 ? before : next_wins();
      evolution_->proof.push_back({rival, holdout, proof_rounds_, before, after});
    }
  }
}

}  // namespace palestra
