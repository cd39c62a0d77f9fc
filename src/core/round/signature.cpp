#include "core/round/signature.hpp"

#include <cassert>

#include "core/base/text.hpp"
#include "core/round/referee.hpp"
#include "core/round/round_spec.hpp"

namespace palestra {

EngineSignature engine_signature(const WorldType& type, bool plain) {
  const WorldInfo& world = type.info();
  EngineSignature signature;
  signature.digests["rules_version"] = world.rules_version;
  signature.digests["referee_version"] = kRefereeVersion;
  Hash number;
  number.add(world.name).add(world.rules_version).add(kRefereeVersion);
  for (const SampleRound& sample : type.signature_rounds()) {
    RoundSetup setup = set_up(type, sample.spec);
    setup.plain = plain;
    const std::uint64_t digest = play_round(type, setup).digest;
    assert(!signature.digests.contains(sample.name));
    signature.digests[sample.name] = digest;
    if (!sample.added_later) number.add(digest);
  }
  signature.number = number.value();
  return signature;
}

std::optional<std::string> disagreement(const EngineSignature& stored, const EngineSignature& own) {
  Texts differing;
  for (const auto& [name, digest] : stored.digests) {
    const auto found = own.digests.find(name);
    if (found != own.digests.end() && found->second != digest) differing.push_back(in_quotes(name));
  }
  if (stored.digests.empty() ? stored.number == own.number : differing.empty()) return std::nullopt;
  std::string phrase = "the engine signature was " + hex_text(stored.number);
  phrase += stored.number == own.number ? ", as it is here" : " and is " + hex_text(own.number);
  if (!differing.empty()) phrase += ", with another " + join(differing, ", ");
  return phrase;
}

}  // namespace palestra
