#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/base/random.hpp"
#include "core/base/settings.hpp"
#include "core/worlds/darwinbots/dna/genome.hpp"

namespace palestra::darwinbots::dna {

// The rows of the world's table from mutations_enabled to rates_scale_with_length.
SettingTable mutation_settings();
// The mutation_rates.* rows of the species table.
SettingTable mutation_rate_settings();

// The world's mutation settings.
struct MutationRules {
  enum class Oscillation : std::uint8_t { kOff, kSquare, kSine };

  // How often, and how far, a number drifts.
  struct Drift {
    double chance = 0, exponent = 0, step = 0;
  };

  MutationRules() = default;
  explicit MutationRules(const Settings& world);

  // Lets the multiplier oscillate. Called at the start of each cycle.
  void begin_cycle(std::int64_t cycle);

  bool enabled = true;
  double multiplier = 1;
  Oscillation oscillation = Oscillation::kOff;
  std::int64_t high_cycles = 0, low_cycles = 0;
  bool extra = false;
  bool drift = false;
  Drift rate_drift, length_drift;
  double share_step = 0;
  std::int64_t drift_interval = 0;
  bool scale_with_length = false;
};

// The operators, in the order in which they run: three in life, the rest at birth.
enum class Mutator : std::uint8_t {
  kPoint,
  kRateChange,
  kSysvarPoint,
  kCopyError,
  kSysvarCopyError,
  kInsertion,
  kReversal,
  kTranslocation,
  kAmplification,
  kMajorDeletion,
  kMinorDeletion,
};
inline constexpr int kMutators = 11;

inline constexpr double kRarestRate = 2e9;
// With rates_scale_with_length, the default and the rarest rate for each token of DNA.
inline constexpr double kRatePerToken = 1071;

// A bot's own table, which its children inherit.
struct MutationRates {
  struct Row {
    float rate = 0;                 // "one in"; 0 is off
    float mean = 0, deviation = 0;  // of the number of tokens affected

    static void fields(auto& self, auto& code) { code(self.rate, self.mean, self.deviation); }
    bool operator==(const Row&) const = default;
  };

  MutationRates() = default;
  // A founder's, whose DNA has this length.
  MutationRates(const Settings& species, const MutationRules& rules, int length);

  Row& operator[](Mutator mutator) { return rows[static_cast<int>(mutator)]; }
  const Row& operator[](Mutator mutator) const { return rows[static_cast<int>(mutator)]; }
  static void fields(auto& self, auto& code) {
    code(self.rows, self.point_share, self.copy_error_share);
  }
  bool operator==(const MutationRates&) const = default;

  std::array<Row, kMutators> rows;
  // The percentage of changes that alter a token's value rather than its kind.
  float point_share = 0, copy_error_share = 0;
};

struct Mutations {
  int count = 0;                 // to add to the bot's own
  std::optional<Genome> genome;  // the new DNA, if it changed
};

// To be called at every birth, with the child's DNA and its copy of the parent's rates. `mutates`
// is its species flag; `mrepro` is whether the birth is asexual with .mrepro positive.
Mutations mutate_at_birth(const Genome& genome, MutationRates& rates, bool mutates, bool mrepro,
                          const MutationRules& rules, Random& random);

// To be called once a cycle for a bot whose species flag is on, if the rules are enabled.
Mutations mutate_in_life(const Genome& genome, MutationRates& rates, std::int64_t age,
                         const MutationRules& rules, Random& random);

}  // namespace palestra::darwinbots::dna
