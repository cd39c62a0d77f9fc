// The job's cost is the matches that are left, times the mean cost of those that the pilot sampled.
// A sampled match that did not finish is played out by its rule, with wins drawn as they went so
// far. Ranges add the sampling error to what each cut-off round leaves open.

#include "run/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/tournament/season.hpp"
#include "core/tournament/standings/intervals.hpp"
#include "run/checkpoint_folder.hpp"
#include "store/posix.hpp"

namespace palestra {
namespace {

constexpr std::size_t kMostSampled = 20000;
constexpr int kPlayOuts = 41;
constexpr double kGrowing = 1.1, kTooLittlePlayed = 0.001;
// A busy machine, or another like it, differs by about this much.
constexpr Range kMachine = {0.8, 1, 1.25};
// Bytes in a results file, fitted to small contests and studies of all four worlds. An empty file
// is at its largest with the tables of statistics, genomes and lineage.
constexpr Range kEmptyFile = {170e3, 180e3, 270e3}, kFileARound = {25, 40, 60};
constexpr Range kFileAChangingByte = {0.7, 1.15, 1.6};
// Bytes in rank 0's memory beyond what a pilot needs, fitted to the same jobs under Open MPI on one
// machine. The libraries are MPI and HDF5; their high end is a guess, for an MPI that uses a
// network.
constexpr Range kMemoryOfLibraries = {14e6, 18e6, 30e6};
// Rough, and checked against a round robin of 80,000 matches and a match of 40,000 rounds.
constexpr double kMemoryAMatch = 300, kMemoryARound = 150;
// A rank is not worth starting for less work than this.
constexpr double kLeastSecondsARank = 10;

// Open matches in random order. Where later stages are unknown, random pairs stand for them.
std::vector<MatchResult> sample_matches(const Plan& plan, const Results& known, double left) {
  std::vector<const MatchResult*> open;
  for (const MatchResult& match : known.matches) {
    if (!match.score.finished()) open.push_back(&match);
  }
  Random random(plan.job().seed);
  random.shuffle(open);
  open.resize(std::min(open.size(), kMostSampled));
  std::vector<MatchResult> matches;
  matches.reserve(open.size());
  for (const MatchResult* match : open) matches.push_back(*match);
  const std::vector<int>& all = plan.contestants();
  while (!open.empty() && matches.size() < std::min(static_cast<std::size_t>(left), kMostSampled)) {
    MatchResult match = *open[random.below(open.size())];
    match.pairing.meeting = -static_cast<int>(matches.size());  // seeds that nothing else has
    if (!match.pairing.entrant && plan.format_type().duels && all.size() > 2) {
      const std::size_t first = random.below(all.size());
      match.pairing.species = {all[first],
                               all[(first + 1 + random.below(all.size() - 1)) % all.size()]};
    }
    matches.push_back(std::move(match));
  }
  random.shuffle(matches);
  return matches;
}

// The rounds that a match still needs. Each draw is added to the odds of the next, as in Polya's
// urn.
Range rounds_to_come(const Plan& plan, const MatchSample& sample, Random& random) {
  constexpr double kPrior = 0.25;
  constexpr std::int64_t kLongestPlayOut = 100000;
  const MatchRule& rule = plan.variant(sample.variant).rule;
  const auto most = static_cast<double>(rule.max_rounds - sample.score.rounds);
  if (sample.score.finished()) return {};
  if (rule.kind == MatchRule::Kind::kSurvival) {
    return {1, std::min(most, static_cast<double>(sample.score.rounds + 1)), most};
  }
  if (rule.fewest_rounds() == rule.max_rounds) return Range::exactly(most);
  std::vector<double> lengths;
  while (lengths.size() < kPlayOuts) {
    Score score = sample.score;
    while (!score.finished() && score.rounds < sample.score.rounds + kLongestPlayOut) {
      double lot = random.uniform() * (static_cast<double>(score.rounds) +
                                       kPrior * static_cast<double>(score.wins.size()));
      int side = 0;
      while (side < std::ssize(score.wins) &&
             (lot -= static_cast<double>(score.wins[side]) + kPrior) >= 0)
        ++side;
      const bool is_void = side == std::ssize(score.wins);
      rule.record(score, is_void ? kNobody : side, is_void ? Ending::kVoid : Ending::kExtinction);
    }
    lengths.push_back(score.finished() ? static_cast<double>(score.rounds - sample.score.rounds)
                                       : most);
  }
  std::ranges::sort(lengths);
  return {lengths[2], mean_amount(lengths).value, lengths[kPlayOuts - 3]};
}

// The sum over `count` things of which these are a random sample.
Range scaled_up(const std::vector<Range>& sample, double count) {
  Range sum;
  std::vector<double> likely;
  for (const Range& one : sample) {
    sum = sum + one;
    likely.push_back(one.likely);
  }
  const auto size = static_cast<double>(sample.size());
  if (sum.likely == 0) return {};
  const Estimate mean = mean_amount(likely);
  // Costs have long tails, so the error is taken as a factor.
  const double high = std::isnan(mean.high) ? mean.value : mean.high;
  const double error = sample.size() > 1 ? high / mean.value - 1 : 1;
  const double factor = 1 + error * std::sqrt(std::max(1 - size / count, 0.0));
  return sum * (count / size) * Range{1 / factor, 1, factor};
}

class Reckoner {
 public:
  explicit Reckoner(const Plan& plan) : plan_(plan) {}

