#pragma once

#include <string>

#include "core/base/error.hpp"

namespace palestra {

// A species file after decoding: valid UTF-8 with LF line ends, no byte-order mark, no NUL, and
// odd spaces made plain. Worlds never see the bytes.
struct Source {
  std::string file;  // for messages
  std::string text;
  int first_line = 1;  // of the text within `file`, which is the job for an inline source

  // The place of a line of the text, counted from 1.
  Location at(int line) const { return {file, first_line + line - 1}; }
};

}  // namespace palestra
