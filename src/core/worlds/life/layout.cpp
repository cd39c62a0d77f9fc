#include "core/worlds/life/layout.hpp"

#include <algorithm>
#include <utility>

#include "core/worlds/life/species.hpp"

namespace palestra::life {
namespace {

constexpr int kShortestFittedSide = 128;
constexpr int kFittingStep = 64;
constexpr int kSmallestRegion = 64;
constexpr int kElbowRoom = 16;

int shorter_side(Size size) { return std::min(size.width, size.height); }
int longer_side(Size size) { return std::max(size.width, size.height); }

// The room that a species would like.
struct Wish {
  int pieces = 0;
  int plot_side = 0;
  Size board;
};

Wish wish_of(const Species& species) {
  Wish wish;
  for (const Founders* piece : loose_pieces(species)) {
    ++wish.pieces;
    const int side = longer_side(pattern_of(*piece).size);
    wish.plot_side = std::max(wish.plot_side, side + side / 2 + kElbowRoom);
  }
  for (const Founders& founders : species.founders) {
    for (const Box& box : fixed_boxes(founders)) {
      wish.board = {std::max(wish.board.width, box.right() + kElbowRoom),
                    std::max(wish.board.height, box.bottom() + kElbowRoom)};
    }
  }
  return wish;
}

// The shortest side of any plot, as a share of what was wished: 1 when all wishes are met.
double comfort(Size board, int regions, const std::vector<Wish>& wishes) {
  double least = 1;
  const auto compare = [&](int got, int wished) {
    if (got < wished) least = std::min(least, static_cast<double>(got) / wished);
  };
  const Size region = Tiling(board, regions).smallest();
  for (const Wish& wish : wishes) {
    compare(board.width, wish.board.width);
    compare(board.height, wish.board.height);
    if (wish.pieces == 0) continue;
    compare(shorter_side(region), kSmallestRegion);
    compare(shorter_side(Tiling(region, wish.pieces).smallest()), wish.plot_side);
  }
  return least;
}

bool holds_all(Size board, int regions, const RoundSetup& setup) {
  return std::all_of(setup.species.begin(), setup.species.end(), [&](const Species& species) {
    return misfit(species, board, regions) == nullptr;
  });
}

}  // namespace

Tiling::Tiling(Size whole, int count) : count_(count) {
  std::pair best(-1, -1);
  for (int rows = 1; rows <= count; ++rows) {
    const int fewest = count / rows, most = (count + rows - 1) / rows;
    const Size tile{whole.width / most,
                    static_cast<int>(std::int64_t{whole.height} * fewest / count)};
    const std::pair merit(shorter_side(tile), longer_side(tile));
    if (merit <= best) continue;
    best = merit;
    rows_ = rows;
    smallest_ = tile;
  }
}

std::vector<Box> Tiling::cut(const Box& box) const {
  const auto share = [](std::int64_t whole, int part, int parts) {
    return static_cast<int>(whole * part / parts);
  };
  std::vector<Box> tiles;
  for (int row = 0; row < rows_; ++row) {
    const int first = share(count_, row, rows_), end = share(count_, row + 1, rows_);
    for (int tile = first; tile < end; ++tile) {
      const int left = share(box.size.width, tile - first, end - first);
      const int right = share(box.size.width, tile + 1 - first, end - first);
      const int top = share(box.size.height, first, count_);
      const int bottom = share(box.size.height, end, count_);
      tiles.push_back({box.left + left, box.top + top, {right - left, bottom - top}});
    }
  }
  return tiles;
}

std::vector<Box> fixed_boxes(const Founders& founders) {
  std::vector<Box> boxes;
  for (const Numbers& point : founders.settings.points("at")) {
    if (point.size() != 2) continue;  // refused by validation
    boxes.push_back(
        {static_cast<int>(point[0]), static_cast<int>(point[1]), pattern_of(founders).size});
  }
  return boxes;
}

std::vector<const Founders*> loose_pieces(const Species& species) {
  std::vector<const Founders*> pieces;
  for (const Founders& founders : species.founders) {
    if (!founders.settings.points("at").empty()) continue;
    pieces.insert(pieces.end(), founders.settings.integer("count"), &founders);
  }
  return pieces;
}

int count_regions(const RoundSetup& setup) {
  return static_cast<int>(
      std::count_if(setup.species.begin(), setup.species.end(),
                    [](const Species& species) { return !loose_pieces(species).empty(); }));
}

const Founders* misfit(const Species& species, Size board, int regions) {
  for (const Founders& founders : species.founders) {
    for (const Box& box : fixed_boxes(founders)) {
      if (!board.holds({box.right(), box.bottom()})) return &founders;
    }
  }
  const std::vector<const Founders*> pieces = loose_pieces(species);
  const Size region = Tiling(board, regions).smallest();
  const Size plot = Tiling(region, static_cast<int>(pieces.size())).smallest();
  for (const Founders* piece : pieces) {
    const Size size = pattern_of(*piece).is_soup() ? Size{1, 1} : pattern_of(*piece).size;
    if (!plot.holds(size) && !plot.holds(size.turned())) return piece;
  }
  return nullptr;
}

Size board_or(const Settings& world, int otherwise) {
  const auto side = [&](const char* name) {
    const auto given = static_cast<int>(world.integer(name));
    return given > 0 ? given : otherwise;
  };
  return {side("width"), side("height")};
}

Size board_size(const RoundSetup& setup) {
  const Size largest = board_or(setup.world, kLongestFittedSide);
  if (largest == board_or(setup.world, 0)) return largest;

  std::vector<Wish> wishes;
  wishes.reserve(setup.species.size());
  for (const Species& species : setup.species) wishes.push_back(wish_of(species));
  const int regions = count_regions(setup);
  // A side that was given may keep the wishes from ever being met.
  const double enough = comfort(largest, regions, wishes);
  for (int side = kShortestFittedSide; side < kLongestFittedSide; side += kFittingStep) {
    const Size board = board_or(setup.world, side);
    if (comfort(board, regions, wishes) >= enough && holds_all(board, regions, setup)) return board;
  }
  return largest;
}

}  // namespace palestra::life
