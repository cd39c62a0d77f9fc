#include "core/base/bytes.hpp"

#include <gtest/gtest.h>

namespace palestra {
namespace {

using namespace std::string_literals;

std::string bytes_of(const auto&... values) {
  std::string bytes;
  Encoder{bytes}(values...);
  return bytes;
}

enum class Shade : std::uint8_t { kLight, kDark };

struct Sundries {
  std::int64_t low = 0, high = 0;
  float real = 0;
  Shade shade = Shade::kLight;
  std::vector<std::string> texts;
  std::map<std::string, std::uint64_t> hashes;
  std::array<std::int16_t, 2> pair{};
  std::optional<double> some, none;

  static void fields(auto& self, auto& code) {
    code(self.low, self.high, self.real, self.shade, self.texts, self.hashes, self.pair, self.some,
         self.none);
  }
  bool operator==(const Sundries&) const = default;
};

TEST(Bytes, AreThoseOfTheFirstJournalFormat) {
  EXPECT_EQ(bytes_of(0, -1, 1, -64, 64, true, Shade::kDark), "\x00\x01\x02\x7F\x80\x01\x02\x02"s);
  EXPECT_EQ(bytes_of(std::uint64_t{0x0102}), "\x02\x01\0\0\0\0\0\0"s);
  EXPECT_EQ(bytes_of(1.0, 1.0F), "\0\0\0\0\0\0\xF0\x3F\0\0\x80\x3F"s);
  EXPECT_EQ(bytes_of("hi"s, std::vector{1, 2}), "\x04hi\x04\x02\x04"s);
}

TEST(Bytes, GiveBackEveryKindOfValueAndRefuseAnyPartOfThem) {
  using Limits = std::numeric_limits<std::int64_t>;
  const Sundries item{Limits::min(), Limits::max(), -0.5F,
                      Shade::kDark,  {"", "a\0ñ"s}, {{"x", ~std::uint64_t{0}}},
                      {-32768, 7},   0.25};
  const std::string bytes = bytes_of(item);
  Decoder decoder(bytes);
  EXPECT_EQ(decoder.read<Sundries>(), item);
  EXPECT_TRUE(decoder.at_end());
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(Decoder(bytes.substr(0, size)).read<Sundries>(), BadBytes) << size;
  }
}

TEST(Bytes, ThatDoNotFitTheirTypeAreRefused) {
  EXPECT_THROW(Decoder(bytes_of(128)).read<std::int8_t>(), BadBytes);
  EXPECT_THROW(Decoder(bytes_of(2)).read<bool>(), BadBytes);
  EXPECT_THROW(Decoder(bytes_of(-1)).read<std::string>(), BadBytes);
  EXPECT_THROW(Decoder(bytes_of(1LL << 40)).read<std::vector<int>>(), BadBytes);
  EXPECT_THROW(Decoder(std::string(11, '\xFF')).read<std::int64_t>(), BadBytes);
}

}  // namespace
}  // namespace palestra
