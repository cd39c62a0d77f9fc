#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/base/hash.hpp"
#include "core/base/settings.hpp"
#include "core/round/books.hpp"
#include "core/round/scene.hpp"

namespace palestra {

// A broken rule that cost a species its round.
struct Foul {
  int species = 0;
  std::int64_t cycle = 0;
  std::string act;  // "making a virus"

  static void fields(auto& self, auto& code) { code(self.species, self.cycle, self.act); }
  bool operator==(const Foul&) const = default;
};

// A species file, written for what is alive in a world.
struct Survivor {
  int species = 0;
  std::int64_t count = 0;  // how many carry it
  std::string text;

  static void fields(auto& self, auto& code) { code(self.species, self.count, self.text); }
  bool operator==(const Survivor&) const = default;
};

// A genotype that is alive at the end of a round, or from which one descends. Its species file is
// its parent's with the middle replaced, so a long line of descent takes little room.
struct Ancestor {
  int species = 0;
  std::int64_t id = 0, parent = kNobody;  // a parent has a lower id; a founder has none
  std::int64_t first_cycle = 0;
  std::string mutation;                       // what made it, for people
  std::int64_t living = 0, descendants = 0;   // members that carry it; with its descendants too
  std::int64_t kept_start = 0, kept_end = 0;  // bytes of the parent's file around `text`
  std::string text;

  static void fields(auto& self, auto& code) {
    code(self.species, self.id, self.parent, self.first_cycle, self.mutation, self.living,
         self.descendants, self.kept_start, self.kept_end, self.text);
  }
  bool operator==(const Ancestor&) const = default;
};

using ProbeField = std::variant<std::int64_t, double, std::string>;
using ProbeRow = std::vector<ProbeField>;

// One seeded world, which the referee drives. Species are numbered as in RoundSetup::species.
// Its whole history must follow from the RoundSetup, on any machine; asking changes nothing.
class World {
 public:
  virtual ~World() = default;

  // A cycle is begin_cycle(), perhaps a census, then finish_cycle() unless the census ended the
  // round. A world that is counted between cycles does all its work in the first.
  virtual void begin_cycle() = 0;
  virtual void finish_cycle() {}

  // May be asked after every cycle, so it should be cheap.
  virtual std::int64_t population(int species) const = 0;
  // The species' total, for traces and for ranking at a cap.
  virtual double energy(int species) const = 0;
  virtual bool still_in(int species) const { return population(species) > 0; }
  // A species that has won outright.
  virtual int winner() const { return kNobody; }
  // True once the world has outgrown its stated limits, which voids the round.
  virtual bool overrun() const { return false; }
  virtual std::vector<Foul> fouls() const { return {}; }

  // Takes a species out of the round: it is no longer still in.
  virtual void eliminate(int species) = 0;
  // Removes its `count` weakest, at most all. Only for a world whose WorldInfo has `culls`.
  virtual void cull(int /*species*/, std::int64_t /*count*/) {}
  // Called before a cycle in which live settings change, with all the world's settings.
  virtual void change(const Settings& /*settings*/) {}
  // Called before a cycle from which disqualification_level is another. Only with `fouls`.
  virtual void set_foul_level(int /*level*/) {}

  // Agents or cells updated so far.
  virtual std::int64_t agent_cycles() const = 0;
  // Adds the state to a digest. No species name may take part.
  virtual void hash_state(Hash& hash) const = 0;
  // What the match's next round starts from, where WorldType::carries says so.
  virtual double carry() const { return 0; }

  // Writes, between cycles, all that WorldType::restore needs beside the setup. A snapshot is read
  // only by the program that wrote it, on any machine, so its layout may change freely.
  virtual void save(Encoder& snapshot) const = 0;

  virtual Scene scene() const = 0;
  // Rows about the cycle just run, in the order of WorldType::probe_columns. Needs
  // RoundSetup::probed.
  virtual std::vector<ProbeRow> probe(const Texts& cells) const = 0;
  // From now on, writes all that happens into the books, which must outlive the world. Only the
  // seeded world is asked, and no such round is saved.
  virtual void open_books(Books& books) = 0;

  // The next three are for a world whose WorldInfo declares them.
  // Appends a value for each of its statistics.
  virtual void measure(int /*species*/, std::vector<double>& /*values*/) const {}
  // The distinct designs alive, by species and then commonest first.
  virtual std::vector<Survivor> survivors() const { return {}; }
  // In order of id. Needs RoundRules::lineage.
  virtual std::vector<Ancestor> lineage() const { return {}; }
};

}  // namespace palestra
