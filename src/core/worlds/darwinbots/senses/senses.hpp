#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// What a bot is told of itself, of what touches it and of the bot that it looks at. The eyes
// themselves are in sight.hpp.
namespace palestra::darwinbots {

bool is_reference_cell(int address);
void erase_references(Cell* cells);
void erase_senses(Bot& bot);
void feel_touch_at(Bot& bot, Vec point);
void feel_touch(Bot& bot, Bot& other);
void taste(Bot& bot, const Shot& shot);
// `wanted` is a set of interests; see sight.hpp.
void fill_references(State& state, Bot& bot, const Bot& other, unsigned wanted = kEverySense);
void fill_references(const State& state, Bot& bot, const Shape& shape);
// A velocity's parts ahead of the bot and to its right, less what the bot's cells say of its own.
std::array<Cell, 2> relative_velocity(const Bot& bot, Vec velocity);
// Blurs the eight counts, the ten messages and perhaps the count of ties just read from `other`.
void fudge(State& state, const Bot& bot, const Bot& other, Cell* counts, Cell* messages,
           Cell* tie_count = nullptr);
// Returns the bot in the focus eye, as look does.
Bot* sense(State& state, Bot& bot);

}  // namespace palestra::darwinbots
