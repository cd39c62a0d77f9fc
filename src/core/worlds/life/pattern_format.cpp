#include "core/worlds/life/pattern_format.hpp"

#include <optional>
#include <string>

#include "core/base/text.hpp"

namespace palestra::life {
namespace {

bool has_any_of(std::string_view text, std::string_view letters) {
  return text.find_first_of(letters) != std::string_view::npos;
}

// The format that a file names in its first line. Comments that start with #C may come before that,
// since `evolve` puts one in front of the file that it writes.
std::optional<PatternFormat> named_format(std::string_view text) {
  for (LineCursor line(text); line.advance();) {
    if (line.text().empty() || line.text().starts_with("#C")) continue;
    const std::string first = lower_case(line.text());
    if (first.starts_with("#life 1.05")) return PatternFormat::kLife105;
    if (first.starts_with("#life 1.06")) return PatternFormat::kLife106;
    if (first.starts_with("[m2]")) return PatternFormat::kMacrocell;
    if (first.starts_with("#mcell")) return PatternFormat::kMcell;
    break;
  }
  return std::nullopt;
}

// RLE has a header or, failing that, a first row that plaintext could not have.
bool is_rle(std::string_view text) {
  bool first = true;
  for (LineCursor line(text); line.advance();) {
    if (line.text().empty() || is_comment(line.text())) continue;
    if (is_rle_header(line.text())) return true;
    if (first && has_any_of(line.text(), "0123456789b$!")) return true;
    first = false;
  }
  return false;
}

}  // namespace

PatternFormat format_of(std::string_view text) {
  if (const std::optional<PatternFormat> named = named_format(text)) return *named;
  if (is_rle(text)) return PatternFormat::kRle;
  // XLife writes the blocks of Life 1.05 without its first line.
  const bool has_blocks = text.starts_with("#P") || text.find("\n#P") != std::string_view::npos;
  return has_blocks ? PatternFormat::kLife105 : PatternFormat::kPlaintext;
}

bool is_pattern(std::string_view text) {
  if (named_format(text)) return true;
  std::string body;
  for (LineCursor line(text); line.advance();) {
    if (is_comment(line.text())) continue;
    if (body.empty() && is_rle_header(line.text()) && has_any_of(line.text(), "yY")) {
      return has_any_of(line.text(), ",");
    }
    body += line.text();
  }
  const auto has_only = [&](const char* letters) {
    return body.find_first_not_of(letters) == std::string::npos;
  };
  return has_any_of(body, "Oo*") &&
         (has_only(".Oo*") || (body.ends_with('!') && has_only("0123456789bo$!")));
}

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kBlanks)));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

bool is_comment(std::string_view line) { return line.starts_with('#') || line.starts_with('!'); }

bool is_rle_header(std::string_view line) {
  return (line.starts_with('x') || line.starts_with('X')) &&
         without_blanks(line.substr(1)).starts_with('=');
}

}  // namespace palestra::life
