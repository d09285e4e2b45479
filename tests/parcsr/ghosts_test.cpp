// The two forms of a distributed matrix, and the values and rows that ranks fetch for their ghosts.
#include <numeric>
#include <set>

#include "parcsr/exchange/ghost_rows.hpp"
#include "sparse/transpose.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

using Globals = std::vector<GlobalIndex>;

class Ghosts : public OnEachPartition {
 protected:
  // Each rank reads indices of its own choice, some of which others read too.
  bool reads(int rank, GlobalIndex index, const Partition& owners) {
    const Globals bounds = bounds_of(ranks(), owners);
    const bool owned = bounds[rank] <= index && index < bounds[rank + 1];
    return !owned && index % (rank + 2) == 0;
  }

  Globals ghosts_of(const Partition& owners) {
    Globals ghosts;
    for (GlobalIndex i = 0; i < owners.global_size(); ++i) {
      if (reads(ranks().rank(), i, owners)) ghosts.push_back(i);
    }
    return ghosts;
  }

  static Globals owned_and(const Globals& ghosts, const Partition& owners) {
    Globals all(owners.local_size());
    std::iota(all.begin(), all.end(), owners.first());
    all.insert(all.end(), ghosts.begin(), ghosts.end());
    return all;
  }

  template <class T>
  void expect_gathered(const Halo& halo, const Globals& joined_indices) {
    const std::vector<T> expected(joined_indices.begin(), joined_indices.end());
    std::vector<T> owned_only = expected;
    std::fill(owned_only.begin() + halo.owned(), owned_only.end(), -1);
    const Array<T> values = upload(context(), owned_only);
    halo.gather(context(), values.data());
    EXPECT_EQ(download(context(), values), expected);
  }
};
CAIRN_ON_EACH_BACKEND(Ghosts);

TEST_P(Ghosts, GetTheirOwnersValues) {
  for_each_deal([&] {
    const Partition owners = partition(53);
    const Globals ghosts = ghosts_of(owners);
    const Halo halo(context(), owners, upload(context(), ghosts));
    EXPECT_EQ(halo.ghosts(), static_cast<Index>(ghosts.size()));
    expect_gathered<double>(halo, owned_and(ghosts, owners));
    expect_gathered<float>(halo, owned_and(ghosts, owners));
    expect_gathered<Index>(halo, owned_and(ghosts, owners));
    expect_gathered<GlobalIndex>(halo, owned_and(ghosts, owners));
  });
}

TEST_P(Ghosts, GetAllNumbersOfWideItems) {
  for_each_deal([&] {
    const Partition owners = partition(53);
    const Globals ghosts = ghosts_of(owners);
    const Halo halo(context(), owners, ColumnMap(context(), ghosts));
    Numbers expected;
    for (const GlobalIndex i : owned_and(ghosts, owners)) {
      for (const double part : {0.0, 0.25, 0.5}) expected.push_back(static_cast<double>(i) + part);
    }
    const Array<double> owned = upload(context(), expected.data(), Count{3} * halo.owned());
    EXPECT_EQ(download(context(), halo.with_ghosts(context(), owned, 3)), expected);
  });
}

TEST_P(Ghosts, AddToAndMarkTheirOwners) {
  for_each_deal([&] {
    const Partition owners = partition(53);
    const Halo halo(context(), owners, upload(context(), ghosts_of(owners)));
    std::vector<Index> values(halo.owned(), 100);
    values.resize(halo.joined_size(), ranks().rank() + 1);
    const Array<Index> sums = upload(context(), values), marks = upload(context(), values);
    halo.add_to_owners(context(), sums);
    halo.mark_owners(context(), marks, 2);

    Numbers expected_sums(53, 100), expected_marks(53, 100);
    for (int rank = 0; rank < ranks().size(); ++rank) {
      for (GlobalIndex i = 0; i < 53; ++i) {
        if (!reads(rank, i, owners)) continue;
        expected_sums[i] += rank + 1;
        if (rank + 1 == 2) expected_marks[i] = 2;
      }
    }
    EXPECT_EQ(whole(sums.slice(0, halo.owned())), expected_sums);
    EXPECT_EQ(whole(marks.slice(0, halo.owned())), expected_marks);
  });
}

TEST_P(Ghosts, ColumnsPast32BitsGoToTheJoinedNumberingAndBack) {
  const Partition owners(ranks(), 2000000000);
  Globals columns;
  for (const GlobalIndex bound : bounds_of(ranks(), owners)) {
    if (bound > 0) columns.insert(columns.begin(), {bound - 1, bound - 2000000000, bound - 1});
  }
  std::set<GlobalIndex> foreign(columns.begin(), columns.end());
  foreign.erase(foreign.lower_bound(owners.first()), foreign.lower_bound(owners.end()));

  const LocalColumns local = localize(context(), owners, upload(context(), columns));
  EXPECT_EQ(download(context(), local.column_map), Globals(foreign.begin(), foreign.end()));
  EXPECT_EQ(download(context(), globalize(context(), owners, local.column_map, local.columns)), columns);
  EXPECT_EQ(column_order(context(), owners, local.column_map).ghosts_below, 2 * ranks().rank());
}

