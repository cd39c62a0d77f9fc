#pragma once

// What kind of pattern file a text is, and the lines that all kinds are made of.

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace palestra::life {

// The last two are known only so that they can be refused by name.
enum class PatternFormat : std::uint8_t {
  kRle,
  kPlaintext,
  kLife105,
  kLife106,
  kMacrocell,
  kMcell
};

// Goes by content, since a job may hold any format inline. What is nothing else is plaintext.
PatternFormat format_of(std::string_view text);

// Whether a text is a pattern in any of those formats, and could be nothing else.
bool is_pattern(std::string_view text);

inline constexpr std::string_view kBlanks = " \t\r";

std::string_view without_blanks(std::string_view text);

// These two take a line without its blanks.
bool is_comment(std::string_view line);
bool is_rle_header(std::string_view line);

// The lines of a text, one at a time, without the blanks around them.
class LineCursor {
 public:
  explicit LineCursor(std::string_view text) : rest_(text) {}

  bool advance() {
    if (rest_.empty()) return false;
    whole_ = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(rest_.size(), whole_.size() + 1));
    ++number_;
    return true;
  }
  std::string_view text() const { return without_blanks(whole_); }
  std::size_t indent() const { return whole_.find_first_not_of(kBlanks); }
  int number() const { return number_; }

 private:
  std::string_view rest_, whole_;
  int number_ = 0;
};

}  // namespace palestra::life
