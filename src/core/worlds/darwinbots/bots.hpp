#pragma once

#include <functional>
#include <memory>
#include <queue>
#include <vector>

#include "core/worlds/darwinbots/bot.hpp"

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

  // The bots in order, as of the last tidy(). A pass that can remove bots must skip those that
  // are no longer `present`.
  const std::vector<Bot*>& roster() const { return roster_; }
  // Brings the roster up to date.
  void tidy();

  // Always up to date, with null in each gap.
  const std::vector<Bot*>& slots() const { return slots_; }
  int count() const { return static_cast<int>(slots_.size() - gaps_.size()); }

 private:
  struct Block;

  std::vector<std::unique_ptr<Block>> blocks_;
  std::vector<Bot*> slots_, roster_;
  std::priority_queue<int, std::vector<int>, std::greater<>> gaps_;
  std::int64_t last_serial_ = 0;
  bool tidy_ = true;
};

}  // namespace palestra::darwinbots
