#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "device/launch.hpp"
#include "device/readout.hpp"
#include "device/scan.hpp"
#include "tests/device/probe_kernels.hpp"
#include "tests/support/contexts.hpp"

namespace cairn {
namespace {

using ::testing::_;
using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::Property;
using ::testing::StrEq;

template <class Number>
std::vector<Number> random_numbers(Index count, Number largest) {
  std::mt19937_64 random(count);
  std::vector<Number> numbers(count);
  for (Number& number : numbers) number = std::uniform_int_distribution<Number>(0, largest)(random);
  return numbers;
}

auto FailsWith(Status status, const std::string& text) {
  return ::testing::Throws<Error>(AllOf(Property(&Error::status, status), Property(&Error::what, HasSubstr(text))));
}

class Runtimes : public OnEachBackend {
 protected:
  Runtime& runtime() { return context().runtime(); }

  void expect_sorts(const std::vector<std::uint64_t>& keys, int bits) {
    const auto count = static_cast<Index>(keys.size());
    const std::uint64_t mask = bits == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << bits) - 1;
    std::vector<Index> order(count);
    std::iota(order.begin(), order.end(), 0);
    const auto paired_keys = upload(context(), keys), lone_keys = upload(context(), keys);
    const auto values = upload(context(), order);
    runtime().sort(context(), paired_keys, values, count, bits);
    runtime().sort(context(), lone_keys, nullptr, count, bits);

    std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return (keys[a] & mask) < (keys[b] & mask); });
    std::vector<std::uint64_t> sorted(count);
    std::transform(order.begin(), order.end(), sorted.begin(), [&](Index place) { return keys[place]; });
    SCOPED_TRACE(concatenate(count, " keys of ", bits, " bits"));
    EXPECT_EQ(download(context(), values), order);
    EXPECT_EQ(download(context(), paired_keys), sorted);
    EXPECT_EQ(download(context(), lone_keys), sorted);
  }
};
CAIRN_ON_EACH_BACKEND(Runtimes);

