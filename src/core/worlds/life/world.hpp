#pragma once

#include <memory>
#include <optional>

#include "core/round/setup.hpp"
#include "core/round/world_type.hpp"
#include "core/worlds/life/board.hpp"

namespace palestra::life {

// One round of Life. A cycle is a generation, and a species' population and energy are both its
// live cells.
class LifeWorld final : public World {
 public:
  explicit LifeWorld(const RoundSetup& setup);
  // Takes up the round that save() wrote. Throws BadBytes.
  LifeWorld(const RoundSetup& setup, Decoder& snapshot);

  void begin_cycle() override;

  std::int64_t population(int species) const override;
  double energy(int species) const override { return static_cast<double>(population(species)); }
  bool still_in(int species) const override;
  void eliminate(int species) override;

  std::int64_t agent_cycles() const override { return generation_ * size_.area(); }
  void hash_state(Hash& hash) const override;
  void save(Encoder& snapshot) const override;
  Scene scene() const override;
  std::vector<ProbeRow> probe(const Texts& cells) const override;
  void open_books(Books& books) override { books_ = &books; }
  static std::vector<Statistic> statistics();
  void measure(int species, std::vector<double>& values) const override;
  std::vector<Survivor> survivors() const override;

 private:
  const RoundSetup& setup_;
  Size size_;
  std::unique_ptr<Board> board_;
  std::int64_t generation_ = 0;
  mutable std::optional<Census> census_;  // taken when first asked for
  Cells before_{Size{}};                  // the last generation, if it is looked at
  int spared_ = kNobody;                  // the one contestant that a cap has left
  Books* books_ = nullptr;
};

}  // namespace palestra::life
