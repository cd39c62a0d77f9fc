#include <algorithm>

#include "core/worlds/darwinbots/senses/senses.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {
namespace {

Bot* first_partner_at(const Bot& bot, int port) {
  for (const TieEnd& end : bot.ties()) {
    if (end.port == port) return end.partner;
  }
  return nullptr;
}

// DarwinBots quirk: .trefshell keeps its last value, where one expects 0 like the rest.
void read_nobody(Cell* cells) {
  clear_cells(cells, cell::kTin1, cell::kTin10);
  clear_cells(cells, cell::kTrefbody, cell::kTrefvelyourup);
  clear_cells(cells, cell::kTrefup, cell::kTrefage);
  cells[cell::kTmemval] = cells[cell::kTreffixed] = cells[cell::kTrefaim] = 0;
}

int port_or_default(const Bot& bot, int address) {
  return bot.cells[address] != 0 ? bot.cells[address] : bot.cells[cell::kTiepres];
}

}  // namespace

int selected_port(const Bot& bot) { return port_or_default(bot, cell::kTienum); }

float gap_between(const Bot& a, const Bot& b) {
  return at_most(length(b.position - a.position), kFull) - a.radius - b.radius;
}

void write_through_tie(Bot& bot) {
  if (bot.tie_count == 0 || bot.cells[cell::kTienum] == 0 || !is_address(bot.cells[cell::kTieloc]))
    return;
  if (const Bot* partner = first_partner_at(bot, bot.cells[cell::kTienum])) {
    const int address = bot.take(cell::kTieloc);
    partner->cells[address] = static_cast<Cell>(bot.take(cell::kTieval));
  }
}

void read_through_tie(State& state, Bot& bot) {
  const Bot* partner =
      bot.tie_count == 0 ? nullptr : first_partner_at(bot, port_or_default(bot, cell::kReadtie));
  if (partner == nullptr) return read_nobody(bot.cells);
  read_partner(state, bot, *partner);
}

[[gnu::noinline, gnu::flatten]] void read_partner(State& state, Bot& bot, const Bot& partner) {
  Cell* own = bot.cells;
  const Cell* its = partner.cells;
  copy_cells(own + cell::kTrefup, partner.signature.data(), kVisibleCounts - 1);
  copy_cells(own + cell::kTin1, its + cell::kTout1, kMessages);
  if (state.rules.fudge_level > 0)
    fudge(state, bot, partner, own + cell::kTrefup, own + cell::kTin1);

  // DarwinBots quirk: a full partner's energy is not read and the cell keeps its last value, where
  // one expects 32000.
  if (std::fabs(partner.energy) < kFull) bot.set_cell(cell::kTrefnrg, partner.energy);
  bot.set_cell(cell::kTrefbody, partner.body > -kFull ? partner.body : kFull);
  bot.set_cell(cell::kTrefshell, partner.shell);
  own[cell::kTrefage] = static_cast<Cell>(std::min(partner.age, 31999) + 1);
  own[cell::kTreffixed] = Cell{partner.fixed};
  own[cell::kTrefaim] = its[cell::kAim];
  own[cell::kTrefxpos] = its[cell::kXpos];
  own[cell::kTrefypos] = its[cell::kYpos];
  // .trefvelscalar to .trefvelyourup are in the order of .velscalar to .velup.
  copy_cells(own + cell::kTrefvelscalar, its + cell::kVelscalar, 5);
  const auto [ahead, aside] = relative_velocity(bot, partner.velocity);
  own[cell::kTrefvelmyup] = ahead;
  own[cell::kTrefvelmydn] = static_cast<Cell>(-ahead);
  own[cell::kTrefvelmydx] = aside;
  own[cell::kTrefvelmysx] = static_cast<Cell>(-aside);
  if (is_address(own[cell::kTmemloc]))
    own[cell::kTmemval] = peek(state, partner, own[cell::kTmemloc]);
}

// DarwinBots quirk: this angle runs clockwise, where one expects the sense of .fixang and .tieang1.
void report_tie(Bot& bot) {
  bot.cells[cell::kTieang] = bot.cells[cell::kTielen] = 0;
  if (bot.tie_count == 0) return;
  const int port = selected_port(bot);
  const Bot* partner = nullptr;
  for (const TieEnd& end : bot.ties()) partner = end.port == port ? end.partner : partner;
  if (port == 0 || partner == nullptr) return;
  bot.set_cell(
      cell::kTieang,
      -kUnitsPerRadian * signed_angle(bearing(partner->position - bot.position) - bot.aim));
  bot.set_cell(cell::kTielen, gap_between(bot, *partner));
}

}  // namespace palestra::darwinbots