  void add(const MatchSample& sample) {
    if (sample.rounds.empty()) {
      for (auto* list : {&rounds_, &seconds_, &bytes_}) list->emplace_back();
      return;
    }
    std::vector<Range> seconds, bytes;
    for (const RoundCost& round : sample.rounds) {
      seconds.push_back(round.seconds);
      bytes.push_back(kFileARound + kFileAChangingByte * round.changing_bytes +
                      Range::exactly(round.text_bytes));
      if (round.seconds.likely > longest_.likely) longest_ = round.seconds;
      cut_short_ += round.cut_short ? 1 : 0;
      growth_ = std::max(growth_, round.growth);
      if (!round.cut_short) least_share_ = std::min(least_share_, round.share_played);
      ++played_;
    }
    const Range rounds = Range::exactly(static_cast<double>(sample.rounds_finished)) +
                         rounds_to_come(plan_, sample, random_);
    const auto whole_match = [&](const std::vector<Range>& each) {
      return scaled_up(each, rounds.likely) * rounds * (1 / rounds.likely);
    };
    rounds_.push_back(rounds);
    seconds_.push_back(whole_match(seconds));
    bytes_.push_back(whole_match(bytes));
    const Plan::Variant& variant = plan_.variant(sample.variant);
    if (variant.carries || variant.counts_on)
      longest_chain_ = std::max(longest_chain_, seconds_.back().likely);
  }

