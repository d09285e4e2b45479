// The wells' operator against the dense Schur complement.
#include "reservoir/wells.hpp"

#include "tests/reservoir/random_wells.hpp"
#include "tests/support/distributed.hpp"
#include "tests/support/expect_error.hpp"

namespace cairn {
namespace {

constexpr Count cells = 30;

class WellsOperator : public OnEachBackend {
 protected:
  Partition rows() { return deal(ranks(), 3 * cells, dealing, 3); }

  WellsInput input(const RandomWells& wells) {
    const auto blocks = [](const CsrArrays& arrays) {
      return BlockRowsInput{arrays.offsets.data(), arrays.columns.data(), arrays.values.data()};
    };
    return {rows().local_size() / 3,
            3,
            wells.local_wells(),
            wells.segment_offsets.data(),
            4,
            blocks(wells.b_arrays),
            blocks(wells.c_arrays),
            blocks(wells.d_arrays),
            wells.base};
  }

  Array<double> dealt(const Numbers& whole) { return upload(context(), local_part(whole, rows())); }
  Numbers whole(const Array<double>& part) { return gather(ranks(), download(context(), part)); }

  void expect_applies(const Wells& wells, const RandomWells& reference) {
    const Array<double> result = dealt(y);
    wells.apply(dealt(x), result);
    expect_near(whole(result), y - reference.through_wells(reference.b * x), 1e-12);
  }

  // Spoils the last rank's input, which holds the last of four wells, counted from 1.
  template <class Spoil>
  void expect_refused(const std::string& text, const Spoil& spoil, Status status = Status::invalid_input) {
    RandomWells wells(ranks(), cells, {1, 1, 1, 2}, 1, Deal::outer_ranks, 1);
    WellsInput given = input(wells);
    if (ranks().rank() == ranks().size() - 1) spoil(wells, given);
    expect_error(status, text, [&] { Wells(context(), given); });
  }

  Deal dealing = Deal::even;
  const Numbers x = random_vector(3 * cells, 1), y = random_vector(3 * cells, 2);
};
CAIRN_ON_EACH_BACKEND(WellsOperator);

TEST_P(WellsOperator, MatchesTheDenseSchurComplement) {
  const std::vector<Count> sizes{3, 1, 0, 8, on_gpu() ? 100 : 18, 9};
  for (const auto& [of_cells, of_wells] :
       {std::pair{Deal::even, Deal::growing}, {Deal::outer_ranks, Deal::middle_rank}}) {
    dealing = of_cells;
    const RandomWells reference(ranks(), cells, sizes, 1, of_wells, of_cells == Deal::even ? 0 : 1);
    const Wells wells(context(), input(reference));
    expect_applies(wells, reference);

    const Numbers r_w = random_vector(reference.d.height(), 3);
    const Array<double> own_r_w = upload(context(), reference.own_part(r_w));
    const Array<double> r = dealt(y);
    wells.eliminate(own_r_w, r);
    expect_near(whole(r), y - reference.through_wells(r_w), 1e-12);
    const Array<double> x_w(context(), wells.well_rows());
    wells.recover(own_r_w, dealt(x), x_w);
    expect_near(reference.b * x + reference.d * whole(x_w), r_w, 1e-12);
  }
}

TEST_P(WellsOperator, MayBeNone) {
  const Wells wells(context(), {rows().local_size() / 3, 3, 0, nullptr, 4, {}, {}, {}});
  const Array<double> result = dealt(y);
  wells.apply(dealt(x), result);
  EXPECT_EQ(whole(result), y);
}

TEST_P(WellsOperator, RepeatsToTheBitInAGraph) {
  if (!ranks().alone()) GTEST_SKIP() << "graphs are for one rank";
  const Wells wells(context(), input(RandomWells(ranks(), cells, std::vector<Count>(on_gpu() ? 400 : 12, 2))));
  const Array<double> given = dealt(x), first = dealt(y), second = dealt(y);
  wells.apply(given, first);
  const std::function<void()> work = [&] { wells.apply(given, second); };
  context().runtime().record(work)();
  EXPECT_EQ(whole(second), whole(first));
}

TEST_P(WellsOperator, TakesNewValuesAndSurvivesSingularOnes) {
  const std::vector<Count> sizes{2, 1, 1, 3};
  Wells wells(context(), input(RandomWells(ranks(), cells, sizes, 1, Deal::outer_ranks)));
  const RandomWells second(ranks(), cells, sizes, 2, Deal::outer_ranks);
  wells.set_values(upload(context(), second.b_arrays.values), upload(context(), second.c_arrays.values),
                   upload(context(), second.d_arrays.values), Memory::device);
  expect_applies(wells, second);

  RandomWells third(ranks(), cells, sizes, 3, Deal::outer_ranks);
  Numbers& d = third.d_arrays.values;
  if (ranks().rank() == ranks().size() - 1) {
    const std::vector<GlobalIndex>& offsets = third.d_arrays.offsets;
    for (GlobalIndex k = offsets.end()[-2]; k < offsets.back(); ++k) {
      for (int j = 0; j < 4; ++j) d[16 * k + j] = 0.1 * d[16 * k + 4 + j];
    }
  }
  expect_error(Status::invalid_input, "d of well 3 is singular", [&] {
    wells.set_values(third.b_arrays.values.data(), third.c_arrays.values.data(), d.data(), Memory::host);
  });
  expect_applies(wells, second);
}

TEST_P(WellsOperator, NamesWhatIsWrong) {
  using Given = WellsInput;
  expect_refused("c of well 4 names cell 31", [](RandomWells& w, Given&) { w.c_arrays.columns.back() = cells + 1; });
  expect_refused("d of well 4 names segment 3", [](RandomWells& w, Given&) { w.d_arrays.columns.back() = 3; });
  expect_refused("d of well 4 names segment 0", [](RandomWells& w, Given&) { w.d_arrays.columns.back() = 0; });
  expect_refused("c of well 4 has a value", [](RandomWells& w, Given&) { w.c_arrays.values.back() = NAN; });
  expect_refused("b.offsets[0] is 0", [](RandomWells& w, Given&) { w.b_arrays.offsets[0] = 0; });
  expect_refused("segment_offsets[1] is -5", [](RandomWells& w, Given&) { w.segment_offsets[1] = -5; });
  expect_refused("'d.columns' is null", [](RandomWells&, Given& given) { given.d.columns = nullptr; });
  expect_refused("'c.values' is null", [](RandomWells&, Given& given) { given.c.values = nullptr; });
  expect_refused("cell_unknowns must be", [](RandomWells&, Given& given) { given.cell_unknowns = 0; });
  expect_refused("wells is negative", [](RandomWells&, Given& given) { given.local_wells = -1; });
  expect_refused(
      "well 4 has 40008 unknowns", [](RandomWells& w, Given&) { w.segment_offsets.back() += 10000; },
      Status::too_large);
  if (ranks().alone()) return;
  expect_refused("the same on all ranks", [](RandomWells&, Given& given) { given.segment_unknowns = 2; });
}

}  // namespace
}  // namespace cairn
