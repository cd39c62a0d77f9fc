#include "core/base/settings.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/base/text.hpp"

namespace palestra {
namespace {

std::string spell(bool value) { return value ? "true" : "false"; }
std::string spell(std::int64_t value) { return std::to_string(value); }
std::string spell(double value) { return number_text(value + 0.0); }

std::string spell(const std::string& value) {
  std::string text = "\"";
  for (const unsigned char c : value) {
    if (c == '\n') {
      text += "\\n";
    } else if (c < ' ' || c == 0x7F) {
      text += std::string("\\u00") + "01234567"[c >> 4] + "0123456789ABCDEF"[c & 15];
    } else {
      if (c == '"' || c == '\\') text += '\\';
      text += static_cast<char>(c);
    }
  }
  return text + '"';
}

template <class T>
std::string spell(const std::vector<T>& values) {
  Texts parts;
  for (const T& value : values) parts.push_back(spell(value));
  return "[" + join(parts, ", ") + "]";
}

bool fits_pattern(std::string_view pattern, std::string_view name) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  const std::string_view head = pattern.substr(0, star), tail = pattern.substr(star + 1);
  return name.size() > head.size() + tail.size() && name.starts_with(head) &&
         name.ends_with(tail) && name.find('.', head.size()) >= name.size() - tail.size();
}

// The value in the type of `model`, where that loses nothing.
Value converted(const Value& value, const Value& model) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) {
    if (std::holds_alternative<double>(model)) return static_cast<double>(*whole);
  } else if (const auto* real = std::get_if<double>(&value)) {
    const bool is_whole = std::fabs(*real) < 0x1p53 && *real == std::floor(*real);
    if (is_whole && std::holds_alternative<std::int64_t>(model)) {
      return static_cast<std::int64_t>(*real);
    }
  } else if (const auto* text = std::get_if<std::string>(&value)) {
    if (std::holds_alternative<Texts>(model)) return Texts{*text};
    if (std::holds_alternative<bool>(model)) {
      const std::string word = lower_case(*text);
      if (word == "true" || word == "on" || word == "yes") return true;
      if (word == "false" || word == "off" || word == "no") return false;
    }
  } else if (value == Value(Numbers{})) {
    if (std::holds_alternative<Texts>(model)) return Texts{};
    if (std::holds_alternative<Points>(model)) return Points{};
  }
  return value;
}

bool in_range(const Value& value, double low, double high) {
  const auto one = [&](double x) { return x >= low && x <= high; };
  const auto all = [&](const Numbers& xs) { return std::all_of(xs.begin(), xs.end(), one); };
  if (const auto* whole = std::get_if<std::int64_t>(&value))
    return one(static_cast<double>(*whole));
  if (const auto* real = std::get_if<double>(&value)) return one(*real);
  if (const auto* numbers = std::get_if<Numbers>(&value)) return all(*numbers);
  const auto* points = std::get_if<Points>(&value);
  return points == nullptr || std::all_of(points->begin(), points->end(), all);
}

template <class T>
const T& typed(const Value& value, std::string_view name) {
  if (const T* held = std::get_if<T>(&value)) return *held;
  throw std::logic_error("setting " + in_quotes(name) + " was read as the wrong type");
}

}  // namespace

std::string toml_text(const Value& value) {
  return std::visit([](const auto& held) { return spell(held); }, value);
}

Setting Setting::flag(std::string name, bool default_value, std::string help) {
  return {std::move(name), default_value, std::move(help)};
}
Setting Setting::integer(std::string name, std::int64_t default_value, double low, double high,
                         std::string help) {
  return {std::move(name), default_value, std::move(help), low, high};
}
Setting Setting::real(std::string name, double default_value, double low, double high,
                      std::string help) {
  return {std::move(name), default_value, std::move(help), low, high};
}
Setting Setting::choice(std::string name, std::string default_value, Texts choices,
                        std::string help) {
  return {std::move(name), std::move(default_value), std::move(help), 0, 0, std::move(choices)};
}
Setting Setting::text(std::string name, std::string default_value, std::string help) {
  return {std::move(name), std::move(default_value), std::move(help)};
}
Setting Setting::texts(std::string name, Texts default_value, std::string help) {
  return {std::move(name), std::move(default_value), std::move(help)};
}
Setting Setting::numbers(std::string name, Numbers default_value, double low, double high,
                         std::string help) {
  return {std::move(name), std::move(default_value), std::move(help), low, high};
}
Setting Setting::points(std::string name, double low, double high, std::string help) {
  return {std::move(name), Points{}, std::move(help), low, high};
}

