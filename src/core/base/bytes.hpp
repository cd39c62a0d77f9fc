#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// Values as bytes, for what is kept on disk: journal records and snapshots. Users keep journals
// across releases and machines, so the bytes are laid down here and not by a library.
//
// A std::uint64_t, which is a hash, and a double take 8 bytes and a float 4, little-endian. Other
// integers, flags and enums are zigzag varints. Texts, vectors and maps start with their length.
// A type of our own joins by listing its fields once, for both directions:
//
//   static void fields(auto& self, auto& code) { code(self.x, self.y); }
namespace palestra {

static_assert(std::endian::native == std::endian::little);

template <class T>
concept FixedWidth = std::floating_point<T> || std::same_as<T, std::uint64_t>;

template <class T>
concept Varint = (std::integral<T> && !FixedWidth<T>) || std::is_enum_v<T>;

class Encoder {
 public:
  static constexpr bool kDecodes = false;

  // Appends to `bytes`.
  explicit Encoder(std::string& bytes) : bytes_(bytes) {}

  void operator()(const auto&... values) { (put(values), ...); }

  // Numbers as they lie in memory, with no length: quick for many of them.
  template <class T, std::size_t N>
  requires std::is_arithmetic_v<T>
  void raw(std::span<T, N> numbers) {
    bytes_.append(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
  }

 private:
  void put(FixedWidth auto value) { raw(std::span(&value, 1)); }
  void put(Varint auto value) {
    const auto whole = static_cast<std::int64_t>(value);  // NOLINT(bugprone-signed-char-misuse)
    auto rest = static_cast<std::uint64_t>(whole) << 1 ^ (whole < 0 ? ~std::uint64_t{0} : 0);
    for (; rest >= 0x80; rest >>= 7) bytes_ += static_cast<char>(rest | 0x80);
    bytes_ += static_cast<char>(rest);
  }
  void put(const std::string& text) {
    put(std::ssize(text));
    bytes_ += text;
  }
  template <class T>
  void put(const std::vector<T>& items) {
    put(std::ssize(items));
    for (const T& item : items) put(item);
  }
  template <class Key, class T, class Less>
  void put(const std::map<Key, T, Less>& items) {
    put(std::ssize(items));
    for (const auto& [key, item] : items) (*this)(key, item);
  }
  template <class T, std::size_t N>
  void put(const std::array<T, N>& items) {
    for (const T& item : items) put(item);
  }
  template <class T>
  void put(const std::optional<T>& item) {
    put(item.has_value());
    if (item) put(*item);
  }
  template <class T>
  requires std::is_class_v<T>
  void put(const T& item) { T::fields(item, *this); }

  std::string& bytes_;
};

// Bytes that no Encoder wrote, or not for what they are read as.
class BadBytes : public std::runtime_error {
 public:
  BadBytes() : std::runtime_error("the bytes are damaged") {}
};

// Reads what an Encoder wrote, and throws BadBytes. No length makes it reserve more items than it
// has bytes left. An enum is checked only against its underlying type.
class Decoder {
 public:
  static constexpr bool kDecodes = true;

  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  void operator()(auto&... values) { (get(values), ...); }

  template <class T>
  T read() {
    T value{};
    get(value);
    return value;
  }

  template <class T, std::size_t N>
  requires std::is_arithmetic_v<T>
  void raw(std::span<T, N> numbers) {
    const std::string_view bytes = take(numbers.size_bytes());
    if (!bytes.empty()) std::memcpy(numbers.data(), bytes.data(), bytes.size());
  }

  // An integer that must lie in [low, high].
  std::int64_t number(std::int64_t low, std::int64_t high) {
    std::uint64_t zigzag = 0, byte = 0x80;
    for (int shift = 0; shift < 64 && byte >= 0x80; shift += 7) {
      byte = static_cast<unsigned char>(take(1)[0]);
      zigzag |= (byte & 0x7F) << shift;
    }
    const auto value = static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
    require(byte < 0x80 && value >= low && value <= high);
    return value;
  }
  // The length of a list whose items take at least a byte each.
  std::int64_t length() { return number(0, std::ssize(rest_)); }

  bool at_end() const { return rest_.empty(); }
  static void require(bool sound) {
    if (!sound) throw BadBytes();
  }

 private:
  std::string_view take(std::size_t count) {
    require(count <= rest_.size());
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  void get(FixedWidth auto& value) { raw(std::span(&value, 1)); }
  template <Varint T>
  void get(T& value) {
    if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(read<std::underlying_type_t<T>>());
    } else {
      value = static_cast<T>(number(std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
    }
  }
  void get(std::string& text) { text = take(length()); }
  template <class T>
  void get(std::vector<T>& items) {
    items.clear();
    for (auto left = length(); left > 0; --left) items.push_back(read<T>());
  }
  template <class Key, class T, class Less>
  void get(std::map<Key, T, Less>& items) {
    items.clear();
    for (auto left = length(); left > 0; --left) get(items[read<Key>()]);
  }
  template <class T, std::size_t N>
  void get(std::array<T, N>& items) {
    for (T& item : items) get(item);
  }
  template <class T>
  void get(std::optional<T>& item) {
    item = read<bool>() ? std::optional(read<T>()) : std::nullopt;
  }
  template <class T>
  requires std::is_class_v<T>
  void get(T& item) { T::fields(item, *this); }

  std::string_view rest_;
};

}  // namespace palestra
