#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "core/round/signature.hpp"
#include "core/tournament/played_round.hpp"

// The journal's records. Users keep journals across releases and machines, so the bytes are laid
// down here rather than by a serialization library: the payload's length in 4 bytes, the payload,
// and its hash in 8, all little-endian.
namespace palestra {

// What the rounds that follow belong to.
struct JobRecord {
  EngineSignature signature;
  bool replaces_output = false;  // the run began with --fresh: the output beside it is obsolete
  std::string job;

  bool operator==(const JobRecord&) const = default;
};

using Record = std::variant<JobRecord, PlayedRound>;

void append_record(std::string& bytes, const JobRecord& job);
void append_record(std::string& bytes, const PlayedRound& round);

// How long the record at the front of `bytes` claims to be; more than they hold if it is torn.
std::size_t record_size(std::string_view bytes);

// The record at the front of `bytes`, or nothing if it is torn or damaged.
std::optional<Record> parse_record(std::string_view bytes);

// The same for a payload alone, whose hash has been checked.
std::optional<Record> parse_payload(std::string_view payload);

}  // namespace palestra
