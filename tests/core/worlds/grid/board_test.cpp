#include "core/round/presets.hpp"
#include "core/worlds/grid/field.hpp"

namespace palestra::grid {
namespace {

using testing::ElementsAre;

constexpr Board kSeven{7, 7};

std::vector<int> neighbours_of(int cell) {
  std::vector<int> cells;
  kSeven.for_each_neighbour(kSeven.place(cell),
                            [&](int, int index) { cells.push_back(index + 1); });
  return cells;
}

TEST(GridBoard, KnowsTheBordersOfSevenBySeven) {
  const std::pair<int, unsigned> cases[] = {{8, Board::kLeft},
                                            {29, Board::kLeft},
                                            {35, Board::kRight},
                                            {42, Board::kRight},
                                            {4, Board::kTop},
                                            {45, Board::kBottom},
                                            {25, 0}};
  for (const auto& [cell, border] : cases) EXPECT_EQ(kSeven.borders(kSeven.place(cell)), border);
  for (int cell = 1; cell <= 49; ++cell) {
    const bool corner = cell == 1 || cell == 7 || cell == 43 || cell == 49;
    EXPECT_EQ(kSeven.is_corner(kSeven.place(cell)), corner) << cell;
    EXPECT_EQ(neighbours_of(cell).size(), corner ? 3 : kSeven.borders(kSeven.place(cell)) ? 5 : 8);
  }
  EXPECT_THAT(neighbours_of(8), ElementsAre(1, 2, 9, 15, 16));
}

TEST(GridBoard, BordersFollowFromTheCellsNumber) {
  for (const Board board : {Board{50, 44}, Board{1, 5}, Board{5, 1}, Board{1, 1}}) {
    const int w = board.width, h = board.height;
    for (int p = 1; p <= w * h; ++p) {
      EXPECT_EQ(board.number(board.place(p)), p);
      EXPECT_EQ(board.borders(board.place(p)),
                ((p - 1) % w == 0) * Board::kLeft + (p % w == 0) * Board::kRight +
                    (p <= w) * Board::kTop + (p > w * h - w) * Board::kBottom);
    }
  }
}

TEST(GridBoard, Has2200CellsOr10000InTheLargePreset) {
  const Board usual = board_of(resolve_preset(world_type().info(), "").world);
  const Board large = board_of(resolve_preset(world_type().info(), "large").world);
  EXPECT_THAT((std::array{usual.width, usual.height, large.width, large.height}),
              ElementsAre(50, 44, 100, 100));
}

}  // namespace
}  // namespace palestra::grid