  // `width` is how many of the matches that are left can be played side by side.
  void conclude(CostEstimate& cost, double matches, double width) const {
    cost.pilot_rounds = played_;
    cost.rounds = scaled_up(rounds_, matches);
    cost.core_seconds = scaled_up(seconds_, matches) * kMachine;
    cost.file_bytes = cost.file_bytes + scaled_up(bytes_, matches);
    // The longest of many is longer than the longest of a few, but far less than in proportion.
    const double unseen = std::max(cost.rounds.likely / static_cast<double>(played_), 1.0);
    cost.longest_round_seconds =
        longest_ * kMachine * Range{1, std::pow(unseen, 0.15), std::pow(unseen, 0.4)};
    cost.memory_bytes =
        (cost.memory_bytes + cost.rounds * kMemoryARound) * Range{0.8, 1, 2 * growth_};

    const double stages = std::max(matches / width, 1.0);
    const double serial =
        std::max(cost.longest_round_seconds.likely * std::sqrt(stages), longest_chain_);
    const double side_by_side = longest_chain_ > 0 ? width : width * cost.rounds.likely / matches;
    const double ranks =
        std::min(cost.core_seconds.likely / std::max(serial, kLeastSecondsARank), side_by_side);
    cost.ranks = static_cast<int>(std::clamp(std::round(ranks), 1.0, 1e6));
    cost.wall_seconds =
        cost.core_seconds * (1.0 / cost.ranks) + Range{0, 0.5, 1} * (cost.ranks > 1 ? serial : 0);

    if (10 * cut_short_ > played_) {
      cost.cautions.push_back(
          counted(cut_short_, "round") + " of the " + std::to_string(played_) +
          " had not been decided, and may last until a cap or round_cycle_limit");
    }
    if (growth_ > kGrowing) {
      cost.cautions.emplace_back(
          "a population was still growing, so later cycles may cost far more");
    } else if (least_share_ < kTooLittlePlayed) {
      cost.cautions.emplace_back(
          "it saw under a thousandth of a round, whose world may yet change");
    }
    if (cost.core_seconds.high > 4 * cost.core_seconds.low && cost.cautions.empty()) {
      cost.cautions.emplace_back(
          "the few matches that it saw differ widely, or had not been decided");
    }
  }

 private:
  const Plan& plan_;
  Random random_{1};
  std::vector<Range> rounds_, seconds_, bytes_;  // of each match
  Range longest_;
  double longest_chain_ = 0, growth_ = 1, least_share_ = 1;
  std::int64_t played_ = 0, cut_short_ = 0;
};

}  // namespace

CostEstimate estimate(const Worlds& worlds, const Plan& plan, const RunOptions& options,
                      const Stop& stop, RunObserver& observer) {
  const double start = wall_seconds();
  Output output = read_output(worlds, plan, options.output, stop, observer);
  const auto memory_loaded = static_cast<double>(posix::peak_memory());
  CostEstimate cost;
  const bool has_file = !options.output.fresh && posix::exists(output.path());
  cost.file_bytes =
      has_file ? Range::exactly(static_cast<double>(std::filesystem::file_size(output.path())))
               : kEmptyFile + Range::exactly(2 * static_cast<double>(output.job().job.size()));
  if (output.is_finished()) return cost;
  const Results known = tally(plan, output.library().lookup());
  if (known.complete) return cost;

  const auto done = static_cast<double>(std::ranges::count_if(
      known.matches, [](const MatchResult& match) { return match.score.finished(); }));
  const double open = static_cast<double>(known.matches.size()) - done;
  const Season season(plan, 0);
  const auto seasons = static_cast<double>(plan.season_count());
  const double left = std::max(season.expected_matches() * seasons - done, open);

  Texts outputs = options.output.reuse;
  if (!options.output.fresh) outputs.push_back(output.path());
  const SavedCycles saved(outputs, plan);
  const std::vector<MatchResult> matches = sample_matches(plan, known, left);
  const std::int64_t memory_before = posix::peak_memory();
  const Pilot pilot{plan, output.library().lookup(), std::cref(saved), [&] { stop.check(); },
                    options.threads};
  const std::vector<MatchSample> samples = pilot.play(matches);
  const auto grown = static_cast<double>(posix::peak_memory() - memory_before);

  Reckoner reckoner(plan);
  for (const MatchSample& sample : samples) reckoner.add(sample);
  const double busy = std::min<double>(options.threads, static_cast<double>(samples.size()));
  cost.memory_bytes = kMemoryOfLibraries +
                      Range::exactly(memory_loaded + kMemoryAMatch * (done + left)) +
                      Range{1 / busy, 1 / std::sqrt(busy), 1} * grown;
  const double width =
      std::max(open, static_cast<double>(season.stage().size() + season.certain_ahead()) * seasons);
  reckoner.conclude(cost, left, std::min(width, left));
  cost.pilot_seconds = wall_seconds() - start;
  return cost;
}

}  // namespace palestra
