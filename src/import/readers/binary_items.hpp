#pragma once

#include <istream>
#include <string_view>

#include "job/darwinbots/items.hpp"

namespace palestra::darwinbots::files {

// The shortest decimal that stands for a 32-bit float: 0.66, and not 0.6600000262260437.
double as_decimal(float value);

// A little-endian binary file of any size, of which only a small window is in memory. Every length
// and count is checked against the bytes that are left. The stream must outlive it.
class BinaryItems final : public Items {
 public:
  BinaryItems(std::istream& stream, std::string file);

  // A text is not decoded, and is cut to its first 1024 bytes.
  Value next(Item item) override;
  bool at_end() override { return left() == 0; }
  [[noreturn]] void refuse(const std::string& message, const std::string& remedy) const override;

  // Reads how many `things` follow, each of at least `bytes_each`.
  int count(Item item, std::int64_t bytes_each, const char* things);
  // Valid until the next call.
  std::string_view bytes(std::int64_t size);
  void skip_bytes(std::int64_t size);

  // A mark, the bytes FE FE FE, closes each record.
  bool at_mark();
  void take_mark(const char* record);
  // Skips to the end of the next run of three or more FE bytes.
  void skip_past_mark();

  const std::string& file() const { return file_; }
  std::int64_t offset() const { return offset_; }
  std::int64_t left() const { return size_ - offset_; }
  void seek(std::int64_t offset) { offset_ = offset; }

 private:
  // The next `size` bytes, or as many as there are.
  std::string_view peek(std::int64_t size);
  std::uint64_t unsigned_number(int size);

  std::istream& stream_;
  std::string file_;
  std::int64_t size_, offset_ = 0, item_offset_ = 0;
  std::string window_;
  std::int64_t window_offset_ = 0;
};

}  // namespace palestra::darwinbots::files