Setting Setting::changeable() const {
  Setting row = *this;
  row.live = true;
  return row;
}

Setting Setting::raisable() const {
  Setting row = *this;
  row.budget = true;
  return row;
}

std::string Setting::expects() const {
  const std::string range =
      std::isinf(high) ? "" : " from " + number_text(low) + " to " + number_text(high);
  if (!choices.empty()) return "one of " + join(choices, ", ");
  if (std::holds_alternative<bool>(default_value)) return "true or false";
  if (std::holds_alternative<std::int64_t>(default_value)) return "a whole number" + range;
  if (std::holds_alternative<double>(default_value)) return "a number" + range;
  if (std::holds_alternative<Numbers>(default_value)) return "a list of numbers" + range;
  if (std::holds_alternative<Points>(default_value)) return "a list of lists of numbers" + range;
  return std::holds_alternative<Texts>(default_value) ? "a list of texts" : "a text";
}

Value Setting::accept(const Value& value, const Location& where) const {
  Value result = converted(value, default_value);
  const auto* word = std::get_if<std::string>(&value);
  const std::string shown = in_quotes(word != nullptr ? *word : toml_text(value));
  const std::string remedy = "give " + expects();
  if (result.index() != default_value.index()) {
    const bool comma = word != nullptr && word->find(',') != std::string::npos &&
                       word->find_first_not_of("0123456789,-") == std::string::npos;
    throw InputError(where, name + " cannot be " + (word != nullptr ? "the text " : "") + shown,
                     comma ? "write numbers with a decimal point and no comma" : remedy);
  }
  if (!in_range(result, low, high)) {
    throw InputError(where, name + " is out of range at " + shown, remedy);
  }
  if (choices.empty()) return result;
  const std::string choice = lower_case(std::get<std::string>(result));
  if (std::find(choices.begin(), choices.end(), choice) != choices.end()) return choice;
  throw InputError(where, name + " cannot be " + shown, suggest(choice, choices, remedy));
}

const Setting* find_setting(const SettingTable& table, std::string_view name) {
  const Setting* found = nullptr;
  for (const Setting& row : table) {
    if (row.name == name) return &row;
    if (found == nullptr && fits_pattern(row.name, name)) found = &row;
  }
  return found;
}

Settings Settings::defaults(const SettingTable& table) {
  Settings settings;
  for (const Setting& row : table) {
    if (row.name.find('*') == std::string::npos) settings.set(row.name, row.default_value);
  }
  return settings;
}

const Value& Settings::value(std::string_view name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) throw std::logic_error("no setting " + in_quotes(name));
  return found->second;
}

bool Settings::flag(std::string_view name) const { return typed<bool>(value(name), name); }
std::int64_t Settings::integer(std::string_view name) const {
  return typed<std::int64_t>(value(name), name);
}
double Settings::real(std::string_view name) const {
  return typed<double>(converted(value(name), 0.0), name);
}
const std::string& Settings::text(std::string_view name) const {
  return typed<std::string>(value(name), name);
}
const Texts& Settings::texts(std::string_view name) const {
  return typed<Texts>(value(name), name);
}
const Numbers& Settings::numbers(std::string_view name) const {
  return typed<Numbers>(value(name), name);
}
const Points& Settings::points(std::string_view name) const {
  return typed<Points>(value(name), name);
}

void Settings::apply(const SettingTable& table, const Settings& changes) {
  for (const auto& [name, value] : changes.values_) {
    const Setting* row = find_setting(table, name);
    if (row == nullptr) throw InputError({}, "unknown setting " + in_quotes(name), "");
    set(name, row->accept(value, {}));
  }
}

Settings Settings::without_defaults(const SettingTable& table) const {
  Settings rest;
  for (const auto& [name, value] : values_) {
    const Setting* row = find_setting(table, name);
    if (row == nullptr || row->name != name || row->default_value != value) rest.set(name, value);
  }
  return rest;
}

}  // namespace palestra
