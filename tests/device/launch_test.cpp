#include "device/launch.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

#include "tests/device/probe_kernels.hpp"
#include "tests/support/contexts.hpp"

namespace cairn::probe {
namespace {

using ::testing::Each;

constexpr std::array<int, 5> widths{1, 2, 8, whole_warp, widest};

class Launch : public OnEachBackend {
 protected:
  int group_size(int request) {
    if (request == 1 || context().backend() == Backend::host) return 1;
    return request == whole_warp || context().backend() == Backend::emulator ? context().limits().warp_lanes : request;
  }
};
CAIRN_ON_EACH_BACKEND(Launch);

void expect_equal(const Moments& actual, const Moments& expected) {
  EXPECT_EQ(actual.squares, expected.squares);
  EXPECT_EQ(actual.sum, expected.sum);
  EXPECT_EQ(actual.count, expected.count);
}

void expect_collectives_of(Index row, int size, const Observation* lanes) {
  std::vector<int> samples;
  Moments moments;
  unsigned bits = 0;
  for (int rank = 0; rank < size; ++rank) {
    samples.push_back(sample(row, rank));
    moments.merge(Moments::of(samples.back()));
    bits ^= samples.back();
  }
  const auto [smallest, largest] = std::minmax_element(samples.begin(), samples.end());
  const auto positive_among_first = [&](int count) {
    return std::count_if(samples.begin(), samples.begin() + count, [](int value) { return value > 0; });
  };
  EXPECT_NEAR(lanes[0].thirds, static_cast<double>(moments.sum) / 3, 1e-12);
  for (int rank = 0; rank < size; ++rank) {
    const Observation& seen = lanes[rank];
    EXPECT_EQ(seen.size, size);
    EXPECT_EQ(seen.leader, rank == 0);
    EXPECT_EQ(seen.any_high, *largest > 48);
    EXPECT_EQ(seen.sum, moments.sum);
    EXPECT_EQ(seen.largest, *largest);
    EXPECT_EQ(seen.smallest, *smallest);
    EXPECT_EQ(seen.bits, bits);
    EXPECT_EQ(seen.thirds, lanes[0].thirds);
    EXPECT_EQ(seen.from_one_lane, samples[row % size] * (Count{1} << 33));
    EXPECT_EQ(seen.positive.before, positive_among_first(rank));
    EXPECT_EQ(seen.positive.total, positive_among_first(size));
    EXPECT_EQ(seen.running.before, std::accumulate(samples.begin(), samples.begin() + rank, 0));
    EXPECT_EQ(seen.running.total, moments.sum);
    expect_equal(seen.moments, moments);
  }
}

TEST_P(Launch, VisitsEachItemOnce) {
  for (const Index count : {0, 1, 255, 257, 100'003}) {
    const auto visits = zeros<Index>(context(), count);
    launch(context(), count, Add{visits, 1});
    EXPECT_THAT(download(context(), visits), Each(1));
  }
}

TEST_P(Launch, CollectivesAgreeWithSerialLoops) {
  constexpr Index rows = 133;
  for (const int width : widths) {
    const auto observations = zeros<Observation>(context(), Count{rows} * widest);
    launch(context(), rows, ObserveCollectives{observations}, {width});
    const std::vector<Observation> seen = download(context(), observations);
    for (Index row = 0; row < rows; ++row) {
      expect_collectives_of(row, group_size(width), &seen[Count{row} * widest]);
      ASSERT_FALSE(HasFailure()) << "width " << width << ", row " << row;
    }
  }
}

TEST_P(Launch, GroupsMayPartWays) {
  constexpr Index rows = 401, longest = KeepPositive::longest;
  std::vector<int> expected(Count{rows} * longest);
  for (Index row = 0; row < rows; ++row) {
    Index next = row * longest;
    for (Index place = 0; row % 3 != 0 && place < row % longest; ++place) {
      if (sample(row, place) > 0) expected[next++] = sample(row, place);
    }
  }
  for (const int width : widths) {
    const auto kept = zeros<int>(context(), Count{rows} * longest);
    launch(context(), rows, KeepPositive{kept}, {width});
    EXPECT_EQ(download(context(), kept), expected) << "width " << width;
  }
}

TEST_P(Launch, EachGroupHasItsOwnScratchOfAnySize) {
  const std::size_t limit = context().limits().scratch_bytes;
  for (const int width : widths) {
    for (const std::size_t bytes : {std::size_t{4}, std::size_t{100}, std::size_t{3000}, limit / 2, limit, limit + 4}) {
      const Index rows = bytes <= 100 ? 5000 : 21;
      const ReadOthersScratch<true> kernel{static_cast<Index>(bytes / sizeof(int))};
      EXPECT_EQ(reduce(context(), rows, kernel, {width, bytes}), 0) << "width " << width << ", " << bytes << " bytes";
    }
  }
}

TEST_P(Launch, MergesTheTotalsOfItems) {
  for (const Index count : {0, 1, 31, 1025, 600'001}) {
    Moments expected;
    for (Index item = 0; item < count; ++item) expected.merge(Moments::of(sample(item, 0)));
    expect_equal(reduce(context(), count, ItemMoments{}), expected);
  }
  EXPECT_EQ(reduce(context(), 50'000, FindMultiple{7919}).index, 7919);
  EXPECT_FALSE(reduce(context(), 7919, FindMultiple{7919}).found());
}

TEST_P(Launch, MergesTheTotalsOfAllLanes) {
  constexpr Index rows = 3001;
  Moments expected;
  for (Index row = 0; row < rows; ++row) {
    for (Index place = 0; place < row % 200; ++place) expected.merge(Moments::of(sample(row, place)));
  }
  for (const int width : widths) expect_equal(reduce(context(), rows, RowMoments{}, {width}), expected);
}

TEST_P(Launch, RepeatsASumToTheBit) {
  constexpr Index count = 100'000;
  const double sum = reduce(context(), count, Telescope{});
  EXPECT_NEAR(sum, 1 - 1 / (count + 1.0), 1e-12);
  for (int repeat = 0; repeat < 5; ++repeat) EXPECT_EQ(reduce(context(), count, Telescope{}), sum);
}

TEST_P(Launch, LeavesTotalsInMemoryEvenOfNothing) {
  const auto totals = upload(context(), std::vector<double>{-1, -1});
  reduce_into(context(), 1, Telescope{}, totals.data());
  reduce_into(context(), 0, Telescope{}, totals.data() + 1);
  EXPECT_THAT(download(context(), totals), ::testing::ElementsAre(0.5, 0));
}

TEST_P(Launch, AtomicsLoseNoUpdate) {
  constexpr Index count = 50'000;
  const auto counter = zeros<Count>(context(), 1);
  const auto prize = zeros<Index>(context(), 1);
  const Array<Index> tickets(context(), count);
  EXPECT_EQ(reduce(context(), count, Race{counter, tickets, prize}), 1);

  std::vector<Index> drawn = download(context(), tickets), expected(count);
  std::sort(drawn.begin(), drawn.end());
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(drawn, expected);
}

}  // namespace
}  // namespace cairn::probe
