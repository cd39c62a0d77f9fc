#pragma once

#include "core/worlds/darwinbots/state/state.hpp"

// Ties: springs between two bots, through which they also read, write, share and feed. Firing one
// and feeding through one can be fouls, so the bot may no longer be `present` afterwards.
namespace palestra::darwinbots {

// ties.cpp
void fire_tie(State& state, Bot& bot, Bot* seen);
void make_birth_tie(State& state, Bot& parent, Bot& child);
void remove_tie(Bot& bot, int index);
// The partner's end of the same tie.
TieEnd& far_end(const Bot& bot, const TieEnd& end);
void pull_ties(Bot& bot);
void twist_ties(Bot& bot);

// readings.cpp
void write_through_tie(Bot& bot);
void read_through_tie(State& state, Bot& bot);
void read_partner(State& state, Bot& bot, const Bot& partner);
void report_tie(Bot& bot);
float gap_between(const Bot& a, const Bot& b);
// The port that tie commands act on.
int selected_port(const Bot& bot);

// commands.cpp
void obey_tie_commands(State& state, Bot& bot);

// transfers.cpp
void share(const State& state, Bot& bot, Bot& partner);
void transfer(State& state, Bot& bot, int port);

}  // namespace palestra::darwinbots
