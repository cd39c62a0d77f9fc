#include "core/worlds/darwinbots/dna/text/numeral.hpp"

#include <algorithm>
#include <cstdint>
#include <string>

namespace palestra::darwinbots::dna {
namespace {

constexpr int kHugeNumeral = 1'000'000;

class NumeralReader {
 public:
  explicit NumeralReader(std::string_view text) : text_(text) {}

  Numeral read() { return accept("&") ? read_pattern() : read_decimal(); }

 private:
  bool accept(std::string_view choices) {
    if (at_ == text_.size() || choices.find(text_[at_]) == std::string_view::npos) return false;
    ++at_;
    return true;
  }

  int sign() { return accept("+-") && text_[at_ - 1] == '-' ? -1 : 1; }

  std::string_view digits(std::string_view choices = "0123456789") {
    const std::size_t start = at_;
    at_ = std::min(text_.find_first_not_of(choices, at_), text_.size());
    return text_.substr(start, at_ - start);
  }

  static int value_of(std::string_view digits, int base) {
    int value = 0;
    for (const char c : digits) {
      value = std::min(kHugeNumeral, value * base + (c <= '9' ? c - '0' : (c | 0x20) - 'a' + 10));
    }
    return value;
  }

  // Hexadecimal or octal, as a 16-bit pattern.
  Numeral read_pattern() {
    const bool hex = accept("hH");
    if (!hex) accept("oO");
    const std::string_view pattern = digits(hex ? "0123456789abcdefABCDEF" : "01234567");
    if (pattern.empty()) return {};
    const int value = value_of(pattern, hex ? 16 : 8);
    return {value <= 0xFFFF ? static_cast<std::int16_t>(value) : value, at_};
  }

  int exponent() {
    const std::size_t start = at_;
    const bool marked = accept("eEdD");
    const int direction = sign();
    const std::string_view size = digits();
    if (marked && !size.empty()) return direction * value_of(size, 10);
    at_ = start;
    return 0;
  }

  Numeral read_decimal() {
    const int direction = sign();
    std::string all(digits());
    std::int64_t point = std::ssize(all);
    if (accept(".")) all += digits();
    if (all.empty()) return {};
    point += exponent();

    // Without the zeros at either end, a half is "5" and texts compare as fractions do.
    const std::size_t first = all.find_first_not_of('0');
    if (first == std::string::npos) return {0, at_};
    all = all.substr(first, all.find_last_not_of('0') + 1 - first);
    point = std::min<std::int64_t>(point - static_cast<std::int64_t>(first), 7);
    if (point < 0) return {0, at_, false};
    if (std::ssize(all) < point) all.resize(point, '0');
    int value = value_of(all.substr(0, point), 10);
    const std::string fraction = all.substr(point);
    if (fraction > "5" || (fraction == "5" && value % 2 == 1)) ++value;
    return {direction * value, at_, fraction.empty()};
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

Numeral read_numeral(std::string_view text) { return NumeralReader(text).read(); }

}  // namespace palestra::darwinbots::dna
