#include "core/base/maths.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/base/random.hpp"

namespace palestra {
namespace {

TEST(Maths, AgreesWithTheCLibrary) {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    const double x = (random.uniform() - 0.5) * (i % 2 == 0 ? 20 : 2e7);
    const double y = (random.uniform() - 0.5) * 20;
    const double size = std::fabs(x);
    ASSERT_NEAR(maths::sin(x), std::sin(x), 4e-16) << x;
    ASSERT_NEAR(maths::cos(x), std::cos(x), 4e-16) << x;
    ASSERT_NEAR(maths::atan2(y, x), std::atan2(y, x), 1e-15) << x;
    ASSERT_NEAR(maths::atan(x), std::atan(x), 1e-15) << x;
    ASSERT_NEAR(maths::log(size), std::log(size), 4e-15) << x;
    ASSERT_NEAR(maths::exp(y * 30) / std::exp(y * 30), 1, 1e-15) << y;
    ASSERT_NEAR(maths::pow(size, y) / std::pow(size, y), 1, 1e-13) << x;
    ASSERT_NEAR(maths::cbrt(x) / std::cbrt(x), 1, 1e-15) << x;
  }
}

TEST(Maths, Log2IsExactForPowersOfTwo) {
  for (int power = -20; power < 40; ++power) EXPECT_EQ(maths::log2(std::ldexp(1, power)), power);
}

TEST(Maths, RoundsHalvesToEven) {
  EXPECT_EQ(maths::round_even(2.5), 2);
  EXPECT_EQ(maths::round_even(3.5), 4);
  EXPECT_EQ(maths::round_even(-2.5), -2);
  EXPECT_EQ(maths::round_even(2.51), 3);
}

TEST(Random, DrawsHaveTheStatedMoments) {
  constexpr int kDraws = 100000;
  Random random(2);
  double sum = 0, squares = 0, faces[6] = {};
  for (int i = 0; i < kDraws; ++i) {
    const double x = random.normal();
    sum += x;
    squares += x * x;
    ++faces[random.between(-2, 3) + 2];
  }
  EXPECT_NEAR(sum / kDraws, 0, 0.015);
  EXPECT_NEAR(squares / kDraws, 1, 0.02);
  for (const double count : faces) EXPECT_NEAR(count / kDraws, 1.0 / 6, 0.005);
}

}  // namespace
}  // namespace palestra
