#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// What surrounds a record on disk, so that its end can be found and damage to it is noticed.
namespace palestra {

enum class Framing : std::uint8_t {
  // The payload's length in 4 bytes, the payload, and its hash in 8, all little-endian. Journal 1
  // and /timing/spare have it.
  kPlain,
  // Journal 2 adds a hash of the length in 4 bytes after it. So a damaged length is never believed,
  // and 8 bytes tell whether a frame starts here.
  kChecked,
};

// So many bytes of a frame tell its size.
inline constexpr std::size_t kFrameHead = 8;

void append_frame(std::string& bytes, std::string_view payload, Framing framing);

// How long the frame at the front of `bytes` claims to be, which is more than they hold if it is
// cut short. Nothing if its length is known to be damaged.
std::optional<std::size_t> frame_size(std::string_view bytes, Framing framing);

// The payload of the frame at the front of `bytes`, or nothing if that is cut short or damaged.
std::optional<std::string_view> frame_payload(std::string_view bytes, Framing framing);

}  // namespace palestra
