#include "core/worlds/life/breeding.hpp"

#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/worlds/life/pattern_format.hpp"
#include "core/worlds/life/rle.hpp"

namespace palestra::life {
namespace {

// Of the children; the rest have a few cells turned on or off.
constexpr double kCrossShare = 0.1, kGraftShare = 0.15, kMoveShare = 0.2;
// More cells are nearly always better, so without a box the search would only ever add them.
constexpr int kSmallestBox = 16;
constexpr int kPatchReach = 3, kMostFlips = 3;

struct Spot {
  int row, column;

  std::string text() const { return std::to_string(column) + ":" + std::to_string(row); }
  auto operator<=>(const Spot&) const = default;
};

// The comments that a child inherits. In RLE and the Life formats, lines that give the format, the
// rule or a block's place only look like comments, and so does a '!' that closes the cells.
std::string comments_of(std::string_view text, bool plaintext) {
  std::string comments;
  bool begun = false;
  for (LineCursor cursor(text); cursor.advance();) {
    const std::string_view line = cursor.text();
    if (!is_comment(line)) {
      begun = begun || !line.empty();
    } else if (plaintext || (line[0] == '!' ? !begun : line.find_first_of("LlPRr") != 1)) {
      comments += std::string(line) + "\n";
    }
  }
  return comments;
}

// A pattern file as its live cells, and what else must be written back.
class PatternText {
 public:
  explicit PatternText(const std::string& text)
      : plain_(format_of(text) == PatternFormat::kPlaintext), comments_(comments_of(text, plain_)) {
    Diagnostics ignored;
    const LifeSpecies species = read_species({"", text}, ignored);
    for (const Run& run : species.runs) {
      for (int step = 0; step < run.length; ++step) {
        cells.insert(cells.end(), {run.row, run.column + step});
      }
    }
    box_ = {std::max(species.size.height, kSmallestBox),
            std::max(species.size.width, kSmallestBox)};
    if (species.rule) {
      rule_ = species.rule->text() + (species.grid.empty() ? "" : ":" + species.grid);
    }
  }

  std::string comment_mark() const { return plain_ ? "!" : "#C"; }
  void credit(const std::string& donor) {
    const std::string line = comment_mark() + " " + std::string(kGraftedFrom) + donor + "\n";
    if (comments_.find(line) == std::string::npos) comments_ += line;
  }

  Spot any_cell(Random& random) const {
    return *std::next(cells.begin(), static_cast<std::ptrdiff_t>(random.below(cells.size())));
  }
  // A place at most `reach` from a live cell.
  Spot any_spot(int reach, Random& random) const {
    Spot spot = any_cell(random);
    spot.row += random.between(-reach, reach);
    spot.column += random.between(-reach, reach);
    return spot;
  }
  // What falls outside the box is lost.
  void add(Spot spot) {
    if (spot.row >= 0 && spot.column >= 0 && spot.row < box_.row && spot.column < box_.column) {
      cells.insert(spot);
    }
  }

  // Plaintext if it came as that, and otherwise RLE. Nothing if no cell is left.
  std::optional<std::string> text() const {
    if (cells.empty()) return std::nullopt;
    return comments_ + (plain_ ? plaintext() : rle());
  }

  std::set<Spot> cells;

 private:
  std::string plaintext() const {
    Texts rows(cells.rbegin()->row + 1, ".");
    for (const auto& [row, column] : cells) {
      rows[row].resize(column, '.');
      rows[row] += 'O';
    }
    return join(rows, "\n") + "\n";
  }

  std::string rle() const {
    std::vector<Run> runs;
    runs.reserve(cells.size());
    for (const Spot& cell : cells) runs.push_back({cell.column, cell.row, 1});
    return rle_text(runs, rule_);
  }

  Spot box_{};  // the first row and column outside it
  bool plain_;
  std::string comments_, rule_;
};

Child flip_cells(PatternText& pattern, Random& random) {
  Texts places;
  for (int left = random.between(1, kMostFlips); left > 0 && !pattern.cells.empty(); --left) {
    const Spot spot = pattern.any_spot(2, random);
    if (pattern.cells.erase(spot) == 0) pattern.add(spot);
    places.push_back(spot.text());
  }
  return {"", "flip", "", join(places, ", ")};
}

Child move_cell(PatternText& pattern, Random& random) {
  const Spot from = pattern.any_cell(random);
  const Spot to = pattern.any_spot(1, random);
  pattern.cells.erase(from);
  pattern.add(to);
  return {"", "move", "", from.text() + " to " + to.text()};
}

Child stamp_patch(PatternText& pattern, const PatternText& donor, const std::string& name,
                  Random& random) {
  const Spot from = donor.any_cell(random);
  const Spot to = pattern.any_spot(2 * kPatchReach, random);
  for (int down = -kPatchReach; down <= kPatchReach; ++down) {
    for (int across = -kPatchReach; across <= kPatchReach; ++across) {
      if (!donor.cells.contains({from.row + down, from.column + across})) continue;
      pattern.add({to.row + down, to.column + across});
    }
  }
  pattern.credit(name);
  return {"", "graft", name, "its cells around " + from.text() + " at " + to.text()};
}

// The mate's rows from one of them down.
Child cross_rows(PatternText& pattern, const PatternText& mate, Random& random) {
  const Spot cut{mate.any_cell(random).row, 0};
  pattern.cells.erase(pattern.cells.lower_bound(cut), pattern.cells.end());
  pattern.cells.insert(mate.cells.lower_bound(cut), mate.cells.end());
  return {"", "cross", "", "the mate's rows from " + std::to_string(cut.row), true};
}

class PatternBreeder final : public Breeder {
 public:
  explicit PatternBreeder(const std::vector<Donor>& donors) {
    for (const Donor& donor : donors) {
      PatternText pattern(donor.text);
      if (!pattern.cells.empty()) donors_.emplace_back(donor.name, std::move(pattern));
    }
  }

  std::optional<Child> breed(const std::string& parent, const std::string& mate,
                             Random& random) const override {
    PatternText pattern(parent);
    if (pattern.cells.empty()) return std::nullopt;  // a soup
    Child child = change(pattern, mate, random);
    const std::optional<std::string> text = pattern.text();
    if (!text) return std::nullopt;
    child.text = *text;
    return child;
  }

  int parts(const std::string& text) const override {
    return static_cast<int>(PatternText(text).cells.size());
  }

  std::optional<std::string> without(const std::string& text,
                                     std::span<const int> parts) const override {
    PatternText pattern(text);
    const std::vector<Spot> cells(pattern.cells.begin(), pattern.cells.end());
    for (const int cell : parts) pattern.cells.erase(cells[cell]);
    return pattern.text();
  }

  std::string comment_mark(const std::string& text) const override {
    return PatternText(text).comment_mark();
  }

 private:
  Child change(PatternText& pattern, const std::string& mate, Random& random) const {
    double lot = random.uniform();
    const auto drawn = [&](double share) { return (lot -= share) < 0; };
    if (!mate.empty() && drawn(kCrossShare)) return cross_rows(pattern, PatternText(mate), random);
    if (!donors_.empty() && drawn(kGraftShare)) {
      const auto& [name, donor] = donors_[random.below(donors_.size())];
      return stamp_patch(pattern, donor, name, random);
    }
    return drawn(kMoveShare) ? move_cell(pattern, random) : flip_cells(pattern, random);
  }

  std::vector<std::pair<std::string, PatternText>> donors_;
};

}  // namespace

std::unique_ptr<Breeder> make_breeder(const std::vector<Donor>& donors) {
  return std::make_unique<PatternBreeder>(donors);
}

}  // namespace palestra::life
