#include <algorithm>
#include <array>
#include <thread>

#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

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
  EXPECT_EQ(cairn_version(), concatenate(CAIRN_VERSION_MAJOR, '.', CAIRN_VERSION_MINOR, '.', CAIRN_VERSION_PATCH));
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

}  // namespace
}  // namespace cairn::api
