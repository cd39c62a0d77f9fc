#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.hpp"
#include "explain/explanation.hpp"

namespace palestra {
namespace {

using Entry = Explanation::Entry;

// A condition is named from this share of a life, and a second cause from this share of deaths.
constexpr double kLongCondition = 0.1, kCommonCause = 0.25;
// Two species hardly attacked each other below this share of their attacks, and of their deaths.
constexpr double kHardly = 0.1;
// Up to this share, hits that are no commoner than those on their own kind are taken for strays.
constexpr double kMostStrays = 0.25;

std::string percent(double part, double whole) {
  return fmt::format("{:.0f}%", 100 * part / whole);
}

// Neither is a reason for a loss: removal at the time limit is the verdict itself, and culls come
// of a population's growing.
bool is_by_referee(std::string_view cause) {
  return cause == kTimeLimit.name || cause == kPopulationCap.name;
}

double total(const auto& amounts) {
  double sum = 0;
  for (const auto& [key, amount] : amounts) sum += static_cast<double>(amount);
  return sum;
}

template <class Key, class Amount>
std::vector<std::pair<Key, double>> largest_first(const std::map<Key, Amount>& amounts) {
  std::vector<std::pair<Key, double>> list(amounts.begin(), amounts.end());
  std::ranges::stable_sort(list, std::greater(), &std::pair<Key, double>::second);
  return list;
}

// Speaks of the loser, which is the species of the first role with fewest wins, or with no contest
// the one with fewest left. It is measured against the leader.
class Narrator {
 public:
  explicit Narrator(const Explanation& explanation)
      : explanation_(explanation), all_(explanation.species) {
    const auto is_lower = [&](const Entry& a, const Entry& b) {
      return explanation.is_contest ? a.wins < b.wins : a.final_population < b.final_population;
    };
    for (int index = 1; index < std::ssize(all_) && all_[index].role == all_[0].role; ++index) {
      if (!is_lower(all_[loser_], all_[index])) loser_ = index;
    }
    leader_ = loser_ == 0 && all_.size() > 1 && all_[1].role == all_[0].role ? 1 : 0;
  }

  Texts tell() const {
    Texts sentences = {score(), fate(), hardly_met() ? peace() : contrast()};
    std::erase(sentences, "");
    return sentences;
  }

 private:
  const Entry& loser() const { return all_[loser_]; }

  std::string score() const {
    const std::int64_t rounds = explanation_.rounds;
    if (!explanation_.is_contest) {
      return fmt::format("{} went from {} to {}{}.", loser().name, loser().founders,
                         loser().final_population,
                         rounds > 1 ? fmt::format(" in {} rounds together", rounds) : "");
    }
    const std::int64_t lost = total_wins() - loser().wins;
    if (lost == 0) return fmt::format("Nobody won in {}.", counted(rounds, "round"));
    const std::string head = rounds == 1
                                 ? loser().name + " lost"
                                 : fmt::format("{} lost {} of {}", loser().name, lost, rounds);
    const auto capped = explanation_.endings.find(Ending::kCap);
    if (capped == explanation_.endings.end()) return head + ".";
    const std::string on =
        "on " + join({explanation_.judged_by.begin(), explanation_.judged_by.end()}, " or ");
    if (rounds == 1) return fmt::format("{} {} at a cap.", head, on);
    if (capped->second == rounds)
      return fmt::format("{}, and a cap decided every round {}.", head, on);
    return fmt::format("{}, and a cap decided {} of the {} {}.", head, capped->second, rounds, on);
  }

  std::string phrase(const Cause& cause, int killer) const {
    std::string text(cause.phrase);
    const std::size_t slot = text.find("{}");
    if (slot == text.npos) return text;
    return text.replace(slot, 2,
                        killer == loser_    ? "its own kind"
                        : killer == kNobody ? "others"
                                            : all_[killer].name);
  }

