// The host's part: the order, the factor and the schedule.
#include "sparse/ldlt/factor.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>

#include "sparse/ldlt/schedule.hpp"
#include "tests/ldlt/problems.hpp"

namespace cairn::ldlt {
namespace {

Structure structure_of(const HostMatrix& a, Index padding) { return analyse(order_rows(for_factoring(a)), padding); }

TEST(LdltFactor, MultipliesBackToTheMatrix) {
  for (const HostMatrix& a : {cube_laplacian(9), indefinite(300)}) {
    for (const Index padding : {0, 5000}) {
      const Structure structure = structure_of(a, padding);
      const Factor found = factor(for_factoring(a), structure, Flaws::refuse, Panels::plain);
      const Numbers x = random_vector(a.height(), 1);
      Numbers middle(x.size());
      Numbers product(x.size());
      Count nonzeros = 0;
      for_each_stored(structure, [&](Index row, Index column, Index entry) {
        middle[column] += found.pivots[column] * found.entries[entry] * x[structure.order[row]];
        nonzeros += found.entries[entry] != 0 ? 1 : 0;
      });
      for_each_stored(structure, [&](Index row, Index column, Index entry) {
        product[structure.order[row]] += found.entries[entry] * middle[column];
      });
      expect_near(product, a * x, 1e-14);
      EXPECT_EQ(nonzeros, structure.nonzeros);
    }
  }
}

TEST(LdltOrder, FillsFarLessThanTheBand) {
  const Structure structure = structure_of(laplacian(100), Tuning{}.padding);
  EXPECT_LT(structure.nonzeros, 100 * 100 * 100 / 4);
  EXPECT_LT(structure.entry_starts.back(), 2 * structure.nonzeros);
  EXPECT_LT(structure.levels(), 30);
}

TEST(LdltOrder, LeavesTheCallersRandomNumbersAlone) {
  std::srand(5);
  const int first = std::rand();
  const int second = std::rand();
  std::srand(5);
  EXPECT_EQ(std::rand(), first);
  structure_of(laplacian(20), 0);
  EXPECT_EQ(std::rand(), second);
}

// Runs the tasks as their counters allow, but the latest first, which is as far from their own order as can be.
void expect_inputs_ready(const Structure& structure, Triangle triangle, Schedule plan) {
  const bool lower = triangle == Triangle::lower;
  const std::vector<Index>& output_starts = lower ? structure.place_starts : structure.column_starts;
  std::vector<int> written(output_starts.back());
  const auto done = [&](Index supernode) {
    return std::all_of(written.begin() + output_starts[supernode], written.begin() + output_starts[supernode + 1],
                       [](int times) { return times == 1; });
  };
  for (auto task = plan.tasks.rbegin(); task != plan.tasks.rend(); task = plan.tasks.rbegin()) {
    while (plan.waits[task->counter] != 0) ASSERT_NE(++task, plan.tasks.rend()) << "no task can start";
    ASSERT_EQ(plan.waits[plan.tasks.front().counter], 0) << "a ticket waits for a later one";
    for (const Index supernode : task->supernodes) {
      const Range parent{structure.parents[supernode],
                         smaller(structure.parents[supernode] + 1, structure.supernodes())};
      for (const Index earlier : lower ? structure.children(supernode) : parent) ASSERT_TRUE(done(earlier));
    }
    for (const Index output : task->outputs) ++written[output];
    for (const Index successor : task->successors) --plan.waits[successor];
    plan.tasks.erase(std::next(task).base());
  }
  for (const Index supernode : Range{0, structure.supernodes()}) EXPECT_TRUE(done(supernode));
}

TEST(LdltSchedule, NoTaskCanStartBeforeItsInputsAreWritten) {
  for (const HostMatrix& a : {laplacian(30), cube_laplacian(8), arrow(300), indefinite(500)}) {
    const Structure structure = structure_of(a, 4);
    for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
      for (const Index task_entries : {50, 500}) {
        Tuning tuning;
        tuning.task_entries = task_entries;
        expect_inputs_ready(structure, triangle, schedule(structure, triangle, tuning));
      }
    }
  }
}

}  // namespace
}  // namespace cairn::ldlt
