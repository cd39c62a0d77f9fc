#pragma once

#include "core/round/world_type.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"
#include "core/worlds/darwinbots/state/state.hpp"

namespace palestra::darwinbots {

const WorldType& world_type();

// The address that a probe's cell names, as `.nrg` or `310`. Throws InputError.
int probed_address(const std::string& cell);

// A round of DarwinBots, as the referee sees it.
class DarwinBotsWorld final : public World {
 public:
  explicit DarwinBotsWorld(const RoundSetup& setup);
  // As WorldType::restore.
  DarwinBotsWorld(const RoundSetup& setup, const Settings& settings, Decoder& snapshot);

  void begin_cycle() override;
  void finish_cycle() override;

  std::int64_t population(int species) const override;
  double energy(int species) const override;
  bool overrun() const override { return state_.overrun; }
  std::vector<Foul> fouls() const override { return state_.fouls; }

  void eliminate(int species) override { remove(species, state_.bots.count(), kTimeLimit); }
  void cull(int species, std::int64_t count) override { remove(species, count, kPopulationCap); }
  void change(const Settings& settings) override { state_.change(settings); }
  void set_foul_level(int level) override { state_.disqualification_level = level; }

  std::int64_t agent_cycles() const override { return state_.bot_cycles; }
  void hash_state(Hash& hash) const override;
  double carry() const override;
  void save(Encoder& snapshot) const override;

  Scene scene() const override;
  std::vector<ProbeRow> probe(const Texts& cells) const override;
  void open_books(Books& books) override { state_.audit = &audit_.emplace(state_, books); }
  void measure(int species, std::vector<double>& values) const override;
  std::vector<Survivor> survivors() const override;
  std::vector<Ancestor> lineage() const override { return state_.ancestry->ancestors(state_.bots); }

  State& state() { return state_; }

 private:
  bool counts_as(int lineage, int species) const {
    return (int{lineage == species} | int{state_.counted_as(lineage) == species}) != 0;
  }
  void remove(int species, std::int64_t count, Cause cause);

  const RoundSetup& setup_;
  State state_;
  std::optional<Audit> audit_;
};

}  // namespace palestra::darwinbots
