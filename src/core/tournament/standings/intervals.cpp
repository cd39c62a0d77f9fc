#include "core/tournament/standings/intervals.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace palestra {

// From the ninth on, Fisher's series in 1 / degrees is right to four decimals.
double student_deviations(std::int64_t degrees_of_freedom) {
  constexpr double kFirst[] = {12.706205, 4.302653, 3.182446, 2.776445,
                               2.570582,  2.446912, 2.364624, 2.306004};
  if (degrees_of_freedom <= std::ssize(kFirst)) return kFirst[degrees_of_freedom - 1];
  const double x = 1 / static_cast<double>(degrees_of_freedom);
  return deviations(Stopping::kFixed) +
         x * (2.372271 + x * (2.822499 + x * (2.555850 + x * 1.589534)));
}

Estimate mean_amount(std::span<const double> amounts) {
  if (amounts.empty()) return {};
  const auto count = static_cast<double>(amounts.size());
  const double mean = std::accumulate(amounts.begin(), amounts.end(), 0.0) / count;
  if (std::ranges::min(amounts) == std::ranges::max(amounts)) return {mean};
  double squares = 0;
  for (const double amount : amounts) squares += (amount - mean) * (amount - mean);
  const double reach =
      student_deviations(std::ssize(amounts) - 1) * std::sqrt(squares / (count - 1) / count);
  return {mean, std::max(mean - reach, 0.0), mean + reach};
}

}  // namespace palestra
