#include "core/worlds/darwinbots/state/bots.hpp"
#include "core/worlds/darwinbots/limits.hpp"

#include <sys/mman.h>
#include <cassert>

namespace palestra::darwinbots {
namespace {

constexpr int kBotsPerBlock = 32;
constexpr std::size_t kBlocksBeforeSlabs = 16;
constexpr std::size_t kHugePage = 2 << 20;

}  // namespace

struct Bots::Block {
  // An odd number of cache lines, so that the same cell of successive bots falls in different sets.
  struct alignas(64) Memory {
    std::array<Cell, 33 * 32> cells;
  };

  std::array<Bot, kBotsPerBlock> bots;
  std::array<Memory, kBotsPerBlock> memories;
  std::array<ColdFields, kBotsPerBlock> colds;
};

// A large world's blocks lie in huge pages where the system has them, since its bots meet in no
// order and would each need a page looked up.
struct alignas(kHugePage) Bots::Slab {
  static constexpr std::size_t kBlocks = kHugePage / sizeof(Block);

  static void* operator new(std::size_t bytes, std::align_val_t alignment) {
    void* memory = ::operator new(bytes, alignment);
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
  }
  static void operator delete(void* memory, std::align_val_t alignment) {
    ::operator delete(memory, alignment);
  }

  std::array<Block, kBlocks> blocks;
};

Bots::Bots() = default;
Bots::~Bots() = default;

void Bots::add_block() {
  if (blocks_.size() < kBlocksBeforeSlabs) {
    blocks_.push_back(first_blocks_.emplace_back(std::make_unique_for_overwrite<Block>()).get());
    return;
  }
  const std::size_t place = (blocks_.size() - kBlocksBeforeSlabs) % Slab::kBlocks;
  if (place == 0) slabs_.push_back(std::make_unique_for_overwrite<Slab>());
  blocks_.push_back(&slabs_.back()->blocks[place]);
}

Bot& Bots::add() {
  int slot = static_cast<int>(slots_.size());
  if (gaps_.empty()) {
    if (slot % kBotsPerBlock == 0) add_block();
    slots_.push_back(nullptr);
    serials_.push_back(0);
  } else {
    slot = gaps_.top();
    gaps_.pop();
  }
  Block& block = *blocks_[slot / kBotsPerBlock];
  const int place = slot % kBotsPerBlock;
  Bot& bot = block.bots[place] = Bot();
  block.memories[place].cells.fill(0);
  bot.cells = block.memories[place].cells.data();
  bot.cold = &(block.colds[place] = ColdFields());
  bot.slot = slot;
  serials_[slot] = bot.serial = ++last_serial_;
  bot.present = true;
  slots_[slot] = &bot;
  tidy_ = false;
  return bot;
}

void Bots::remove(Bot& bot) {
  assert(bot.present && bot.tie_count == 0);
  bot.present = bot.active = false;
  bot.dna = bot.cold->sperm = bot.cold->virus = nullptr;
  slots_[bot.slot] = nullptr;
  serials_[bot.slot] = 0;
  gaps_.push(bot.slot);
  tidy_ = false;
}

void Bots::restore_slots(Decoder& snapshot) {
  assert(slots_.empty());
  const std::int64_t last_serial = snapshot.number(0, std::int64_t{1} << 62);
  const auto serials = snapshot.read<std::vector<std::int64_t>>();
  Decoder::require(std::ssize(serials) <= kMostBots);
  for (const std::int64_t serial : serials) {
    Decoder::require(serial >= 0 && serial <= last_serial);
    add().serial = serial;
  }
  serials_ = serials;
  last_serial_ = last_serial;
  for (Bot* bot : slots_) {
    if (bot->serial == 0) remove(*bot);
  }
  tidy();
}

void Bots::fetch_slot(int slot, std::initializer_list<int> addresses) const {
  const Block& block = *blocks_[slot / kBotsPerBlock];
  fetch(block.bots[slot % kBotsPerBlock], sizeof(Bot));
  const Cell* cells = block.memories[slot % kBotsPerBlock].cells.data();
  for (const int address : addresses) fetch_cell(cells + address);
  asm volatile("");  // or GCC finds that the function has no effect, and drops its calls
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
