#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/base/hash.hpp"
#include "core/base/settings.hpp"
#include "core/round/scene.hpp"

namespace palestra {

inline constexpr int kNobody = -1;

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
  virtual void save(Encoder& /*snapshot*/) const {}

  virtual Scene scene() const = 0;
  // Rows about the cycle just run, in the order of WorldType::probe_columns. Needs
  // RoundSetup::probed.
  virtual std::vector<ProbeRow> probe(const Texts& cells) const = 0;
  // The distinct designs alive, commonest first within a species; none where designs never change.
  virtual std::vector<Survivor> survivors() const { return {}; }
};

}  // namespace palestra
