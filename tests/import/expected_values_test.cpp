#include <cmath>
#include <filesystem>
#include <map>

#include "core/base/toml.hpp"
#include "import/bot_search.hpp"
#include "import/population.hpp"
#include "job/darwinbots/rates.hpp"
#include "samples.hpp"

namespace palestra::darwinbots::files {
namespace {

std::vector<Texts> rows_of(const std::string& path) {
  std::vector<Texts> rows;
  for (const std::string& line : split(file_text(path), '\n')) rows.push_back(split(line, '\t'));
  rows.erase(rows.begin());
  return rows;
}

void add_world(const SavedWorld& world, Settings& values) {
  values.set("(is a contest)", world.contest);
  for (const auto& [key, value] : world.settings.all()) {
    if (key == "shapes") {
      for (int index = 0; const Numbers& shape : std::get<Points>(value)) {
        values.set("world.shapes[" + std::to_string(index++) + "]", shape);
      }
    } else {
      values.set(key == "seed" || key.starts_with("contest.") ? key : "world." + key, value);
    }
  }
  for (int index = 0; const SavedSpecies& species : world.species) {
    const std::string prefix = "species[" + std::to_string(index++) + "].";
    values.set(prefix + "file", species.file);
    values.set(prefix + "name", species_in(species.file));
    for (const auto& [key, value] : species.settings.all()) values.set(prefix + key, value);
  }
}

// Everything that a file gives, by the keys of the tables of expected values.
Settings values_in(const std::string& path) {
  Settings values;
  Diagnostics warnings;
  if (path.ends_with(".set")) {
    add_world(read_set(read_source(path, {}), warnings), values);
  } else if (path.ends_with(".mrate")) {
    Settings rates = read_mrate(read_source(path, {}), warnings);
    rates.erase("mutations");
    for (const auto& [key, value] : rates.all()) values.set("species." + key, value);
  } else {
    const Binary read = read_binary(file_text(path), path.ends_with(".dbo"));
    warnings = read.warnings;
    values.set("(bots)", 1.0 * read.sim.bots);
    if (path.ends_with(".sim")) {
      add_world(read.sim.world, values);
      values.set("(cycles)", 1.0 * read.sim.cycles);
      values.set("(gates)", 1.0 * read.sim.teleporters);
      values.set("(shot records)", 1.0 * read.sim.shots);
    }
  }
  EXPECT_THAT(warnings, IsEmpty()) << path;
  return values;
}

// The tables have seven digits.
void expect_close(double value, double expected) {
  EXPECT_NEAR(value, expected, 1e-6 * std::fabs(expected));
}

void expect_same(const Value& value, const std::string& text) {
  const Settings expected{{"x", parse_toml({"", "x = " + text}).children[0].value.value_or(false)}};
  if (const auto* number = std::get_if<double>(&value))
    return expect_close(*number, expected.real("x"));
  const auto* numbers = std::get_if<Numbers>(&value);
  if (numbers == nullptr) {
    EXPECT_EQ(toml_text(value), text);
    return;
  }
  ASSERT_EQ(numbers->size(), expected.numbers("x").size());
  for (std::size_t i = 0; i < numbers->size(); ++i)
    expect_close((*numbers)[i], expected.numbers("x")[i]);
}

void expect_table(const std::string& folder, const std::string& table, std::size_t file_count) {
  std::map<std::string, Settings> unlisted;
  for (const Texts& row : rows_of(folder + table)) {
    SCOPED_TRACE(join(row, " "));
    if (!unlisted.contains(row[0])) unlisted[row[0]] = values_in(folder + row[0]);
    expect_same(unlisted[row[0]].value(row[1]), row[2]);
    unlisted[row[0]].erase(row[1]);
  }
  EXPECT_EQ(unlisted.size(), file_count);
  for (const auto& [file, values] : unlisted) EXPECT_THAT(values.all(), IsEmpty()) << file;
}

TEST(ExpectedValues, TheSamplesGiveExactlyTheirListedSettings) {
  expect_table(kSamples, "expected.tsv", 7);
}

TEST(ExpectedValues, TheShippedSettingsFilesGiveExactlyTheirs) {
  if (!std::filesystem::exists(kShipped)) GTEST_SKIP() << "there is no " << kShipped;
  expect_table(kShipped, "sets-expected.tsv", 5);
}

void expect_bots(const std::string& file, const std::string& listed_as) {
  const std::vector<BotRecord> bots =
      read_binary(file_text(kSamples + file), file.ends_with(".dbo")).bots;
  std::size_t index = 0;
  for (const Texts& row : rows_of(kSamples + "bots-expected.tsv")) {
    if (row[0] != listed_as) continue;
    SCOPED_TRACE(file + ", slot " + row[1]);
    const BotRecord& bot = bots.at(index++);
    EXPECT_TRUE(bot.living);
    EXPECT_EQ(bot.slot, std::stoi(row[1]));
    EXPECT_EQ(bot.file, row[2]);
    EXPECT_EQ(bot.generation, std::stoi(row[3]));
    EXPECT_EQ(bot.age, std::stoi(row[4]));
    expect_close(bot.energy, std::stod(row[5]));
    expect_close(bot.body, std::stod(row[6]));
    EXPECT_EQ(code_of(design_text({}, bot)), row[7]);
  }
  EXPECT_EQ(index, bots.size());
}

TEST(ExpectedValues, EveryLayoutGivesTheListedBots) {
  for (const char* file : {"real-2.44.1a.sim", "real-2.44.1a-stale.sim", "made-2.48.32.sim"}) {
    expect_bots(file, "real-2.44.1a.sim");
  }
  for (const char* file : {"real-2.44.1a.dbo", "made-2.48.32.dbo"})
    expect_bots(file, "real-2.44.1a.dbo");
}

}  // namespace
}  // namespace palestra::darwinbots::files
