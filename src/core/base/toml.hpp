#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/settings.hpp"
#include "core/base/source.hpp"

namespace palestra {

// A table, a list or a value of a TOML document.
struct TomlNode {
  std::string key;  // empty for the root and for an item of a list
  Location where;
  // A flag, number or text, or a list of numbers, of texts or of lists of numbers.
  std::optional<Value> value;
  bool is_table = false;
  bool is_list = false;
  std::vector<TomlNode> children;  // in the order of the file

  // The child with that key, or null.
  const TomlNode* find(std::string_view name) const;

  // The value, as a row of a settings table accepts it. Throws InputError.
  Value as(const Setting& row) const;
};

// Parses a job or a rule file. Throws InputError, which names the usual slips of hand-typed files.
// A text that we wrote ourselves need not be `limited` in its number of values.
TomlNode parse_toml(const Source& source, bool limited = true);

}  // namespace palestra
