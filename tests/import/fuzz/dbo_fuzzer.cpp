#include "checks.hpp"
#include "import/readers/bot_record.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace palestra::darwinbots::files;
  return fuzz_binary(data, size, [](BinaryItems& in) { read_dbo(in, check_bot); });
}
