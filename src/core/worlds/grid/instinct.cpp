#include "core/worlds/grid/instinct.hpp"

#include "core/worlds/grid/features.hpp"
#include "core/worlds/grid/kind.hpp"

namespace palestra::grid {

std::shared_ptr<const Instinct> read_instinct(const Source& source, Diagnostics& warnings) {
  const TomlNode file = parse_toml(source);
  const auto no_kind = [&] {
    return InputError(source.at(1), "the species names no kind",
                      "start the file with kind = \"blable\", \"iter\" or a kind of the job's");
  };
  // Such a file may be another world's, and a list of its unknown features would not help.
  if (!rules::sets_key(source, "kind")) throw no_kind();
  auto instinct = std::make_shared<Instinct>();
  instinct->strategies = rules::read_strategies(file, questions(), {"kind", "plant"}, warnings);
  instinct->has_rules = file.find("base") != nullptr || file.find("rule") != nullptr;

  const TomlNode* kind = file.find("kind");
  if (kind == nullptr) throw no_kind();
  instinct->kind = kind_name(std::get<std::string>(kind->as(Setting::text("kind", "", ""))));
  instinct->kind_line = kind->where.line - source.first_line + 1;

  if (const TomlNode* plant = file.find("plant")) {
    instinct->implied.set("plant", plant->as(Setting::flag("plant", false, "")));
  } else if (instinct->kind == kDefaultPlantKind) {
    instinct->implied.set("plant", true);
  }

  const TomlNode* target = file.find("target");
  if (target != nullptr && !instinct->strategies[kMoveQuestion].uses(kDistanceToTarget)) {
    warnings.push_back({target->where, "a target is chosen, but no move is scored by it",
                        "use target_distance in the base or in a [[rule]]"});
  }
  instinct->fingerprint =
      Hash().add(instinct->kind).add(rules::fingerprint(instinct->strategies)).value();
  instinct->summary = instinct->kind + ", " + rules::summary(instinct->strategies);
  return instinct;
}

}  // namespace palestra::grid
