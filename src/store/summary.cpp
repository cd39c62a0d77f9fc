#include "store/summary.hpp"

#include "core/base/text.hpp"
#include "core/tournament/formats/evolve/evolution.hpp"

namespace palestra {

Summary summarise(const Plan& plan, Results results) {
  constexpr const char* kModes[] = {"contest", "study", "survival"};
  constexpr const char* kRules[] = {"margin", "sprt", "fixed", "survival"};
  Summary summary{plan.type().info().name, plan.format(), plan.replicates()};
  for (const Species& species : plan.species()) summary.species.push_back(species.name);
  if (results.evolution) {
    for (const Candidate& one : results.evolution->bred())
      summary.species.push_back(one.entrant->name);
  }
  for (int index = 0; index < plan.variant_count(); ++index) {
    Texts parts;
    for (const Value& value : plan.sweep_point(index)) {
      parts.push_back(plan.job().sweep[parts.size()].key + " = " + toml_text(value));
    }
    const Plan::Variant& variant = plan.variant(index);
    summary.variants.push_back({join(parts, ", "), kModes[static_cast<int>(variant.rules.mode)],
                                kRules[static_cast<int>(variant.rule.kind)]});
  }
  summary.results = std::move(results);
  return summary;
}

}  // namespace palestra
