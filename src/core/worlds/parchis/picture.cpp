#include "core/worlds/parchis/picture.hpp"

#include <algorithm>
#include <string>

namespace palestra::parchis {
namespace {

// A square is 1 long and kWide across. An arm is three squares across and eight long.
constexpr float kWide = 2, kRows = 8, kMiddle = 3 * kWide, kSide = 2 * kRows + kMiddle;
constexpr float kRadius = 0.4F;
constexpr float kFaint = 0.1F, kMarked = 0.35F, kStrong = 0.55F;

// Shapes are given for the first seat, whose arm points down, and turned anticlockwise.
Scene::Area turned(Scene::Area area, int quarters) {
  for (; quarters > 0; --quarters) {
    area = {area.y, kSide - area.x - area.width, area.height, area.width};
  }
  return area;
}

// Columns count from the left of the arm, and rows from its outer end.
Scene::Area arm_area(int arm, int column, int row) {
  return turned({kRows + kWide * column, kSide - 1 - row, kWide, 1}, arm % kSeats);
}

// The track runs up the right of one arm, out along the left of the next, and across its end.
Scene::Area square_area(int square) {
  const int arm = (square - 1) / kArm, step = (square - 1) % kArm;
  if (step < 8) return arm_area(arm, 2, step);
  return step < 16 ? arm_area(arm + 1, 0, 15 - step) : arm_area(arm + 1, 1, 0);
}

Scene::Area place_area(int seat, int progress) {
  if (progress == kYard) return turned({kSide - kRows + 2, kSide - kRows + 2, 4, 4}, seat);
  if (progress == kGoal) return turned({kRows + 1, kSide - kRows - 1, kMiddle - 2, 1}, seat);
  if (progress >= kLane) return arm_area(seat, 1, progress - kLane + 1);
  return square_area(square_of(seat, progress));
}

// Pieces that share an area stand in a row along its longer side.
Scene::Disc piece_disc(const Board& board, Piece piece, int species) {
  const Scene::Area area = place_area(piece.seat, board[piece]);
  const std::vector<Piece> there = board.occupants(piece.seat, board[piece]);
  const float slots = there.empty() ? kPieces : there.size();
  const float slot =
      there.empty() ? piece.number : std::find(there.begin(), there.end(), piece) - there.begin();
  const float along = (slot + 0.5F) / slots;
  const bool across = area.width >= area.height;
  return {area.x + area.width * (across ? along : 0.5F),
          area.y + area.height * (across ? 0.5F : along), kRadius, species};
}

}  // namespace

Scene draw(const Board& board, const std::array<int, kSeats>& species) {
  Scene scene{kSide, kSide};
  const auto add = [&](const Scene::Area& area, int colour, float strength, std::string label) {
    constexpr float kGap = 0.04F;
    scene.areas.push_back({area.x + kGap, area.y + kGap, area.width - 2 * kGap,
                           area.height - 2 * kGap, colour, strength, std::move(label)});
  };
  for (int square = 1; square <= kSquares; ++square) {
    const int seat = (square - 1) / kArm;
    const int colour = square == square_of(seat, kStart) ? species[seat] : Scene::kNeutral;
    add(square_area(square), colour, is_safe(square) ? kMarked : kFaint, std::to_string(square));
  }
  for (int seat = 0; seat < kSeats; ++seat) {
    add(place_area(seat, kYard), species[seat], kMarked, "");
    for (int at = kLane; at <= kGoal; ++at) {
      add(place_area(seat, at), species[seat], at == kGoal ? kStrong : kMarked, "");
    }
    for (int number = 0; number < kPieces && species[seat] != Scene::kNeutral; ++number) {
      scene.discs.push_back(piece_disc(board, {seat, number}, species[seat]));
    }
  }
  scene.key = {
      {Scene::Mark::kDisc, Scene::kAnySpecies, "a piece; two of a colour are a barrier"},
      {Scene::Mark::kArea, Scene::kNeutral, "a square where pieces can be captured", kFaint},
      {Scene::Mark::kArea, Scene::kNeutral, "a safe square", kMarked},
      {Scene::Mark::kArea, species[0], "a player's yard, start and lane", kMarked},
      {Scene::Mark::kArea, species[0], "a player's home", kStrong}};
  return scene;
}

}  // namespace palestra::parchis
