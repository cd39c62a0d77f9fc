#include "core/worlds/life/seeding.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/base/random.hpp"
#include "core/worlds/life/layout.hpp"
#include "core/worlds/life/species.hpp"

namespace palestra::life {
namespace {

// Patterns with this many dead cells between them do not meet in the first generation.
constexpr int kClearance = 2;
// A pattern is tried in the middle of its plot, then anywhere in it, until it is clear of those
// that `at` has fixed. The last try stands.
constexpr int kTriesInTheMiddle = 32;
constexpr int kTries = 256;

// One copy of a pattern on the board. The three flags give its eight turns and mirror images.
struct Pose {
  const LifeSpecies* pattern;
  Cell cell;
  Box box;
  bool transposed = false, mirrored = false, flipped = false;

  Box surroundings() const {
    return {box.left - kClearance,
            box.top - kClearance,
            {box.size.width + 2 * kClearance, box.size.height + 2 * kClearance}};
  }
};

class Sower {
 public:
  explicit Sower(const RoundSetup& setup)
      : setup_(setup), random_(setup.seed), cells_(board_size(setup)) {}

  Cells sow() && {
    find_fixed();
    const Tiling tiling(cells_.size, count_regions(setup_));
    std::vector<Box> regions = tiling.cut({0, 0, cells_.size});
    random_.shuffle(regions);
    for (int colour = 0; colour < std::ssize(setup_.species); ++colour) {
      const std::vector<const Founders*> pieces = loose_pieces(setup_.species[colour]);
      if (pieces.empty()) continue;
      std::vector<Box> plots =
          Tiling(tiling.smallest(), static_cast<int>(pieces.size())).cut(regions.back());
      regions.pop_back();
      random_.shuffle(plots);
      for (std::size_t i = 0; i < pieces.size(); ++i) place(*pieces[i], cell_of(colour), plots[i]);
    }
    // Where fixed patterns overlap, the lot decides which is on top.
    random_.shuffle(fixed_);
    for (const Pose& pose : fixed_) stamp(pose);
    return std::move(cells_);
  }

 private:
  void find_fixed() {
    for (int colour = 0; colour < std::ssize(setup_.species); ++colour) {
      for (const Founders& founders : setup_.species[colour].founders) {
        for (const Box& box : fixed_boxes(founders)) {
          fixed_.push_back({&pattern_of(founders), cell_of(colour), box});
        }
      }
    }
  }

  void place(const Founders& founders, Cell cell, const Box& plot) {
    const LifeSpecies& pattern = pattern_of(founders);
    if (pattern.is_soup()) return pour_soup(founders.settings.real("soup"), cell, plot);
    for (int attempt = 1;; ++attempt) {
      const Pose pose = draw_pose(pattern, cell, plot, attempt <= kTriesInTheMiddle);
      const auto in_the_way = [&](const Pose& other) {
        return other.surroundings().meets(pose.box);
      };
      if (attempt == kTries || std::none_of(fixed_.begin(), fixed_.end(), in_the_way)) {
        return stamp(pose);
      }
    }
  }

  Pose draw_pose(const LifeSpecies& pattern, Cell cell, const Box& plot, bool in_the_middle) {
    Pose pose{&pattern, cell, {}};
    pose.transposed = random_.coin();
    pose.mirrored = random_.coin();
    pose.flipped = random_.coin();
    pose.box.size = pose.transposed ? pattern.size.turned() : pattern.size;
    if (!plot.size.holds(pose.box.size)) {
      pose.transposed = !pose.transposed;
      pose.box.size = pose.box.size.turned();
    }
    assert(plot.size.holds(pose.box.size));  // validation refuses a pattern that fits neither way
    const auto offset = [&](int slack) {
      const int margin = in_the_middle ? slack / 4 : 0;
      return random_.between(margin, slack - margin);
    };
    pose.box.left = plot.left + offset(plot.size.width - pose.box.size.width);
    pose.box.top = plot.top + offset(plot.size.height - pose.box.size.height);
    return pose;
  }

  void stamp(const Pose& pose) {
    for (const Run& run : pose.pattern->runs) {
      for (int along = run.column; along < run.column + run.length; ++along) {
        const int x = pose.transposed ? run.row : along, y = pose.transposed ? along : run.row;
        cells_.at(pose.mirrored ? pose.box.right() - 1 - x : pose.box.left + x,
                  pose.flipped ? pose.box.bottom() - 1 - y : pose.box.top + y) = pose.cell;
      }
    }
  }

  // Each draw settles two cells, with 32 bits each.
  void pour_soup(double density, Cell cell, const Box& plot) {
    const auto threshold = static_cast<std::uint64_t>(density * 0x1p32);
    Random random(random_.bits());
    const int width = plot.size.width;
    for (int row = plot.top; row < plot.bottom(); ++row) {
      Cell* line = &cells_.at(plot.left, row);
      for (int column = 0; column < width; column += 2) {
        const std::uint64_t bits = random.bits();
        line[column] = cell * (bits >> 32 < threshold);
        if (column + 1 < width) line[column + 1] = cell * ((bits & 0xFFFFFFFF) < threshold);
      }
    }
    for (const Pose& pose : fixed_) clear_overlap(pose.surroundings(), plot);
  }

  void clear_overlap(const Box& a, const Box& b) {
    if (!a.meets(b)) return;
    const int left = std::max(a.left, b.left), right = std::min(a.right(), b.right());
    for (int row = std::max(a.top, b.top); row < std::min(a.bottom(), b.bottom()); ++row) {
      std::fill_n(&cells_.at(left, row), right - left, 0);
    }
  }

  const RoundSetup& setup_;
  Random random_;
  Cells cells_;
  std::vector<Pose> fixed_;
};

}  // namespace

Cells seed_cells(const RoundSetup& setup) { return Sower(setup).sow(); }

}  // namespace palestra::life
