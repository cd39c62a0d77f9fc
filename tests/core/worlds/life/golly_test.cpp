#include "core/worlds/life/golly.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/worlds/life/sliced_board.hpp"
#include "core/worlds/life/support.hpp"

namespace palestra::life {
namespace {

class LifeAndGolly : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_bgolly()) GTEST_SKIP() << "bgolly is not installed";
  }
};

// Cell by cell in each early generation and the last, and by population in all.
void expect_agreement(const std::string& rule, Size size, bool wrap, int colours) {
  constexpr int kEarly = 24, kLast = 300;
  SCOPED_TRACE(rule + golly_grid(size, wrap));
  SlicedBoard board(mixed_soup(size, colours, 11), laws_of(rule, wrap, colours));
  const GollyFile start(board.cells(), rule + golly_grid(size, wrap)), end(Cells({1, 1}), rule);
  std::string populations = start.run("-i 1 -m " + std::to_string(kLast));
  std::erase(populations, ',');
  for (int generation = 1; generation <= kLast; ++generation) {
    board.step();
    std::int64_t population = 0;
    for (const std::int64_t count : board.census()) population += count;
    const std::string number = std::to_string(generation);
    ASSERT_THAT(populations, HasSubstr("\n" + number + ": " + std::to_string(population) + "\n"));
    if (generation > kEarly && generation < kLast) continue;
    start.run("-q -q -m " + number + " -o " + end.path());
    ASSERT_EQ(shape_of(board.cells()), pattern_from(file_text(end.path())).runs) << generation;
  }
}

TEST_F(LifeAndGolly, WithColoursIgnoredEachGenerationIsGollys) {
  for (const char* rule : {"B3/S23", "B36/S23", "B3678/S34678"}) {
    expect_agreement(rule, {101, 67}, false, 2);
    expect_agreement(rule, {75, 131}, true, kMostColours);
  }
}

// What a file's header says, by a reading of our own.
struct Header {
  int width = 0, height = 0;
  std::string rule;
};

Header header_of(const std::string& text) {
  Header header;
  std::istringstream lines(text);
  std::string line, word;
  while (std::getline(lines, line) && !line.starts_with('x')) {
  }
  std::replace(line.begin(), line.end(), '=', ' ');
  std::istringstream(line) >> word >> header.width >> word >> word >> header.height >> word >>
      word >> header.rule;
  header.rule = header.rule.substr(0, header.rule.find(':'));
  return header;
}

TEST_F(LifeAndGolly, EveryFileOfGollysIsLoadedOrRefusedForItsRuleOrSize) {
  std::istringstream paths(
      output_of("find /usr/share/golly/Patterns -name '*.rle' -o -name '*.lif' 2>/dev/null"));
  if (paths.str().empty()) GTEST_SKIP() << "Golly's patterns are not installed";
  int loaded = 0;
  for (std::string path; std::getline(paths, path);) {
    SCOPED_TRACE(path);
    std::string text = file_text(path);
    std::replace(text.begin(), text.end(), '\r', '\n');
    const Header header = header_of(text);
    const std::string refused = refusal([&] { pattern_from(text); });
    if (header.rule == "LifeHistory") {
      // bgolly counts the marked dead cells too.
      EXPECT_THAT(refused, testing::AnyOf("", HasSubstr("boundary cells")));
    } else if (header.rule.find_first_not_of("BSbs012345678/") != std::string::npos ||
               std::count(header.rule.begin(), header.rule.end(), '/') > 1) {
      EXPECT_THAT(refused, HasSubstr(" is not a B/S rule"));
    } else if (std::max(header.width, header.height) > kLongestSide) {
      EXPECT_THAT(refused, HasSubstr("larger than the largest board"));
    } else {
      ASSERT_EQ(refused, "");
      EXPECT_EQ(pattern_from(text).population,
                last_population(output_of("bgolly -m 0 '" + path + "' 2>&1")));
      ++loaded;
    }
  }
  RecordProperty("loaded", loaded);
  EXPECT_GT(loaded, 100);
}

}  // namespace
}  // namespace palestra::life
