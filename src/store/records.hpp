#pragma once

#include <optional>
#include <ranges>
#include <string>
#include <string_view>

#include "core/base/bytes.hpp"
#include "core/round/signature.hpp"
#include "core/tournament/played_round.hpp"

// The journal's records, in the encoding of core/base/bytes.hpp: a letter for the kind, the
// required fields in order, and then any number of sections. A section is two texts, a later
// field's name and its bytes. Readers pass over the kinds and the sections that they do not know.
namespace palestra {

// What a journal's rounds belong to.
struct JobRecord {
  EngineSignature signature;
  bool replaces_output = false;  // the run began with --fresh: the output beside it is obsolete
  std::string job;

  static void named_fields(auto& self, auto&& visit) {
    visit("engine_signature", self.signature.number);
    visit("replaces_output", self.replaces_output);
    visit("job", self.job);
    visit("signature", self.signature.digests);
  }
  static constexpr int kRequiredFields = 3;

  bool operator==(const JobRecord&) const = default;
};

inline constexpr char kJobKind = 'J', kRoundKind = 'R';

std::string encode_record(const JobRecord& job);
std::string encode_record(const PlayedRound& round);

// Nothing if the record is of another kind, or holds what this release cannot read.
std::optional<JobRecord> decode_job(std::string_view record);
std::optional<PlayedRound> decode_round(std::string_view record);

// Appends an item's required fields, and a section for each later one that is not an empty list.
template <class Item>
void encode_fields(std::string& bytes, const Item& item) {
  Encoder encode(bytes);
  int index = 0;
  Item::named_fields(item, [&]<class Field>(std::string_view name, const Field& field) {
    if (index++ < Item::kRequiredFields) return encode(field);
    if constexpr (std::ranges::range<Field>) {
      if (field.empty()) return;
    }
    std::string section;
    Encoder{section}(field);
    encode(std::string(name), section);
  });
}

// Throws BadBytes.
template <class Item>
Item decode_fields(std::string_view bytes) {
  Item item;
  Decoder decode(bytes);
  int index = 0;
  Item::named_fields(item, [&](std::string_view /*name*/, auto& field) {
    if (index++ < Item::kRequiredFields) decode(field);
  });
  while (!decode.at_end()) {
    const auto tag = decode.read<std::string>();
    const auto section = decode.read<std::string>();
    Item::named_fields(item, [&](std::string_view name, auto& field) {
      if (name == tag) Decoder{section}(field);
    });
  }
  return item;
}

}  // namespace palestra
