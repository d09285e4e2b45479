#include "utilities/mpi_communicator.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <vector>

namespace cairn {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Property;
using ::testing::StrEq;
using ::testing::Throws;
using ::testing::ThrowsMessage;

class MpiRanks : public ::testing::Test {
 protected:
  // Small pieces, which cut messages in the middle of an item.
  const MpiCommunicator ranks{MPI_COMM_WORLD, 20};
  const Count rank = ranks.rank(), size = ranks.size();
};

TEST_F(MpiRanks, Reduce) {
  const Count large = Count{1} << 40;
  EXPECT_EQ(ranks.sum(large + rank), size * large + size * (size - 1) / 2);
  EXPECT_EQ(ranks.max(rank), size - 1);
  EXPECT_TRUE(ranks.any(rank == size - 1));
  EXPECT_FALSE(ranks.any(false));
  std::vector<double> halves{0.5, -0.5};
  ranks.all_reduce(halves.data(), 2, Communicator::Reduction::sum);
  EXPECT_THAT(halves, ElementsAre(0.5 * ranks.size(), -0.5 * ranks.size()));
}

TEST_F(MpiRanks, NeverLoseANanInAMaximum) {
  for (Count culprit = 0; culprit < size; ++culprit)
    EXPECT_FALSE(std::isfinite(ranks.max(rank == culprit ? NAN : 1.0)));
}

TEST_F(MpiRanks, Scan) { EXPECT_EQ(ranks.sum_before(10 + rank), 10 * rank + rank * (rank - 1) / 2); }

TEST_F(MpiRanks, KeepSuccessiveAnnouncementsApart) {
  constexpr int rounds = 60;
  // Appends the items that one rank sends to another, if any, and their segment.
  const auto append = [](int round, Count from, Count to, int partner, auto& items, auto& segments) {
    const Count count = from == to ? 0 : (round + 2 * from + 3 * to) % 5 / 2 * 4;
    if (count > 0) segments.push_back({partner, static_cast<Count>(items.size()), count});
    for (Count i = 0; i < count; ++i) items.push_back(((round * Count{100} + from) * 100 + to) * 100 + i);
  };
  std::vector<std::vector<Count>> outgoing(rounds), expected(rounds);
  std::vector<std::vector<Segment>> sends(rounds), receives(rounds), expected_receives(rounds);
  for (int round = 0; round < rounds; ++round) {
    for (int other = 0; other < size; ++other) {
      append(round, rank, other, other, outgoing[round], sends[round]);
      append(round, other, rank, other, expected[round], expected_receives[round]);
    }
    receives[round] = ranks.announce(sends[round]);
  }

  for (int round = 0; round < rounds; ++round) {
    ASSERT_EQ(receives[round].size(), expected_receives[round].size());
    for (std::size_t i = 0; i < receives[round].size(); ++i) {
      const auto [source, first, count] = expected_receives[round][i];
      ASSERT_THAT(receives[round][i], ::testing::FieldsAre(source, first, count));
    }
    std::vector<Count> incoming(expected[round].size());
    ranks.exchange(outgoing[round].data(), sends[round], incoming.data(), receives[round], sizeof(Count));
    EXPECT_EQ(incoming, expected[round]);
  }
}

TEST_F(MpiRanks, AllRaiseTheLowestRanksError) {
  const Count lowest = size / 2;
  const auto fail_on_upper_half = [&] {
    if (rank >= lowest) throw Error(rank == lowest ? Status::too_large : Status::file_error, "on rank ", rank);
  };
  EXPECT_THAT([&] { ranks.together(fail_on_upper_half); },
              Throws<Error>(AllOf(Property(&Error::status, Status::too_large),
                                  Property(&Error::what, StrEq(concatenate("on rank ", lowest))))));
  const auto run_out_on_last = [&] {
    if (rank == ranks.size() - 1) throw std::bad_alloc();
  };
  EXPECT_THAT([&] { ranks.together(run_out_on_last); }, Throws<Error>(Property(&Error::status, Status::out_of_memory)));
  EXPECT_NO_THROW(ranks.together([] {}));
}

TEST_F(MpiRanks, AFailureAtAnyStepReachesAllAndLeavesNoMessageBehind) {
  // Each number shows from which run it is, and the messages are too long to be sent eagerly.
  constexpr Count length = 20'000;
  const MpiCommunicator team(MPI_COMM_WORLD);
  const auto next = static_cast<int>((rank + 1) % size);
  const std::vector<Segment> sends = size > 1 ? std::vector<Segment>{{next, 0, length}} : std::vector<Segment>{};
  Count run = 0;
  const auto work = [&](const std::function<void()>& may_fail) {
    const std::vector<Count> outgoing(length, ++run);
    std::vector<Count> incoming(length, size > 1 ? 0 : run);
    for (int round = 0; round < 2; ++round) {
      may_fail();
      const std::vector<Segment> receives = team.announce(sends);
      may_fail();
      team.prepare(outgoing.data(), sends, incoming.data(), receives, sizeof(Count))->exchange(may_fail);
      EXPECT_EQ(incoming, outgoing);
      may_fail();
      EXPECT_EQ(team.sum(run), size * run);
      may_fail();
    }
  };

  for (Count culprit = 0; culprit < size; ++culprit) {
    for (int fatal_step = 0; fatal_step < 10; ++fatal_step) {
      const auto fail = [&, step = 0]() mutable {
        if (step++ == fatal_step && rank == culprit) throw Error(Status::too_large, "at step ", fatal_step);
      };
      EXPECT_THAT([&] { team.collectively([&] { work(fail); }); },
                  ThrowsMessage<Error>(StrEq(concatenate("at step ", fatal_step))));
      team.collectively([&] { work([] {}); });
    }
  }
}

TEST_F(MpiRanks, SeveralFailuresAtOnceGiveOneError) {
  const auto work = [&] {
    if (rank % 2 == 1 || rank == size - 1) throw Error(Status::too_large, "on rank ", rank);
    ranks.meet();
  };
  EXPECT_THAT([&] { ranks.collectively(work); }, ThrowsMessage<Error>(StrEq(size == 1 ? "on rank 0" : "on rank 1")));
}

TEST_F(MpiRanks, MayBeASubsetThatOutlivesItsCommunicator) {
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, ranks.rank() % 2, ranks.rank(), &half);
  const MpiCommunicator alike(half);
  MPI_Comm_free(&half);
  EXPECT_EQ(alike.rank(), rank / 2);
  EXPECT_EQ(alike.rank_on_node(), ranks.rank_on_node());
  EXPECT_EQ(MpiCommunicator(MPI_COMM_SELF).rank_on_node(), ranks.rank_on_node());
  EXPECT_EQ(alike.sum(Count{1}), (size + 1 - rank % 2) / 2);
}

TEST_F(MpiRanks, RejectTheNullCommunicator) {
  EXPECT_THAT([] { const MpiCommunicator none(MPI_COMM_NULL); }, ThrowsMessage<Error>(HasSubstr("MPI_COMM_NULL")));
}

}  // namespace
}  // namespace cairn
