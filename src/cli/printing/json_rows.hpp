#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <string>

#include "core/tournament/standings/intervals.hpp"

namespace palestra {

using JsonRow = nlohmann::ordered_json;

// On one line, unless it is given an indent.
inline std::string json_text(const JsonRow& value, int indent = -1) {
  return value.dump(indent, ' ', false, JsonRow::error_handler_t::replace);
}

inline JsonRow number_or_null(double value) {
  return std::isnan(value) ? JsonRow() : JsonRow(value);
}

// As NAME, NAME_low and NAME_high.
inline void add_estimate(JsonRow& row, const std::string& name, const Estimate& estimate) {
  row[name] = number_or_null(estimate.value);
  row[name + "_low"] = number_or_null(estimate.low);
  row[name + "_high"] = number_or_null(estimate.high);
}

}  // namespace palestra
