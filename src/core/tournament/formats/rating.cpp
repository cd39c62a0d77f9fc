// Single rounds between the pairs that teach most about the ratings.
//
// A round between two whose chances are p and 1 - p tells p(1 - p) about the difference of their
// ratings, and that is worth most where the difference is in doubt. So a pair's worth is p(1 - p)
// times the sum of the two variances. Real pairs mostly give the same winner every time, so a
// repeat is worth far less than that.

#include <algorithm>
#include <deque>
#include <numeric>
#include <queue>

#include "core/base/maths.hpp"
#include "core/base/random.hpp"
#include "core/tournament/formats/format.hpp"

namespace palestra {
namespace {

// Batches that are chosen and not yet heard from. With several, a slow round holds up no rank.
constexpr std::size_t kBatchesAhead = 4;
// Strengths are in natural logs. This prior is narrower than that of the published ratings, so one
// early loss does not send an entrant so far down that it meets only the weakest.
constexpr double kPriorVariance = 1;
constexpr double kRepeatPenalty = 4;
// An entrant's rival is one of so many on each side, in an order that is shaken by this share of
// each strength's deviation.
constexpr int kNeighbours = 16;
constexpr double kShake = 1.5;
constexpr int kSweeps = 4;
// One round in so many is against any rival at all. Where the lucky meet only the lucky, a field of
// equals drifts apart, and nothing would show that it has.
constexpr std::int64_t kRandomEvery = 4;

class RatingFormat final : public Format {
 public:
  explicit RatingFormat(const Draw& draw)
      : budget_(draw.tournament.integer("rounds")),
        batch_(draw.tournament.integer("batch")),
        random_(Hash().add(draw.plan.job().seed).add(draw.replicate).add("rating").value()),
        entrants_(draw.entrants()) {}

  void open() override {
    while (batches_.size() < kBatchesAhead && chosen_ < budget_) choose_batch();
  }

  std::vector<Pairing> stage() const override {
    return batches_.empty() ? std::vector<Pairing>() : batches_.front();
  }

  void advance(const std::vector<Pairing>& stage, const std::vector<Score>& scores) override {
    for (std::size_t duel = 0; duel < stage.size(); ++duel) {
      for (const int side : {0, 1}) {
        Record& record =
            entrants_[stage[duel].species[side]].records[stage[duel].species[1 - side]];
        record.won += static_cast<double>(scores[duel].wins[side]);
        record.decided += static_cast<double>(scores[duel].decided);
      }
    }
    batches_.pop_front();
    open();
  }

  // Places go by the published ratings.
  std::vector<Merit> merits() const override { return std::vector<Merit>(entrants_.size()); }
  double expected_matches() const override { return static_cast<double>(budget_); }

  std::vector<Pairing> likely(std::size_t count) const override {
    std::vector<Pairing> duels;
    for (std::size_t batch = 1; batch < batches_.size(); ++batch) {
      duels.insert(duels.end(), batches_[batch].begin(), batches_[batch].end());
    }
    duels.resize(std::min(duels.size(), count));
    return duels;
  }
  std::size_t certain_ahead() const override { return (kBatchesAhead - 1) * batch_; }

 private:
  // Of one entrant against another.
  struct Record {
    int chosen = 0;
    double won = 0, decided = 0;
  };
  struct Entry {
    std::map<int, Record> records;  // by rival
    double strength = 0;
    double information = 0;  // one over its variance, once all the rounds chosen are in
  };
  struct Offer {
    double worth;
    int place, rival;  // in the shaken order

    auto operator<=>(const Offer&) const = default;
  };

  static double chance(const Entry& one, const Entry& rival) {
    return 1 / (1 + maths::exp(rival.strength - one.strength));
  }

  // Newton steps, an entrant at a time, from where the last batch left the strengths.
  void fit() {
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (Entry& one : entrants_) {
        double slope = -one.strength / kPriorVariance, curvature = 1 / kPriorVariance;
        one.information = curvature;
        for (const auto& [rival, record] : one.records) {
          const double p = chance(one, entrants_[rival]);
          slope += record.won - record.decided * p;
          curvature += record.decided * p * (1 - p);
          one.information += record.chosen * p * (1 - p);
        }
        one.strength += std::clamp(slope / curvature, -1.0, 1.0);
      }
    }
  }

