#include "cli/printing/estimate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/printing/output.hpp"
#include "core/base/text.hpp"

namespace palestra {
namespace {

// To two digits, as no more of them mean anything.
std::string rough_text(double amount) {
  if (amount <= 0) return "0";
  const int power = static_cast<int>(std::floor(std::log10(amount))) - 1;
  const double step = std::pow(10.0, power);
  return fmt::format("{:.{}f}", std::round(amount / step) * step, std::max(-power, 0));
}

std::string bytes_text(double bytes) {
  return bytes < 1e9 ? rough_text(bytes / 1e6) + " MB" : rough_text(bytes / 1e9) + " GB";
}

}  // namespace

void print_estimate(const CostEstimate& cost) {
  if (cost.pilot_rounds == 0)
    return fmt::print("Every round is stored, so nothing is left to play.\n");
  std::vector<Texts> rows = {{"", "Likely", "Range"}};
  const auto add = [&](const std::string& name, const Range& range, const auto& text) {
    rows.push_back({name, text(range.likely), text(range.low) + " to " + text(range.high)});
  };
  add("Rounds to play", cost.rounds, [](double count) { return fmt::format("{:.0f}", count); });
  add("Core-hours", cost.core_seconds * (1.0 / 3600), rough_text);
  add("Longest round", cost.longest_round_seconds, duration_text);
  add("Memory of a rank", cost.memory_bytes, bytes_text);
  add("Results file", cost.file_bytes, bytes_text);
  add("Time on " + counted(cost.ranks, "rank"), cost.wall_seconds, duration_text);
  fmt::print("From a pilot of {} in {}, on cores like these:\n",
             counted(cost.pilot_rounds, "round"), duration_text(cost.pilot_seconds));
  print_table(rows, "<>>");
  fmt::print(
      "More than {} would gain little. For Slurm:\n  sbatch {} tournament.sbatch JOB.toml OUT.h5\n",
      counted(cost.ranks, "rank"), sbatch_options(cost));
  for (const std::string& caution : cost.cautions)
    fmt::print("The pilot was too short to tell: {}.\n", caution);
}

// The script requeues itself, so no slice need be longer than a day.
std::string sbatch_options(const CostEstimate& cost) {
  const auto minutes =
      static_cast<int>(std::clamp(1.25 * cost.wall_seconds.high / 60 + 5, 10.0, 24 * 60.0));
  return fmt::format("--ntasks={} --time={:02}:{:02}:00 --mem-per-cpu={:.0f}M", cost.ranks,
                     minutes / 60, minutes % 60, 100 * std::ceil(cost.memory_bytes.high / 1e8));
}

}  // namespace palestra
