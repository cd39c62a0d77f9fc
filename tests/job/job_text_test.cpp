// Every rank plays the parsed text of the job, so whatever is accepted must read back.
#include "job/job_text.hpp"

#include <gmock/gmock.h>

#include "core/base/random.hpp"
#include "core/base/text.hpp"
#include "core/round/contest_settings.hpp"
#include "core/tournament/match.hpp"
#include "core/worlds/registry.hpp"
#include "job/load_job.hpp"
#include "support/refusal.hpp"
#include "support/scratch_folder.hpp"

namespace palestra {
namespace {

using testing::HasSubstr;

// Values other than the row's default, of which the world should accept one.
std::vector<Value> other_values(const Setting& row) {
  std::vector<Value> values(row.choices.begin(), row.choices.end());
  if (const auto* flag = std::get_if<bool>(&row.default_value)) values = {!*flag};
  if (const auto* whole = std::get_if<std::int64_t>(&row.default_value)) {
    values = {*whole + 1, *whole - 1, *whole + 64, 2 * *whole};
  }
  if (const auto* real = std::get_if<double>(&row.default_value)) {
    values = {*real + 1.0 / 3e4, *real - 1.0 / 3e4, *real + 1, *real * 2, *real + 3};
  }
  const std::vector<Value> others = {"B36/S23",
                                     "iter",
                                     "plant",
                                     "blable",
                                     Texts{"A"},
                                     Texts{"iter"},
                                     Texts{"blable"},
                                     Numbers{0, 0, 0.5, 1.0 / 3},
                                     Numbers{2, 3},
                                     Points{{30, 20}},
                                     Points{{30, 20, 0.1}},
                                     Points{{3, 2}},
                                     Points{{0.1, 0.1, 0.2, 0.2}}};
  values.insert(values.end(), others.begin(), others.end());
  std::erase(values, row.default_value);
  return values;
}

class JobText : public testing::Test {
 protected:
  Plan load(const std::string& text, const Texts& overrides = {}) {
    return load_job(worlds, {folder.write("job.toml", text), {}, overrides}).plan;
  }

  void expect_to_read_back(const Plan& plan) {
    const Plan again = plan_from_text(worlds, job_text(plan), "");
    EXPECT_EQ(job_text(again), job_text(plan));
    for (int variant = 0; variant < plan.variant_count(); ++variant) {
      EXPECT_EQ(again.world_settings(variant), plan.world_settings(variant));
      EXPECT_EQ(again.contest_settings(variant), plan.contest_settings(variant));
      EXPECT_EQ(again.variant(variant).hash, plan.variant(variant).hash);
    }
    EXPECT_EQ(again.job().tournament, plan.job().tournament);
    EXPECT_EQ(again.contestants(), plan.contestants());
    ASSERT_EQ(again.species().size(), plan.species().size());
    for (int species = 0; species < std::ssize(plan.species()); ++species) {
      EXPECT_EQ(again.species_hash(0, species), plan.species_hash(0, species));
    }
  }

  // Adds an override that moves the key away from its default, if the job takes one.
  bool move(const std::string& job, const std::string& key, const Setting& row, Texts& overrides) {
    return std::ranges::any_of(other_values(row), [&](const Value& value) {
      if (!refusal([&] { row.accept(value, {}); }).empty()) return false;
      overrides.push_back(key + "=" + toml_text(value));
      if (refusal([&] { load(job, overrides); }).empty()) return true;
      overrides.pop_back();
      return false;
    });
  }

  // Moves each key in turn, and returns those that nothing would move. One that does not go with
  // the keys before it, as `at` with `count`, is moved and read back alone.
  Texts move_all(const std::string& job, const std::string& prefix, const SettingTable& table,
                 Texts& overrides) {
    Texts unmoved;
    for (const Setting& row : table) {
      const auto key = [&](const char* kind) {
        std::string name = prefix + row.name;
        return name.find('*') == name.npos ? name : name.replace(name.find('*'), 1, kind);
      };
      // These name files, whose values are written in their place.
      if (row.name == "gset" || row.name == "mrate") continue;
      if (move(job, key("iter"), row, overrides)) continue;
      // A soup is the density of an entry with no text.
      const std::string own_job = row.name == "soup" ? job.substr(0, job.rfind("source")) : job;
      if (Texts alone; move(own_job, key("aloe_vera"), row, alone)) {
        expect_to_read_back(load(own_job, alone));
      } else {
        unmoved.push_back(row.name);
      }
    }
    return unmoved;
  }

