#pragma once

#include <vector>

#include "cli/printing/document.hpp"
#include "core/tournament/standings/totals.hpp"
#include "store/summary.hpp"

namespace palestra {

// Says who won a variant, by what score and under which rule, and whether its rounds show that the
// winner is really better. `totals` are the variant's, best first.
void print_verdicts(Document& document, const Summary& summary, int variant,
                    const std::vector<Total>& totals);

}  // namespace palestra
