#pragma once

#include <memory>

#include "core/worlds/darwinbots/dna/run/compiler/program.hpp"

namespace palestra::darwinbots::dna {

// A Program as machine code. Calling it does what execute() does.
using NativeFunction = Fee (*)(Host* host, Int* slots);

struct NativeCode {
  NativeFunction function = nullptr;
  std::shared_ptr<void> memory;  // keeps it callable
  std::size_t bytes = 0;
};

// Turns programs into x86-64 code.
class NativeCompiler {
 public:
  // Without a function on another CPU, in a build without Xbyak, or where the system refuses
  // executable memory.
  NativeCode compile(const Program& program);

 private:
  struct Arena;
  std::shared_ptr<Arena> arena_;
  [[maybe_unused]] bool refused_ = false;
};

}  // namespace palestra::darwinbots::dna
