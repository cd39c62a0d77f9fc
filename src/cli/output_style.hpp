#pragma once

#include <vector>

#include "cli/command.hpp"
#include "cli/printing/document.hpp"

// The options by which `show` and `compare` are told how to print.
namespace palestra {

// --markdown and --bbcode.
std::vector<Option> markup_options();

// Throws InputError if more than one of those, --csv and --json is given.
Markup markup_of(const Arguments& arguments);

}  // namespace palestra
