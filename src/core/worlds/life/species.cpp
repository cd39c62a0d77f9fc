#include "core/worlds/life/species.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>
#include <tuple>

#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "core/worlds/life/pattern_format.hpp"

namespace palestra::life {
namespace {

constexpr double kDefaultSoup = 0.5;
constexpr auto kNowhere = std::string_view::npos;

class PatternReader {
 public:
  PatternReader(const Source& source, Diagnostics& warnings)
      : source_(source), warnings_(warnings), line_(source.text) {}

  LifeSpecies read() && {
    read_cells();
    if (pattern_.population == 0) {
      throw InputError(source_.at(1), "the pattern has no live cells",
                       "mark them with 'o' in RLE, or with 'O' in plaintext");
    }
    return std::move(pattern_);
  }

 private:
  [[noreturn]] void fail(std::string message, std::string remedy) const {
    throw InputError(source_.at(line_.number()), std::move(message), std::move(remedy));
  }

  // `rest` is the line from the character that has no place in it.
  [[noreturn]] void fail_at(std::string_view rest, std::string remedy) const {
    if (rest[0] == '[' || rest[0] == '<' || rest[0] == '`') {
      fail(in_quotes(rest) + " looks like markup left over from a forum or web page", "delete it");
    }
    std::size_t length = 1;
    while (length < rest.size() && (rest[length] & 0xC0) == 0x80) ++length;
    const std::string_view character = rest.substr(0, length);
    if (character == "\u2026") remedy = "an editor has joined three dots into one; type them again";
    fail("unexpected " + in_quotes(character) + " in " + in_quotes(line_.text()),
         std::move(remedy));
  }

  [[noreturn]] void refuse(const std::string& format) const {
    throw InputError(source_.at(1), "this is a pattern in " + format,
                     "open it in Golly and save it as RLE");
  }

  void read_cells() {
    switch (format_of(source_.text)) {
      // clang-format off
      case PatternFormat::kRle:       return read_rle();
      case PatternFormat::kPlaintext: return read_plaintext();
      case PatternFormat::kLife105:   return read_blocks();
      case PatternFormat::kLife106:   return read_coordinates();
      case PatternFormat::kMacrocell: refuse("Golly's macrocell format");
      case PatternFormat::kMcell:     refuse("MCell's format");
        // clang-format on
    }
  }

  // Two whole numbers and nothing else, as a column and a row.
  std::pair<int, int> read_place(std::string_view rest) const {
    std::array<int, 2> numbers{};
    for (int& number : numbers) {
      rest = without_blanks(rest);
      const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
      rest.remove_prefix(end - rest.data());
      if (error != std::errc() || (&number == &numbers.back() && !rest.empty())) {
        fail("cannot read the place " + in_quotes(line_.text()), "give a column and a row: 3 -1");
      }
    }
    return {numbers[0], numbers[1]};
  }

  // Takes cells in any order and anywhere, and moves them to the top left corner.
  void add_scattered(std::vector<std::array<std::int64_t, 2>> cells) {
    if (cells.empty()) return;
    std::ranges::sort(cells);
    cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
    const std::int64_t left = std::ranges::min(cells, {}, [](auto& cell) { return cell[1]; })[1];
    for (const auto& [row, column] : cells) add_cells(column - left, row - cells[0][0], 1);
  }

  // Life 1.06: a line for each cell.
  void read_coordinates() {
    std::vector<std::array<std::int64_t, 2>> cells;
    while (line_.advance()) {
      if (line_.text().empty() || is_comment(line_.text())) continue;
      const auto [column, row] = read_place(line_.text());
      cells.push_back({row, column});
    }
    add_scattered(std::move(cells));
  }

