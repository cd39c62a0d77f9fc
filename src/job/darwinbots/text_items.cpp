#include "job/darwinbots/text_items.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "core/base/text.hpp"

namespace palestra::darwinbots::files {
namespace {

constexpr std::string_view kWhiteSpace = " \t\n";

std::string_view without_white_space(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kWhiteSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kWhiteSpace) + 1);
}

std::optional<double> number_in(std::string_view line) {
  double value = 0;
  const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), value);
  const bool sound = error == std::errc() && end == line.data() + line.size();
  return sound && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

TextItems::TextItems(const Source& source)
    : source_(source), rest_(without_white_space(source.text)) {
  line_ = static_cast<int>(std::count(source.text.data(), rest_.data(), '\n'));
}

Value TextItems::next(Item item) {
  if (at_end()) {
    throw InputError(source_.at(std::max(line_, 1)), "the file stops here, before it is complete",
                     "it was cut short or has lost a line; get a whole copy");
  }
  const std::size_t end = std::min(rest_.find('\n'), rest_.size());
  const std::string_view line = without_white_space(rest_.substr(0, end));
  rest_.remove_prefix(std::min(end + 1, rest_.size()));
  ++line_;

  if (item == kText) {
    const std::size_t first = line.find('"'), last = line.rfind('"');
    if (first == last) refuse_type(line, item);
    return std::string(line.substr(first + 1, last - first - 1));
  }
  if (const std::optional<double> number = number_in(line)) {
    if (item == kFlag) return *number != 0;
    return item == kWhole ? std::nearbyint(*number) : *number;
  }
  const std::string word = lower_case(line);
  if (item != kFlag || (word != "#true#" && word != "#false#")) refuse_type(line, item);
  return word == "#true#";
}

void TextItems::refuse(const std::string& message, const std::string& remedy) const {
  throw InputError(where(), message, remedy);
}

void TextItems::refuse_type(std::string_view line, Item wanted) const {
  const std::string belongs = wanted == kFlag   ? "#TRUE# or #FALSE#"
                              : wanted == kText ? "a text in straight quotes"
                                                : "a number";
  if (line.empty()) refuse("this line is blank, where " + belongs + " belongs", "take it out");
  const bool comma =
      line.find(',') != line.npos && line.find_first_not_of("0123456789-+.,Ee") == line.npos;
  refuse(in_quotes(line) + " stands where " + belongs + " belongs",
         comma ? "write numbers with a decimal point and no comma"
               : "this line is damaged, or one was lost or added above it");
}

void TextItems::finish(Diagnostics& warnings) const {
  if (rest_.empty()) return;
  warnings.push_back({source_.at(line_ + 1),
                      "the lines from here on are not read, as DarwinBots 2.48.32 writes no more"});
}

}  // namespace palestra::darwinbots::files
