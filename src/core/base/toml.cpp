#include "core/base/toml.hpp"

#include <algorithm>

#include "core/base/text.hpp"

#define TOML_ENABLE_FORMATTERS 0
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

namespace palestra {
namespace {

constexpr int kMostKeyParts = 32, kMostValues = 500000;

// The position of the last quote of the string that opens at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const std::string_view fence(triple.data(), text.substr(start, 3) == triple ? 3 : 1);
  std::size_t i = start + fence.size();
  while (i < text.size() && text.substr(i, fence.size()) != fence) {
    i += quote == '"' && text[i] == '\\' ? 2 : 1;
  }
  while (fence.size() == 3 && i + 3 < text.size() && text[i + 3] == quote) ++i;
  return i + fence.size() - 1;
}

// toml++ recurses once for each part of a dotted key and spends hundreds of bytes on each value,
// with no limits of its own.
void refuse_excess(const Source& source, bool limited) {
  const std::string_view text = source.text;
  int dots = 0, values = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto refuse = [&](const char* message, int most) {
      const auto line = 1 + std::count(text.begin(), text.begin() + i, '\n');
      throw InputError(source.at(static_cast<int>(line)), message,
                       "the limit is " + std::to_string(most));
    };
    const char c = text[i];
    if (c == '"' || c == '\'') {
      i = end_of_string(text, i);
    } else if (c == '#') {
      i = std::min(text.find('\n', i), text.size()) - 1;
    } else if (c == '\n' || c == '=' || c == ',' || c == '[') {
      values += dots + (c == '\n' ? 0 : 1);
      if (limited && values > kMostValues) refuse("there are too many values", kMostValues);
      dots = 0;
    } else if (c == '.' && ++dots == kMostKeyParts) {
      refuse("a key has too many parts", kMostKeyParts);
    }
  }
}

std::string_view line_of(std::string_view text, int number) {
  for (; number > 1 && !text.empty(); --number) {
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  }
  return text.substr(0, text.find('\n'));
}

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::any_of(parts.begin(), parts.end(),
                     [&](std::string_view part) { return text.find(part) != text.npos; });
}

bool has_forum_tag(std::string_view line) {
  return has_any(lower_case(line), {"[code]", "[/code]", "[code=", "[quote", "[/quote]", "```"});
}

InputError forum_tag_at(const Location& where) {
  return {where, "a forum tag was copied with the text", "delete it"};
}

// Says what the parser's own words do not: the likely cause, from the look of the line.
InputError explain(const Source& source, int number, const std::string& complaint) {
  const Location where = source.at(number);
  std::string_view line = line_of(source.text, number);
  line = line.substr(0, line.find(" #"));
  std::string_view value = line.substr(std::min(line.find('='), line.size()));
  value.remove_prefix(std::min(value.find_first_not_of("= \t"), value.size()));
  value = value.substr(0, value.find_last_not_of(" \t") + 1);
  const std::string word = lower_case(value);

  if (has_any(line, {"“", "”", "‘", "’", "„", "«", "»"})) {
    return {where, "curly quotes are not TOML quotes", "retype them as straight quotes (\")"};
  }
  if (has_forum_tag(line)) return forum_tag_at(where);
  if (has_any(value, {"\\"}) && value.starts_with('"')) {
    return {where, "a backslash starts an escape in a TOML text", "write paths with '/'"};
  }
  if (has_any(value, {","}) && value.find_first_not_of("0123456789,.+-") == value.npos) {
    return {where, in_quotes(value) + " has a decimal comma or a thousands separator",
            "write numbers with a decimal point and no comma"};
  }
  if (has_any(value, {"−", "–"})) return {where, "a dash is no minus sign", "retype it as '-'"};
  if (word != value && (word == "true" || word == "false")) {
    return {where, in_quotes(value) + " is not TOML", "write " + word + " in lower case"};
  }
  if (!word.empty() && word[0] >= 'a' && word[0] <= 'z' && !has_any(complaint, {"redefine"})) {
    return {where, in_quotes(value) + " is not a TOML value", "put text in double quotes"};
  }
  return {where, "this is not valid TOML (" + complaint + ")", "mend the line " + in_quotes(line)};
}

template <class Item, class Convert>
std::optional<Value> list_of(const std::vector<TomlNode>& items, Convert convert) {
  std::vector<Item> list;
  for (const TomlNode& item : items) {
    std::optional<Item> converted = item.value ? convert(*item.value) : std::nullopt;
    if (!converted) return std::nullopt;
    list.push_back(std::move(*converted));
  }
  return list;
}

template <class T>
std::optional<T> held(const Value& value) {
  const T* item = std::get_if<T>(&value);
  return item != nullptr ? std::optional(*item) : std::nullopt;
}

std::optional<Value> list_value(const std::vector<TomlNode>& items) {
  const auto number = [](const Value& value) -> std::optional<double> {
    if (const auto whole = held<std::int64_t>(value)) return static_cast<double>(*whole);
    return held<double>(value);
  };
  if (auto numbers = list_of<double>(items, number)) return numbers;
  if (auto texts = list_of<std::string>(items, held<std::string>)) return texts;
  return list_of<Numbers>(items, held<Numbers>);
}

TomlNode convert(const toml::node& from, std::string_view key, const Source& source) {
  TomlNode node{std::string(key), source.at(static_cast<int>(from.source().begin.line))};
  if (const toml::table* table = from.as_table()) {
    node.is_table = true;
    for (const auto& [name, child] : *table) node.children.push_back(convert(child, name, source));
    std::stable_sort(node.children.begin(), node.children.end(),
                     [](const auto& a, const auto& b) { return a.where.line < b.where.line; });
  } else if (const toml::array* list = from.as_array()) {
    node.is_list = true;
    for (const toml::node& child : *list) node.children.push_back(convert(child, "", source));
    node.value = list_value(node.children);
  } else if (const auto* flag = from.as_boolean()) {
    node.value = flag->get();
  } else if (const auto* whole = from.as_integer()) {
    node.value = whole->get();
  } else if (const auto* real = from.as_floating_point()) {
    node.value = real->get();
  } else if (const auto* text = from.as_string()) {
    node.value = text->get();
  }
  return node;
}

}  // namespace

const TomlNode* TomlNode::find(std::string_view name) const {
  for (const TomlNode& child : children) {
    if (child.key == name) return &child;
  }
  return nullptr;
}

Value TomlNode::as(const Setting& row) const {
  if (value) return row.accept(*value, where);
  const char* kind = is_table ? "a table" : is_list ? "such a list" : "a date or time";
  throw InputError(where, row.name + " cannot be " + kind, "give " + row.expects());
}

TomlNode parse_toml(const Source& source, bool limited) {
  refuse_excess(source, limited);
  try {
    TomlNode root = convert(toml::parse(source.text), "", source);
    // An opening tag alone happens to be a valid heading of a table.
    for (const TomlNode& node : root.children) {
      if (node.is_table && has_forum_tag("[" + node.key + "]")) throw forum_tag_at(node.where);
    }
    return root;
  } catch (const toml::parse_error& error) {
    throw explain(source, static_cast<int>(error.source().begin.line),
                  std::string(error.description()));
  }
}

}  // namespace palestra
