// Single rounds between the pairs that teach most about the ratings.
//
// A round between two whose chances are p and 1 - p tells p(1 - p) about the difference of their
// ratings, and that is worth most where the difference is in doubt. So a pair's worth is p(1 - p)
// times the sum of the two variances. Real pairs mostly give the same winner every time, so a
// repeat is worth far less than that.

#include <algorithm>
#include <array>
#include <bit>
#include <deque>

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

// Of one entrant against another.
struct RivalRecord {
  int rival;
  int chosen = 0, won = 0, decided = 0;  // rounds
};

// What is known of an entrant.
struct Form {
  std::vector<RivalRecord> records;  // in order of rival
  double strength = 0;
  double information = 0;  // one over its variance, once all the rounds chosen are in

  RivalRecord& record_against(int rival) {
    const auto found = std::ranges::lower_bound(records, rival, {}, &RivalRecord::rival);
    if (found != records.end() && found->rival == rival) return *found;
    return *records.insert(found, {rival});
  }

  int rounds_chosen_against(int rival) const {
    const auto found = std::ranges::lower_bound(records, rival, {}, &RivalRecord::rival);
    return found != records.end() && found->rival == rival ? found->chosen : 0;
  }

  double chance_against(const Form& rival) const {
    return 1 / (1 + maths::exp(rival.strength - strength));
  }
};

// The worth of a round between each entrant and each of its neighbours, during one batch. A place
// is a position in the shaken order. One choice lowers the worth of some sixty places, so whatever
// it does not change is worked out only once.
class Neighbourhood {
 public:
  Neighbourhood(const std::vector<Form>& entrants, std::vector<int> order)
      : entrants_(entrants),
        order_(std::move(order)),
        place_of_(order_.size()),
        variances_(order_.size() + kSlots, 1),
        rows_(order_.size()) {
    for (int place = 0; place < std::ssize(order_); ++place) {
      const Form& one = entrants_[order_[place]];
      place_of_[order_[place]] = place;
      variances_[place + kNeighbours] = 1 / one.information;
      for (int slot = 0; slot < kSlots; ++slot) {
        const int other = place + slot - kNeighbours;
        rows_[place].lessons[slot] = -1;
        rows_[place].penalties[slot] = 1;
        if (other < 0 || other == place || other >= std::ssize(order_) || slot > 2 * kNeighbours) {
          continue;
        }
        const double p = one.chance_against(entrants_[order_[other]]);
        rows_[place].lessons[slot] = p * (1 - p);
        rows_[place].penalties[slot] += kRepeatPenalty * one.rounds_chosen_against(order_[other]);
      }
    }
  }

  double best_worth(int place) const {
    const Slots all = worths(place);
    double even = all[0], odd = all[1];  // two chains, which the CPU overlaps
#pragma GCC unroll 32
    for (int slot = 2; slot < kSlots; slot += 2) {
      even = std::max(even, all[slot]);
      odd = std::max(odd, all[slot + 1]);
    }
    return std::max(even, odd);
  }

  // The entrant at a place and its best rival, who among equals is the last.
  std::pair<int, int> best_pair(int place) const {
    const Slots all = worths(place);
    const auto slot = std::max_element(all.rbegin(), all.rend()).base() - all.begin() - 1;
    return {order_[place], order_[place + slot - kNeighbours]};
  }

  // To be told of each side of a round that has been chosen, once its Form has it.
  void note_round(int entrant, int rival) {
    const int place = place_of_[entrant], gap = place_of_[rival] - place;
    variances_[place + kNeighbours] = 1 / entrants_[entrant].information;
    if (std::abs(gap) <= kNeighbours) rows_[place].penalties[gap + kNeighbours] += kRepeatPenalty;
  }

 private:
  // A place, its neighbours on both sides, and one more to fill the last vector of two.
  static constexpr int kSlots = 2 * kNeighbours + 2;
  using Slots = std::array<double, kSlots>;

  struct Row {
    Slots lessons;    // p(1 - p), or -1 in a slot that holds no rival
    Slots penalties;  // what the worth is divided by
  };

  Slots worths(int place) const {
    const Row& row = rows_[place];
    const double* variances = &variances_[place];
    Slots all;
    for (int slot = 0; slot < kSlots; ++slot) {
      all[slot] =
          row.lessons[slot] * (variances[kNeighbours] + variances[slot]) / row.penalties[slot];
    }
    return all;
  }

