#pragma once

#include "core/round/world_type.hpp"
#include "core/weighted_rules/decision.hpp"
#include "core/worlds/grid/animals.hpp"
#include "core/worlds/grid/land.hpp"

namespace palestra::grid {

// One round of the grid. In each cycle the plants grow, and then every animal takes a turn.
class GridWorld final : public World {
 public:
  explicit GridWorld(const RoundSetup& setup);
  // Takes up the round that save() wrote. Throws BadBytes.
  GridWorld(const RoundSetup& setup, const Settings& settings, Decoder& snapshot);
  GridWorld(const GridWorld&) = delete;  // its minds point into it
  GridWorld& operator=(const GridWorld&) = delete;

  void begin_cycle() override;

  std::int64_t population(int species) const override { return land_.tribes[species].population; }
  double energy(int species) const override {
    return static_cast<double>(land_.tribes[species].energy);
  }

  bool overrun() const override { return land_.ledger.held() > kMostHeld; }
  // The referee removes only contestants, and those are animals.
  void eliminate(int species) override {
    remove_weakest(land_, species, population(species), kTimeLimit);
  }
  void cull(int species, std::int64_t count) override {
    remove_weakest(land_, species, count, kPopulationCap);
  }
  void change(const Settings& settings) override;

  std::int64_t agent_cycles() const override { return turns_; }
  void hash_state(Hash& hash) const override;
  void save(Encoder& snapshot) const override;
  Scene scene() const override;
  std::vector<ProbeRow> probe(const Texts& cells) const override { return log_.rows(cells); }
  void open_books(Books& books) override { land_.books = &books; }
  static std::vector<Statistic> statistics();
  void measure(int species, std::vector<double>& values) const override;

  const Land& land() const { return land_; }

 private:
  Minds make_minds();
  void count_lives() const;

  const RoundSetup& setup_;
  Land land_;
  rules::DecisionLog log_;
  Minds minds_ = make_minds();
  std::int64_t turns_ = 0;
};

}  // namespace palestra::grid
