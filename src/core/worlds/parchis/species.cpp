#include "core/worlds/parchis/species.hpp"

#include "core/worlds/parchis/features.hpp"

namespace palestra::parchis {

std::shared_ptr<const ParchisSpecies> read_species(const Source& source, Diagnostics& warnings) {
  const TomlNode file = parse_toml(source);
  if (file.children.empty()) {
    throw InputError(source.at(1), "the strategy is empty",
                     "give a base or a [[rule]], or noise = 1 for a player that moves at random");
  }
  auto parsed = std::make_shared<ParchisSpecies>();
  parsed->strategies = rules::read_strategies(file, questions(), {}, warnings);
  parsed->fingerprint = rules::fingerprint(parsed->strategies);
  parsed->summary = rules::summary(parsed->strategies);
  return parsed;
}

}  // namespace palestra::parchis
