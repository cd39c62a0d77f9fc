#include "core/round/snapshot.hpp"

#include <bit>

#include "core/round/round_spec.hpp"

namespace palestra {
namespace {

constexpr std::size_t kChecksumBytes = sizeof(std::uint64_t);

// A hash of how the world's sample rounds are saved and how they end. It changes by itself with the
// rules and with the layout of a snapshot, so nobody has to remember to raise a version.
std::uint64_t layout_of(const WorldType& type) {
  Hash hash;
  hash.add(type.info().name).add(type.info().rules_version).add(kRefereeVersion);
  for (const SampleRound& sample : type.signature_rounds()) {
    const RoundSetup setup = set_up(type, sample.spec);
    Referee referee(type, setup);
    for (; !referee.finished(); referee.step()) {
      if (!std::has_single_bit(static_cast<std::uint64_t>(referee.cycle()))) continue;
      std::string bytes;
      Encoder encoder(bytes);
      referee.save(encoder);
      hash.add(bytes);
    }
    hash.add(referee.result().digest);
  }
  return hash.value();
}

}  // namespace

std::uint64_t Snapshots::layout() const {
  std::call_once(layout_known_, [&] { layout_ = layout_of(type_); });
  return layout_;
}

std::string Snapshots::save(const Referee& referee, std::uint64_t history, double seconds) const {
  std::string bytes;
  Encoder encoder(bytes);
  encoder(layout(), history, seconds);
  referee.save(encoder);
  encoder(Hash().add(bytes).value());
  return bytes;
}

std::optional<Snapshots::Restored> Snapshots::restore(const RoundSetup& setup,
                                                      std::uint64_t history,
                                                      std::string_view snapshot) const {
  try {
    Decoder::require(snapshot.size() > kChecksumBytes);
    const std::string_view body = snapshot.substr(0, snapshot.size() - kChecksumBytes);
    Decoder::require(Hash().add(body).value() ==
                     Decoder(snapshot.substr(body.size())).read<std::uint64_t>());
    Decoder decoder(body);
    Decoder::require(decoder.read<std::uint64_t>() == layout());
    Decoder::require(decoder.read<std::uint64_t>() == history);
    const auto seconds = decoder.read<double>();
    Restored restored{Referee(type_, setup, decoder), seconds};
    Decoder::require(decoder.at_end());
    return restored;
  } catch (const BadBytes&) {
    return std::nullopt;
  }
}

}  // namespace palestra
