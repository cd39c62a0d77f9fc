#include "core/worlds/darwinbots/dna/mutation/crossover.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "core/base/maths.hpp"

namespace palestra::darwinbots::dna {
namespace {

constexpr int kLargestExactKey = 999;

bool is_large(Token token) { return std::abs(token.value) > kLargestExactKey; }

// Tokens are alike when their keys are equal, as those of neighbouring large numbers may be.
int key_of(Token token) {
  int key = token.value;
  if (is_large(token)) {
    const double scaled = (key < 0 ? -512 : 512) + std::clamp(key, -32000, 32000) / 2.05;
    key = static_cast<int>(maths::round_even(scaled));
  }
  return key * kOps + static_cast<int>(token.op);
}

// Alike tokens, one to one, from a position in each sequence.
struct SharedRun {
  int a = 0, b = 0, length = 0;
};

// Finds where shared runs begin.
class AnchorFinder {
 public:
  AnchorFinder(const Tokens& a, const Tokens& b)
      : a_(a), b_(b), table_(std::bit_ceil((a.size() + b.size()) * 5 / 4)) {}

  // The alike pair whose greater offset from the cursors is least; among those, the one whose other
  // offset is least, with that offset in `a` first. There always is one, as both finish with `end`.
  // Looking k tokens ahead takes k steps and passes k tokens, which keeps alignment linear.
  SharedRun next(int from_a, int from_b) {
    ++search_;
    for (std::int16_t k = 0;; ++k) {
      FirstOffsets& of_a = offsets_of(a_[std::min<int>(from_a + k, a_.size() - 1)]);
      FirstOffsets& of_b = offsets_of(b_[std::min<int>(from_b + k, b_.size() - 1)]);
      of_a.a = std::min(of_a.a, k);
      of_b.b = std::min(of_b.b, k);
      if (of_b.a <= of_a.b && of_b.a != kUnseen) return {from_a + of_b.a, from_b + of_b.b};
      if (of_a.b != kUnseen) return {from_a + of_a.a, from_b + of_a.b};
    }
  }

 private:
  static constexpr std::int16_t kUnseen = 32767;

  // Where a key first came up in one search.
  struct FirstOffsets {
    int search, key;
    std::int16_t a, b;
  };

  FirstOffsets& offsets_of(Token token) {
    const int key = key_of(token);
    for (std::size_t place = mix(key);; ++place) {
      FirstOffsets& entry = table_[place & (table_.size() - 1)];
      if (entry.search != search_) entry = {search_, key, kUnseen, kUnseen};
      if (entry.key == key) return entry;
    }
  }

  const Tokens& a_;
  const Tokens& b_;
  std::vector<FirstOffsets> table_;  // open addressing; what earlier searches left counts as free
  int search_ = 0;
};

std::vector<SharedRun> align(const Tokens& a, const Tokens& b) {
  AnchorFinder anchors(a, b);
  std::vector<SharedRun> runs;
  int i = 0, j = 0;
  while (i < std::ssize(a) && j < std::ssize(b)) {
    SharedRun run = anchors.next(i, j);
    for (i = run.a, j = run.b; i < std::ssize(a) && j < std::ssize(b); ++i, ++j, ++run.length) {
      if (a[i] != b[j] && key_of(a[i]) != key_of(b[j])) break;
    }
    runs.push_back(run);
  }
  return runs;
}

}  // namespace

double genetic_distance(const Genome& a, const Genome& b) {
  if (&a == &b) return 0;
  const auto total = std::ssize(a.stored()) + std::ssize(b.stored());
  auto unmatched = total;
  for (const SharedRun& run : align(a.stored(), b.stored())) unmatched -= 2 * run.length;
  return static_cast<double>(unmatched) / static_cast<double>(total);
}

// What the longer has to spare can match nothing, which may settle it without an alignment.
bool further_apart(const Genome& a, const Genome& b, double distance) {
  const auto size_a = static_cast<double>(a.stored().size());
  const auto size_b = static_cast<double>(b.stored().size());
  return std::abs(size_a - size_b) / (size_a + size_b) > distance ||
         genetic_distance(a, b) > distance;
}

std::optional<Genome> cross(const Genome& mother, const Genome& father, Random& random) {
  const Tokens& a = mother.stored();
  const Tokens& b = father.stored();
  std::vector<SharedRun> runs = align(a, b);
  runs.push_back({static_cast<int>(a.size()), static_cast<int>(b.size())});

  Tokens child;
  int i = 0, j = 0;
  for (const SharedRun& run : runs) {
    auto gap =
        random.coin() ? std::span(a).subspan(i, run.a - i) : std::span(b).subspan(j, run.b - j);
    // The original's quirk: a 0 that opens the first gap is lost, so the next token may be hidden.
    if (&run == runs.data() && !gap.empty() && gap[0] == Token{}) gap = gap.subspan(1);
    child.insert(child.end(), gap.begin(), gap.end());
    for (i = run.a, j = run.b; i < run.a + run.length; ++i, ++j) {
      child.push_back(is_large(a[i]) && random.coin() ? b[j] : a[i]);
    }
  }
  child.erase(std::find(child.begin() + 1, child.end(), Token{Op::kEnd}), child.end());
  if (child.size() > kLongestDna) return std::nullopt;
  child.push_back({Op::kEnd});
  return Genome(std::move(child));
}

}  // namespace palestra::darwinbots::dna
