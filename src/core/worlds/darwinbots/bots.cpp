#include "core/worlds/darwinbots/bots.hpp"

namespace palestra::darwinbots {
namespace {

constexpr int kBotsPerBlock = 32;

}  // namespace

struct Bots::Block {
  // An odd number of cache lines, so that the same cell of successive bots falls in different sets.
  struct alignas(64) Memory {
    std::array<Cell, 33 * 32> cells;
  };

  std::array<Bot, kBotsPerBlock> bots;
  std::array<Memory, kBotsPerBlock> memories;
  std::array<Keeping, kBotsPerBlock> keepings;
};

Bots::Bots() = default;
Bots::~Bots() = default;

Bot& Bots::add() {
  int slot = static_cast<int>(slots_.size());
  if (gaps_.empty()) {
    if (slot % kBotsPerBlock == 0) blocks_.push_back(std::make_unique_for_overwrite<Block>());
    slots_.push_back(nullptr);
  } else {
    slot = gaps_.top();
    gaps_.pop();
  }
  Block& block = *blocks_[slot / kBotsPerBlock];
  const int place = slot % kBotsPerBlock;
  Bot& bot = block.bots[place] = Bot();
  block.memories[place].cells.fill(0);
  bot.cells = block.memories[place].cells.data();
  bot.keeping = &(block.keepings[place] = Keeping());
  bot.slot = slot;
  bot.serial = ++last_serial_;
  bot.present = true;
  slots_[slot] = &bot;
  tidy_ = false;
  return bot;
}

void Bots::remove(Bot& bot) {
  bot.present = bot.active = false;
  bot.dna = bot.keeping->sperm = bot.keeping->virus = nullptr;
  slots_[bot.slot] = nullptr;
  gaps_.push(bot.slot);
  tidy_ = false;
}

void Bots::tidy() {
  if (tidy_) return;
  tidy_ = true;
  roster_.resize(count() + 1);
  Bot** next = roster_.data();
  for (Bot* bot : slots_) {
    *next = bot;
    next += int{bot != nullptr};
  }
  roster_.pop_back();
}

}  // namespace palestra::darwinbots
