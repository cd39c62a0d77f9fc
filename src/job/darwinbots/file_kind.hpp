#pragma once

#include <cstdint>
#include <string>

namespace palestra::darwinbots::files {

enum class FileKind : std::uint8_t { kSet, kSim, kDbo, kMrate, kGset, kOther };

// Goes by the extension, in any case. A .set is also known by its content, since forums have it
// renamed to .txt.
FileKind kind_of_file(const std::string& path);

// Throws an InputError that says what to do with the file, if it is one of DarwinBots' own and so
// neither a job nor a bot.
void refuse_original_file(const std::string& path);

}  // namespace palestra::darwinbots::files
