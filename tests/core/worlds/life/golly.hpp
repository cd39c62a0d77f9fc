#pragma once

#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

#include "core/worlds/life/cells.hpp"

// Golly's command-line program, for the tests and the benchmark to compare with.
namespace palestra::life {

// What a shell command prints.
inline std::string output_of(const std::string& command) {
  std::string output;
  FILE* pipe = popen(command.c_str(), "r");
  if (pipe == nullptr) return output;
  std::array<char, 4096> buffer{};
  while (const std::size_t size = std::fread(buffer.data(), 1, buffer.size(), pipe)) {
    output.append(buffer.data(), size);
  }
  pclose(pipe);
  return output;
}

inline bool has_bgolly() { return !output_of("command -v bgolly").empty(); }

// The board in one colour as a temporary RLE file. Golly centres it on a grid of its own size.
class GollyFile {
 public:
  GollyFile(const Cells& cells, const std::string& rule) {
    close(mkstemps(path_.data(), 4));
    std::ofstream file(path_);
    file << "x = " << cells.size.width << ", y = " << cells.size.height << ", rule = " << rule;
    for (int row = 0; row < cells.size.height; ++row) {
      for (int column = 0; column < cells.size.width; ++column) {
        if (column % 64 == 0) file << '\n';
        file << (cells.at(column, row) != 0 ? 'o' : 'b');
      }
      file << (row + 1 < cells.size.height ? "$" : "!\n");
    }
  }
  GollyFile(const GollyFile&) = delete;
  GollyFile& operator=(const GollyFile&) = delete;
  ~GollyFile() { std::remove(path_.c_str()); }

  const std::string& path() const { return path_; }
  std::string run(const std::string& options) const {
    return output_of("bgolly -a QuickLife " + options + " " + path_ + " 2>&1");
  }

 private:
  std::string path_ = "/tmp/palestra-life-XXXXXX.rle";
};

inline std::string golly_grid(Size size, bool wrap) {
  return (wrap ? ":T" : ":P") + std::to_string(size.width) + "," + std::to_string(size.height);
}

// The number that bgolly prints last, which is a population such as "1,000: 45,678".
inline std::int64_t last_population(const std::string& output) {
  std::string digits = output.substr(output.rfind(':') + 1);
  std::erase(digits, ',');
  return std::stoll(digits);
}

}  // namespace palestra::life
