#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

namespace palestra {

// Runs a check once for each instruction set that the vector kernels can use on this CPU.
template <class Check>
void on_every_target(Check check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace palestra
