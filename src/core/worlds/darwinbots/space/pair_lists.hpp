#pragma once

#include <vector>

#include "core/worlds/darwinbots/space/kernels.hpp"

namespace palestra::darwinbots {

// For each disc of an index, the discs with higher numbers that it may overlap. One search finds
// them for all the discs, which is much quicker than one for each.
//
// The lists have a margin, and so stay complete while discs are nudged. A disc that has travelled
// further is searched for again. No disc may be added or resized between open() and close().
class PairLists {
 public:
  // A disc may travel this far, so two that are kMargin apart cannot meet. The 2 covers rounding.
  static constexpr float kMostTravel = 16, kMargin = 2 * kMostTravel + 2;

  // The discs' numbers are below `numbers`.
  void open(DiscIndex& index, const Kernels& kernels, int numbers);
  void close() { travelled_.clear(); }

  // To be called once the index has moved a disc by this step. It does nothing while closed.
  void note_move(DiscIndex& index, const Kernels& kernels, int number, Vec step) {
    if (travelled_.empty()) return;
    travelled_[number] += std::fabs(step.x) + std::fabs(step.y);
    if (travelled_[number] > kMostTravel) search_again(index, kernels, number);
  }

  Contacts& above(int number) { return lists_[number]; }
  // Goes up whenever the lists change.
  unsigned version() const { return version_; }

 private:
  void search_again(DiscIndex& index, const Kernels& kernels, int number);

  std::vector<Contacts> lists_;   // by number
  std::vector<float> travelled_;  // since each was last searched for
  unsigned version_ = 0;
};

}  // namespace palestra::darwinbots