  ScratchFolder folder;
  Worlds worlds = built_in_worlds();
};

TEST_F(JobText, AJobWithEverySettingAwayFromItsDefaultReadsBack) {
  const std::map<std::string, std::string> sources = {{"darwinbots", "cond start 1 .up store stop"},
                                                      {"grid", "kind = \"blable\""},
                                                      {"life", "OOO"},
                                                      {"parchis", "noise = 1"}};
  for (const WorldType* type : worlds) {
    const WorldInfo& world = type->info();
    SCOPED_TRACE(world.name);
    std::string job = "seed = -3\n[world]\ntype = '" + world.name + "'\n";
    for (const std::string name : {"A", "B", "C"}) {
      job += "[[species]]\nname = '" + name + "'\nsource = '" + sources.at(world.name) + "'\n";
    }
    Texts overrides;
    const Texts none;
    for (const Switch& toggle : world.switches)
      overrides.push_back(toggle.key + "=" + toml_text(toggle.on));
    if (world.populations)
      overrides.insert(overrides.end(), {"contest.resign_cycles=5", "contest.resign_ratio=2"});
    EXPECT_EQ(move_all(job, "world.", world.world_settings, overrides), none);
    EXPECT_EQ(move_all(job, "species.C.", world.species_settings, overrides), none);
    EXPECT_EQ(move_all(job, "tournament.", tournament_table(), overrides), none);
    // The other worlds refuse the keys that they have no use for.
    const Texts unmoved = move_all(job, "contest.", contest_table(), overrides);
    EXPECT_TRUE(unmoved.empty() || world.name != "darwinbots") << join(unmoved, ", ");
    expect_to_read_back(load(job, overrides));
  }
}

TEST_F(JobText, RandomJobsThatAreAcceptedReadBack) {
  const std::map<std::string, Texts> sources = {{"darwinbots", {"cond start 1 .up store stop", ""}},
                                                {"grid", {"kind = \"blable\"", "kind = \"iter\""}},
                                                {"life", {"OOO", ""}},
                                                {"parchis", {"noise = 1"}}};
  const Texts names = {"A", "B.c", "Alga_Minimalis", "N\u0303", "\\\"q"};
  Random random(19);
  const auto any = [&](const auto& list) { return list[random.below(list.size())]; };
  int accepted = 0;
  for (int attempt = 0; attempt < 600; ++attempt) {
    const WorldInfo& world = any(worlds)->info();
    std::string job = "[world]\ntype = '" + world.name + "'\n";
    if (!world.presets.empty() && random.coin())
      job += "preset = '" + any(world.presets).name + "'\n";
    for (int entries = random.between(1, 4); entries > 0; --entries) {
      job += "[[species]]\nname = \"" + any(names) + "\"\n";
      job += "source = '" + any(sources.at(world.name)) + "'\n";
    }
    const std::vector<std::pair<std::string, SettingTable>> tables = {
        {"world.", world.world_settings},
        {"contest.", contest_table()},
        {"tournament.", tournament_table()},
        {"species.", species_table(world)},
        {"species.A.", species_table(world)}};
    Texts overrides;
    for (int changes = random.between(0, 4); changes > 0; --changes) {
      const auto [prefix, table] = any(tables);
      const Setting row = any(table);
      std::vector<Value> values = other_values(row);
      std::erase_if(values, [&](const Value& value) {
        return !refusal([&] { row.accept(value, {}); }).empty();
      });
      if (values.empty()) continue;
      const std::string value = toml_text(any(values));
      overrides.push_back(random.below(4) > 0 ? prefix + row.name + "=" + value
                                              : "sweep." + prefix + row.name + "=[" + value + ", " +
                                                    toml_text(row.default_value) + "]");
    }
    SCOPED_TRACE(job + join(overrides, "\n"));
    if (!refusal([&] { load(job, overrides); }).empty()) continue;
    ++accepted;
    expect_to_read_back(load(job, overrides));
  }
  EXPECT_GT(accepted, 150);
}

TEST_F(JobText, APresetsPlantReadsBackHoweverItIsChanged) {
  const std::string job = "world.preset = 'modern'\n[[species]]\nname = 'A'\nsource = 'start'\n";
  for (const std::string change : {"plant=false", "at=[[900, 900, 0]]", "count=0"}) {
    const Plan plan = load(job, {"species.Alga_Minimalis." + change});
    expect_to_read_back(plan);
    EXPECT_EQ(job_text(load(job_text(plan))), job_text(plan));
  }
}

TEST_F(JobText, AFolderWhoseListsOutgrowAJobFileReadsBack) {
  const auto job = [](int places) {
    return "tournament.format = 'swiss'\n[[species]]\nfile = 'bots'\nat = [" +
           join(Texts(places, "[900.5, 900.5, 0.5]"), ", ") + "]\n";
  };
  for (int bot = 0; bot < 100; ++bot) folder.write("bots/" + std::to_string(bot) + ".txt", "start");
  expect_to_read_back(load(job(800)));
  EXPECT_THAT(refusal([&] { load(job(7000)); }), HasSubstr("too many numbers"));
}

TEST_F(JobText, AKeyCannotBeSweptTwice) {
  EXPECT_THAT(refusal([&] {
                load(
                    "[sweep]\nworld.sun_energy = [1]\n'World.sun_energy' = [2]\n"
                    "[[species]]\nname = 'A'\nsource = 'start'\n");
              }),
              HasSubstr("job.toml:3: error: world.sun_energy is swept twice"));
}

}  // namespace
}  // namespace palestra
