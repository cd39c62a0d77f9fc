#include "store/seal.hpp"

#include <zlib.h>

#include <algorithm>

#include "core/base/bytes.hpp"

namespace palestra {
namespace {

constexpr std::string_view kSealMark = "PalestraSeal";
constexpr std::int64_t kSealBytes = kSealMark.size() + sizeof(std::uint32_t);

// The seal of a file's first `end` bytes.
std::string seal_for(const posix::File& file, std::int64_t end,
                     const std::function<void()>& check_stop) {
  constexpr std::int64_t kBlock = 1 << 20;
  std::uint32_t sum = 0;
  for (std::int64_t offset = 0; offset < end; offset += kBlock) {
    check_stop();
    const std::string block = file.read(offset, std::min(kBlock, end - offset));
    sum = crc32_z(sum, reinterpret_cast<const Bytef*>(block.data()), block.size());
  }
  std::string bytes(kSealMark);
  Encoder(bytes).raw(std::span(&sum, 1));
  return bytes;
}

// Whether the file goes on past HDF5's own end, by a seal's length or less. That end is the third
// address of the superblock, whose version is its ninth byte.
bool has_room_for_seal(const posix::File& file) {
  const std::string start = file.read(0, 48);
  if (start.size() < 48 || !start.starts_with("\x89HDF")) return false;
  const auto end = Decoder(start.substr(start[8] == 0 ? 40 : 28)).read<std::uint64_t>();
  const std::uint64_t beyond = static_cast<std::uint64_t>(file.size()) - end;
  return beyond > 0 && beyond <= kSealBytes;
}

}  // namespace

void seal(posix::File& file) {
  const std::int64_t end = file.size();
  file.write(end, seal_for(file, end, [] {}));
}

// Either sign shows that there was a seal, so it is missed only if both ends of the file are hit.
bool has_broken_seal(const posix::File& file, const std::function<void()>& check_stop) {
  const std::int64_t end = std::max<std::int64_t>(file.size() - kSealBytes, 0);
  const std::string last = file.read(end, kSealBytes);
  if (!last.starts_with(kSealMark)) return has_room_for_seal(file);
  return last != seal_for(file, end, check_stop);
}

}  // namespace palestra
