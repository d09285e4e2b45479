// Counting memory, limiting it, and running out of it.
#include <map>

#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

// Hands out the memory of vectors of a second context, which serves on any back end.
struct CountingAllocator {
  Caller source;
  std::map<void*, std::pair<Owned<cairn_vector>, std::size_t>> blocks;
  cairn_context* client = nullptr;
  int requests = 0;
  int refused_request = -1;

  static void* allocate(std::size_t bytes, void* user) {
    auto& self = *static_cast<CountingAllocator*>(user);
    if (self.requests++ == self.refused_request) return nullptr;
    auto vector = self.source.local_vector(Numbers(bytes / sizeof(double) + 1));
    double* array = nullptr;
    EXPECT_SUCCESS(cairn_vector_get_array(vector.get(), &array));
    self.blocks[array] = {std::move(vector), bytes};
    return array;
  }

  static void release(void* pointer, std::size_t bytes, void* user) {
    auto& self = *static_cast<CountingAllocator*>(user);
    EXPECT_SUCCESS(cairn_context_synchronize(self.client));
    EXPECT_EQ(self.blocks[pointer].second, bytes);
    self.blocks.erase(pointer);
  }

  cairn_status serve(cairn_context* context) {
    client = context;
    return cairn_context_set_allocator(context, allocate, release, this);
  }
};

class MemoryApi : public ApiTest {
 protected:
  double live_bytes() const { return statistic(context(), "live_bytes"); }
};
CAIRN_API_SUITE(MemoryApi, each_backend());

class LackOfMemory : public MemoryApi {
 protected:
  void SetUp() override {
    MemoryApi::SetUp();
    if (IsSkipped()) return;
    EXPECT_SUCCESS(allocator_.source.open(backend(), true));
    EXPECT_SUCCESS(allocator_.serve(context()));
  }
  void TearDown() override {
    EXPECT_TRUE(allocator_.blocks.empty());
    close();
  }

  // Refuses the call's first, second, ... request on one rank, until it makes no more. `after` follows each failure.
  template <class Call, class After>
  void refuse_each_request(int culprit, const Call& call, const After& after) {
    for (int refused = 0; !HasFailure(); ++refused) {
      SCOPED_TRACE(concatenate("request ", refused, " of rank ", culprit));
      allocator_.refused_request = ranks().rank() == culprit ? allocator_.requests + refused : -1;
      const cairn_status status = call();
      const bool was_refused =
          ranks().any(allocator_.requests > allocator_.refused_request && ranks().rank() == culprit);
      allocator_.refused_request = -1;
      if (!was_refused) {
        EXPECT_SUCCESS(status);
        EXPECT_GT(refused, 0);
        return;
      }
      expect_failure(status, CAIRN_OUT_OF_MEMORY, "bytes were asked for");
      after();
    }
  }

  // After any failure, and a retry, the solver must give the bits of one that never failed.
  void refuse_in_each_call(const Settings& settings) {
    const HostMatrix a = laplacian(6);
    const int last = ranks().size() - 1;
    const auto stored = matrix(a);
    const auto b = vector(ones(36));
    auto x = vector(Numbers(36));
    const Numbers expected = solution(solver(stored.get(), settings).get(), ones(36));
    const double held = live_bytes();

    const auto amg = solver(nullptr, settings);
    const auto setup = [&] { return cairn_solver_setup(amg.get(), stored.get()); };
    const auto refresh = [&] { return cairn_solver_refresh(amg.get()); };
    const auto solve = [&] { return cairn_solver_solve(amg.get(), b.get(), x.get()); };
    const auto nothing_is_kept = [&] {
      EXPECT_EQ(live_bytes(), held);
      expect_invalid(solve(), "needs a successful setup");
    };
    refuse_each_request(last, setup, nothing_is_kept);
    refuse_each_request(0, refresh, [&] {
      nothing_is_kept();
      EXPECT_SUCCESS(refresh());
    });
    const double with_hierarchy = live_bytes();
    refuse_each_request(last / 2, solve, [&] {
      EXPECT_EQ(live_bytes(), with_hierarchy);
      x = vector(Numbers(36));
    });
    EXPECT_EQ(values(x.get(), 36), expected);
  }

 private:
  CountingAllocator allocator_;
};
CAIRN_API_SUITE(LackOfMemory, each_backend());

