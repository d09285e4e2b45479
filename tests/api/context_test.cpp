#include <algorithm>
#include <array>
#include <map>
#include <thread>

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

class ContextApi : public ApiTest {
 protected:
  std::string description(const char* field) {
    const char* text = "";
    EXPECT_SUCCESS(cairn_context_describe(context(), field, &text));
    return text;
  }
};
CAIRN_API_SUITE(ContextApi, each_backend());

TEST(Library, NamesItsVersionAndStatuses) {
  EXPECT_THAT(cairn_version(), ::testing::MatchesRegex("[0-9]+\\.[0-9]+\\.[0-9]+"));
  EXPECT_STREQ(cairn_status_name(CAIRN_SUCCESS), "success");
  EXPECT_STREQ(cairn_status_name(CAIRN_NOT_CONVERGED), "not_converged");
  EXPECT_STREQ(cairn_status_name(CAIRN_TOO_LARGE), "too_large");
  EXPECT_STREQ(cairn_status_name(CAIRN_INTERNAL_ERROR), "internal_error");
}

TEST(Library, RefusesAnUnknownBackend) {
  Caller caller;
  expect_invalid(caller.open("abacus"), "abacus");
  EXPECT_EQ(caller.context(), nullptr);
}

TEST(Library, KeepsAMessageForEachThread) {
  expect_invalid(cairn_context_synchronize(nullptr), "'context'");
  std::thread([] {
    EXPECT_STREQ(cairn_last_error(), "");
    expect_invalid(cairn_solver_refresh(nullptr), "'solver'");
  }).join();
  EXPECT_THAT(cairn_last_error(), ::testing::HasSubstr("'context'"));
}

TEST_P(ContextApi, DescribesItself) {
  EXPECT_EQ(description("backend"), backend());
  EXPECT_THAT(description("built_backends"), ::testing::HasSubstr(backend()));
  EXPECT_NE(description("device"), "");
  EXPECT_EQ(statistic(context(), "rank"), ranks().rank());
  EXPECT_EQ(statistic(context(), "ranks"), ranks().size());
}

TEST_P(ContextApi, ANewSolverHasTheDescribedDefaults) {
  const auto amg = solver(nullptr);
  const char *name = nullptr, *value = nullptr;
  ASSERT_GT(cairn_option_count(), 0);
  for (int index = 0; index < cairn_option_count(); ++index) {
    EXPECT_SUCCESS(cairn_option_describe(index, "name", &name));
    EXPECT_SUCCESS(cairn_option_describe(index, "default", &value));
    EXPECT_EQ(option(amg.get(), name), value);
  }
  expect_invalid(cairn_option_describe(cairn_option_count(), "name", &name), "no option");
  expect_invalid(cairn_option_describe(0, "colour", &name), "name, type, range, default, help");
}

TEST_P(ContextApi, ItsOptionsReachOnlyLaterSolvers) {
  const auto earlier = solver(nullptr, {{"restart", "5"}});
  EXPECT_SUCCESS(cairn_context_set_option(context(), "restart", "7"));
  EXPECT_EQ(option(earlier.get(), "restart"), "5");
  EXPECT_EQ(option(solver(nullptr).get(), "restart"), "7");
}

TEST_P(ContextApi, CountsLiveAndPeakBytes) {
  const auto kept = local_vector(ones(1024));
  local_vector(ones(4096));
  EXPECT_EQ(statistic(context(), "live_bytes"), 8 * 1024);
  EXPECT_EQ(statistic(context(), "peak_bytes"), 8 * (1024 + 4096));
  EXPECT_SUCCESS(cairn_context_reset_peak(context()));
  EXPECT_EQ(statistic(context(), "peak_bytes"), 8 * 1024);
}

TEST_P(ContextApi, SolvesOnTheDefaultStream) {
  const auto amg = solver(matrix(laplacian(16)).get());
  const Numbers x = solution(amg.get(), ones(256));
  EXPECT_SUCCESS(cairn_context_set_stream(context(), nullptr));
  EXPECT_EQ(solution(amg.get(), ones(256)), x);
  EXPECT_EQ(solution(laplacian(16), ones(256)), x);
}

TEST_P(ContextApi, HandlesGoInAnyOrder) {
  std::array order = {0, 1, 2, 3};
  do {
    Caller caller;
    EXPECT_SUCCESS(caller.open(backend()));
    auto a = caller.matrix(laplacian(4));
    auto b = caller.vector(ones(16));
    auto x = caller.vector(Numbers(16));
    auto amg = caller.solver(a.get(), {{"max_coarse_rows", "4"}});
    for (const int next : order) {
      if (next == 0) caller.close();
      if (next == 1) a.reset();
      if (next == 2) x.reset();
      if (next == 3) amg.reset();
      if (amg && x) {
        EXPECT_SUCCESS(cairn_solver_solve(amg.get(), b.get(), x.get()));
      }
    }
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST_P(ContextApi, TheCallersAllocatorGetsEveryBlockBack) {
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

TEST_P(ContextApi, AssemblyAndTruncationSurviveALackOfMemoryOnOneRank) {
  CountingAllocator allocator;
  EXPECT_SUCCESS(allocator.source.open(backend(), true));
  EXPECT_SUCCESS(allocator.serve(context()));
  cairn_status status = CAIRN_OUT_OF_MEMORY;
  for (int refused = 0; status == CAIRN_OUT_OF_MEMORY; ++refused) {
    EXPECT_TRUE(allocator.blocks.empty());
    allocator.refused_request = last_rank() ? allocator.requests + refused : -1;
    Owned<cairn_matrix> a;
    status = create(tridiagonal(12), a);
    if (status == CAIRN_SUCCESS) status = set_values(a.get(), scaled(tridiagonal(12), 2));
    if (status == CAIRN_SUCCESS) status = cairn_matrix_truncate(a.get(), 0, 2);
    EXPECT_EQ(ranks().max<Count>(status), status);
  }
  EXPECT_SUCCESS(status);
  close();
}

TEST_P(ContextApi, ASolverSurvivesALackOfMemory) {
  Caller caller;
  CountingAllocator allocator;
  EXPECT_SUCCESS(caller.open(backend(), true));
  EXPECT_SUCCESS(allocator.source.open(backend(), true));
  EXPECT_SUCCESS(allocator.serve(caller.context()));
  const auto a = caller.matrix(laplacian(8));
  const auto b = caller.vector(ones(64));
  const auto x = caller.vector(Numbers(64));
  const auto amg = caller.solver(nullptr, {{"max_coarse_rows", "4"}});
  cairn_status status = CAIRN_OUT_OF_MEMORY;
  for (int refused = 0; status == CAIRN_OUT_OF_MEMORY; refused += 1 + refused / 8) {
    allocator.refused_request = allocator.requests + refused;
    status = cairn_solver_setup(amg.get(), a.get());
    if (status == CAIRN_SUCCESS) status = cairn_solver_solve(amg.get(), b.get(), x.get());
  }
  EXPECT_SUCCESS(status);
  EXPECT_LE(relative_residual(laplacian(8), caller.values(x.get(), 64), ones(64)), 1e-8);
}

}  // namespace
}  // namespace cairn::api
