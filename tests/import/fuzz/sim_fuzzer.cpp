#include "checks.hpp"
#include "import/readers/sim_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace palestra::darwinbots::files;
  return fuzz_binary(data, size, [](BinaryItems& in) {
    palestra::Diagnostics warnings;
    for (const SavedSpecies& species : read_sim(in, check_bot, warnings).world.species) {
      check_name(species.file);
    }
  });
}
