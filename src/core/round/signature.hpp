#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "core/round/world_type.hpp"

namespace palestra {

// What tells one release of a world's rules from another, by how its sample rounds turn out.
struct EngineSignature {
  // The signature as people see it: one hash of the world's name, the two versions, and the sample
  // rounds that are not `added_later`. Files of results format 1 hold nothing else.
  std::uint64_t number = 0;
  // Of each sample round by name, and "rules_version" and "referee_version" as they are.
  std::map<std::string, std::uint64_t> digests;

  static void fields(auto& self, auto& code) { code(self.number, self.digests); }
  bool operator==(const EngineSignature&) const = default;
};

// Plays the world's sample rounds.
EngineSignature engine_signature(const WorldType& type, bool plain = false);

// Why rounds that were stored under one signature cannot be used under another, as a phrase, or
// nothing if they can: the names that both have must agree. With no names, the numbers must.
std::optional<std::string> disagreement(const EngineSignature& stored, const EngineSignature& own);

}  // namespace palestra
