#include "core/worlds/life/rule.hpp"

#include "core/base/text.hpp"

namespace palestra::life {
namespace {

constexpr int kNeighbours = 8;

bool take_letter(std::string_view& text, char letter) {
  if (!text.starts_with(letter)) return false;
  text.remove_prefix(1);
  return true;
}

unsigned take_counts(std::string_view& text) {
  unsigned mask = 0;
  for (; !text.empty() && text[0] >= '0' && text[0] <= '0' + kNeighbours; text.remove_prefix(1)) {
    mask |= 1U << (text[0] - '0');
  }
  return mask;
}

std::string counts_text(unsigned mask) {
  std::string text;
  for (int count = 0; count <= kNeighbours; ++count) {
    if ((mask >> count & 1) != 0) text += static_cast<char>('0' + count);
  }
  return text;
}

}  // namespace

std::string Rule::text() const { return "B" + counts_text(birth) + "/S" + counts_text(survival); }

std::optional<Rule> parse_rule(std::string_view text) {
  std::string plain = lower_case(text);
  std::erase_if(plain, [](char c) { return c == ' ' || c == '\t'; });
  if (plain == "life") return Rule{};

  std::string_view rest = plain;
  const bool birth_first = take_letter(rest, 'b');
  const bool lettered = birth_first || take_letter(rest, 's');
  const unsigned first = take_counts(rest);
  const bool divided = take_letter(rest, '/') || take_letter(rest, '_');
  if (lettered ? !take_letter(rest, birth_first ? 's' : 'b') : !divided) return std::nullopt;
  const unsigned second = take_counts(rest);
  if (!rest.empty()) return std::nullopt;
  return birth_first ? Rule{first, second} : Rule{second, first};
}

}  // namespace palestra::life
