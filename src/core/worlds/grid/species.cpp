#include "core/worlds/grid/species.hpp"

#include "core/worlds/grid/features.hpp"
#include "core/worlds/grid/kind.hpp"

namespace palestra::grid {

std::shared_ptr<const GridSpecies> read_species(const Source& source, Diagnostics& warnings) {
  const TomlNode file = parse_toml(source);
  const auto no_kind = [&] {
    return InputError(source.at(1), "the species names no kind",
                      "start the file with kind = \"blable\", \"iter\" or a kind of the job's");
  };
  // Such a file may be another world's, and a list of its unknown features would not help.
  if (!rules::sets_key(source, "kind")) throw no_kind();
  auto parsed = std::make_shared<GridSpecies>();
  parsed->strategies = rules::read_strategies(file, questions(), {"kind", "plant"}, warnings);
  parsed->has_rules = file.find("base") != nullptr || file.find("rule") != nullptr;

  const TomlNode* kind = file.find("kind");
  if (kind == nullptr) throw no_kind();
  parsed->kind = kind_name(std::get<std::string>(kind->as(Setting::text("kind", "", ""))));
  parsed->kind_line = kind->where.line - source.first_line + 1;

  if (const TomlNode* plant = file.find("plant")) {
    parsed->implied.set("plant", plant->as(Setting::flag("plant", false, "")));
  } else if (parsed->kind == kDefaultPlantKind) {
    parsed->implied.set("plant", true);
  }

  const TomlNode* target = file.find("target");
  if (target != nullptr && !parsed->strategies[kMoveQuestion].uses(kDistanceToTarget)) {
    warnings.push_back({target->where, "a target is chosen, but no move is scored by it",
                        "use target_distance in the base or in a [[rule]]"});
  }
  parsed->fingerprint =
      Hash().add(parsed->kind).add(rules::fingerprint(parsed->strategies)).value();
  parsed->summary = parsed->kind + ", " + rules::summary(parsed->strategies);
  return parsed;
}

}  // namespace palestra::grid