TEST_P(Runtimes, MoveSmallAndLargeArrays) {
  for (const Index count : {0, 1, 1000, 300'001}) {
    const auto numbers = random_numbers<Index>(count, 1 << 30);
    const auto original = upload(context(), numbers);
    const auto twin = clone(context(), original);
    runtime().fill_bytes(original, 0xff, original.bytes());
    EXPECT_EQ(download(context(), twin), numbers);
    EXPECT_EQ(download(context(), original), std::vector<Index>(count, -1));
  }
}

TEST_P(Runtimes, AreDoneWithTheHostArrayAfterAnUpload) {
  constexpr Index length = 20'000, uploads = 40;
  const Array<Index> all(context(), Count{length} * uploads);
  std::vector<Index> reused, expected;
  for (Index i = 0; i < uploads; ++i) {
    reused.assign(length, i);
    runtime().upload(all.slice(Count{i} * length, length), reused.data(), length * sizeof(Index));
    expected.insert(expected.end(), length, i);
  }
  EXPECT_EQ(download(context(), all), expected);
}

TEST_P(Runtimes, Scan) {
  for (const Index count : {0, 1, 2, 1025, 9001, 16'384, 16'386, 300'001}) {
    std::vector<Index> numbers = random_numbers<Index>(count, 1000);
    const auto array = upload(context(), numbers), summed = upload(context(), numbers);
    exclusive_scan(context(), array, count);
    std::exclusive_scan(numbers.begin(), numbers.end(), numbers.begin(), 0);
    EXPECT_EQ(download(context(), array), numbers);
    if (count == 0) continue;
    EXPECT_EQ(scan_and_sum(context(), summed), numbers.back());
    EXPECT_EQ(download(context(), summed), numbers);
  }
}

TEST_P(Runtimes, SortStablyByTheLowBits) {
  for (const int bits : {0, 1, 8, 13, 33, 64}) {
    for (const Index count : {0, 1, 2, 1000}) expect_sorts(random_numbers(count, ~std::uint64_t{0}), bits);
  }
  expect_sorts(random_numbers(40'001, ~std::uint64_t{0}), 19);
  expect_sorts(random_numbers<std::uint64_t>(40'001, 200), 64);
}

TEST_P(Runtimes, ReplayRecordedWork) {
  const auto numbers = zeros<Index>(context(), 1000), twin = zeros<Index>(context(), 1000);
  const Array<double> total(context(), 1);
  const std::function<void()> work = [&] {
    launch(context(), 1000, probe::Add{numbers, 2});
    copy(context(), numbers.data(), 1000, twin.data());
    launch(context(), 1000, probe::Add{twin, 1});
    reduce_into(context(), 1, probe::Telescope{}, total.data());
  };
  const auto replay = runtime().record(work);
  EXPECT_THAT(download(context(), numbers), Each(0));
  replay();
  runtime().set_stream(nullptr);
  replay();
  const auto replay_within_another = runtime().record(replay);
  replay_within_another();
  EXPECT_THAT(download(context(), twin), Each(7));
  EXPECT_EQ(read_back(context(), total.data()), 0.5);
}

TEST_P(Runtimes, SurviveAFailureInRecordedWork) {
  const std::function<void()> work = [] { throw Error(Status::stopped, "enough"); };
  EXPECT_THAT([&] { runtime().record(work)(); }, FailsWith(Status::stopped, "enough"));
  EXPECT_EQ(reduce(context(), 1, probe::Telescope{}), 0.5);
}

TEST_P(Runtimes, SurviveARequestForTooMuchMemory) {
  EXPECT_THAT([&] { Array<char>(context(), Count{1} << 60); }, FailsWith(Status::out_of_memory, "1152921504606846976"));
  EXPECT_EQ(reduce(context(), 1, probe::Telescope{}), 0.5);
}

TEST_P(Runtimes, TimePhasesByNameAndLevel) {
  Timers& timers = context().timers();
  { const Phase ignored(timers, "before"); }
  timers.enable(true);
  {
    const Phase outer(timers, "solve");
    for (int i = 0; i < 5000; ++i) const Phase inner(timers, "smooth", i % 2, 8);
  }
  const std::vector<PhaseTime> phases = timers.collect();
  ASSERT_THAT(phases,
              ElementsAre(FieldsAre(StrEq("solve"), Phase::no_level, _, 0),
                          FieldsAre(StrEq("smooth"), 0, Ge(0), 20'000), FieldsAre(StrEq("smooth"), 1, Ge(0), 20'000)));
  EXPECT_GT(phases[0].milliseconds, phases[1].milliseconds);
  EXPECT_TRUE(timers.collect().empty());
}

TEST_P(Runtimes, AReadoutWaitsUnlessALaterPointWasWaitedFor) {
  const std::vector<Index> numbers = random_numbers<Index>(100'000, 99);
  Runtime& runtime = context().runtime();
  const Array<Index> array = upload(context(), numbers);
  const Readout<Index> early(context(), array);
  set_zero(context(), array);
  const std::unique_ptr<Event> between = runtime.mark();
  const Readout<Index> late(context(), array);

  const Count waits = runtime.progress().waits();
  between->wait();
  EXPECT_EQ(early.get(context()), numbers);
  EXPECT_THAT(early.first(2).get(context()), ElementsAre(numbers[0], numbers[1]));
  EXPECT_EQ(runtime.progress().waits(), waits + 1);
  EXPECT_EQ(late.get(context()), std::vector<Index>(numbers.size()));
  between->wait();
  EXPECT_TRUE(Readout<Index>(context(), {}).get(context()).empty());
  EXPECT_EQ(runtime.progress().waits(), waits + 2);
}

TEST(OpenRuntime, FindsABackendThatWasBuilt) {
  EXPECT_EQ(open_runtime("host")->backend(), Backend::host);
  EXPECT_THAT(built_backends(), HasSubstr(backend_name(open_runtime("auto", 5)->backend())));
}

TEST(OpenRuntime, RejectsAMalformedChoice) {
  for (const char* choice : {"", "gpu", "CUDA", "host:0", "auto:1", "cuda:", "cuda:-1", "hip:1x", "hip:99999999999"}) {
    EXPECT_THAT([&] { open_runtime(choice); }, FailsWith(Status::invalid_input, concatenate('\'', choice, '\'')));
  }
}

TEST(OpenRuntime, ReportsAnAbsentDevice) {
  EXPECT_THAT([] { open_runtime("cuda:999"); }, FailsWith(Status::device_error, "cuda"));
  EXPECT_THAT([] { open_runtime("hip:999"); }, FailsWith(Status::device_error, "hip"));
}

}  // namespace
}  // namespace cairn
