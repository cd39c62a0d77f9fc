#pragma once

#include <asmjit/core.h>

#include "core/worlds/darwinbots/dna/run/compiler/program.hpp"

namespace palestra::darwinbots::dna {

// Writes a NativeFunction for the System V calling convention, in instructions that every x86-64
// CPU has. False if AsmJit reports an error.
bool assemble_x86(const Program& program, asmjit::CodeHolder& raw);

}  // namespace palestra::darwinbots::dna
