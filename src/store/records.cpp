#include "store/records.hpp"

namespace palestra {
namespace {

std::string encode_as(char kind, const auto& item) {
  std::string record(1, kind);
  encode_fields(record, item);
  return record;
}

template <class Item>
std::optional<Item> decode_as(char kind, std::string_view record) {
  if (!record.starts_with(kind)) return std::nullopt;
  try {
    return decode_fields<Item>(record.substr(1));
  } catch (const BadBytes&) {
    return std::nullopt;
  }
}

}  // namespace

std::string encode_record(const JobRecord& job) { return encode_as(kJobKind, job); }

std::string encode_record(const PlayedRound& round) { return encode_as(kRoundKind, round); }

std::optional<JobRecord> decode_job(std::string_view record) {
  return decode_as<JobRecord>(kJobKind, record);
}

std::optional<PlayedRound> decode_round(std::string_view record) {
  std::optional<PlayedRound> round = decode_as<PlayedRound>(kRoundKind, record);
  if (round && static_cast<std::size_t>(round->result.ending) >= std::size(kEndingNames)) {
    return std::nullopt;
  }
  return round;
}

}  // namespace palestra