  // Life 1.05: pictures, each after a #P line that places it.
  void read_blocks() {
    std::vector<std::array<std::int64_t, 2>> cells;
    while (line_.advance()) {
      const std::string_view text = line_.text();
      if (text.starts_with("#P")) {
        std::tie(column_, row_) = text == "#P" ? std::pair(0, 0) : read_place(text.substr(2));
      } else if (text.starts_with("#R ")) {
        // A rule with no survivals may stop after its births.
        const bool births_only =
            text.find_first_of("/Ss") == kNowhere && text.find('B') != kNowhere;
        read_rule(std::string(text.substr(2)) + (births_only ? "/S" : ""));
      } else if (!text.empty() && !is_comment(text)) {
        for_each_live_cell(text, [&](std::int64_t step) {
          cells.push_back({row_, column_ + step});
        });
        ++row_;
      }
    }
    add_scattered(std::move(cells));
  }

  void for_each_live_cell(std::string_view row, const auto& take) const {
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (row[column] == 'O' || row[column] == 'o' || row[column] == '*') {
        take(static_cast<std::int64_t>(column));
      } else if (row[column] != '.') {
        fail_at(row.substr(column),
                "write '.' for a dead cell and 'O' for a live one, and start a comment with '!'");
      }
    }
  }

  void add_cells(std::int64_t column, std::int64_t row, std::int64_t length) {
    if (column + length > kLongestSide || row >= kLongestSide) {
      fail("the pattern is larger than the largest board, " +
               Size{kLongestSide, kLongestSide}.text(),
           "use a smaller pattern");
    }
    const Run run{static_cast<int>(column), static_cast<int>(row), static_cast<int>(length)};
    std::vector<Run>& runs = pattern_.runs;
    if (!runs.empty() && runs.back().row == row &&
        runs.back().column + runs.back().length == column) {
      runs.back().length += run.length;
    } else {
      runs.push_back(run);
    }
    pattern_.size = {std::max(pattern_.size.width, run.column + run.length), run.row + 1};
    pattern_.population += length;
  }

  // A blank line is a dead row, except before the first row.
  void read_plaintext() {
    std::optional<std::size_t> indent;
    while (line_.advance()) {
      const std::string_view text = line_.text();
      if (is_comment(text) || (text.empty() && !indent)) continue;
      if (!indent) indent = line_.indent();
      for_each_live_cell(text, [&](std::int64_t column) { add_cells(column, row_, 1); });
      if (!text.empty() && line_.indent() != *indent) {
        fail("this row is not indented like the first", "write '.' for each dead cell");
      }
      ++row_;
    }
  }

  void read_rle() {
    bool ended = false;
    while (!ended && line_.advance()) {
      const std::string_view text = line_.text();
      const bool begun = header_line_ > 0 || column_ > 0 || row_ > 0;
      if (text.starts_with("#r ")) {
        read_rule(text.substr(2));
      } else if (!begun && is_rle_header(text)) {
        read_header(text);
      } else if (begun ? !text.starts_with('#') : !is_comment(text)) {
        ended = read_runs(text);
      }
    }
    if (header_line_ == 0) return;
    if (!declared_.holds(pattern_.size)) {
      warnings_.push_back(
          {source_.at(header_line_),
           "the header says " + declared_.text() + " but the cells span " + pattern_.size.text(),
           "check that no '$' is missing; the cells are used as they stand"});
    } else if (!ended && row_ + 1 < declared_.height) {
      warnings_.push_back({source_.at(line_.number()),
                           "the pattern stops before its last row, with no '!'",
                           "check that all of it was copied"});
    }
  }

