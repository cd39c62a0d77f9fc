#include "job/text_file.hpp"

#include <gmock/gmock.h>

#include "support/refusal.hpp"

namespace palestra {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

TEST(DecodeText, GivesOneTextForEveryWayOfSavingIt) {
  for (const std::string& bytes : {"a ñ\nb\n"s, "a ñ\r\nb\r\n"s, "a ñ\rb\r"s,
                                   "\xEF\xBB\xBF"
                                   "a ñ\nb\n"s,
                                   "a \xF1\nb\n"s, "a\xA0\xF1\nb\n"s, "a\u00A0ñ\u200B\n\uFEFFb\n"s,
                                   "a\u2009ñ\u2028b\n\x1A"s, "a ñ\nb\n\0\0"s,
                                   "\xFF\xFE"
                                   "a\0 \0\xF1\0\r\0\n\0b\0\n\0"s,
                                   "\xFE\xFF\0a\0 \0\xF1\0\n\0b\0\n"s}) {
    EXPECT_EQ(decode_text(bytes, "f"), "a ñ\nb\n") << testing::PrintToString(bytes);
  }
}

TEST(DecodeText, ReadsWindowsQuotesAndSurrogatePairs) {
  EXPECT_EQ(decode_text("\x93x\x94 \xC0\x80", "f"), "“x” À€");
  EXPECT_EQ(decode_text("\xFF\xFE\x3D\xD8\x1B\xDC"s, "f"), "🐛");
}

TEST(DecodeText, IsNotMisledByAControlCharacterOrALateAccent) {
  EXPECT_EQ(decode_text("ñ\x7F\1", "f"), "ñ\x7F\1");
  const std::string start(1 << 21, 'a');
  EXPECT_TRUE(decode_text(start + "ñ", "f") == start + "ñ");
  EXPECT_TRUE(decode_text(start + "\xF1", "f") == start + "ñ");
}

TEST(DecodeText, NamesTheCauseWhereItCannotTellWhatIsMeant) {
  const std::pair<std::string, const char*> cases[] = {
      {"a\0 \0\xF1\0\n\0"s, "no byte-order mark"},
      {"\0a\0 \0\xF1\0\n"s, "no byte-order mark"},
      {"\xFF\xFEx\0\x3D\xD8x\0"s, "UTF-16 that is damaged"},
      {"año\n\nca\xF1on\n", "f:3: error: this line is not UTF-8, and the file mixes encodings"},
      {"a\r\n\x81\x40", "f:2: error: this line is not UTF-8"},
  };
  for (const auto& each : cases) {
    EXPECT_THAT(refusal([&] { decode_text(each.first, "f"); }), HasSubstr(each.second));
  }
}

// Names feed seeds, and these are too short for a detector that goes by statistics.
TEST(AsUtf8, ReadsShortNamesInUtf8AndInWindows1252) {
  const std::pair<std::string, std::string> names[] = {{"", ""},
                                                       {"a", "a"},
                                                       {"\xE9", "é"},
                                                       {"\xD1"
                                                        "and\xFA",
                                                        "Ñandú"},
                                                       {"caf\xE9", "café"},
                                                       {"\x8Cuf", "Œuf"},
                                                       {"y\x85", "y…"},
                                                       {"Gr\xF6\xDF"
                                                        "e",
                                                        "Größe"},
                                                       {"+/v8", "+/v8"}};
  for (const auto& [bytes, name] : names) {
    EXPECT_EQ(as_utf8(bytes), name);
    EXPECT_EQ(as_utf8(name), name);
  }
  EXPECT_THAT(refusal([] { as_utf8("Ñand\xFA"); }), HasSubstr("mixes encodings"));
}

TEST(FoldedCase, IgnoresCaseAndHowAccentsAreComposed) {
  EXPECT_EQ(folded_case("ÑANDU\u0301"), "ñandú");
  EXPECT_EQ(folded_case(""), "");
}

TEST(DecodeText, RefusesBinaryContent) {
  for (const std::string& bytes :
       {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, "PK\3\4\1\2"s, std::string(99, '\0')}) {
    EXPECT_THROW(decode_text(bytes, "f"), InputError);
  }
}

}  // namespace
}  // namespace palestra