TEST_P(Ghosts, JoiningAndSplittingKeepEveryEntry) {
  for_each_deal([&] {
    for (const int longest : {0, 2, 12, 70}) {
      const HostMatrix matrix = random_matrix(31, 80, 0, longest, 1);
      EXPECT_EQ(whole(join(stored(matrix))), matrix);
      const JoinedCsr with_gaps = scatter_joined(context(), matrix, partition(31), partition(80), 2);
      EXPECT_EQ(gather(context(), split(context(), with_gaps)), matrix);
    }
  });
}

TEST_P(Ghosts, TheTwoFormsShareTheirEntries) {
  const JoinedCsr given = joined(laplacian(9));
  const JoinedCsr again = join(split(context(), given));
  EXPECT_EQ(again.local.columns.data(), given.local.columns.data());
  EXPECT_EQ(again.local.values.data(), given.local.values.data());
}

TEST_P(Ghosts, ThatNoEntryUsesAreDropped) {
  for_each_deal([&] {
    // Each rank keeps its first row alone, with the ghosts of all its rows.
    const HostMatrix matrix = random_matrix(20, 60, 3, 9, 1);
    JoinedCsr part = joined(matrix);
    const std::vector<Index> first_row(part.local.rows > 0 ? 1 : 0);
    part.local = pick_rows(context(), part.local, upload(context(), first_row));
    part.rows = Partition(ranks(), part.local.rows);
    part.local = compacted(context(), part.local);
    const HostMatrix expected = whole(part);

    const ParCsr blocks = split(context(), part);
    EXPECT_EQ(gather(context(), blocks), expected);
    EXPECT_EQ(whole(part), expected);
    drop_unused_ghosts(context(), part);
    EXPECT_EQ(whole(part), expected);
    EXPECT_EQ(download(context(), part.column_map), download(context(), blocks.column_map));
  });
}

TEST_P(Ghosts, RowsFollowTheOwnedOnes) {
  for_each_deal([&] {
    const HostMatrix matrix = random_matrix(53, 70, 0, 40, 1);
    const Partition rows = partition(53), columns = partition(70);
    const Globals ghosts = ghosts_of(rows);
    const JoinedCsr given = scatter_joined(context(), matrix, rows, columns, 1);
    const JoinedCsr result = with_ghost_rows(context(), given, Halo(context(), rows, upload(context(), ghosts)));

    const Globals names = owned_and(download(context(), result.column_map), columns);
    std::vector<HostRow> actual, expected;
    for (const HostRow& row : to_host(context(), result.local).rows) {
      HostRow& renamed = actual.emplace_back();
      for (const auto& [column, value] : row) renamed[names.at(column)] = value;
    }
    for (const GlobalIndex i : owned_and(ghosts, rows)) expected.push_back(matrix.rows[i]);
    EXPECT_EQ(actual, expected);
    EXPECT_EQ(whole(given), matrix);
    const auto below = std::count_if(names.begin(), names.end(), [&](GlobalIndex j) { return j < columns.first(); });
    EXPECT_EQ(column_order(context(), columns, result.column_map).ghosts_below, below);
  });
}

TEST_P(Ghosts, RowsArriveWholeHoweverTheirLengthWasGuessed) {
  const HostMatrix matrix = random_matrix(53, 70, 5, 40, 1);
  const Partition rows = partition(53), columns = partition(70);
  const Globals ghosts = ghosts_of(rows);
  const Halo halo(context(), rows, upload(context(), ghosts));
  const JoinedCsr given = scatter_joined(context(), matrix, rows, columns, 1);
  for (const double likely_length : {0, 4, 40}) {
    const ArrivedRows arrived = send_rows(context(), halo.route(), {given.local.view(), halo.sent(), 0}, likely_length,
                                          columns, given.column_map);
    sort_rows(context(), arrived.rows);
    const Globals names = owned_and(download(context(), arrived.column_map), columns);
    const HostMatrix actual = to_host(context(), arrived.rows);
    ASSERT_EQ(actual.rows.size(), ghosts.size());
    for (std::size_t k = 0; k < ghosts.size(); ++k) {
      HostRow renamed;
      for (const auto& [column, value] : actual.rows[k]) renamed[names.at(column)] = value;
      EXPECT_EQ(renamed, matrix.rows[ghosts[k]]);
    }
  }
}

}  // namespace
}  // namespace cairn