  // "x = 3, y = 3, rule = B3/S23". The rule comes last and may hold commas.
  void read_header(std::string_view rest) {
    const auto malformed = [&] {
      fail("cannot read the header " + in_quotes(line_.text()),
           "write it like 'x = 3, y = 3, rule = B3/S23'");
    };
    const auto take_key = [&](std::string_view key) {
      const std::size_t sign = rest.find('=');
      if (sign == kNowhere || lower_case(without_blanks(rest.substr(0, sign))) != key) malformed();
      rest = without_blanks(rest.substr(sign + 1));
    };
    const auto take_side = [&](std::string_view key, int& side) {
      take_key(key);
      const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), side);
      if (error != std::errc() || side < 0) malformed();
      rest = without_blanks(rest.substr(end - rest.data()));
      if (rest.starts_with(',')) rest.remove_prefix(1);
    };
    header_line_ = line_.number();
    take_side("x", declared_.width);
    take_side("y", declared_.height);
    if (rest.empty()) return;
    take_key("rule");
    if (!rest.empty()) read_rule(rest);
  }

  void read_rule(std::string_view text) {
    const std::size_t colon = text.find(':');
    std::string_view name = without_blanks(text.substr(0, colon));
    constexpr std::string_view kHistory = "history";
    has_history_ = lower_case(name).ends_with(kHistory);
    if (has_history_) name.remove_suffix(kHistory.size());
    pattern_.rule = parse_rule(name);
    if (!pattern_.rule) {
      fail("the rule " + in_quotes(name) + " is not a B/S rule",
           "use a pattern made for a rule such as B3/S23, written without quotes");
    }
    pattern_.grid = colon == kNowhere ? "" : without_blanks(text.substr(colon + 1));
    pattern_.rule_line = line_.number();
  }

  // Collections mark some live cells as x, y or z, and LifeHistory does so with its odd states.
  bool is_live(char tag) const {
    return std::string_view(has_history_ ? "oxyzACE" : "oxyzA").find(tag) != kNowhere;
  }

  // Returns whether the line held the closing '!'. A count may be broken across lines.
  bool read_runs(std::string_view text) {
    // Counts stop growing here, far beyond any board, so that no sum of them overflows.
    constexpr std::int64_t kHugeCount = 1 << 24;
    for (; !text.empty(); text.remove_prefix(1)) {
      const char tag = text[0];
      if (tag == '!') return true;
      if (kBlanks.find(tag) != kNowhere) continue;
      if (tag >= '0' && tag <= '9') {
        count_ = std::min(kHugeCount, count_.value_or(0) * 10 + (tag - '0'));
        continue;
      }
      const std::int64_t count = count_.value_or(1);
      count_.reset();
      if (tag == '$') {
        row_ += count;
        column_ = 0;
      } else if (is_live(tag)) {
        if (count > 0) add_cells(column_, row_, count);
        column_ += count;
      } else if (tag == 'b' || tag == '.' || (has_history_ && (tag == 'B' || tag == 'D'))) {
        column_ += count;
      } else if (has_history_ && tag == 'F') {
        fail("this pattern has LifeHistory's boundary cells, which Life lacks",
             "delete them in Golly");
      } else {
        fail_at(text,
                "write 'b' for a dead cell, 'o' for a live one and '$' to end a row, and start a "
                "comment with '#C'");
      }
      if (count == 0) fail("a run has a count of 0", "give a count of 1 or more, or none");
    }
    return false;
  }

  const Source& source_;
  Diagnostics& warnings_;
  LineCursor line_;
  LifeSpecies pattern_;
  std::int64_t column_ = 0, row_ = 0;
  std::optional<std::int64_t> count_;
  Size declared_;
  int header_line_ = 0;
  bool has_history_ = false;
};

// An empty pattern file is a mistake, not a soup.
bool asks_for_soup(const Source& source) {
  const std::string file = lower_case(source.file);
  return source.text.empty() &&
         std::ranges::none_of(kExtensions, [&](const char* end) { return file.ends_with(end); });
}

}  // namespace

LifeSpecies read_species(const Source& source, Diagnostics& warnings) {
  LifeSpecies pattern;
  if (asks_for_soup(source)) {
    pattern.summary = "a soup";
    pattern.implied.set("soup", kDefaultSoup);
  } else {
    pattern = PatternReader(source, warnings).read();
    pattern.summary = counted(pattern.population, "cell") + " in " + pattern.size.text();
  }
  Hash hash;
  for (const Run& run : pattern.runs) hash.add(run.column).add(run.row).add(run.length);
  pattern.fingerprint = hash.value();
  return pattern;
}

}  // namespace palestra::life