TEST_P(MemoryApi, CountsLiveAndPeakBytes) {
  const auto kept = local_vector(ones(1024));
  local_vector(ones(4096));
  EXPECT_EQ(statistic(context(), "live_bytes"), 8 * 1024);
  EXPECT_EQ(statistic(context(), "peak_bytes"), 8 * (1024 + 4096));
  EXPECT_SUCCESS(cairn_context_reset_peak(context()));
  EXPECT_EQ(statistic(context(), "peak_bytes"), 8 * 1024);
  EXPECT_GE(statistic(context(), "reserved_bytes"), 8 * (1024 + 4096));
}

TEST_P(MemoryApi, TheCallersAllocatorGetsEveryBlockBack) {
  CountingAllocator allocator;
  EXPECT_SUCCESS(allocator.source.open(backend(), true));
  {
    const auto in_the_way = solver(nullptr);
    expect_invalid(allocator.serve(context()), "holds a matrix, vector or solver");
  }
  EXPECT_SUCCESS(allocator.serve(context()));
  EXPECT_LE(relative_residual(laplacian(16), solution(laplacian(16), ones(256)), ones(256)), 1e-8);
  EXPECT_GT(allocator.requests, 0);
  EXPECT_TRUE(allocator.blocks.empty());
  close();
}

TEST_P(MemoryApi, ALimitOnOneRankStopsAllUntilItIsRaised) {
  const auto a = matrix(laplacian(24));
  const double held = live_bytes();
  EXPECT_SUCCESS(cairn_context_reset_peak(context()));
  const auto amg = solver(nullptr);
  solver(a.get());
  const auto needed = static_cast<Count>(statistic(context(), "peak_bytes"));

  const auto limit_to = [&](Count bytes) {
    EXPECT_SUCCESS(
        cairn_solver_set_option(amg.get(), "memory_limit", last_rank() ? std::to_string(bytes).c_str() : "0"));
  };
  limit_to(needed - 1);
  expect_failure(cairn_solver_setup(amg.get(), a.get()), CAIRN_OUT_OF_MEMORY, "in use, but memory_limit allows");
  EXPECT_EQ(live_bytes(), held);
  limit_to(needed);
  EXPECT_SUCCESS(cairn_solver_setup(amg.get(), a.get()));
}

TEST_P(LackOfMemory, InAssemblyLeavesNoMatrix) {
  const Partition rows = partition(12);
  const std::vector<int64_t> everywhere = {0, 3, 6, 9, 11};
  const Numbers terms = ones(5);
  cairn_matrix* made = nullptr;
  const auto from_all_ranks = [&] {
    return cairn_matrix_create_coo(context(), rows.local_size(), rows.local_size(), 5, everywhere.data(),
                                   everywhere.data(), terms.data(), 0, CAIRN_MEMORY_HOST, &made);
  };
  Owned<cairn_matrix> a;
  const auto nothing_is_kept = [&] {
    EXPECT_EQ(live_bytes(), 0);
    EXPECT_EQ(made, nullptr);
  };
  refuse_each_request(0, from_all_ranks, nothing_is_kept);
  cairn_matrix_destroy(std::exchange(made, nullptr));
  refuse_each_request(
      ranks().size() - 1, [&] { return create(tridiagonal(12), a); }, nothing_is_kept);
}

TEST_P(LackOfMemory, LeavesAMatrixAsItWas) {
  const HostMatrix before = tridiagonal(12), after = scaled(before, 2);
  const auto a = matrix(before);
  refuse_each_request(
      0, [&] { return set_values(a.get(), after); }, [&] { EXPECT_EQ(entries(a.get()), before); });
  cairn_matrix* square = nullptr;
  refuse_each_request(
      0, [&] { return cairn_matrix_multiply(a.get(), a.get(), &square); }, [&] { EXPECT_EQ(square, nullptr); });
  EXPECT_EQ(entries(Owned<cairn_matrix>(square).get()), after * after);
  refuse_each_request(
      0, [&] { return cairn_matrix_truncate(a.get(), 0, 2); }, [&] { EXPECT_EQ(entries(a.get()), after); });
}

TEST_P(LackOfMemory, InClassicalAmg) { refuse_in_each_call({{"max_coarse_rows", "8"}, {"refresh", "galerkin"}}); }

TEST_P(LackOfMemory, InAggregationUnderGmres) {
  refuse_in_each_call(
      {{"max_coarse_rows", "8"}, {"coarsening", "aggregation"}, {"krylov", "gmres"}, {"refresh", "finest"}});
}

TEST_P(LackOfMemory, InIlu) { refuse_in_each_call({{"preconditioner", "ilu"}}); }

}  // namespace
}  // namespace cairn::api