  const std::vector<Form>& entrants_;
  std::vector<int> order_, place_of_;
  std::vector<double> variances_;  // by place + kNeighbours, so that no slot lies outside
  std::vector<Row> rows_;          // by place
};

// A worth for each place, in a binary tree whose every node holds the greater of its children.
// Changing one takes no branch that could be mispredicted, as it would in a heap.
class WorthTree {
 public:
  explicit WorthTree(std::size_t places)
      : leaves_(std::bit_ceil(places)), nodes_(2 * leaves_, -1) {}

  // The place with the greatest worth, which among equals is the last.
  int top() const {
    std::size_t node = 1;
    while (node < leaves_) node = 2 * node + (nodes_[2 * node + 1] == nodes_[1] ? 1 : 0);
    return static_cast<int>(node - leaves_);
  }

  double greatest() const { return nodes_[1]; }

  void set(int place, double worth) {
    std::size_t node = leaves_ + place;
    for (; node > 1; node /= 2) {
      nodes_[node] = worth;
      worth = std::max(worth, nodes_[node ^ 1]);
    }
    nodes_[1] = worth;
  }

 private:
  std::size_t leaves_;
  std::vector<double> nodes_;  // the root is 1, and the children of n are 2n and 2n + 1
};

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
        RivalRecord& record =
            entrants_[stage[duel].species[side]].record_against(stage[duel].species[1 - side]);
        record.won += static_cast<int>(scores[duel].wins[side]);
        record.decided += static_cast<int>(scores[duel].decided);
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
  // Newton steps, an entrant at a time, from where the last batch left the strengths.
  void fit() {
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (Form& one : entrants_) {
        double slope = -one.strength / kPriorVariance, curvature = 1 / kPriorVariance;
        one.information = curvature;
        for (const RivalRecord& record : one.records) {
          const double p = one.chance_against(entrants_[record.rival]);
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
    for (const Form& one : entrants_) {
      keys.emplace_back(one.strength + kShake * random_.normal() / std::sqrt(one.information),
                        keys.size());
    }
    std::ranges::sort(keys);
    std::vector<int> order;
    order.reserve(keys.size());
    for (const auto& [key, entrant] : keys) order.push_back(entrant);
    return order;
  }

  // Each choice only lowers other pairs' worth, so a place's is worked out again when it is on top.
  // The budget merely cuts the last batch short, which is why raising it extends the same run.
  void choose_batch() {
    fit();
    Neighbourhood neighbourhood(entrants_, shaken_order());
    WorthTree worths(entrants_.size());
    for (int place = 0; place < std::ssize(entrants_); ++place) {
      worths.set(place, neighbourhood.best_worth(place));
    }
    std::vector<Pairing>& batch = batches_.emplace_back();
    while (std::ssize(batch) < batch_ && chosen_ < budget_) {
      if (chosen_ % kRandomEvery == kRandomEvery - 1) {
        batch.push_back(choose(random_pair(), neighbourhood));
        continue;
      }
      const int place = worths.top();
      const double worth = neighbourhood.best_worth(place);
      worths.set(place, worth);
      if (worth == worths.greatest()) {
        batch.push_back(choose(neighbourhood.best_pair(place), neighbourhood));
      }
    }
  }

  // The entrants take turns at being the first of the two.
  std::pair<int, int> random_pair() {
    const std::size_t count = entrants_.size(), one = chosen_ / kRandomEvery % count;
    return {one, (one + 1 + random_.below(count - 1)) % count};
  }

  Pairing choose(std::pair<int, int> pair, Neighbourhood& neighbourhood) {
    const auto [a, b] = pair;
    const double p = entrants_[a].chance_against(entrants_[b]);
    const int meeting = entrants_[a].rounds_chosen_against(b);
    for (const auto& [side, rival] : {pair, std::pair(b, a)}) {
      entrants_[side].information += p * (1 - p);
      ++entrants_[side].record_against(rival).chosen;
      neighbourhood.note_round(side, rival);
    }
    ++chosen_;
    return {{std::min(a, b), std::max(a, b)}, meeting};
  }

  std::int64_t budget_, batch_, chosen_ = 0;
  Random random_;
  std::vector<Form> entrants_;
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
