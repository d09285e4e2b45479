// Coarse levels on fewer ranks, against the hierarchy that one process builds alone.
#include "amg/hierarchy.hpp"
#include "tests/support/counting_communicator.hpp"
#include "tests/support/distributed.hpp"

namespace cairn {
namespace {

using Settings = std::vector<std::pair<std::string, std::string>>;
constexpr Count size = 240;

// Its values are irregular, so that rounding decides no tie in setup.
HostMatrix sample(int neighbours = 4, bool symmetric = true) {
  return shifted(graph_laplacian({size, neighbours, symmetric}), 0.05);
}

Options options_with(const Settings& settings) {
  Options options;
  options.max_coarse_rows = 12;
  options.precision = Precision::full;
  for (const auto& [name, value] : settings) options.set(name, value);
  return options;
}

// A hierarchy on some ranks, which takes and returns whole matrices and vectors.
class Dealt {
 public:
  Dealt(Context& context, const HostMatrix& a, const Options& options, Deal how = Deal::even)
      : context_(context),
        rows_(deal(context.ranks(), size, how, options.unknowns_per_node)),
        hierarchy_(context, stored(a), options, true) {}

  const std::vector<LevelReport>& levels() const { return hierarchy_.levels(); }
  bool refresh(const HostMatrix& a) { return hierarchy_.refresh_galerkin(stored(a)); }

  // The results for `count` random vectors, one after the other, of which each rank has its own rows.
  std::vector<Array<double>> apply(int count) {
    std::vector<Array<double>> given, results;
    Columns<const double> r;
    Columns<double> z;
    for (int k = 0; k < count; ++k) {
      r.add(given.emplace_back(upload(context_, local_part(random_vector(size, k), rows_))));
      z.add(results.emplace_back(context_, rows_.local_size()));
    }
    hierarchy_.cycle().reserve_columns(count);
    hierarchy_.cycle().apply_many(r, z, nullptr);
    return results;
  }
  Numbers last_result(int count) { return gather(context_.ranks(), download(context_, apply(count).back())); }

 private:
  ParCsr stored(const HostMatrix& a) { return scatter(context_, a, rows_, rows_); }

  Context& context_;
  Partition rows_;
  Hierarchy hierarchy_;
};

class GatheredLevels : public OnEachBackend {
 protected:
  void SetUp() override {
    if (world()->alone()) GTEST_SKIP() << "one rank has nothing to gather";
    OnEachBackend::SetUp();
  }

  void expect_as_alone(const HostMatrix& a, const Settings& settings) {
    Options options = options_with(settings);
    const HostMatrix changed = shifted(a, 0.5);
    const auto lone = make_test_context(test_backends().front(), std::make_shared<Communicator>());
    Dealt expected(*lone, a, options);
    ASSERT_GE(expected.levels().size(), 3U);
    const Numbers single = expected.last_result(1);
    ASSERT_TRUE(expected.refresh(changed));
    const Numbers refreshed = expected.last_result(3);

    for (const auto& [gather_rows, how] : {std::pair{0, Deal::outer_ranks}, {45, Deal::growing}}) {
      SCOPED_TRACE(concatenate("gather_rows=", gather_rows));
      options.gather_rows = gather_rows;
      Dealt actual(context(), a, options, how);
      EXPECT_EQ(actual.levels().back().active_ranks, 1);
      expect_near(actual.last_result(1), single, 1e-10);
      EXPECT_TRUE(actual.refresh(changed));
      expect_near(actual.last_result(3), refreshed, 1e-10);
    }
  }
};
CAIRN_ON_EACH_BACKEND(GatheredLevels);

TEST_P(GatheredLevels, OfCoupledComponents) {
  expect_as_alone(sample(14), {{"unknowns_per_node", "2"}, {"components", "coupled"}});
}

TEST_P(GatheredLevels, OfAggregatedNodes) {
  expect_as_alone(sample(), {{"unknowns_per_node", "2"},
                             {"coarsening", "aggregation"},
                             {"smoother", "block_jacobi"},
                             {"max_coarse_rows", "6"}});
}

TEST_P(GatheredLevels, WithIdealRestriction) { expect_as_alone(sample(4, false), {{"restriction", "air"}}); }

TEST_P(GatheredLevels, DownToSparseFactors) { expect_as_alone(sample(), {{"coarse_solver", "ldlt"}}); }

TEST_P(GatheredLevels, KeepTheMostRanksThatHaveEnoughRows) {
  for (const Count least : {0, 25, 1000}) {
    const Dealt hierarchy(context(), sample(), options_with({{"gather_rows", std::to_string(least)}}));
    const std::vector<LevelReport>& levels = hierarchy.levels();
    EXPECT_EQ(levels.front().active_ranks, ranks().size());
    for (std::size_t k = 1; k + 1 < levels.size(); ++k) {
      const Count active = levels[k].active_ranks, before = levels[k - 1].active_ranks;
      if (levels[k].rows >= least * before) {
        EXPECT_EQ(active, before);
      } else {
        EXPECT_LE(active, (before + 1) / 2);
        EXPECT_GE(2 * least * active, active > 1 ? levels[k].rows : 0);
      }
    }
  }
}

TEST_P(GatheredLevels, ReportTheMessagesThatACycleSends) {
  const auto counter = std::make_shared<CountingCommunicator>();
  const auto counted = make_test_context(GetParam(), counter);
  for (const Settings& settings : std::vector<Settings>{{{"gather_rows", "25"}, {"precision", "single"}},
                                                        {{"smoother", "gauss_seidel"}, {"max_levels", "2"}},
                                                        {{"smoother", "ilu"}, {"down_sweeps", "0"}},
                                                        {{"max_coarse_rows", "240"}}}) {
    SCOPED_TRACE(settings.front().first + "=" + settings.front().second);
    Dealt hierarchy(*counted, sample(), options_with(settings));
    counter->counts = {};
    hierarchy.apply(1);
    Count messages = 0, bytes = 0;
    for (const LevelReport& level : hierarchy.levels()) {
      messages += level.traffic.messages;
      bytes += level.traffic.bytes;
    }
    EXPECT_GT(messages, 0);
    EXPECT_EQ(messages, counter->counts.messages);
    EXPECT_EQ(bytes, counter->counts.bytes);
  }
}

TEST_P(GatheredLevels, ReportTheNeighboursOfAChain) {
  const Dealt hierarchy(context(), tridiagonal(size), options_with({}));
  const bool at_an_end = ranks().rank() == 0 || ranks().rank() + 1 == ranks().size();
  EXPECT_EQ(hierarchy.levels().front().traffic.neighbours, at_an_end ? 1 : 2);
}

}  // namespace
}  // namespace cairn
