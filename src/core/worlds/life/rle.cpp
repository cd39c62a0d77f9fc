#include "core/worlds/life/rle.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace palestra::life {

std::string rle_text(const std::vector<Run>& runs, const std::string& rule) {
  constexpr std::size_t kLongestLine = 70;
  std::vector<std::pair<int, char>> tags;
  const auto extend = [&](int count, char tag) {
    if (count == 0) return;
    if (tags.empty() || tags.back().second != tag) tags.emplace_back(0, tag);
    tags.back().first += count;
  };
  int row = 0, column = 0, width = 0;
  for (const Run& run : runs) {
    extend(run.row - row, '$');
    extend(run.column - (run.row == row ? column : 0), 'b');
    extend(run.length, 'o');
    row = run.row;
    column = run.column + run.length;
    width = std::max(width, column);
  }
  extend(1, '!');
  Texts lines = {"x = " + std::to_string(width) + ", y = " + std::to_string(row + 1) +
                     (rule.empty() ? "" : ", rule = " + rule),
                 ""};
  for (const auto& [count, tag] : tags) {
    const std::string word = (count > 1 ? std::to_string(count) : "") + tag;
    if (lines.back().size() + word.size() > kLongestLine) lines.emplace_back();
    lines.back() += word;
  }
  return join(lines, "\n") + "\n";
}

std::vector<Run> runs_of(const Cells& cells, int colour) {
  std::vector<Run> runs;
  int left = cells.size.width;
  for (int row = 0; row < cells.size.height; ++row) {
    for (int column = 0; column < cells.size.width; ++column) {
      if (cells.at(column, row) != cell_of(colour)) continue;
      if (column == 0 || cells.at(column - 1, row) != cell_of(colour)) {
        runs.push_back({column, row, 0});
      }
      ++runs.back().length;
      left = std::min(left, column);
    }
  }
  const int top = runs.empty() ? 0 : runs.front().row;
  for (Run& run : runs) run = {run.column - left, run.row - top, run.length};
  return runs;
}

}  // namespace palestra::life
