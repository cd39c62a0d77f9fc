#include "store/records.hpp"

#include <bit>
#include <concepts>
#include <limits>

#include "core/base/hash.hpp"

namespace palestra {
namespace {

constexpr std::size_t kLengthBytes = 4, kHashBytes = 8;
constexpr char kJobTag = 'J', kRoundTag = 'R';

void put_fixed(std::string& bytes, std::uint64_t value, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) bytes += static_cast<char>(value >> 8 * i);
}

std::uint64_t get_fixed(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) {
    value = value << 8 | static_cast<unsigned char>(bytes[i]);
  }
  return value;
}

// The layout of each payload, for the Encoder and the Decoder alike.
template <class Coder, class T>
void layout(Coder& code, T& item) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::same_as<Plain, JobRecord>) {
    code(item.signature.number, item.replaces_output, item.job);
  } else if constexpr (std::same_as<Plain, Foul>) {
    code(item.species, item.cycle, item.act);
  } else if constexpr (std::same_as<Plain, Sample>) {
    code(item.cycle, item.species, item.population, item.energy);
  } else {
    auto& result = item.result;
    code(item.key, item.seconds, item.rank, result.winner, result.ending, result.cycles,
         result.agent_cycles, result.digest, result.carry, result.note, result.fouls, result.trace);
  }
}

// Hashes and reals take 8 bytes. Other numbers are zigzag varints; lists start with their length.
struct Encoder {
  template <class... Ts>
  void operator()(const Ts&... values) {
    (put(values), ...);
  }

  void put(std::uint64_t value) { put_fixed(bytes, value, 8); }
  void put(double value) { put(std::bit_cast<std::uint64_t>(value)); }
  void put(bool value) { put(int{value}); }
  void put(Ending value) { put(static_cast<int>(value)); }
  void put(std::signed_integral auto value) {
    auto rest = static_cast<std::uint64_t>(value) << 1 ^ (value < 0 ? ~std::uint64_t{0} : 0);
    for (; rest >= 0x80; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
    bytes += static_cast<char>(rest);
  }
  void put(const std::string& text) {
    put(std::ssize(text));
    bytes += text;
  }
  template <class T>
  void put(const std::vector<T>& items) {
    put(std::ssize(items));
    for (const T& item : items) layout(*this, item);
  }

  std::string& bytes;
};

struct Decoder {
  template <class... Ts>
  void operator()(Ts&... values) {
    (get(values), ...);
  }

  std::string_view take(std::size_t count) {
    sound = sound && count <= rest.size();
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(taken.size());
    return taken;
  }

  std::int64_t number(std::int64_t low, std::int64_t high) {
    std::uint64_t zigzag = 0, byte = 0x80;
    for (int shift = 0; shift < 64 && byte >= 0x80; shift += 7) {
      byte = get_fixed(take(1));
      zigzag |= (byte & 0x7F) << shift;
    }
    const auto value = static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
    sound = sound && byte < 0x80 && value >= low && value <= high;
    return sound ? value : 0;
  }

  void get(std::uint64_t& value) { value = get_fixed(take(8)); }
  void get(double& value) { value = std::bit_cast<double>(get_fixed(take(8))); }
  void get(bool& value) { value = number(0, 1) == 1; }
  void get(Ending& value) { value = static_cast<Ending>(number(0, std::ssize(kEndingNames) - 1)); }
  template <std::signed_integral T>
  void get(T& value) {
    value = static_cast<T>(number(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
  }
  void get(std::string& text) { text = take(number(0, std::ssize(rest))); }
  template <class T>
  void get(std::vector<T>& items) {
    for (auto left = number(0, std::ssize(rest)); left > 0 && sound; --left) {
      layout(*this, items.emplace_back());
    }
  }

  std::string_view rest;
  bool sound = true;
};

template <class T>
void append_framed(std::string& bytes, char tag, const T& item) {
  const std::size_t start = bytes.size() + kLengthBytes;
  bytes.resize(start);
  bytes += tag;
  Encoder encoder{bytes};
  layout(encoder, item);
  std::string length;
  put_fixed(length, bytes.size() - start, kLengthBytes);
  bytes.replace(start - kLengthBytes, kLengthBytes, length);
  put_fixed(bytes, Hash().add(std::string_view(bytes).substr(start)).value(), kHashBytes);
}

template <class T>
std::optional<Record> decoded(std::string_view bytes) {
  Decoder decoder{bytes};
  T item;
  layout(decoder, item);
  if (!decoder.sound || !decoder.rest.empty()) return std::nullopt;
  return item;
}

}  // namespace

void append_record(std::string& bytes, const JobRecord& job) { append_framed(bytes, kJobTag, job); }

void append_record(std::string& bytes, const PlayedRound& round) {
  append_framed(bytes, kRoundTag, round);
}

std::size_t record_size(std::string_view bytes) {
  return kLengthBytes + get_fixed(bytes.substr(0, kLengthBytes)) + kHashBytes;
}

std::optional<Record> parse_record(std::string_view bytes) {
  const std::size_t size = record_size(bytes);
  if (size > bytes.size()) return std::nullopt;
  const std::string_view payload = bytes.substr(kLengthBytes, size - kLengthBytes - kHashBytes);
  if (Hash().add(payload).value() != get_fixed(bytes.substr(size - kHashBytes, kHashBytes))) {
    return std::nullopt;
  }
  return parse_payload(payload);
}

std::optional<Record> parse_payload(std::string_view payload) {
  if (payload.starts_with(kJobTag)) return decoded<JobRecord>(payload.substr(1));
  if (payload.starts_with(kRoundTag)) return decoded<PlayedRound>(payload.substr(1));
  return std::nullopt;
}

}  // namespace palestra