  std::string deaths() const {
    std::map<std::string, std::int64_t> ways;
    std::int64_t culls = 0;
    for (const auto& [key, count] : loser().account.deaths) {
      if (!is_by_referee(key.first.name)) ways[phrase(key.first, key.second)] += count;
      if (key.first == kPopulationCap) culls += count;
    }
    const std::string aside = culls > 0 ? ", not counting culls at the population cap" : "";
    if (ways.empty()) {
      return (loser().deaths() == culls ? "had no deaths" : "had no deaths before the time limit") +
             aside;
    }
    const auto list = largest_first(ways);
    const double all = total(ways);
    std::string text = fmt::format("{} ({:.0f} of {})", list[0].first, list[0].second,
                                   counted(static_cast<std::int64_t>(all), "death"));
    if (list.size() > 1 && list[1].second >= kCommonCause * all) {
      text += fmt::format(" or {} ({:.0f})", list[1].first, list[1].second);
    }
    return text + aside;
  }

  std::string fate() const {
    const Account& account = loser().account;
    const auto life = static_cast<double>(account.life);
    const std::string subject = total_wins() == 0 && explanation_.is_contest ? loser().name : "It";
    for (const auto& [condition, cycles] : largest_first(account.conditions)) {
      if (!condition.harms || cycles < kLongCondition * life) continue;
      return fmt::format("{} was {} {} of its life, and {}.", subject, condition.name,
                         percent(cycles, life), deaths());
    }
    return fmt::format("{} {}.", subject, deaths());
  }

  std::int64_t total_wins() const {
    std::int64_t wins = 0;
    for (const Entry& entry : all_) wins += entry.wins;
    return wins;
  }

  // What the loser and the leader did to each other, to their own kinds, and to anybody.
  struct Attacks {
    double mutual = 0, own = 0, all = 0;

    bool are_strays() const { return mutual > 0 && mutual <= own && mutual <= kMostStrays * all; }
  };

  Attacks attacks() const {
    Attacks sum;
    for (const int attacker : {loser_, leader_}) {
      for (const auto& [victim, count] : all_[attacker].account.attacks) {
        const auto hits = static_cast<double>(count);
        sum.all += hits;
        if (victim == loser_ || victim == leader_)
          (victim == attacker ? sum.own : sum.mutual) += hits;
      }
    }
    return sum;
  }

  // Few of their attacks were on each other, and those did little: the leader killed few of the
  // loser's kind, or not many more than its own strays did, and seldom overwrote their cells.
  bool hardly_met() const {
    if (loser_ == leader_) return false;
    const Attacks hits = attacks();
    if (hits.mutual > kHardly * hits.all && !hits.are_strays()) return false;
    const Account& account = loser().account;
    double killed = 0, by_own_kind = 0, died = 0;
    for (const auto& [key, count] : account.deaths) {
      if (!is_by_referee(key.first.name)) died += static_cast<double>(count);
      if (key.second == leader_) killed += static_cast<double>(count);
      if (key.second == loser_) by_own_kind += static_cast<double>(count);
    }
    const double allowed = std::max(kHardly * died, hits.are_strays() ? 1.5 * by_own_kind : 0);
    return killed <= allowed &&
           total(account.overwritten) <= kHardly * static_cast<double>(account.life);
  }

  std::string peace() const {
    const Attacks hits = attacks();
    if (hits.all == 0) {
      return fmt::format("{} and {} never attacked each other.", loser().name, all_[leader_].name);
    }
    return fmt::format(
        "{} and {} hardly attacked each other: {:.0f} of their {:.0f} {} were on each other{}.",
        loser().name, all_[leader_].name, hits.mutual, hits.all, explanation_.words.attacks,
        hits.are_strays() ? ", no more than on their own kinds" : "");
  }

  std::string contrast() const {
    const auto costs = largest_first(loser().spending());
    const auto cost = std::ranges::find_if(costs, [](const auto& item) {
      return item.first != kLostAtDeath && !is_by_referee(item.first);
    });
    const double earned = total(loser().income()), rivals = total(all_[leader_].income());
    std::string text = cost == costs.end()
                           ? ""
                           : fmt::format("Its largest outgoing was {} ({})", cost->first,
                                         percent(cost->second, total(loser().spending())));
    if (loser_ != leader_ && rivals > 0) {
      text += fmt::format("{} income was {} of that of {}", text.empty() ? "Its" : ", and its",
                          percent(earned, rivals), all_[leader_].name);
    }
    return text.empty() ? text : text + ".";
  }

  const Explanation& explanation_;
  const std::vector<Entry>& all_;
  int loser_ = 0, leader_ = 0;  // the same where there is only one to speak of
};

}  // namespace

Texts sentences(const Explanation& explanation) { return Narrator(explanation).tell(); }

}  // namespace palestra
