#include "job/darwinbots/ranges.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "core/base/text.hpp"
#include "core/round/contest_settings.hpp"

namespace palestra::darwinbots::files {
namespace {

// What is no number at all becomes 0, or the end of the range that is nearest to 0.
double nearest_in_range(double value, const Setting& row) {
  return std::clamp(std::isnan(value) ? 0 : value, row.low, row.high);
}

// Calls `visit` with each number in the value.
template <class Visit>
void for_each_number(Value& value, Visit visit) {
  if (auto* number = std::get_if<double>(&value)) visit(*number);
  if (auto* numbers = std::get_if<Numbers>(&value)) std::ranges::for_each(*numbers, visit);
  if (auto* points = std::get_if<Points>(&value)) {
    for (Numbers& point : *points) std::ranges::for_each(point, visit);
  }
}

}  // namespace

SettingTable top_table(const WorldInfo& world) {
  SettingTable table = world.world_settings;
  table.push_back(Setting::integer("seed", 1, -1e15, 1e15, ""));
  for (Setting row : contest_table()) {
    row.name.insert(0, kContestPrefix);
    table.push_back(std::move(row));
  }
  return table;
}

Settings within_ranges(const Settings& given, const SettingTable& table, const Location& where,
                       Diagnostics& warnings) {
  Settings fitted;
  for (const auto& setting : given.all()) {
    const Setting* row = find_setting(table, setting.first);
    if (row == nullptr) throw std::logic_error("no setting " + in_quotes(setting.first));
    Value value = setting.second;
    for_each_number(value, [&](double& number) {
      const double wanted = std::exchange(number, nearest_in_range(number, *row));
      if (number == wanted) return;
      const std::string start = row->name + " is out of range at ";
      const auto said = [&](const Diagnostic& warning) {
        return warning.where.file == where.file && warning.message.starts_with(start);
      };
      if (std::ranges::any_of(warnings, said)) return;
      warnings.push_back(
          {where, start + number_text(wanted) + ", and is taken as " + number_text(number)});
    });
    fitted.set(row->name, row->accept(value, where));
  }
  return fitted;
}

}  // namespace palestra::darwinbots::files
