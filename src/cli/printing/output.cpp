#include "cli/printing/output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdio>

namespace palestra {
namespace {

// On a terminal, as fmt reckons it: what it adds to pad the text is what the text does not fill.
std::size_t display_width(const std::string& text) {
  const std::size_t room = 2 * text.size();
  return room - (fmt::formatted_size("{:{}}", text, room) - text.size());
}

}  // namespace

void print_diagnostics(const Diagnostics& diagnostics, const std::string& severity) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += describe(diagnostic, severity) + "\n";
  std::fputs(text.c_str(), stderr);
}

void print_notice(const std::string& message) { print_diagnostics({{{}, message}}, "notice"); }

std::string csv_text(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool formula =
      first != text.npos && std::string_view("=+-@\t\r").find(text[first]) != text.npos;
  if (!formula && text.find_first_of(",;\"\n\r") == text.npos) return std::string(text);
  std::string field = formula ? "\"'" : "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

std::string duration_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(seconds);
  if (whole < 10) return fmt::format("{:.1f} s", seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string shell_word(const std::string& text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-./=:,+@%").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

void print_table(const std::vector<Texts>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const Texts& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], display_width(row[column]));
    }
  }
  for (const Texts& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string padding(widths[column] - display_width(row[column]), ' ');
      line += alignment[column] == '<' ? row[column] + padding : padding + row[column];
      line += "  ";
    }
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

}  // namespace palestra
