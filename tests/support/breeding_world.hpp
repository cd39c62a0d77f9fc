#pragma once

#include <algorithm>
#include <sstream>

#include "core/base/text.hpp"
#include "support/scripted_world.hpp"

namespace palestra::scripted {

// The scripted world with operators. A species is lines of "strength S", of which the last counts,
// and a child has one more: its parent's strength times e to the power of `spread` times a normal
// number. A share of the children do not load.
class BreedingWorld final : public WorldType {
 public:
  explicit BreedingWorld(double spread, double broken = 0) : operators_(spread, broken) {}

  static double strength_of(const std::string& text) {
    return std::stod(text.substr(text.rfind(' ')));
  }

  // An `evolve` from the first of these strengths. The last `holdout` are the holdout.
  Plan plan(const std::vector<double>& strengths, Settings tournament, std::int64_t seed = 1,
            int holdout = 0) const {
    tournament.set("format", "evolve");
    tournament.set("start", Texts{"s00"});
    const Plan plain = scripted::plan(strengths, {}, {}, {}, seed);
    Job job = plain.job();
    job.tournament.apply(tournament_table(), tournament);
    for (int last = 1; last <= holdout; ++last) job.entries.end()[-last].use = Use::kHoldout;
    return {*this, job, plain.species()};
  }

  const WorldInfo& info() const override { return world_type().info(); }
  std::shared_ptr<const ParsedSpecies> load(const Source& source,
                                            Diagnostics& warnings) const override {
    return world_type().load(source, warnings);
  }
  std::unique_ptr<World> create(const RoundSetup& setup) const override {
    // As in a real world, the least difference between two species gives them other luck.
    RoundSetup own = setup;
    for (const Species& one : setup.species) {
      own.seed = Hash().add(own.seed).add(one.founders[0].parsed->fingerprint).value();
    }
    return world_type().create(own);
  }
  std::unique_ptr<World> restore(const RoundSetup& setup, const Settings& settings,
                                 Decoder& snapshot) const override {
    return world_type().restore(setup, settings, snapshot);
  }
  std::unique_ptr<Breeder> breeder(const std::vector<Donor>& /*donors*/) const override {
    return std::make_unique<Operators>(operators_);
  }
  Texts probe_columns(const Texts& /*cells*/) const override { return {}; }
  std::vector<SampleRound> signature_rounds() const override { return {}; }
  std::vector<RoundSpec> bench_rounds() const override { return {}; }

 private:
  struct Operators final : Breeder {
    Operators(double spread, double broken) : spread(spread), broken(broken) {}

    std::optional<Child> breed(const std::string& parent, const std::string& /*mate*/,
                               Random& random) const override {
      if (random.chance(broken)) return Child{"no script", "break"};
      const double strength = strength_of(parent) * maths::exp(spread * random.normal());
      return Child{parent + "\nstrength " + number_text(strength), "scale"};
    }
    int parts(const std::string& text) const override {
      return 1 + static_cast<int>(std::ranges::count(text, '\n'));
    }
    std::optional<std::string> without(const std::string& text,
                                       std::span<const int> parts) const override {
      std::istringstream lines(text);
      Texts kept;
      int number = 0;
      for (std::string line; std::getline(lines, line); ++number) {
        if (std::ranges::count(parts, number) == 0) kept.push_back(line);
      }
      if (kept.empty()) return std::nullopt;
      return join(kept, "\n");
    }
    std::string comment_mark(const std::string& /*text*/) const override { return "#"; }

    double spread, broken;
  };

  Operators operators_;
};

}  // namespace palestra::scripted
