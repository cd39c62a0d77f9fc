#pragma once

#include <string>
#include <string_view>

#include "core/base/source.hpp"

namespace palestra {

inline constexpr std::size_t kLargestFile = 16 << 20;

// Reads a job or species file, however it was saved. `named_at` is the line that asked for it.
// Throws InputError.
Source read_source(const std::string& path, const Location& named_at);

// Turns UTF-8, UTF-16 or Windows-1252, with any line ends and odd spaces, into a Source's text.
// Throws InputError for binary content.
std::string decode_text(std::string_view bytes, const std::string& file);

// Valid UTF-8 is kept and other bytes are read as Windows-1252. For names from the file system.
std::string as_utf8(std::string_view bytes);

}  // namespace palestra
