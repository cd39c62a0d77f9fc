// Any text is either refused with a place and a remedy, or read as a sound pattern that comes back
// the same from its own RLE.
#include <cstdlib>
#include <string>

#include "core/worlds/life/species.hpp"

namespace palestra::life {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

// Checks the runs as it writes them.
std::string checked_rle(const LifeSpecies& pattern) {
  std::string text;
  int column = 0, row = 0;
  std::int64_t population = 0;
  for (const Run& run : pattern.runs) {
    require(run.length > 0 && run.row >= row && run.column >= 0);
    require(pattern.size.holds({run.column + run.length, run.row + 1}));
    if (run.row > row) {
      text += std::to_string(run.row - row) + '$';
      column = 0;
    }
    require(column == 0 || run.column > column);
    if (run.column > column) text += std::to_string(run.column - column) + 'b';
    text += std::to_string(run.length) + 'o';
    column = run.column + run.length;
    row = run.row;
    population += run.length;
  }
  require(population > 0 && population == pattern.population);
  require(Size{kLongestSide, kLongestSide}.holds(pattern.size));
  return text;
}

void try_text(const std::string& text) {
  Diagnostics warnings;
  LifeSpecies pattern;
  try {
    pattern = read_species({"fuzz.rle", text}, warnings);
  } catch (const InputError& error) {
    require(error.faults().at(0).where.line > 0 && !error.faults().at(0).remedy.empty());
    return;
  }
  const LifeSpecies again = read_species({"fuzz.rle", checked_rle(pattern)}, warnings);
  require(again.runs == pattern.runs && again.fingerprint == pattern.fingerprint);
  if (pattern.rule) require(parse_rule(pattern.rule->text()) == pattern.rule);
}

}  // namespace
}  // namespace palestra::life

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  palestra::life::try_text({data, data + size});
  return 0;
}
