#pragma once

#include <cstddef>
#include <string_view>

namespace palestra::darwinbots::dna {

// The number at the start of a text, as Visual Basic's Val reads it: "12abc", "25e-1", "&HFF".
struct Numeral {
  int value = 0;           // rounded, halves to even; somewhere out of range if it is huge
  std::size_t length = 0;  // 0 if the text starts with no number
  bool whole = true;       // rounding changed nothing

  bool in_range() const { return value >= -32768 && value <= 32767; }
};

Numeral read_numeral(std::string_view text);

}  // namespace palestra::darwinbots::dna
