#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What a world writes down after World::open_books, so that a round can be explained. Species are
// numbered within the round. Every string_view here is of a literal.
namespace palestra {

inline constexpr int kNobody = -1;

// A way to die.
struct Cause {
  std::string_view name;    // "starvation"
  std::string_view phrase;  // "starved"; a {} in it stands for the killer

  auto operator<=>(const Cause&) const = default;
};

// What World::eliminate and World::cull stand for.
inline constexpr Cause kTimeLimit = {"time limit", "was removed at the time limit"};
inline constexpr Cause kPopulationCap = {"population cap", "was culled by the population cap"};

// The energy that members still had when they died.
inline constexpr std::string_view kLostAtDeath = "lost at death";

// A state that a member can be in for a while.
struct Condition {
  std::string_view name;  // "paralysed"
  bool harms = false;     // so it may be why a species lost

  auto operator<=>(const Condition&) const = default;
};

// All that happened to one species.
struct Account {
  std::int64_t births = 0;
  std::map<std::pair<Cause, int>, std::int64_t> deaths;  // by cause and killer
  // Energy gained less energy lost, by item and by the other species in the dealing, if any.
  std::map<std::pair<std::string_view, int>, double> energy;
  std::map<int, std::int64_t> attacks;  // that it landed, by victim

  std::int64_t life = 0;                         // cycles lived by all its members together
  std::map<Condition, std::int64_t> conditions;  // those of them that were spent so
  // How often a rival wrote to a member's memory, by means and by cell.
  std::map<std::pair<std::string_view, std::string>, std::int64_t> overwritten;
  std::vector<int> idle_genes;  // of its file, from 1, that no member ever ran
};

// How one member went. Its id is that of its disc in the scenes.
struct Death {
  std::int64_t id = 0, cycle = 0;
  Cause cause;
  int killer = kNobody;
};

struct Books {
  explicit Books(std::size_t species) : accounts(species) {}

  void post(int species, std::string_view item, double amount, int other = kNobody) {
    if (amount != 0) accounts[species].energy[{item, other}] += amount;
  }
  // An `id` of 0 is a member that no scene tells apart.
  void bury(int species, Cause cause, int killer = kNobody, std::int64_t id = 0) {
    ++accounts[species].deaths[{cause, killer}];
    if (id != 0 && lists_deaths) deaths.push_back({id, cycle, cause, killer});
  }

  std::vector<Account> accounts;
  std::int64_t cycle = 0;  // the referee keeps it
  bool lists_deaths = false;
  std::vector<Death> deaths;
};

}  // namespace palestra
