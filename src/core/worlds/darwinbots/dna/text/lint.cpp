#include "core/worlds/darwinbots/dna/text/lint.hpp"

#include <algorithm>
#include <utility>

namespace palestra::darwinbots::dna {

void Findings::add(int line, std::string message, std::string remedy) {
  if (line != 0 && found_.size() >= kMost) {
    dropped_ = true;
    return;
  }
  const auto place = std::ranges::upper_bound(
      found_, line, {}, [](const Diagnostic& finding) { return finding.where.line; });
  found_.insert(place, {{"", line}, std::move(message), std::move(remedy)});
}

void Findings::report(const Source& source, Diagnostics& warnings) const {
  const Location whole_file = source.first_line == 1 ? Location{source.file} : source.at(1);
  for (const auto& [where, message, remedy] : found_) {
    warnings.push_back({where.line == 0 ? whole_file : source.at(where.line), message, remedy});
  }
  if (dropped_) {
    warnings.push_back({whole_file, "more warnings are left out", "mend these and check again"});
  }
}

}  // namespace palestra::darwinbots::dna
