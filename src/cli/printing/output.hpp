#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/settings.hpp"
#include "core/base/text.hpp"

// Ways of writing things out in which users' text stays text.
namespace palestra {

// To standard error.
void print_diagnostics(const Diagnostics& diagnostics, const std::string& severity);
void print_notice(const std::string& message);

// A CSV field that a spreadsheet opens as text: what could pass for a formula gets an apostrophe.
std::string csv_text(std::string_view text);

// "42 s", "3 min 05 s" or "7 h 59 min"
std::string duration_text(double seconds);

// One word of a shell command.
std::string shell_word(const std::string& text);

// Columns padded to their widest cell. `alignment` has a '<' or '>' for each.
void print_table(const std::vector<Texts>& rows, std::string_view alignment);

}  // namespace palestra
