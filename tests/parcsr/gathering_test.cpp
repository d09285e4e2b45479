#include "parcsr/exchange/gathering.hpp"

#include "tests/support/counting_communicator.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

class Gather : public OnEachPartition {
 protected:
  static constexpr Count items = 23;

  template <class Check>
  void for_each_gathering(const Check& check) {
    for_each_deal([&] {
      for (const int group : {1, 2, 3, 100}) {
        SCOPED_TRACE(concatenate("groups of ", group));
        check(Gathering(context(), partition(items), group), group);
      }
    });
  }

  Numbers sizes_of(const Partition& dealt) { return gather(ranks(), Numbers(1, dealt.local_size())); }
};
CAIRN_ON_EACH_BACKEND(Gather);

TEST_P(Gather, TheFirstRankOfEachGroupTakesItsRows) {
  for_each_gathering([&](const Gathering& gathering, int group) {
    const Numbers before = sizes_of(partition(items));
    Numbers expected(before.size());
    for (int rank = 0, members = 0, first = 0; rank < ranks().size(); ++rank) {
      if (before[rank] > 0 && members++ % group == 0) first = rank;
      expected[first] += before[rank];
    }
    const JoinedCsr square = gathering.square(context(), joined(identity(items)));
    EXPECT_EQ(sizes_of(square.rows), expected);
    EXPECT_EQ(sizes_of(square.columns), expected);
    EXPECT_EQ(gathering.moves(), expected != before);
  });
}

TEST_P(Gather, KeepsEveryEntryAndLeavesTheOriginal) {
  const HostMatrix a = random_matrix(items, items, 0, 9, 1), p = random_matrix(50, items, 0, 4, 2);
  for_each_gathering([&](const Gathering& gathering, int /*group*/) {
    const JoinedCsr square = joined(a), tall = scatter_joined(context(), p, partition(50), partition(items), 2);
    EXPECT_EQ(whole(gathering.square(context(), square)), a);
    EXPECT_EQ(whole(gathering.columns_of(context(), square)), a);
    EXPECT_EQ(whole(gathering.columns_of(context(), tall)), p);
    EXPECT_EQ(whole(gathering.rows_of(context(), joined(transposed(p)))), transposed(p));
    EXPECT_EQ(whole(square), a);
  });
}

TEST_P(Gather, CarriesVectorsThereAndBack) {
  const Numbers tall = random_vector(3 * items, 1), x = random_vector(items, 2);
  for_each_gathering([&](const Gathering& gathering, int /*group*/) {
    const Partition own = partition(items);
    const Array<double> three_each = upload(context(), tall.data() + 3 * own.first(), Count{3} * own.local_size());
    EXPECT_EQ(whole(gathering.collect(context(), three_each, 3)), tall);
    if (!gathering.moves()) return;
    const Array<double> there(context(), gathering.size()), back(context(), own.local_size());
    gathering.collect(context(), dealt(x).data(), there.data());
    gathering.hand_back(context(), there.data(), back.data());
    EXPECT_EQ(whole(there), x);
    EXPECT_EQ(whole(back), x);
  });
}

TEST_P(Gather, ManyRanksAskForWhatFewKnow) {
  const auto many = make_test_context(GetParam(), std::make_shared<ManyRanks>());
  const Numbers x = random_vector(items, 1);
  for_each_gathering([&](const Gathering& known, int group) {
    const Gathering asked(*many, Partition(many->ranks(), partition(items).local_size()), group);
    EXPECT_EQ(download(*many, asked.collect(*many, upload(*many, local_part(x, partition(items))))),
              download(context(), known.collect(context(), dealt(x))));
  });
}

}  // namespace
}  // namespace cairn
