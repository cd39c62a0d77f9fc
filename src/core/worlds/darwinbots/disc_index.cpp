#include "core/worlds/darwinbots/disc_index.hpp"

#include <algorithm>
#include <numeric>

namespace palestra::darwinbots {
namespace {

// Where erased entries are put: out of all reach, yet with a square that is finite.
constexpr float kNowhere = 1e15F;
constexpr float kMostDrift = 96;

// Each row in a search costs a loop, so rows are tall enough for a search for neighbours to fill
// about one vector from each.
constexpr float kAreaPerRowHeight = 900;
constexpr float kShortestRow = 700;
constexpr float kNarrowestColumn = 100;

}  // namespace

void DiscIndex::lay_out_cells(std::span<const Disc> discs) {
  Vec low = discs.empty() ? Vec{} : discs[0].centre, high = low;
  float largest = 0;
  for (const Disc& disc : discs) {
    low = {at_most(low.x, disc.centre.x), at_most(low.y, disc.centre.y)};
    high = {at_least(high.x, disc.centre.x), at_least(high.y, disc.centre.y)};
    largest = at_least(largest, disc.radius);
  }
  const Vec extent = high - low + Vec{1, 1};
  const auto count = static_cast<float>(discs.size() + 1);
  const float row_height =
      at_least(kLanes * extent.x * extent.y / (count * kAreaPerRowHeight), kShortestRow);
  const int rows = nearest(limit(extent.y / row_height, 1, count));
  columns_ =
      1 + static_cast<int>(at_most(extent.x / kNarrowestColumn, count / static_cast<float>(rows)));
  origin_ = low;
  scale_ = {static_cast<float>(columns_) / extent.x, static_cast<float>(rows) / extent.y};
  last_cell_ = {static_cast<float>(columns_ - 1), static_cast<float>(rows - 1)};
  largest_ = largest;
  starts_.assign(rows * columns_ + 2, 0);
}

// A counting sort. Cell c is counted at c + 2, so that placing its discs leaves its start at c.
[[gnu::noinline, gnu::flatten]] void DiscIndex::file(std::span<const Disc> discs, int numbers) {
  lay_out_cells(discs);
  filed_ = size_ = static_cast<int>(discs.size());
  drift_ = 0;
  make_room(size_);
  places_.resize(numbers);
  cells_.resize(size_);
  for (int i = 0; i < filed_; ++i) {
    cells_[i] = row(discs[i].centre.y) * columns_ + column(discs[i].centre.x);
    ++starts_[cells_[i] + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (int i = 0; i < std::ssize(discs); ++i) put(starts_[cells_[i] + 1]++, discs[i]);
}

void DiscIndex::make_room(int entries) {
  if (entries + kLanes <= std::ssize(x_)) return;
  for (std::vector<float>* values : {&x_, &y_, &radius_, &number_}) {
    values->resize(entries + entries / 4 + kLanes);
  }
}

void DiscIndex::put(int entry, const Disc& disc) {
  x_[entry] = disc.centre.x;
  y_[entry] = disc.centre.y;
  radius_[entry] = disc.radius;
  number_[entry] = static_cast<float>(disc.number);
  places_[disc.number] = {disc.centre, entry};
}

[[gnu::noinline, gnu::flatten]] void DiscIndex::insert(const Disc& disc) {
  make_room(size_ + 1);
  if (disc.number >= std::ssize(places_)) places_.resize(disc.number + 1);
  put(size_++, disc);
  largest_ = at_least(largest_, disc.radius);
  // Strays slow every search and filing takes linear time, which balance at about the root.
  const std::int64_t strays = size_ - filed_;
  if (strays > 2 * kLanes && strays * strays > std::int64_t{filed_} / 4) refile();
}

void DiscIndex::erase(int number) { x_[places_[number].entry] = kNowhere; }

void DiscIndex::move(int number, Vec centre) {
  const auto [filed_at, entry] = places_[number];
  if (entry < filed_) {
    const float drift = longer_side(centre - filed_at);
    if (drift > kMostDrift) {
      erase(number);
      return insert({centre, radius_[entry], number});
    }
    // The 1 covers rounding in the bounds of a search.
    drift_ = at_least(drift_, drift + 1);
  }
  x_[entry] = centre.x;
  y_[entry] = centre.y;
}

void DiscIndex::refile() {
  refiled_.clear();
  for (int entry = 0; entry < size_; ++entry) {
    if (x_[entry] == kNowhere) continue;
    refiled_.push_back({{x_[entry], y_[entry]}, radius_[entry], static_cast<int>(number_[entry])});
  }
  file(refiled_, static_cast<int>(places_.size()));
}

}  // namespace palestra::darwinbots
