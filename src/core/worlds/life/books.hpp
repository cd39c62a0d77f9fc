#pragma once

#include "core/round/books.hpp"
#include "core/worlds/life/cells.hpp"
#include "core/worlds/life/laws.hpp"

namespace palestra::life {

// Enters the births and deaths of one generation. A cell is also one unit of energy.
void enter_generation(Books& books, const Laws& laws, const Cells& before, const Cells& after);

// Enters so many cells of a colour that a cap removes.
void enter_removal(Books& books, int colour, std::int64_t cells);

}  // namespace palestra::life
