#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/worlds/darwinbots/biology/death.hpp"
#include "core/worlds/darwinbots/records/audit.hpp"
#include "core/worlds/darwinbots/ties/ties.hpp"

namespace palestra::darwinbots {
namespace {

constexpr int kFewestLonerCycles = 10;
constexpr int kShapedTies = 4;  // those with a .tieang and a .tielen of their own

void count_loneliness(State& state, Bot& bot) {
  const std::span<TieEnd> ends = bot.ties();
  const bool joined = bot.multibot && std::any_of(ends.begin(), ends.end(), [&](const TieEnd& end) {
                        return end.partner->lineage == bot.lineage;
                      });
  int& timer = bot.cold->loner_timer;
  timer = std::clamp(timer + (joined ? 1 : -1), 0, kLonerCycles);
  if (timer < kFewestLonerCycles) doom(state, bot, kLoneliness);
}

// DarwinBots quirk: the end after one that is removed is not examined, where one expects every tie
// of that port to go.
void delete_ties(Bot& bot) {
  const int port = bot.take(cell::kDeltie);
  for (int i = 0; port != 0 && i < bot.tie_count; ++i) {
    if (bot.cold->ties[i].port == port) remove_tie(bot, i);
  }
}

void set_rest_gap(const Bot& bot, TieEnd& end, int gap) {
  const float rest = rounded(static_cast<float>(gap) + bot.radius + end.partner->radius);
  end.rest_length = far_end(bot, end).rest_length = at_most(rest, kFull);
}

void shape_selected_ties(Bot& bot, int port) {
  const int angle = std::exchange(bot.cells[cell::kFixang], kNoAngle);
  const int gap = bot.take(cell::kFixlen), stiffness = bot.take(cell::kStifftie);
  if (angle == kNoAngle && gap == 0 && stiffness == 0) return;
  for (TieEnd& end : bot.ties()) {
    if (!end.hard || end.port != port) continue;
    if (angle != kNoAngle) {
      end.locked = angle >= 0;
      end.locked_angle = static_cast<float>(angle % kUnitsPerTurn) / kUnitsPerRadian;
    }
    if (gap != 0) set_rest_gap(bot, end, std::abs(gap));
    if (stiffness != 0) {
      const auto percent =
          static_cast<float>(stiffness % 100 == 0 ? 100 : std::max(stiffness % 100, 1));
      TieEnd& other = far_end(bot, end);
      end.stiffness = other.stiffness = 0.0025F * percent;
      end.damping = other.damping = 0.005F * percent;
    }
  }
}

// These cells go by place in the list, and are obeyed only if the DNA has stored to them.
void shape_first_ties(Bot& bot) {
  for (int i = 0; i < std::min<int>(bot.tie_count, kShapedTies); ++i) {
    TieEnd& end = bot.cold->ties[i];
    if (!end.hard) continue;
    const unsigned angle_mark = 1U << i, length_mark = angle_mark << kShapedTies;
    if ((bot.tie_marks & length_mark) != 0) set_rest_gap(bot, end, bot.cells[cell::kTielen1 + i]);
    if ((bot.tie_marks & angle_mark) != 0) {
      end.locked = true;
      end.locked_angle = positive_angle(bot.cells[cell::kTieang1 + i] / kUnitsPerRadian);
    }
    bot.tie_marks &= ~(angle_mark | length_mark);
    bot.set_cell(cell::kTielen1 + i, gap_between(bot, *end.partner));
    bot.set_cell(
        cell::kTieang1 + i,
        kUnitsPerRadian * positive_angle(bearing(end.partner->position - bot.position) - bot.aim));
  }
}

// DarwinBots quirk: with no tie or no port, commands wait in their cells for one, where one expects
// them to be dropped.
[[gnu::noinline]] void command_ties(State& state, Bot& bot) {
  delete_ties(bot);
  const int port = selected_port(bot);
  if (port == 0) return;
  shape_selected_ties(bot, port);
  shape_first_ties(bot);
  if (bot.cells[cell::kTieloc] < 0) transfer(state, bot, port);
  bot.cells[cell::kTienum] = 0;
}

}  // namespace

void obey_tie_commands(State& state, Bot& bot) {
  bot.combined_body = bot.body;
  if (bot.multibot) {
    for (const TieEnd& end : bot.ties()) {
      if (end.maker) share(state, bot, *end.partner);
      bot.combined_body += end.partner->body;
    }
  }
  if (bot.traits.must_be_multibot) count_loneliness(state, bot);
  clear_cells(bot.cells, cell::kSharenrg, cell::kShareslime);
  bot.cells[cell::kSharechlr] = 0;
  bot.cells[cell::kNumties] = bot.tie_count;
  if (bot.tie_count > 0) return command_ties(state, bot);
  bot.multibot = false;
  bot.cells[cell::kMulti] = 0;
}

}  // namespace palestra::darwinbots
