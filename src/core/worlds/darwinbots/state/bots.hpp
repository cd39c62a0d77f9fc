#pragma once

#include <functional>
#include <memory>
#include <queue>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/worlds/darwinbots/state/bot.hpp"

namespace palestra::darwinbots {

// The bots of a round, in the order in which every pass takes them. A removed bot leaves a gap,
// which the next new bot fills; nobody ever moves, in the order or in memory.
class Bots {
 public:
  Bots();
  ~Bots();

  // A blank bot, in the first gap or else last.
  Bot& add();
  void remove(Bot& bot);

  // Writes which slots hold which serials.
  void save_slots(Encoder& snapshot) const { snapshot(last_serial_, serials_); }
  // Puts blank bots with those serials into those slots. There must have been none before.
  void restore_slots(Decoder& snapshot);

  // The bots in order, as of the last tidy(). A pass that can remove bots must skip those that
  // are no longer `present`.
  const std::vector<Bot*>& roster() const { return roster_; }
  // Brings the roster up to date.
  void tidy();

  // Takes a step for each bot of the roster. Where there are too many to stay in the cache, it
  // fetches each bot ahead of its turn, with the cells around these addresses and then lets
  // `foresee` fetch more.
  template <int... kAddresses, class Step, class Foresee = void (*)(const Bot&)>
  void for_each(
      Step step, Foresee foresee = [](const Bot&) {}) const {
    Bot* const* next = roster_.data();
    Bot* const* const end = next + roster_.size();
    Bot* const* const fetch_until = crowded() ? end - 2 * kAhead : next;
    for (; next != end; ++next) {
      if (next < fetch_until) {
        fetch(*next[2 * kAhead], sizeof...(kAddresses) > 1 ? sizeof(Bot) : 1);
        (fetch_cell(next[kAhead]->cells + kAddresses), ...);
        foresee(*next[kAhead]);
      }
      step(**next);
    }
  }
  bool crowded() const { return std::ssize(roster_) > kFitInCache; }
  // Starts to fetch the bot in a slot, and the cells around these addresses.
  void fetch_slot(int slot, std::initializer_list<int> addresses) const;

  bool holds(BotRef ref) const { return serials_[ref.slot] == ref.serial; }
  // Null once it has gone.
  Bot* find(BotRef ref) const { return holds(ref) ? slots_[ref.slot] : nullptr; }

  // Always up to date, with null in each gap.
  const std::vector<Bot*>& slots() const { return slots_; }
  int count() const { return static_cast<int>(slots_.size() - gaps_.size()); }

 private:
  struct Block;
  struct Slab;

  static constexpr int kFitInCache = 1200;  // the most bots that need no fetching ahead
  static constexpr int kAhead = 3;

  static void fetch(const Bot& bot, std::size_t bytes) {
    for (std::size_t at = 0; at < bytes; at += alignof(Bot))
      __builtin_prefetch(reinterpret_cast<const char*>(&bot) + at);
  }

  // As data that will not be wanted again soon, which leaves the index in the cache.
  [[gnu::always_inline]] static void fetch_cell(const Cell* cell) {
    __builtin_prefetch(cell, 0, 0);
  }
  void add_block();

  std::vector<Block*> blocks_;
  std::vector<std::unique_ptr<Block>> first_blocks_;
  std::vector<std::unique_ptr<Slab>> slabs_;  // hold the blocks that follow the first ones
  std::vector<Bot*> slots_, roster_;
  std::vector<std::int64_t> serials_;  // by slot; 0 in a gap
  std::priority_queue<int, std::vector<int>, std::greater<>> gaps_;
  std::int64_t last_serial_ = 0;
  bool tidy_ = true;
};

}  // namespace palestra::darwinbots
