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
// Throws InputError for binary content and for any other encoding that it can tell from those.
std::string decode_text(std::string_view bytes, const std::string& file);

// Decodes a name from the file system or the command line, and changes nothing else in it.
// Throws InputError.
std::string as_utf8(std::string_view bytes);

// What libmagic takes a file's bytes for, such as "PDF document". Empty for mere text or data.
std::string kind_of_content(std::string_view bytes);

// One form for all UTF-8 texts that differ only in how their accents are composed: NFC.
std::string composed(std::string_view text);

// One form for all UTF-8 texts that differ only in case, or in how their accents are composed.
std::string folded_case(std::string_view text);

}  // namespace palestra
