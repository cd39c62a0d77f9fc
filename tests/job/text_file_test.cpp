#include "job/text_file.hpp"

#include <gtest/gtest.h>

namespace palestra {
namespace {

using namespace std::string_literals;

TEST(DecodeText, GivesOneTextForEveryWayOfSavingIt) {
  for (const std::string& bytes : {"a ñ\nb\n"s, "a ñ\r\nb\r\n"s, "a ñ\rb\r"s,
                                   "\xEF\xBB\xBF"
                                   "a ñ\nb\n"s,
                                   "a \xF1\nb\n"s, "a\xA0\xF1\nb\n"s, "a\u00A0ñ\u200B\n\uFEFFb\n"s,
                                   "a\u2009ñ\u2028b\n\x1A"s, "a ñ\nb\n\0\0"s,
                                   "\xFF\xFE"
                                   "a\0 \0\xF1\0\r\0\n\0b\0\n\0"s,
                                   "\xFE\xFF\0a\0 \0\xF1\0\n\0b\0\n"s, "a\0 \0\xF1\0\n\0b\0\n\0"s,
                                   "\0a\0 \0\xF1\0\n\0b\0\n"s}) {
    EXPECT_EQ(decode_text(bytes, "f"), "a ñ\nb\n") << testing::PrintToString(bytes);
  }
}

TEST(DecodeText, ReadsWindowsQuotesAndSurrogatePairs) {
  EXPECT_EQ(decode_text("\x93x\x94 \xC0\x80", "f"), "“x” À€");
  EXPECT_EQ(decode_text("\xFF\xFE\x3D\xD8\x1B\xDC\x3D\xD8"s, "f"), "🐛\uFFFD");
}

TEST(DecodeText, RefusesBinaryContent) {
  for (const std::string& bytes :
       {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, "PK\3\4\1\2"s, std::string(99, '\0')}) {
    EXPECT_THROW(decode_text(bytes, "f"), InputError);
  }
}

}  // namespace
}  // namespace palestra
