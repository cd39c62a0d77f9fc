#include <bit>

#include "core/worlds/darwinbots/state/bot.hpp"

namespace palestra::darwinbots {
namespace {

constexpr float kLeafyRadius = 415;  // with a full load of chloroplasts

double bare_radius(double body) {
  return maths::cbrt(maths::log(body) * body * 905 * 0.75 / maths::kPi);
}

// Every plant needs a new radius twice a cycle, so it is looked up by the body's excess over 1.
// The top bits of that float choose one of 16 pieces to the octave, and each piece is a cubic.
constexpr float kLeastExcess = 0x1p-23F, kMostExcess = 32767;
constexpr int kPieceShift = 19;
constexpr std::uint32_t kFirstPiece = std::bit_cast<std::uint32_t>(kLeastExcess) >> kPieceShift;
constexpr std::uint32_t kPieces =
    (std::bit_cast<std::uint32_t>(kMostExcess) >> kPieceShift) + 1 - kFirstPiece;

// Coefficients in the distance from the start of the piece, from Newton's differences.
const std::array<std::array<float, 4>, kPieces> kRadiusPieces = [] {
  std::array<std::array<float, 4>, kPieces> table{};
  for (std::uint32_t piece = 0; piece < kPieces; ++piece) {
    const double start = std::bit_cast<float>((kFirstPiece + piece) << kPieceShift);
    const double step =
        (std::bit_cast<float>((kFirstPiece + piece + 1) << kPieceShift) - start) / 3;
    std::array<double, 4> d{};
    for (int i = 0; i < 4; ++i) d[i] = bare_radius(1 + start + i * step);
    for (int order = 1; order < 4; ++order) {
      for (int i = 3; i >= order; --i) d[i] -= d[i - 1];
    }
    table[piece] = {static_cast<float>(d[0]),
                    static_cast<float>((d[1] - d[2] / 2 + d[3] / 3) / step),
                    static_cast<float>((d[2] - d[3]) / (2 * step * step)),
                    static_cast<float>(d[3] / (6 * step * step * step))};
  }
  return table;
}();

}  // namespace

float radius_of(float body, float chloroplasts) {
  float bare = 0;
  if (body > 1) {
    const float excess = at_most(body - 1, kMostExcess);
    const std::uint32_t top = std::bit_cast<std::uint32_t>(excess) >> kPieceShift;
    const auto& c = kRadiusPieces[top - kFirstPiece];
    const float x = excess - std::bit_cast<float>(top << kPieceShift);
    bare = c[0] + x * (c[1] + x * (c[2] + x * c[3]));
  }
  return at_least(bare + (kLeafyRadius - bare) * (chloroplasts * (1 / kFull)), 1);
}

}  // namespace palestra::darwinbots
