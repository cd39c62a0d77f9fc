#include "mpi/checkpoint_traffic.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "mpi/memory_store.hpp"

namespace palestra {
namespace {

class CheckpointTrafficTest : public testing::Test {
 protected:
  static constexpr int kRanks = 20;

  // Rank r offers a snapshot of round r, of two pieces and a byte, each byte of it r.
  void offer(int rank, bool wanted = true, bool study_end = false) {
    const Checkpoint checkpoint{static_cast<std::uint64_t>(rank), 0, 50, 2 * kPieceBytes + 1,
                                study_end};
    traffic.take(rank, {.offers = {checkpoint}}, [&](const Checkpoint&) { return wanted; });
  }

  // Lets the ranks from `first` on answer. Returns how many pieces were asked for.
  int exchange(int first = 0) {
    traffic.move_on();
    int asked = 0;
    for (int rank = first; rank < kRanks; ++rank) {
      Report report;
      for (const PieceRequest& request : std::exchange(orders[rank], {}).requests) {
        if (request.offset == PieceRequest::kNoMore) {
          ++released[rank];
          continue;
        }
        ++asked;
        const auto size = std::min(kPieceBytes, 2 * kPieceBytes + 1 - request.offset);
        report.pieces.push_back({request, std::string(size, static_cast<char>(rank))});
      }
      traffic.take(rank, report, {});
    }
    return asked;
  }

  MemoryStore store;
  std::vector<Orders> orders{kRanks};
  std::map<int, int> released;
  CheckpointTraffic traffic{store, [this](int rank) -> Orders& { return orders[rank]; }};
};

TEST_F(CheckpointTrafficTest, FetchesEverySnapshotWholeAFewPiecesAtATime) {
  for (int rank = 0; rank < kRanks; ++rank) offer(rank);
  int pieces = 0;
  while (const int asked = exchange()) {
    EXPECT_LE(asked, CheckpointTraffic::kMostPiecesUnderWay);
    pieces += asked;
  }
  EXPECT_EQ(pieces, 3 * kRanks);
  for (int rank = 0; rank < kRanks; ++rank) {
    EXPECT_TRUE(store.kept[rank].second ==
                std::string(2 * kPieceBytes + 1, static_cast<char>(rank)));
    EXPECT_EQ(released[rank], 1);
  }
}

TEST_F(CheckpointTrafficTest, SilentRanksHoldUpTheOthersOnlyUntilTheyAreDropped) {
  constexpr int kSilent = CheckpointTraffic::kMostPiecesUnderWay;
  for (int rank = 0; rank <= kSilent; ++rank) offer(rank);
  EXPECT_EQ(exchange(kSilent), 0);
  traffic.drop_ranks([](int rank) { return rank < kSilent; });
  while (exchange(kSilent) > 0) continue;
  EXPECT_EQ(store.kept.size(), 1U);
}

TEST_F(CheckpointTrafficTest, AFinishedRoundsSnapshotIsGivenUpUnlessItEndsAStudy) {
  offer(1);
  offer(2, true, true);
  offer(3, false);
  exchange();
  traffic.drop_round(1);
  traffic.drop_round(2);
  while (exchange() > 0) continue;
  EXPECT_TRUE(store.kept.size() == 1 && store.kept.contains(2));
  EXPECT_TRUE(store.unfinished.empty());
  EXPECT_EQ(released, (std::map<int, int>{{1, 1}, {2, 1}, {3, 1}}));
}

TEST_F(CheckpointTrafficTest, SendsAFewPiecesAtATimeHoweverManyRanksAsk) {
  const auto ask = [&](int rank, std::int64_t offset) {
    traffic.take(rank, {.requests = {{5, 50, offset}}}, {});
  };
  const auto sent = [&] {
    traffic.move_on();
    return std::ranges::count_if(orders, [](const Orders& some) { return !some.pieces.empty(); });
  };
  store.kept[5].second = "snapshot";
  for (int rank = 0; rank < kRanks; ++rank) ask(rank, 0);
  EXPECT_EQ(sent(), CheckpointTraffic::kMostPiecesUnderWay);
  EXPECT_EQ(orders[0].pieces[0].bytes, "snapshot");
  ask(0, PieceRequest::kNoMore);
  EXPECT_EQ(sent(), CheckpointTraffic::kMostPiecesUnderWay + 1);
}

}  // namespace
}  // namespace palestra
