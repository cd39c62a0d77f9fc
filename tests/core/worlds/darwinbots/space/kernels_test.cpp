// The searches of an index against testing every disc.
#include <bit>
#include <set>

#include "core/worlds/darwinbots/lab.hpp"
#include "support/vector_targets.hpp"

namespace palestra::darwinbots {
namespace {

// Discs of very different sizes, some coinciding, after enough changes to make strays.
struct Crowd {
  Crowd(std::uint64_t seed, int count) : random(seed), spread(seed % 2 == 0 ? 1500 : 9000) {
    for (int number = 0; number < count; ++number) discs.push_back({place(), radius(), number});
    index.rebuild(discs, count);
    for (DiscIndex::Disc& disc : discs) {
      if (random.below(5) == 0)
        index.move(disc.number, disc.centre = random.coin() ? place() : disc.centre + Vec{60, -35});
      if (random.below(9) == 0) index.resize(disc.number, disc.radius = radius());
    }
    index.erase(discs[0].number);
    discs.erase(discs.begin());
    index.insert(discs.emplace_back(DiscIndex::Disc{discs[0].centre, 50, count}));
  }
  Vec place() {
    return {static_cast<float>(spread * random.uniform()),
            static_cast<float>(spread * random.uniform())};
  }
  float radius() { return static_cast<float>(1 + 414 * std::pow(random.uniform(), 3)); }
  Cell setting() {
    return static_cast<Cell>(random.coin()   ? 0
                             : random.coin() ? random.between(-40, 300)
                                             : random.between(-32000, 32000));
  }

  Random random;
  float spread;
  std::vector<DiscIndex::Disc> discs;
  DiscIndex index;
};

std::set<float> overlaps_of(const Crowd& crowd, const DiscIndex::Disc& probe) {
  std::set<float> numbers;
  for (const DiscIndex::Disc& disc : crowd.discs) {
    const Vec offset = disc.centre - probe.centre;
    const float both = disc.radius + probe.radius;
    if (disc.number != probe.number && dot(offset, offset) < both * both)
      numbers.insert(disc.number);
  }
  return numbers;
}

std::set<float> numbers_in(Contacts& contacts) {
  return {contacts.listed().begin(), contacts.listed().end()};
}

std::set<float> above(int number, std::set<float> numbers) {
  numbers.erase(numbers.begin(), numbers.upper_bound(static_cast<float>(number)));
  return numbers;
}

void check_overlaps(Crowd& crowd, const DiscIndex::Disc& probe) {
  const std::set<float> expected = overlaps_of(crowd, probe);
  Contacts contacts{};
  choose_kernels().contacts(crowd.index, {&probe, 1}, &contacts);
  ASSERT_GE(contacts.count, std::ssize(expected));
  if (contacts.complete()) {
    ASSERT_EQ(numbers_in(contacts), expected);
  }
  const int count = choose_kernels().overlapping(crowd.index, probe);
  ASSERT_EQ(std::set(crowd.index.scratch(0), crowd.index.scratch(0) + count),
            above(probe.number, expected));
}

void check_sight(Crowd& crowd, OpticsCache& cache, const DiscIndex::Disc& viewer) {
  Random& random = crowd.random;
  EyeSettings settings{};
  const bool adjusted = random.coin();
  for (int eye = 0; adjusted && eye < kEyes; ++eye)
    settings.directions[eye] = crowd.setting(), settings.widths[eye] = crowd.setting();
  const unsigned wanted = random.coin() ? random.below(kEveryEye + 1) : 0;
  const Vec facing = direction(static_cast<float>(7 * random.uniform()));
  const float strength = random.below(4) == 0 ? 0.003F : 1;
  const int focus = random.between(0, kEyes - 1);

  const Optics optics(settings, wanted, focus);
  Sighting expected, found;
  for (const DiscIndex::Disc& disc : crowd.discs) {
    if (disc.number != viewer.number) show_disc({viewer, facing, strength, optics}, disc, expected);
  }

  const auto cells = std::bit_cast<std::array<Cell, sizeof settings / sizeof(Cell)>>(settings);
  choose_kernels().look(crowd.index,
                        {viewer, facing, strength, cache.find(cells.data(), wanted, focus)}, found);
  std::fill(&found.values[optics.others], &found.values[Optics::kFocus], 0);
  ASSERT_EQ(found.values, expected.values);
  ASSERT_EQ(found.target, expected.target);
}

TEST(Kernels, FindWhatTestingEveryDiscFinds) {
  on_every_target([] {
    OpticsCache cache;
    for (int seed = 0; seed < 12; ++seed) {
      Crowd crowd(seed, 2 + 4 * seed * seed);
      for (const DiscIndex::Disc& disc : crowd.discs) {
        ASSERT_NO_FATAL_FAILURE(check_overlaps(crowd, disc));
        ASSERT_NO_FATAL_FAILURE(check_sight(crowd, cache, disc));
      }
    }
  });
}

TEST(PairLists, BeginWithJustThePairsWithinTheMargin) {
  on_every_target([] {
    for (int seed = 0; seed < 12; ++seed) {
      const int count = 2 + 4 * seed * seed;
      Crowd crowd(seed, count);
      PairLists lists;
      lists.open(crowd.index, choose_kernels(), count + 1);
      for (const auto [centre, radius, number] : crowd.discs) {
        const auto expected =
            above(number, overlaps_of(crowd, {centre, radius + PairLists::kMargin, number}));
        Contacts& found = lists.above(number);
        ASSERT_GE(found.count, std::ssize(expected));
        ASSERT_LE(found.count, 3 * std::ssize(expected));  // a stray may be listed again
        if (found.complete()) {
          ASSERT_EQ(numbers_in(found), expected);
        }
      }
    }
  });
}

TEST(PairLists, MissNoOverlapWhileDiscsAreNudgedOrFlung) {
  const Kernels kernels = choose_kernels();
  constexpr int kCount = 60;
  int overlaps = 0;
  for (int seed = 0; seed < 6; ++seed) {
    Crowd crowd(seed, kCount);
    Random& random = crowd.random;
    PairLists lists;
    for (int move = 0; move < 3000; ++move) {
      if (move % 600 == 0) {
        lists.close();
        lists.open(crowd.index, kernels, kCount + 1);
      }
      DiscIndex::Disc& moved = crowd.discs[random.below(crowd.discs.size())];
      // Each disc keeps its course, so that small steps add up.
      const Vec step = random.below(100) == 0 ? crowd.place() - moved.centre
                                              : direction(static_cast<float>(moved.number)) * 9;
      crowd.index.move(moved.number, moved.centre += step);
      lists.note_move(crowd.index, kernels, moved.number, step);
      const auto own = static_cast<float>(moved.number);
      for (const float other : overlaps_of(crowd, moved)) {
        Contacts& found = lists.above(static_cast<int>(std::min(own, other)));
        if (!found.complete()) continue;
        ASSERT_TRUE(numbers_in(found).contains(std::max(own, other))) << seed << ", " << move;
        ++overlaps;
      }
    }
  }
  EXPECT_GT(overlaps, 10000);
}

}  // namespace
}  // namespace palestra::darwinbots
