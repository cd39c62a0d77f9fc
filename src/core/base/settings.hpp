#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/error.hpp"

namespace palestra {

using Numbers = std::vector<double>;
using Texts = std::vector<std::string>;
using Points = std::vector<Numbers>;
using Value = std::variant<bool, std::int64_t, double, std::string, Numbers, Texts, Points>;

// The value as a job file would spell it.
std::string toml_text(const Value& value);

// One row of a table of settings. Validation, the help and the manual all come from these rows.
struct Setting {
  // Dotted as in the job. A part that is `*` stands for any name: "kinds.*.sight".
  std::string name;
  Value default_value;  // the default, which also fixes the type
  std::string help;
  double low = 0, high = 0;  // the range of a number, or of each number in a list
  Texts choices;             // if not empty, the only texts allowed, in lower case
  bool live = false;         // a [[change]] may set it in mid-round
  bool budget = false;       // it may be raised to carry a finished run on

  static Setting flag(std::string name, bool default_value, std::string help);
  static Setting integer(std::string name, std::int64_t default_value, double low, double high,
                         std::string help);
  static Setting real(std::string name, double default_value, double low, double high,
                      std::string help);
  static Setting choice(std::string name, std::string default_value, Texts choices,
                        std::string help);
  static Setting text(std::string name, std::string default_value, std::string help);
  static Setting texts(std::string name, Texts default_value, std::string help);
  static Setting numbers(std::string name, Numbers default_value, double low, double high,
                         std::string help);
  static Setting points(std::string name, double low, double high, std::string help);

  // The same row, marked `live`.
  Setting changeable() const;
  // The same row, marked `budget`.
  Setting raisable() const;

  // What it takes, in words: "a whole number from 1 to 20".
  std::string expects() const;

  // The value in this row's own type and spelling. Throws InputError if it does not fit.
  Value accept(const Value& value, const Location& where) const;
};
using SettingTable = std::vector<Setting>;

// The row for a name, or null.
const Setting* find_setting(const SettingTable& table, std::string_view name);

// Values by dotted name. Look-ups are slow: a world copies what it needs when it is created.
// Asking for a name that is absent or of another type is a bug, and throws std::logic_error.
class Settings {
 public:
  using Map = std::map<std::string, Value, std::less<>>;

  Settings() = default;
  Settings(std::initializer_list<Map::value_type> values) : values_(values) {}

  // Every default of the table, except those of rows with a `*`.
  static Settings defaults(const SettingTable& table);

  bool has(std::string_view name) const { return values_.contains(name); }
  const Value& value(std::string_view name) const;
  bool flag(std::string_view name) const;
  std::int64_t integer(std::string_view name) const;
  double real(std::string_view name) const;
  const std::string& text(std::string_view name) const;
  const Texts& texts(std::string_view name) const;
  const Numbers& numbers(std::string_view name) const;
  const Points& points(std::string_view name) const;

  void set(const std::string& name, Value value) { values_[name] = std::move(value); }
  void erase(const std::string& name) { values_.erase(name); }

  // Sets each of `changes`, after the table has accepted it. Throws InputError.
  void apply(const SettingTable& table, const Settings& changes);

  // Only the values that differ from the table's defaults.
  Settings without_defaults(const SettingTable& table) const;

  const Map& all() const { return values_; }
  bool operator==(const Settings&) const = default;

 private:
  Map values_;
};

}  // namespace palestra
