#include "core/worlds/darwinbots/dna/text/loader.hpp"

#include <utility>

#include "core/worlds/darwinbots/dna/text/lint.hpp"
#include "core/worlds/darwinbots/dna/text/listing.hpp"

namespace palestra::darwinbots::dna {

Genome load_genome(const Source& source, Diagnostics& warnings) {
  const Listing listing = read_listing(source);
  Findings findings;
  lint_spelling(listing, findings);
  lint_structure(listing, findings);
  findings.report(source, warnings);

  Tokens stored;
  if (!listing.loses_first_word()) stored.emplace_back();
  for (const Word& word : listing.words) stored.push_back(word.token);
  stored.push_back({Op::kEnd});
  return Genome(std::move(stored));
}

void advise_on_fouls(const Source& source, int level, Diagnostics& warnings) {
  if (level == 0) return;
  Findings findings;
  lint_fouls(read_listing(source), level, findings);
  findings.report(source, warnings);
}

}  // namespace palestra::darwinbots::dna
