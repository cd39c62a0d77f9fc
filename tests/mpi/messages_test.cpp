#include "mpi/messages.hpp"

#include <gmock/gmock.h>

namespace palestra {
namespace {

TEST(Messages, ARoundArrivesWhole) {
  const PlayedRound round{
      7, {1, Ending::kCap, 20, 300, 99, 0.5, "note", {{1, 5, "act"}}, {{0, 1, 2, 3.5}}}, 1.5, 4};
  EXPECT_THAT(unpack<Report>(pack(Report{.rounds = {round}})).rounds, testing::ElementsAre(round));
}

TEST(Messages, ATicketKeepsItsCarryOrTheLackOfOne) {
  Orders orders;
  orders.play.resize(2);
  orders.play[1].carry = {0.0, 12};
  const auto arrived = unpack<Orders>(pack(orders));
  EXPECT_EQ(arrived.play[0].carry, Carry{});
  EXPECT_EQ(arrived.play[1].carry, (Carry{0.0, 12}));
}

TEST(Messages, AHelloOfAnotherProtocolIsRefusedUnread) {
  EXPECT_EQ(read_hello(write_hello({"node7"}), "rank 3").host, "node7");
  EXPECT_THAT(
      [] { read_hello("palestra protocol 999\n\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x7F", "rank 3"); },
      testing::ThrowsMessage<std::runtime_error>(
          testing::HasSubstr("rank 3 speaks 'palestra protocol 999'")));
}

}  // namespace
}  // namespace palestra