  std::vector<int> shaken_order() {
    std::vector<std::pair<double, int>> keys;
    for (const Entry& one : entrants_) {
      keys.emplace_back(one.strength + kShake * random_.normal() / std::sqrt(one.information),
                        keys.size());
    }
    std::ranges::sort(keys);
    std::vector<int> order;
    order.reserve(keys.size());
    for (const auto& [key, entrant] : keys) order.push_back(entrant);
    return order;
  }

  Offer best_offer(const std::vector<int>& order, int place) const {
    const Entry& one = entrants_[order[place]];
    const int end = std::min(place + kNeighbours + 1, static_cast<int>(order.size()));
    Offer best{-1, place, place};
    for (int other = std::max(place - kNeighbours, 0); other < end; ++other) {
      if (other == place) continue;
      const Entry& rival = entrants_[order[other]];
      const auto record = one.records.find(order[other]);
      const int met = record == one.records.end() ? 0 : record->second.chosen;
      const double p = chance(one, rival);
      const double worth =
          p * (1 - p) * (1 / one.information + 1 / rival.information) / (1 + kRepeatPenalty * met);
      best = std::max(best, Offer{worth, place, other});
    }
    return best;
  }

  // Each choice only lowers other pairs' worth, so an offer is worked out again when it is on top.
  // The budget merely cuts the last batch short, which is why raising it extends the same run.
  void choose_batch() {
    fit();
    const std::vector<int> order = shaken_order();
    std::priority_queue<Offer> offers;
    for (int place = 0; place < std::ssize(order); ++place) offers.push(best_offer(order, place));
    std::vector<Pairing>& batch = batches_.emplace_back();
    while (std::ssize(batch) < batch_ && chosen_ < budget_) {
      if (chosen_ % kRandomEvery == kRandomEvery - 1) {
        const std::size_t one = chosen_ / kRandomEvery % order.size();
        const std::size_t rival = (one + 1 + random_.below(order.size() - 1)) % order.size();
        batch.push_back(choose(static_cast<int>(one), static_cast<int>(rival)));
        continue;
      }
      const Offer offer = best_offer(order, offers.top().place);
      offers.pop();
      if (offer.worth >= offers.top().worth)
        batch.push_back(choose(order[offer.place], order[offer.rival]));
      offers.push(offer);
    }
  }

  Pairing choose(int a, int b) {
    const double p = chance(entrants_[a], entrants_[b]);
    for (const int side : {a, b}) entrants_[side].information += p * (1 - p);
    ++entrants_[b].records[a].chosen;
    ++chosen_;
    return {{std::min(a, b), std::max(a, b)}, entrants_[a].records[b].chosen++};
  }

  std::int64_t budget_, batch_, chosen_ = 0;
  Random random_;
  std::vector<Entry> entrants_;
  std::deque<std::vector<Pairing>> batches_;  // the first is the present stage
};

// Sorting N things takes about N log2 N comparisons, and a small field is cheap.
void suit_to_field(Settings& tournament, int entrants) {
  constexpr std::int64_t kFewestRounds = 100;
  const double field = std::max(entrants, 2);
  if (tournament.integer("rounds") == 0) {
    tournament.set("rounds", std::max(static_cast<std::int64_t>(0.8 * field * maths::log2(field)),
                                      kFewestRounds));
  }
  if (tournament.integer("batch") == 0)
    tournament.set("batch", std::int64_t{std::max(entrants / 8, 4)});
}

std::vector<Objection> check_budget(const Plan& plan) {
  const std::int64_t least = std::ssize(plan.contestants());
  if (plan.job().tournament.integer("rounds") >= least) return {};
  return {{"tournament.rounds", kNobody,
           "the budget is too small to link every entrant to the others",
           "set tournament.rounds = " + std::to_string(least) + " or more"}};
}

}  // namespace

FormatType rating_format() {
  return {.name = "rating",
          .summary = "single rounds between the pairs that teach most, up to a budget",
          .settings = {round_budget_setting(),
                       Setting::integer("batch", 0, 0, 100000,
                                        "rounds that `rating` chooses at a time; 0 is an eighth of "
                                        "the entrants, and at least 4")},
          .single_rounds = true,
          .ranked_by_rating = true,
          .by_lot = true,
          .settle = suit_to_field,
          .check = check_budget,
          .make = [](const Draw& draw) -> std::unique_ptr<Format> {
            return std::make_unique<RatingFormat>(draw);
          }};
}

}  // namespace palestra
