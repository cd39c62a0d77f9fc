#include "core/worlds/darwinbots/dna/run/compiler/native.hpp"

#ifdef PALESTRA_ASMJIT
#include "core/worlds/darwinbots/dna/run/compiler/x86.hpp"
#endif

namespace palestra::darwinbots::dna {

#ifdef PALESTRA_ASMJIT

struct NativeCompiler::Arena {
  asmjit::JitRuntime runtime;
  asmjit::CodeHolder raw;
  bool refused = false;
};

NativeCode NativeCompiler::compile(const Program& program) {
  if (!arena_) arena_ = std::make_shared<Arena>();
  if (arena_->refused) return {};
  asmjit::CodeHolder& raw = arena_->raw;
  raw.reset();
  NativeFunction function = nullptr;
  arena_->refused = raw.init(arena_->runtime.environment()) != asmjit::kErrorOk ||
                    !assemble_x86(program, raw) ||
                    arena_->runtime.add(&function, &raw) != asmjit::kErrorOk;
  if (arena_->refused) return {};
  const auto release = [arena = arena_](void* code) { arena->runtime.release(code); };
  return {function, {reinterpret_cast<void*>(function), release}, raw.codeSize()};
}

#else

NativeCode NativeCompiler::compile(const Program& /*program*/) { return {}; }

#endif

}  // namespace palestra::darwinbots::dna
