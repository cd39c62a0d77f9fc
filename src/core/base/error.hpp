#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace palestra {

// A place in the user's input. Line 0 stands for the whole file.
struct Location {
  std::string file;
  int line = 0;
};

// Something wrong or doubtful in the user's input, and what to do about it.
struct Diagnostic {
  Location where;
  std::string message;  // lower case, no full stop: "unknown sysvar '.upp'"
  std::string remedy;   // likewise: "did you mean '.up'?"
};
using Diagnostics = std::vector<Diagnostic>;

// "file:line: severity: message; remedy"
std::string describe(const Diagnostic& diagnostic, const std::string& severity);

// Bad input. It may carry several faults, so that they can all be mended at once.
class InputError : public std::runtime_error {
 public:
  explicit InputError(Diagnostics faults);
  InputError(Location where, std::string message, std::string remedy);

  const Diagnostics& faults() const { return faults_; }

 private:
  Diagnostics faults_;
};

// Gathers faults, so that one run reports them all.
class Faults {
 public:
  // Gives up, by throwing them, once it has `most`.
  explicit Faults(std::size_t most = 1000) : most_(most) {}

  void add(Diagnostic fault);
  // Runs `step`, and keeps the faults of an InputError that it throws.
  template <class Step>
  void attempt(Step step) {
    try {
      step();
    } catch (const InputError& error) {
      for (const Diagnostic& fault : error.faults()) add(fault);
    }
  }
  void throw_if_any() const;

 private:
  std::size_t most_;
  Diagnostics faults_;
};

}  // namespace palestra
