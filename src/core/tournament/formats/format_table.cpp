#include "core/tournament/formats/format_table.hpp"

#include <algorithm>

namespace palestra {

// Each is defined in the file of its format.
FormatType contest_format();
FormatType round_robin_format();
FormatType gauntlet_format();
FormatType swiss_format();
FormatType rating_format();
FormatType ladder_format();
FormatType cup_format();
FormatType hill_format();
FormatType survival_format();
FormatType evolve_format();

namespace {

Setting format_setting(const FormatTable& formats) {
  Texts names;
  for (const FormatType& format : formats) names.push_back(format.name);
  return Setting::choice("format", names.front(), names, "who meets whom");
}

}  // namespace

const FormatTable& built_in_formats() {
  static const FormatTable formats = {
      contest_format(),      //
      round_robin_format(),  //
      gauntlet_format(),     //
      swiss_format(),        //
      rating_format(),       //
      ladder_format(),       //
      cup_format(),          //
      hill_format(),         //
      survival_format(),     //
      evolve_format(),       //
  };
  return formats;
}

const FormatType& format_named(const FormatTable& formats, const std::string& name) {
  const auto known = std::get<std::string>(format_setting(formats).accept(name, {}));
  return *std::find_if(formats.begin(), formats.end(),
                       [&](const FormatType& format) { return format.name == known; });
}

Setting round_budget_setting() {
  return Setting::integer(
             "rounds", 0, 0, 4e6,
             "the budget of rounds; raise it to go on. In `rating`, 0 suits it to the field")
      .raisable();
}

SettingTable tournament_table(const FormatTable& formats) {
  SettingTable table = {
      format_setting(formats),
      Setting::integer("replicates", 1, 1, 1e6,
                       "times the whole tournament is played, under independent seeds")
          .raisable(),
      Setting::texts("order", {}, "last season's ladder, or the seeding of a swiss, cup or hill"),
  };
  for (const FormatType& format : formats) {
    for (const Setting& row : format.settings) {
      if (find_setting(table, row.name) == nullptr) table.push_back(row);
    }
  }
  return table;
}

}  // namespace palestra
