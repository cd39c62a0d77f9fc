#include "checks.hpp"
#include "import/readers/set_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace palestra::darwinbots::files;
  return fuzz_text(data, size, [](const auto& source, auto& warnings) {
    for (const SavedSpecies& species : read_set(source, warnings).species) check_name(species.file);
  });
}
