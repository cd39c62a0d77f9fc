// Prints each world's engine signature, for scripts/signatures to compare between builds. It fails
// if the plain twins or any of this CPU's vector instruction sets give another.
#include <hwy/targets.h>

#include <cinttypes>
#include <cstdio>

#include "core/round/signature.hpp"
#include "core/worlds/registry.hpp"

int main() {
  const auto targets = hwy::SupportedAndGeneratedTargets();
  int status = 0;
  for (const palestra::WorldType* type : palestra::built_in_worlds()) {
    const char* world = type->info().name.c_str();
    const std::uint64_t plain = palestra::engine_signature(*type, true).number;
    std::printf("%s %016" PRIx64 "\n", world, plain);
    for (const auto target : targets) {
      hwy::SetSupportedTargetsForTest(target);
      hwy::GetChosenTarget().Update(target);
      if (palestra::engine_signature(*type).number == plain) continue;
      std::fprintf(stderr, "%s differs from its plain twin on %s\n", world,
                   hwy::TargetName(target));
      status = 1;
    }
  }
  for (const auto target : targets) std::fprintf(stderr, "%s ", hwy::TargetName(target));
  return status;
}
