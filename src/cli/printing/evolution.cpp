#include "cli/printing/evolution.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "cli/printing/figures.hpp"
#include "cli/printing/output.hpp"
#include "core/tournament/formats/evolve/evolution.hpp"

namespace palestra {
namespace {

constexpr std::size_t kMostChangesTold = 30;

void print_changes(Document& document, const Evolution& evolution) {
  std::vector<Texts> rows;
  int best = 0;
  for (const Generation& generation : evolution.generations) {
    if (std::exchange(best, generation.best) == generation.best) continue;
    const Candidate& one = evolution.candidates[best];
    rows.push_back(
        {std::to_string(generation.spent), percent_text(generation.won),
         fmt::format("{:+.2f}", std::round(100 * generation.gain) / 100 + 0.0),
         one.operation + (one.donor.empty() ? "" : " from " + one.donor) + ": " + one.detail});
  }
  if (rows.empty()) return;
  if (rows.size() > kMostChangesTold) {
    document.heading(fmt::format("The last {} of {} changes:", kMostChangesTold, rows.size()));
    rows.erase(rows.begin(), rows.end() - kMostChangesTold);
  }
  rows.insert(rows.begin(), {"Rounds spent", "Won", "Gain in score", "Change"});
  document.table(rows, ">>><");
}

Texts proof_line(const std::string& rival, const Share& start, const Share& best) {
  const auto interval = [](const Share& share) {
    return fmt::format("{:.0f} to {:.0f}%", 100 * share.low, 100 * share.high);
  };
  return {rival, percent_text(start.value), interval(start), percent_text(best.value),
          interval(best)};
}

void print_proof(Document& document, const Summary& summary, const Evolution& evolution) {
  document.heading(fmt::format("Rounds won in the proof, of {} against each rival on new seeds:",
                               evolution.proof[0].rounds));
  std::vector<Texts> rows = {{"Rival", "Start", "95% interval", "Best", "95% interval"}};
  Texts verdicts;
  for (const bool holdout : {false, true}) {
    const std::optional<ProofTotal> total = proof_total(evolution.proof, holdout);
    if (!total) continue;
    for (const ProofRow& row : evolution.proof) {
      if (row.holdout != holdout) continue;
      rows.push_back(proof_line("  " + summary.species[row.species], row.start(), row.best()));
    }
    rows.push_back(proof_line(holdout ? "The holdout" : "The field", total->start, total->best));
    verdicts.push_back(fmt::format(
        "Against the {}, the best is {} the start: it wins {} where the start wins {} (p {}).",
        holdout ? "holdout" : "field", total->better() ? "better than" : "no better than",
        percent_text(total->best.value), percent_text(total->start.value),
        total->p_value < 0.001 ? "< 0.001" : fmt::format("= {:.3f}", total->p_value)));
  }
  document.table(rows, "<>>>>");
  for (const std::string& verdict : verdicts) document.line(verdict);
  document.line(fmt::format("A gain is claimed only at p <= {}.", kProofErrorRate));
}

}  // namespace

void print_evolution(Document& document, const Summary& summary) {
  const Evolution& evolution = *summary.results.evolution;
  const Candidate& best = evolution.candidates[evolution.best()];
  document.line(fmt::format("{} bred from {}, and {} of {} spent.",
                            counted(std::ssize(evolution.bred()), "candidate"),
                            evolution.candidates[0].entrant->name, evolution.spent(),
                            counted(evolution.budget, "round")));
  const char* so_far = summary.results.complete ? "" : " so far";
  if (evolution.best() == 0) {
    document.line(fmt::format("The best{} is the start itself.", so_far));
  } else {
    document.line(fmt::format("The best{} is {}, of generation {}.", so_far, best.entrant->name,
                              best.generation));
  }
  print_changes(document, evolution);
  if (!evolution.proof.empty()) {
    print_proof(document, summary, evolution);
  } else if (evolution.best() != 0) {
    document.line("These figures chose the best, so they flatter it. The proof is still to come.");
  }
}

}  // namespace palestra
