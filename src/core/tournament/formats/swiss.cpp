#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "core/tournament/formats/format.hpp"

namespace palestra {
namespace {

// An odd field gets one more seat, the bye. Nobody meets a seat twice, so nobody has two byes.
class Swiss final : public Format {
 public:
  Swiss(int entrants, int stages)
      : entrants_(entrants), seats_(entrants + entrants % 2), table_(seats_), met_(seats_) {
    const int usual = static_cast<int>(std::bit_width(static_cast<unsigned>(entrants - 1))) + 1;
    stages_ = std::min(stages > 0 ? stages : usual, seats_ - 1);
    draw();
  }

  std::vector<Pairing> stage() const override {
    std::vector<Pairing> duels;
    for (const auto& [a, b] : pairs_) {
      if (std::max(a, b) < entrants_) duels.push_back({{a, b}});
    }
    return duels;
  }

  void advance(const std::vector<Pairing>& stage, const std::vector<Score>& scores) override {
    table_.add(stage, scores);
    for (const auto& [a, b] : pairs_) {
      met_[a].push_back(b);
      met_[b].push_back(a);
      if (std::max(a, b) == entrants_) table_.rows[std::min(a, b)].points += 1;
    }
    draw();
  }

  std::vector<Merit> merits() const override {
    std::vector<Merit> merits;
    for (int entrant = 0; entrant < entrants_; ++entrant) {
      double buchholz = 0;
      for (const int rival : met_[entrant]) buchholz += points(rival);
      merits.push_back({points(entrant), buchholz, table_.rows[entrant].round_difference});
    }
    return merits;
  }

  double expected_matches() const override { return stages_ * std::floor(entrants_ / 2.0); }

 private:
  using Pairs = std::vector<std::pair<int, int>>;

  double points(int seat) const { return table_.rows[seat].points; }
  bool may_meet(int a, int b) const {
    return std::find(met_[a].begin(), met_[a].end(), b) == met_[a].end();
  }

  // While nobody has met half the field a free draw can always be completed. A longer swiss could
  // paint itself into a corner, so it picks its stages from a round robin's.
  void draw() {
    pairs_.clear();
    if (std::ssize(met_[0]) == stages_) return;
    pairs_ = stages_ <= seats_ / 2 ? free_draw() : closest_round_robin_stage();
  }

  // Best first, with the upper and lower half of each group on equal points shuffled together.
  std::vector<int> pairing_order(std::vector<int> seats) const {
    std::vector<int> order;
    for (auto first = seats.begin(); first != seats.end();) {
      const auto last =
          std::find_if(first, seats.end(), [&](int seat) { return points(seat) < points(*first); });
      if (order.size() % 2 == 1) order.push_back(*first++);
      const auto half = (last - first) / 2;
      for (auto upper = first; upper != first + half; ++upper) {
        order.insert(order.end(), {*upper, *(upper + half)});
      }
      order.insert(order.end(), first + 2 * half, last);
      first = last;
    }
    return order;
  }

  Pairs free_draw() const {
    std::vector<int> ranked(entrants_);
    std::iota(ranked.begin(), ranked.end(), 0);
    std::stable_sort(ranked.begin(), ranked.end(),
                     [&](int a, int b) { return points(a) > points(b); });
    Pairs pairs;
    if (seats_ > entrants_) {
      const auto weakest = std::find_if(ranked.rbegin(), ranked.rend(),
                                        [&](int seat) { return may_meet(seat, entrants_); });
      pairs.emplace_back(*weakest, entrants_);
      ranked.erase(std::next(weakest).base());
    }
    std::vector<int> waiting = pairing_order(std::move(ranked));
    for (auto first = waiting.begin(); first != waiting.end(); first += 2) {
      const auto rival =
          std::find_if(first + 1, waiting.end(), [&](int seat) { return may_meet(*first, seat); });
      if (rival == waiting.end()) {
        swap_in(pairs, first[0], first[1]);
      } else {
        std::rotate(first + 1, rival, rival + 1);
        pairs.emplace_back(first[0], first[1]);
      }
    }
    return pairs;
  }

  // Two that have met take a partner each from the lowest pair that allows it.
  void swap_in(Pairs& pairs, int a, int b) const {
    for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair) {
      for (int attempt = 0; attempt < 2; ++attempt, std::swap(a, b)) {
        if (!may_meet(pair->first, a) || !may_meet(pair->second, b)) continue;
        const int released = std::exchange(pair->second, a);
        pairs.emplace_back(released, b);
        return;
      }
    }
    throw std::logic_error("a swiss stage could not be paired");
  }

  Pairs closest_round_robin_stage() const {
    const int hub = seats_ - 1;
    Pairs best;
    double least = 0;
    for (int turn = 0; turn < hub; ++turn) {
      if (!may_meet(turn, hub)) continue;
      Pairs pairs = {{turn, hub}};
      for (int step = 1; step < seats_ / 2; ++step) {
        pairs.emplace_back((turn + step) % hub, (turn - step + hub) % hub);
      }
      double gaps = 0;
      for (const auto& [a, b] : pairs) gaps += (points(a) - points(b)) * (points(a) - points(b));
      if (best.empty() || gaps < least) {
        best = pairs;
        least = gaps;
      }
    }
    return best;
  }

  int entrants_, seats_, stages_ = 0;
  LeagueTable table_;
  std::vector<std::vector<int>> met_;
  Pairs pairs_;
};

std::unique_ptr<Format> make_swiss(const Draw& draw) {
  const auto stages = static_cast<int>(draw.tournament.integer("stages"));
  return std::make_unique<Swiss>(draw.entrants(), stages);
}

}  // namespace

FormatType swiss_format() {
  return {.name = "swiss",
          .summary = "stages of duels between those on like points",
          .settings = {Setting::integer("stages", 0, 0, 1000,
                                        "of a swiss; 0 is ceil(log2 N) + 1 for N entrants")},
          .by_lot = true,
          .make = make_swiss};
}

}  // namespace palestra
