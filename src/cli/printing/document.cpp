#include "cli/printing/document.hpp"

#include <fmt/format.h>

#include <utility>

#include "cli/printing/output.hpp"

namespace palestra {
namespace {

// Whether the character would start a list, an underline or a bare link where it stands.
bool starts_markdown(std::string_view before, std::string_view rest) {
  const bool then_blank = rest.size() == 1 || rest[1] == ' ';
  if (before.empty()) return (rest[0] == '-' || rest[0] == '+') && then_blank;
  if (rest.starts_with("://") || (rest[0] == '.' && before.ends_with("www"))) return true;
  return (rest[0] == '.' || rest[0] == ')') && then_blank &&
         before.find_first_not_of("0123456789") == before.npos;
}

std::string markdown_text(std::string_view text) {
  constexpr std::string_view kMarks = "\\`*_[]<>|~^&$#@";
  std::string safe;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ' ' && at == 0) {
      safe += "&#32;";  // an indent would make it code
      continue;
    }
    if (kMarks.find(text[at]) != kMarks.npos ||
        starts_markdown(text.substr(0, at), text.substr(at))) {
      safe += '\\';
    }
    safe += text[at];
  }
  return safe;
}

// Forums have no escape in common, but none sees a tag in a bracket that a zero-width space
// follows.
std::string bbcode_text(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    safe += c;
    if (c == '[') safe += "\u200B";
  }
  return safe;
}

}  // namespace

std::string Document::escaped(std::string_view text) const {
  if (markup_ == Markup::kPlain) return std::string(text);
  return markup_ == Markup::kMarkdown ? markdown_text(text) : bbcode_text(text);
}

// Markdown runs together whatever no blank line parts.
void Document::begin(Block block) {
  const Block last = std::exchange(last_, block);
  const bool follows_on = last == Block::kHeading ? block != Block::kHeading
                                                  : last == Block::kLine && block == Block::kLine;
  if (last != Block::kNone && (markup_ == Markup::kMarkdown || !follows_on)) fmt::print("\n");
}

void Document::line(std::string_view text) {
  begin(Block::kLine);
  fmt::print("{}\n", escaped(text));
}

void Document::heading(std::string_view text) {
  begin(Block::kHeading);
  if (markup_ == Markup::kMarkdown) return fmt::print("### {}\n", escaped(text));
  if (markup_ == Markup::kBbcode) return fmt::print("[b]{}[/b]\n", escaped(text));
  fmt::print("{}\n", text);
}

void Document::list(const Texts& items) {
  if (items.empty()) return;
  begin(Block::kList);
  const bool tagged = markup_ == Markup::kBbcode;
  const char* bullet = tagged ? "[*]" : markup_ == Markup::kMarkdown ? "- " : "  ";
  if (tagged) fmt::print("[list]\n");
  for (const std::string& item : items) fmt::print("{}{}\n", bullet, escaped(item));
  if (tagged) fmt::print("[/list]\n");
}

void Document::table(const std::vector<Texts>& rows, std::string_view alignment) {
  begin(Block::kTable);
  if (markup_ == Markup::kPlain) return print_table(rows, alignment);
  if (markup_ == Markup::kBbcode) fmt::print("[table]\n");
  for (const Texts& row : rows) {
    const bool is_first = &row == rows.data();
    Texts cells;
    for (const std::string& cell : row) cells.push_back(escaped(cell));
    if (markup_ == Markup::kBbcode) {
      // Some forums have no [th].
      const std::string open = is_first ? "[td][b]" : "[td]";
      const std::string close = is_first ? "[/b][/td]" : "[/td]";
      fmt::print("[tr]{}{}{}[/tr]\n", open, join(cells, close + open), close);
      continue;
    }
    fmt::print("| {} |\n", join(cells, " | "));
    if (!is_first) continue;
    for (const char side : alignment) fmt::print("|{}", side == '<' ? ":---" : "---:");
    fmt::print("|\n");
  }
  if (markup_ == Markup::kBbcode) fmt::print("[/table]\n");
}

}  // namespace palestra
