#include "checks.hpp"
#include "job/darwinbots/rates.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace palestra::darwinbots::files;
  return fuzz_text(data, size, read_mrate);
}
