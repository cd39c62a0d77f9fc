#include "core/worlds/darwinbots/space/disc_index.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>

namespace palestra::darwinbots {
namespace {

constexpr float kMostDrift = 96;

// Each row in a search costs a loop, so rows are tall enough for a search for neighbours to fill
// about one vector from each.
constexpr float kAreaPerRowHeight = 900;
constexpr float kShortestRow = 700;
constexpr float kNarrowestColumn = 100;
// The longest eye crosses fewer rows than this, and may overrun each.
constexpr int kMostSpans = 24;

}  // namespace

void DiscIndex::lay_out_cells(std::span<const Disc> discs) {
  // A disc is as long as a Quad, so its centre and its radius are bounded together.
  Quad least = discs.empty() ? Quad{} : std::bit_cast<Quad>(discs[0]), most = least;
  for (const Disc& disc : discs) {
    least = lesser(least, std::bit_cast<Quad>(disc));
    most = greater(most, std::bit_cast<Quad>(disc));
  }
  const Vec low = {least[0], least[1]}, high = {most[0], most[1]};
  const Vec extent = high - low + Vec{1, 1};
  const auto count = static_cast<float>(discs.size() + 1);
  const float row_height =
      at_least(kLanes * extent.x * extent.y / (count * kAreaPerRowHeight), kShortestRow);
  const int rows = nearest(limit(extent.y / row_height, 1, count));
  columns_ =
      1 + static_cast<int>(at_most(extent.x / kNarrowestColumn, count / static_cast<float>(rows)));
  const Vec scale = {static_cast<float>(columns_) / extent.x, static_cast<float>(rows) / extent.y};
  const Vec last = {static_cast<float>(columns_ - 1), static_cast<float>(rows - 1)};
  corner_ = low;
  scale_ = Quad{scale.x, scale.y, scale.x, scale.y};
  last_cell_ = Quad{last.x, last.y, last.x, last.y};
  largest_ = most[2];
  starts_.assign(rows * columns_ + 2, 0);
}

// Widens every box that is searched.
void DiscIndex::allow_drift(float drift) {
  drift_ = drift;
  origin_ = Quad{corner_.x + drift, corner_.y + drift, corner_.x - drift, corner_.y - drift};
}

// A counting sort. Cell c is counted at c + 2, so that placing its discs leaves its start at c.
[[gnu::noinline, gnu::flatten]] void DiscIndex::rebuild(std::span<const Disc> discs, int numbers) {
  lay_out_cells(discs);
  allow_drift(0);
  filed_ = size_ = static_cast<int>(discs.size());
  make_room(size_);
  places_.resize(numbers);
  cells_.resize(size_);
  const Vec corner = corner_, scale = {scale_[0], scale_[1]}, last = {last_cell_[0], last_cell_[1]};
  const int columns = columns_;
  int* cell = cells_.data();
  for (const Disc& disc : discs) {
    const auto row = static_cast<int>(at_most((disc.centre.y - corner.y) * scale.y, last.y));
    *cell = row * columns + static_cast<int>(at_most((disc.centre.x - corner.x) * scale.x, last.x));
    ++starts_[*cell++ + 2];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  cell = cells_.data();
  for (const Disc& disc : discs) put(starts_[*cell++ + 1]++, disc);
}

void DiscIndex::make_room(int entries) {
  if (entries + 2 * kLanes > std::ssize(x_)) {
    const int length = entries + entries / 4 + 2 * kLanes;
    for (std::vector<float>* values : {&x_, &y_, &radius_, &number_}) values->resize(length);
    scratch_length_ = length + kMostSpans * 2 * kLanes;
  }
  // A search for overlaps runs on from the first array, and may cross and overrun every row.
  const int scratch =
      std::max(kScratchArrays * scratch_length_, entries + 2 * kLanes * (rows() + 1));
  if (scratch > std::ssize(scratch_)) scratch_.resize(scratch);
  std::fill_n(x_.begin() + entries, 2 * kLanes, kNowhere);
}

void DiscIndex::put(int entry, const Disc& disc) {
  assert(disc.number >= 0 && disc.number < std::ssize(places_));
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
}

// Strays slow every search and filing takes linear time, which balance at about the root.
[[gnu::noinline]] void DiscIndex::limit_strays() {
  const std::int64_t strays = size_ - filed_;
  if (strays > 2 * kLanes && strays * strays > std::int64_t{filed_} / 4) rebuild_from_entries();
}

void DiscIndex::erase(int number) { x_[places_[number].entry] = kNowhere; }

void DiscIndex::move(int number, Vec centre) {
  const auto [filed_at, entry] = places_[number];
  if (entry < filed_) {
    const float drift = longer_side(centre - filed_at);
    if (drift > kMostDrift) {
      erase(number);
      insert({centre, radius_[entry], number});
      return limit_strays();
    }
    // The 1 covers rounding in the bounds of a search.
    allow_drift(at_least(drift_, drift + 1));
  }
  x_[entry] = centre.x;
  y_[entry] = centre.y;
}

void DiscIndex::rebuild_from_entries() {
  kept_.clear();
  for (int entry = 0; entry < size_; ++entry) {
    if (x_[entry] == kNowhere) continue;
    kept_.push_back({{x_[entry], y_[entry]}, radius_[entry], static_cast<int>(number_[entry])});
  }
  rebuild(kept_, static_cast<int>(places_.size()));
}

}  // namespace palestra::darwinbots
