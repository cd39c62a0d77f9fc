// Any text is refused or loads. What loads can be written and loaded again, and does the same on
// every path.

#include <cstdlib>

#include "core/worlds/darwinbots/dna/subject.hpp"
#include "core/worlds/darwinbots/dna/text/loader.hpp"
#include "core/worlds/darwinbots/dna/text/writer.hpp"

namespace palestra::darwinbots::dna {
namespace {

void check_paths(const Genome& genome) {
  const Prices prices = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  Subject plain(genome, Path::kPlain, prices);
  Subject portable(genome, Path::kPortable, prices);
  Subject native(genome, Path::kNative, prices);
  for (int run = 0; run < 4; ++run) {
    for (Subject* subject : {&plain, &portable, &native}) {
      subject->run();
      if (!subject->agrees_with(plain)) std::abort();
    }
    for (int cell = 1; cell < 10; ++cell) {
      const auto value = static_cast<std::int16_t>((cell - 5) * (run == 2 ? 8000 : 1 - run));
      plain.cells[cell] = portable.cells[cell] = native.cells[cell] = value;
    }
  }
}

void check_text(const Source& source) {
  Diagnostics warnings;
  Genome genome;
  try {
    genome = load_genome(source, warnings);
  } catch (const InputError&) {
    return;
  }
  advise_on_fouls(source, 2, warnings);
  if (load_genome({"again.txt", bot_file(genome)}, warnings) != genome) std::abort();
  check_paths(genome);
}

}  // namespace
}  // namespace palestra::darwinbots::dna

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  palestra::darwinbots::dna::check_text({"bot.txt", std::string(data, data + size)});
  return 0;
}
