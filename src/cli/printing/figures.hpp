#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>

#include "core/tournament/standings/difference.hpp"

// How figures are written in tables and sentences. One that is not known is a dash.
namespace palestra {

// A whole number with its sign.
inline std::string signed_text(double value) {
  return std::isnan(value) ? "-" : fmt::format("{:+.0f}", std::nearbyint(value) + 0.0);
}

inline std::string interval_text(const Estimate& estimate) {
  if (std::isnan(estimate.low)) return "-";
  return signed_text(estimate.low) + " to " + signed_text(estimate.high);
}

// A gain in the share of rounds won, in percentage points.
inline Estimate in_points(const Estimate& gain) {
  return {100 * gain.value, 100 * gain.low, 100 * gain.high};
}

inline std::string percent_text(double share) { return fmt::format("{:.0f}%", 100 * share); }

inline std::string percent_text(std::int64_t part, std::int64_t whole) {
  if (whole == 0) return "-";
  return percent_text(static_cast<double>(part) / static_cast<double>(whole));
}

inline std::string won_lost_text(const WonLost& score) {
  return fmt::format("{}-{}", score.won, score.lost);
}

}  // namespace palestra
