#include "import/readers/binary_items.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <utility>

namespace palestra::darwinbots::files {
namespace {

constexpr std::string_view kMark = "\xFE\xFE\xFE";
constexpr std::int64_t kWindowBytes = 1 << 15, kLongestText = 1024;
constexpr const char* kCutOrDamaged =
    "the file is cut short or damaged, or is from before DarwinBots 2.43";

}  // namespace

double as_decimal(float value) {
  char digits[32];
  double decimal = 0;
  std::from_chars(digits, std::to_chars(digits, std::end(digits), value).ptr, decimal);
  return decimal;
}

BinaryItems::BinaryItems(std::istream& stream, std::string file)
    : stream_(stream), file_(std::move(file)), size_(stream.seekg(0, std::ios::end).tellg()) {
  if (size_ < 0) throw InputError({file_}, "the file cannot be read", "check its permissions");
}

Value BinaryItems::next(Item item) {
  switch (item) {
    case kFlag:
      return unsigned_number(2) != 0;
    case kU8:
      return static_cast<double>(unsigned_number(1));
    case kI16:
      return static_cast<double>(static_cast<std::int16_t>(unsigned_number(2)));
    case kI32:
      return static_cast<double>(static_cast<std::int32_t>(unsigned_number(4)));
    case kF32:
      return as_decimal(std::bit_cast<float>(static_cast<std::uint32_t>(unsigned_number(4))));
    case kF64:
      return std::bit_cast<double>(unsigned_number(8));
    default:
      const std::int64_t length = count(item == kS16 ? kI16 : kI32, 1, "bytes of text");
      std::string text(peek(std::min(length, kLongestText)));
      skip_bytes(length);
      return text;
  }
}

void BinaryItems::refuse(const std::string& message, const std::string& remedy) const {
  throw InputError({file_}, "at byte " + std::to_string(item_offset_) + ", " + message, remedy);
}

int BinaryItems::count(Item item, std::int64_t bytes_each, const char* things) {
  const auto count = static_cast<int>(number(item));
  if (count < 0 || count * bytes_each > left()) {
    refuse(std::to_string(count) + " " + things + " are announced, and " + std::to_string(left()) +
               " bytes are left",
           kCutOrDamaged);
  }
  return count;
}

std::string_view BinaryItems::bytes(std::int64_t size) {
  const std::string_view taken = peek(size);
  skip_bytes(size);
  return taken;
}

void BinaryItems::skip_bytes(std::int64_t size) {
  item_offset_ = std::exchange(offset_, std::min(offset_ + size, size_));
  if (item_offset_ + size > size_) refuse("the file stops before it is complete", kCutOrDamaged);
}

bool BinaryItems::at_mark() { return peek(kMark.size()) == kMark; }

void BinaryItems::take_mark(const char* record) {
  if (bytes(kMark.size()) == kMark) return;
  refuse(std::string("the end of ") + record + " is not where it belongs", kCutOrDamaged);
}

void BinaryItems::skip_past_mark() {
  while (!at_mark()) skip_bytes(1);
  while (peek(1) == kMark.substr(0, 1)) skip_bytes(1);
}

std::string_view BinaryItems::peek(std::int64_t size) {
  size = std::min(size, left());
  if (offset_ < window_offset_ || offset_ + size > window_offset_ + std::ssize(window_)) {
    window_offset_ = item_offset_ = offset_;
    window_.resize(std::min(std::max(size, kWindowBytes), left()));
    if (!stream_.seekg(offset_).read(window_.data(), std::ssize(window_))) {
      refuse("the file cannot be read", "check the disk, and that nothing is writing to the file");
    }
  }
  return std::string_view(window_).substr(offset_ - window_offset_, size);
}

std::uint64_t BinaryItems::unsigned_number(int size) {
  std::uint64_t value = 0;
  for (int shift = 0; const unsigned char byte : bytes(size)) {
    value |= std::uint64_t{byte} << shift;
    shift += 8;
  }
  return value;
}

}  // namespace palestra::darwinbots::files
