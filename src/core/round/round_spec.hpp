#pragma once

#include "core/round/world_type.hpp"

namespace palestra {

// The round that a spec describes: the preset's plants unless it lists one, then the species in
// the order given. Throws InputError.
RoundSetup set_up(const WorldType& type, const RoundSpec& spec);

}  // namespace palestra
