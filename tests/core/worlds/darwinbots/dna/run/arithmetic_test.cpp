#include "core/worlds/darwinbots/dna/run/arithmetic.hpp"

#include <gtest/gtest.h>

namespace palestra::darwinbots::dna {
namespace {

TEST(DnaAngle, AgreesWithItsPlainTwinAtEveryOffsetNearby) {
  for (Int x = -150; x <= 150; ++x) {
    for (Int y = -150; y <= 150; ++y) {
      ASSERT_EQ(angle_to({}, x, y), units_of_offset(static_cast<float>(x), static_cast<float>(-y)))
          << x << ", " << y;
    }
  }
}

TEST(DnaAngle, AgreesWithItsPlainTwinFarAwayAndInAScaledField) {
  Random random(1);
  for (int trial = 0; trial < 200'000; ++trial) {
    Host host;
    host.x = static_cast<float>(32000 * random.uniform());
    host.y = static_cast<float>(32000 * random.uniform());
    host.scale_x = random.coin() ? 1 : 2.5F;
    const Int most = trial % 10 == 0 ? kLargestInt : kLargestStored;
    const Int x = random.between(-most, most);
    const Int y = random.between(-most, most);
    ASSERT_EQ(angle_to(host, x, y), units_of_offset(static_cast<float>(x) - host.x / host.scale_x,
                                                    host.y - static_cast<float>(y)))
        << x << ", " << y << " from " << host.x << ", " << host.y;
  }
}

}  // namespace
}  // namespace palestra::darwinbots::dna
