#pragma once

#include <cstdint>
#include <vector>

#include "core/worlds/darwinbots/dna/run/compiler/program.hpp"

namespace palestra::darwinbots::dna {

// Replaces `code` with a NativeFunction for the System V calling convention, in instructions that
// every x86-64 CPU has. It runs at any address.
void assemble_x86(const Program& program, std::vector<std::uint8_t>& code);

}  // namespace palestra::darwinbots::dna
