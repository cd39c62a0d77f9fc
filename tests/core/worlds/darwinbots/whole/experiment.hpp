#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "core/round/round_spec.hpp"
#include "core/worlds/darwinbots/world.hpp"

namespace palestra::darwinbots {

// A gene: `cond C start B stop`.
inline std::string gene(const std::string& conditions, const std::string& body) {
  return "cond " + conditions + " start " + body + " stop ";
}

inline std::string at_age(int age, const std::string& body) {
  return gene("*.robage " + std::to_string(age) + " =", body);
}

inline const std::string kIdle = gene("", "");

// A world watched through World::probe. Bots are numbered from 1 in the order in which they appear.
class Experiment {
 public:
  // A small, still field with walls and corpses, and no plants, costs or mutation; then `changes`.
  explicit Experiment(const Settings& changes = {}) {
    spec_.world = {{"field_width", 4000}, {"field_height", 3000},       {"max_velocity", 40},
                   {"corpses", true},     {"mutations_enabled", false}, {"brownian_motion", 0},
                   {"min_plant_units", 0}};
    for (const auto& [name, value] : changes.all()) spec_.world.set(name, value);
  }

  Experiment& under(const std::string& preset) {
    spec_.preset = preset;
    spec_.world = {{"default_plant", false}};
    return *this;
  }

  // A species of its own, placed at random unless `settings` says where.
  Experiment& with(const std::string& dna, const Settings& settings) {
    const std::string name = std::to_string(spec_.species.size() + 1);
    spec_.species.push_back({name, {name, dna}, settings});
    return *this;
  }

  Experiment& with_bot(const std::string& dna, const Numbers& at = {2000, 1500, 0}) {
    return with(dna, {{"at", Points{at}}});
  }

  Experiment& run(int cycles, const Texts& cells = {}) {
    spec_.contest = {{"cycles", cycles}};
    spec_.seed = 1;
    RoundSetup setup = set_up(world_type(), spec_);
    setup.probed = true;
    columns_ = world_type().probe_columns(cells);
    const auto world = world_type().create(setup);
    for (rows_.clear(); cycles > 0; --cycles) {
      world->begin_cycle();
      world->finish_cycle();
      rows_.push_back(world->probe(cells));
    }
    return *this;
  }

  // A column of the probe after a cycle.
  double operator()(int cycle, const std::string& column, int bot = 1) const {
    const auto index = std::ranges::find(columns_, column) - columns_.begin();
    const ProbeField field = row(cycle, bot).at(index);
    const auto* real = std::get_if<double>(&field);
    return real != nullptr ? *real : static_cast<double>(std::get<std::int64_t>(field));
  }

  // By how much a column changed in a cycle.
  double change(int cycle, const std::string& column) const {
    return (*this)(cycle, column) - (*this)(cycle - 1, column);
  }

  Numbers series(const std::vector<int>& cycles, const std::string& column) const {
    Numbers values;
    for (const int cycle : cycles) values.push_back((*this)(cycle, column));
    return values;
  }

  // The first cycle after which the bot is a corpse or gone; 0 if it lives.
  int death(int bot = 1) const {
    for (int cycle = 1; cycle <= std::ssize(rows_); ++cycle) {
      const ProbeRow found = row(cycle, bot);
      if (found.empty() || std::get<std::string>(found[1]) == "Corpse") return cycle;
    }
    return 0;
  }

 private:
  ProbeRow row(int cycle, int bot) const {
    for (const ProbeRow& each : rows_.at(cycle - 1)) {
      if (std::get<std::int64_t>(each[0]) == bot) return each;
    }
    return {};
  }

  RoundSpec spec_;
  Texts columns_;
  std::vector<std::vector<ProbeRow>> rows_;
};

// Two founders that face each other across a gap between their edges.
inline Experiment face_to_face(const std::string& first, const std::string& second, double gap) {
  constexpr double kFounderRadius = 114.279;
  return Experiment()
      .with_bot(first, {1000, 1500, 0})
      .with_bot(second, {1000 + 2 * kFounderRadius + gap, 1500, 3.14});
}

}  // namespace palestra::darwinbots
