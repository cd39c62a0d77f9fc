#include "store/frames.hpp"

#include <limits>
#include <stdexcept>

#include "core/base/bytes.hpp"
#include "core/base/hash.hpp"

namespace palestra {
namespace {

constexpr std::size_t kHashBytes = 8;

std::size_t head_bytes(Framing framing) { return framing == Framing::kChecked ? 8 : 4; }

// The first 8 bytes of a checked frame. A plain one has the low 4 of them.
std::uint64_t head_for(std::uint32_t length) { return Hash().add(length).value() << 32 | length; }

}  // namespace

void append_frame(std::string& bytes, std::string_view payload, Framing framing) {
  if (payload.size() > std::numeric_limits<std::uint32_t>::max()) {
    throw std::runtime_error("a round of 4 GiB cannot be stored; raise contest.trace_every");
  }
  const std::size_t start = bytes.size();
  Encoder encode(bytes);
  encode(head_for(static_cast<std::uint32_t>(payload.size())));
  bytes.resize(start + head_bytes(framing));
  bytes += payload;
  encode(Hash().add(payload).value());
}

std::optional<std::size_t> frame_size(std::string_view bytes, Framing framing) {
  if (bytes.size() < kFrameHead) return kFrameHead;
  const auto head = Decoder(bytes).read<std::uint64_t>();
  const auto length = static_cast<std::uint32_t>(head);
  if (framing == Framing::kChecked && head != head_for(length)) return std::nullopt;
  return head_bytes(framing) + length + kHashBytes;
}

std::optional<std::string_view> frame_payload(std::string_view bytes, Framing framing) {
  const std::optional<std::size_t> size = frame_size(bytes, framing);
  if (!size || *size > bytes.size()) return std::nullopt;
  const std::size_t start = head_bytes(framing), end = *size - kHashBytes;
  const std::string_view payload = bytes.substr(start, end - start);
  if (Hash().add(payload).value() != Decoder(bytes.substr(end)).read<std::uint64_t>()) {
    return std::nullopt;
  }
  return payload;
}

}  // namespace palestra
