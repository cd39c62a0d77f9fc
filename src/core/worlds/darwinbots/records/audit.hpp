#pragma once

#include <string_view>
#include <unordered_set>
#include <vector>

#include "core/round/books.hpp"
#include "core/worlds/darwinbots/state/state.hpp"

// Keeps the books of a round that is being explained. A bot's worth is its energy plus ten times
// its body, and every statement that changes it stands within a Posting.
namespace palestra::darwinbots {

inline constexpr Cause kStarvation = {"starvation", "starved"};
inline constexpr Cause kEnergyBites = {"energy shots", "was drained by the -1 shots of {}"};
inline constexpr Cause kBodyBites = {"body shots", "was killed by the -6 shots of {}"};
inline constexpr Cause kTieFeeding = {"tie feeding", "was drained through ties by {}"};
inline constexpr Cause kShock = {"shock", "died of shock"};
inline constexpr Cause kLoneliness = {"loneliness", "died for want of a multibot"};
inline constexpr Cause kGreedyBirth = {"greedy birth", "died for giving a child too little"};
inline constexpr Cause kFoul = {"foul", "was removed for a foul"};
inline constexpr Cause kOversize = {"oversize", "was removed for outgrowing max_body"};
inline constexpr Cause kDnaCull = {"DNA cull", "was culled as the world held too much DNA"};
inline constexpr Cause kSpeciation = {"speciation", "mutated into new species"};

// A line of the ledger, and what a bot dies of if such a loss leaves it too little to live.
struct Item {
  constexpr Item(const char* item, Cause fatal = kStarvation) : name(item), cause(fatal) {}

  std::string_view name;
  Cause cause;
};

// Lineages are passed as they are in bots and shots: any negative one is nobody's.
class Audit {
 public:
  Audit(State& state, Books& books);

  static double worth(const Bot& bot) { return bot.energy + 10.0 * bot.body; }

  // Enters a change of the bot's worth. `other` is the lineage on the other side of the dealing.
  void post(const Bot& bot, const Item& item, double before, int other);
  // Enters a new bot with all its worth. A sown plant has no parent.
  void birth(const Bot& child, const Bot* parent);
  // Says why a bot is about to die, unless an earlier cause stands.
  void doom(const Bot& bot, Cause cause, int killer = kCorpses);
  // To be called before the bot is removed or becomes a corpse.
  void death(const Bot& bot);
  // To be called before the bot starts a lineage of its own.
  void split(const Bot& bot);

  void attack(int attacker, const Bot& victim);
  void overwrite(const Bot& victim, std::string_view means, int address, int attacker);
  void infect(const Bot& victim) { notes_[victim.slot].infected = true; }
  bool is_infected(const Bot& bot) const { return notes_[bot.slot].infected; }

  // Counts a cycle of every bot's life.
  void count_lives();
  // As Runner::run, but it notes the genes that ran.
  double run_dna(Bot& bot);

 private:
  // What is known of the bot in a slot.
  struct Notes {
    Cause cause = kStarvation;  // of its death, should that come now
    int killer = kNobody;
    bool doomed = false, infected = false;
    int attacker = kNobody;  // the species that last took from it, and when
    std::int64_t attacked_in = -1;
  };

  int species_of(int lineage) const;
  Account* account_of(const Bot& bot);
  bool can_live(const Bot& bot) const;

  State& state_;
  Books& books_;
  std::vector<Notes> notes_;
  std::vector<int> entered_;
  // Hashes of a species, a genome and a gene of it that is known to have run. Forgetting them costs
  // only time.
  static constexpr std::size_t kMostStruckOff = 1 << 20;
  std::unordered_set<std::uint64_t> struck_off_;
};

// Enters whatever happens to a bot's worth within its scope, in which the bot must stay in its
// lineage. In a round without books it does nothing.
class Posting {
 public:
  [[gnu::always_inline]] Posting(const State& state, const Bot& bot, const Item& item,
                                 int other = kCorpses)
      : audit_(state.audit), bot_(bot), item_(item), other_(other) {
    if (audit_ != nullptr) [[unlikely]]
      before_ = Audit::worth(bot);
  }
  Posting(const State&, const Bot&, Item&&, int = 0) = delete;
  Posting(const Posting&) = delete;
  Posting& operator=(const Posting&) = delete;
  [[gnu::always_inline]] ~Posting() {
    if (audit_ != nullptr) [[unlikely]]
      audit_->post(bot_, item_, before_, other_);
  }

 private:
  Audit* const audit_;
  const Bot& bot_;
  const Item& item_;
  const int other_;
  double before_ = 0;
};

// Takes energy from a bot for an item.
[[gnu::always_inline]] inline void charge(const State& state, Bot& bot, const Item& item,
                                          float price) {
  const Posting posting(state, bot, item);
  bot.energy -= price;
}

// The items.
namespace item {
inline constexpr Item kDna = "running DNA", kAge = "ageing", kBodyUpkeep = "body upkeep";
inline constexpr Item kDnaUpkeep = "DNA upkeep", kMoving = "moving", kTurning = "turning";
inline constexpr Item kFloating = "floating", kShooting = "shooting", kTying = "firing ties";
inline constexpr Item kVenom = "making venom", kPoison = "making poison", kShell = "making shell";
inline constexpr Item kSlime = "making slime", kViruses = "viruses", kBirths = "giving birth";
inline constexpr Item kChloroplasts = "buying chloroplasts", kSunlight = "sunlight";
inline constexpr Item kDigestion = "digesting waste", kConversion = "converting body";
inline constexpr Item kOverflow = "energy above 32000", kDebts = "debts written off";
inline constexpr Item kSowing = "repopulation", kShocked = {"shock", kShock};
inline constexpr Item kFedByShots = "feeding by shots", kScavenging = "feeding on corpses";
inline constexpr Item kEnergyBitten = {"energy shots (-1)", kEnergyBites};
inline constexpr Item kBodyBitten = {"body shots (-6)", kBodyBites};
inline constexpr Item kFedByTies = "feeding through ties", kTieGifts = "gifts through ties";
inline constexpr Item kDrained = {"drained through ties", kTieFeeding};
inline constexpr Item kSharing = {"sharing through ties", kTieFeeding};
}  // namespace item

}  // namespace palestra::darwinbots
