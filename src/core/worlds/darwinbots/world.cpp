#include "core/worlds/darwinbots/world.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include "core/base/text.hpp"
#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/biology/seeding.hpp"
#include "core/worlds/darwinbots/cycle.hpp"
#include "core/worlds/darwinbots/dna/text/writer.hpp"
#include "core/worlds/darwinbots/picture.hpp"
#include "core/worlds/darwinbots/records/statistics.hpp"
#include "core/worlds/darwinbots/senses/senses.hpp"
#include "core/worlds/darwinbots/state/snapshot.hpp"

namespace palestra::darwinbots {
namespace {

void hash_reals(Hash& hash, std::initializer_list<float> values) {
  for (const float value : values) hash.add(double{value});
}

// Leaves out the senses that are skipped where nothing reads them.
void hash_memory(Hash& hash, const Cell* memory) {
  std::array<Cell, dna::kCells + 1> cells{};
  std::copy_n(memory, cells.size(), cells.begin());
  erase_references(cells.data());
  std::fill(&cells[cell::kEye1], &cells[cell::kEyef + 1], 0);
  for (int first = 1; first <= dna::kCells; first += 4) {
    std::uint64_t word = 0;
    for (int i = 0; i < 4; ++i) word = word << 16 | static_cast<std::uint16_t>(cells[first + i]);
    hash.add(word);
  }
}

void hash_bot(Hash& hash, const Bot& bot) {
  hash.add(bot.slot)
      .add(bot.serial)
      .add(bot.lineage)
      .add(bot.age)
      .add(bot.dna->genome().fingerprint());
  hash_reals(hash,
             {bot.position.x, bot.position.y, bot.velocity.x, bot.velocity.y, bot.aim, bot.spin,
              bot.energy, bot.body, bot.chloroplasts, bot.shell, bot.slime, bot.venom, bot.poison,
              bot.waste, bot.permanent_waste, bot.paralysis.countdown, bot.poisoning.countdown});
  hash_memory(hash, bot.cells);
  for (const TieEnd& end : bot.ties()) {
    hash.add(end.partner->slot).add(end.port).add(end.timer).add(double{end.rest_length});
  }
}

}  // namespace

int probed_address(const std::string& cell) {
  int address = 0;
  const char* end = cell.data() + cell.size();
  if (cell.starts_with('.')) {
    address = dna::sysvar_address(std::string_view(cell).substr(1));
  } else if (std::from_chars(cell.data(), end, address).ptr != end) {
    address = 0;
  }
  if (is_address(address)) return address;
  Texts names;
  for (const dna::Sysvar& sysvar : dna::sysvars()) names.push_back("." + std::string(sysvar.name));
  const std::string guess = suggest(cell, names, "");
  throw InputError(
      {}, "no cell is called " + in_quotes(cell),
      (guess.empty() ? "" : guess + " Or ") +
          "give a sysvar such as .nrg, a def of the chosen species, or a number from 1 to 1000");
}

DarwinBotsWorld::DarwinBotsWorld(const RoundSetup& setup) : setup_(setup), state_(setup) {
  read_templates(state_, setup);
  seed_world(state_, setup);
}

DarwinBotsWorld::DarwinBotsWorld(const RoundSetup& setup, const Settings& settings,
                                 Decoder& snapshot)
    : setup_(setup), state_(setup) {
  read_templates(state_, setup);
  state_.change(settings);
  restore_state(state_, snapshot);
}

void DarwinBotsWorld::save(Encoder& snapshot) const { save_state(state_, snapshot); }

void DarwinBotsWorld::begin_cycle() { darwinbots::begin_cycle(state_); }
void DarwinBotsWorld::finish_cycle() { darwinbots::finish_cycle(state_); }

void DarwinBotsWorld::measure(int species, std::vector<double>& values) const {
  darwinbots::measure(state_, species, values);
}

std::int64_t DarwinBotsWorld::population(int species) const {
  std::int64_t count = state_.lineages[species].living;
  for (auto lineage = static_cast<int>(setup_.species.size());
       lineage < std::ssize(state_.lineages); ++lineage) {
    if (counts_as(lineage, species)) count += state_.lineages[lineage].living;
  }
  return count;
}

double DarwinBotsWorld::energy(int species) const {
  double total = 0;
  for (const Bot* bot : state_.bots.roster()) {
    total += Audit::worth(*bot) * int{counts_as(bot->lineage, species)};
  }
  return total;
}

void DarwinBotsWorld::remove(int species, std::int64_t count, Cause cause) {
  std::vector<Bot*> members = state_.bots.roster();
  std::size_t kept = 0;
  for (Bot* bot : state_.bots.roster()) {  // without a branch, which no CPU could predict
    members[kept] = bot;
    kept += std::size_t{counts_as(bot->lineage, species)};
  }
  members.resize(kept);
  remove_weakest(state_, members, count, cause);
}

void DarwinBotsWorld::hash_state(Hash& hash) const {
  for (const Bot* bot : state_.bots.roster()) hash_bot(hash, *bot);
  for (const Shot& shot : state_.shots) {
    hash.add(shot.type).add(shot.value).add(shot.owner.serial);
    hash_reals(hash, {shot.position.x, shot.position.y, shot.charge, shot.age});
  }
  for (const Shape& shape : state_.shapes.all())
    hash_reals(hash, {shape.corner.x, shape.corner.y, shape.velocity.x, shape.velocity.y});
  hash_reals(hash, {state_.cost_multiplier, state_.sun.centre, state_.sun.size});
  hash.add(state_.sun.day).add(Random(state_.random).bits());
}

double DarwinBotsWorld::carry() const {
  return state_.steering.saved_multiplier.value_or(state_.cost_multiplier);
}

Scene DarwinBotsWorld::scene() const { return draw(state_); }

std::vector<ProbeRow> DarwinBotsWorld::probe(const Texts& cells) const {
  std::vector<int> addresses(cells.size());
  std::transform(cells.begin(), cells.end(), addresses.begin(), probed_address);
  std::vector<ProbeRow> rows;
  for (const Bot* bot : state_.bots.roster()) {
    std::string name = "Corpse";
    if (!bot->corpse()) {
      const Lineage& lineage = state_.lineages[bot->lineage];
      name = (lineage.split > 0 ? "(" + std::to_string(lineage.split) + ")" : "") +
             setup_.species[lineage.species].name;
    }
    ProbeRow& row = rows.emplace_back(ProbeRow{bot->serial, std::move(name),
                                               double{bot->position.x}, double{bot->position.y},
                                               double{bot->energy}, double{bot->body}});
    for (const int address : addresses) row.emplace_back(std::int64_t{bot->cells[address]});
  }
  return rows;
}

std::vector<Survivor> DarwinBotsWorld::survivors() const {
  std::vector<Survivor> survivors;
  std::map<std::pair<int, const dna::CompiledGenome*>, std::size_t> places;
  for (const Bot* bot : state_.bots.roster()) {
    if (bot->corpse()) continue;
    const int species = state_.lineages[bot->lineage].species;
    if (!counts_as(bot->lineage, species)) continue;
    const auto [place, is_new] = places.try_emplace({species, bot->dna.get()}, survivors.size());
    if (is_new) survivors.push_back({species, 0, dna::bot_file(bot->dna->genome())});
    ++survivors[place->second].count;
  }
  std::stable_sort(survivors.begin(), survivors.end(), [](const Survivor& a, const Survivor& b) {
    return std::pair(a.species, b.count) < std::pair(b.species, a.count);
  });
  return survivors;
}

}  // namespace palestra::darwinbots
