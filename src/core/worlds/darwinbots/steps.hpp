#pragma once

#include "core/worlds/darwinbots/state.hpp"

// What the passes do to one bot, under the name of the file that does it. A step that can be a
// foul may remove its bot, which ends that bot's turn.
namespace palestra::darwinbots {

// seeding.cpp
// A bot of this kin with nothing else set, or null once the world is full.
Bot* create_bot(State& state, int kin);
void add_plant(State& state, int species);

// metabolism.cpp
void pay_upkeep(State& state, Bot& bot);
void suffer_afflictions(Bot& bot);
void make_substances(State& state, Bot& bot);
void handle_waste(State& state, Bot& bot);
void manage_chloroplasts(State& state, Bot& bot);
void convert_body(State& state, Bot& bot);
void set_buoyancy(Bot& bot);
void suffer_shock(State& state, Bot& bot);
void grow_older(Bot& bot);
// A bot that begins its actions with no more waste of both kinds than this keeps its memory.
float waste_safe_from_scrambling(const State& state);
// Adds a dose of venom or poison, which writes `value` to the cell that `target` names.
void afflict(State& state, Affliction& affliction, float dose, int target, Cell value);

// borders.cpp
// Returns the damping that a wall takes from the bot's impulse.
Vec meet_borders(State& state, Bot& bot);

// physics.cpp
void refresh_mass(const State& state, Bot& bot);
void feel_surroundings(State& state, Bot& bot);
void thrust(State& state, Bot& bot);
void resist_starting(const State& state, Bot& bot);
void turn(State& state, Bot& bot);
void advance(const State& state, Bot& bot);

// collisions.cpp
void collide_with_later_bots(State& state, Bot& bot);
// Starts to fetch the bots that it will probably collide with.
void foresee_collisions(State& state, const Bot& bot);

// senses.cpp
bool is_reference_cell(int address);
void erase_references(Cell* cells);
void erase_senses(Bot& bot);
void feel_touch(Bot& bot, Bot& other);
void taste(Bot& bot, const Shot& shot);
void fill_references(State& state, Bot& bot, const Bot& other);
// The other's velocity ahead of the bot and to its right, less what the bot's cells say of its own.
std::array<Cell, 2> relative_velocity(const Bot& bot, const Bot& other);
// Blurs the eight counts, the ten messages and perhaps the count of ties just read from `other`.
void fudge(State& state, const Bot& bot, const Bot& other, Cell* counts, Cell* messages,
           Cell* tie_count = nullptr);
// Returns the bot in the focus eye, as look does.
Bot* sense(State& state, Bot& bot);

// ties.cpp
void fire_tie(State& state, Bot& bot, Bot* seen);
void make_birth_tie(State& state, Bot& parent, Bot& child);
void remove_tie(Bot& bot, int index);
// The partner's end of the same tie.
TieEnd& far_end(const Bot& bot, const TieEnd& end);
void pull_ties(Bot& bot);
void twist_ties(Bot& bot);

// tie_senses.cpp
void write_through_tie(Bot& bot);
void read_through_tie(State& state, Bot& bot);
void read_partner(State& state, Bot& bot, const Bot& partner);
void report_tie(Bot& bot);
float gap_between(const Bot& a, const Bot& b);
// The port that tie commands act on.
int selected_port(const Bot& bot);

// tie_commands.cpp
void obey_tie_commands(State& state, Bot& bot);

// tie_transfers.cpp
void share(Bot& bot, Bot& partner);
void transfer(State& state, Bot& bot, int port);

// firing.cpp
void fire(State& state, Bot& bot);
// Fires a shot that has been paid for, aimed as the bot's cells say.
Shot& emit(State& state, Bot& bot, int type, float amount, float range_factor = 1);
// Adds a shot of this bot's to the world. Earlier references to shots are no longer good.
Shot& add_shot(State& state, Bot& owner, int type, Vec position, Vec velocity);

// hits.cpp
void hit(State& state, const Shot& shot, Bot& victim);
void credit_kill(Bot& killer);

// viruses.cpp
void handle_viruses(State& state, Bot& bot);
void infect(State& state, Bot& victim, const Shot& virus, float power);

// births.cpp
void ask_for_births(State& state, Bot& bot);
void fertilise(Bot& bot, const dna::StrandPtr& sperm);

// heredity.cpp
// Notes that a genome of about this size is being made.
void count_fresh_dna(State& state, const dna::Genome& genome);
dna::StrandPtr adopt(State& state, dna::Genome genome);
// Gives the bot this DNA, and counts its length, genes and signature.
void give_dna(Bot& bot, dna::StrandPtr dna);
void count_mutations(Bot& bot, int count);
void receive_inheritance(Bot& bot);
void mutate_in_life(State& state, Bot& bot);
// Gives a child this DNA after birth mutation, and the rest of what it inherits.
void inherit(State& state, Bot& child, Bot& parent, dna::StrandPtr dna, bool mrepro);

// death.cpp
bool would_become_corpse(const State& state, const Bot& bot);
void check_death(State& state, Bot& bot);
void decay(State& state, Bot& corpse);
// Takes a bot out at once, with its ties.
void remove_bot(State& state, Bot& bot);
// Removes the `count` candidates of least worth, or all.
void remove_weakest(State& state, std::vector<Bot*>& candidates, std::int64_t count);

// fouls.cpp
enum class Act : std::uint8_t {
  kGiveThroughTie,
  kTakeThroughTie,
  kMakeVirus,
  kDeleteGene,
  kMakeVenom,
  kMakePoison,
  kMakeShell,
  kMakeSlime,
  kMemoryShot,
  kFireTie,
  kSex,
};
// Punishes the act if it is a foul in this round. Returns whether the bot was removed or marked.
bool judge(State& state, Bot& bot, Act act);

// sunlight.cpp
struct Band {
  float left, right;  // either may be beyond the field, and then goes on at the other side
};
Band sun_band(const State& state);

}  // namespace palestra::darwinbots
