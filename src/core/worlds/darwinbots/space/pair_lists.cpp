#include "core/worlds/darwinbots/space/pair_lists.hpp"

namespace palestra::darwinbots {

[[gnu::noinline]] void PairLists::open(DiscIndex& index, const Kernels& kernels, int numbers) {
  lists_.resize(numbers);
  for (Contacts& list : lists_) list.count = 0;
  travelled_.resize(numbers);
  kernels.pairs(index, kMargin, lists_.data());
  for (int stray = index.row_start(index.rows()); stray < index.size(); ++stray) {
    if (index.x()[stray] != DiscIndex::kNowhere)
      search_again(index, kernels, static_cast<int>(index.number()[stray]));
  }
}

[[gnu::noinline]] void PairLists::search_again(DiscIndex& index, const Kernels& kernels,
                                               int number) {
  ++version_;
  travelled_[number] = 0;
  lists_[number].count = 0;
  const DiscIndex::Disc disc = index.disc(number);
  const int count = kernels.overlapping(index, {disc.centre, disc.radius + kMargin, -1});
  const auto own = static_cast<float>(number);
  for (const float other : std::span(index.scratch(0), count)) {
    if (other != own) add_pair(lists_.data(), own, other);
  }
}

}  // namespace palestra::darwinbots
