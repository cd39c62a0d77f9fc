#pragma once

#include <fstream>
#include <sstream>
#include <string>

namespace palestra {

// A file's bytes as they stand; none if it cannot be read.
inline std::string file_text(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace palestra
