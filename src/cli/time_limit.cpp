#include "cli/time_limit.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace palestra {

double parse_duration(const std::string& option, const std::string& text) {
  // What each number is multiplied by, for each way of writing what follows the numbers.
  static const std::map<std::string, std::vector<double>> forms = {{"", {1}},
                                                                   {"s", {1}},
                                                                   {"m", {60}},
                                                                   {"min", {60}},
                                                                   {"h", {3600}},
                                                                   {"d", {86400}},
                                                                   {":", {60, 1}},
                                                                   {"::", {3600, 60, 1}},
                                                                   {"-", {86400, 3600}},
                                                                   {"-:", {86400, 3600, 60}},
                                                                   {"-::", {86400, 3600, 60, 1}}};
  std::vector<double> numbers;
  std::string marks;
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    if (*at >= '0' && *at <= '9') {
      at = std::from_chars(at, end, numbers.emplace_back(), std::chars_format::fixed).ptr;
    } else {
      marks += numbers.empty() ? '?' : *at;
      ++at;
    }
  }
  const auto form = forms.find(lower_case(marks));
  double seconds = 0;
  if (form != forms.end() && form->second.size() == numbers.size()) {
    for (std::size_t i = 0; i < numbers.size(); ++i) seconds += numbers[i] * form->second[i];
  }
  if (seconds > 0) return seconds;
  throw InputError({}, "--" + option + " cannot be " + in_quotes(text),
                   "give seconds, or a time such as 15m, 1.5h or 1:30:00");
}

double seconds_to_play(double seconds_left) {
  return seconds_left - std::min(std::clamp(seconds_left / 20, 10.0, 300.0), seconds_left / 2);
}

}  // namespace palestra
