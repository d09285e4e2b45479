#include <algorithm>
#include <numeric>
#include <random>

#include "tests/api/any_backend.hpp"

namespace cairn::api {
namespace {

using Indices = std::vector<Index>;
constexpr cairn_update set = CAIRN_UPDATE_SET, add = CAIRN_UPDATE_ADD;

// Its indices count from 0.
struct Piece {
  Index row;
  Indices columns;
  Numbers values;
};
struct Call {
  cairn_update update;
  std::vector<Piece> pieces;
};

void apply_to(HostMatrix& a, cairn_update update, const Piece& piece) {
  HostRow& row = a.rows[piece.row];
  const HostRow before = row;
  for (std::size_t k = 0; k < piece.columns.size(); ++k) {
    double& entry = row[piece.columns[k]];
    entry = update == add || before.count(piece.columns[k]) == 0 ? entry + piece.values[k] : piece.values[k];
  }
}

class MatrixBuilding : public OnAnyBackend {
 protected:
  void TearDown() override {
    builder.reset();
    matrix.reset();
    OnAnyBackend::TearDown();
  }

  void start(Count height, Count width, Index first_row = 0, Index first_column = 0) {
    rows = caller.partition(height);
    row_origin = first_row;
    column_origin = first_column;
    cairn_matrix_builder* made = nullptr;
    ASSERT_EQ(cairn_matrix_builder_create(caller.context(), rows.local_size(), caller.partition(width).local_size(),
                                          row_origin, column_origin, &made),
              CAIRN_SUCCESS);
    builder.reset(made, cairn_matrix_builder_destroy);
    matrix.reset();
  }

  // With `gaps`, an index and a value that must not be read lie before each run.
  cairn_runs runs_of(const std::vector<Piece>& pieces, bool gaps, double*& values) {
    Indices numbers, lengths, starts, columns;
    Numbers all;
    for (const Piece& piece : pieces) {
      if (gaps) columns.push_back(INT32_MIN), all.push_back(-77);
      numbers.push_back(piece.row + row_origin);
      lengths.push_back(static_cast<Index>(piece.columns.size()));
      starts.push_back(static_cast<Index>(columns.size()));
      for (const Index column : piece.columns) columns.push_back(column + column_origin);
      all.insert(all.end(), piece.values.begin(), piece.values.end());
    }
    values = array(all);
    return {static_cast<Index>(pieces.size()), array(numbers), array(lengths), gaps ? array(starts) : nullptr,
            array(columns)};
  }

  cairn_status put(const Call& call, bool gaps = false) {
    double* values = nullptr;
    const cairn_runs runs = runs_of(call.pieces, gaps, values);
    return cairn_matrix_builder_put(builder.get(), call.update, &runs, values, memory, &skipped);
  }

  // Returns whether the handle is a new one.
  bool assemble() {
    cairn_matrix* made = matrix.get();
    EXPECT_SUCCESS(cairn_matrix_builder_assemble(builder.get(), &made));
    const bool is_new = made != matrix.get();
    if (is_new) matrix.reset(made);
    return is_new;
  }

  std::vector<Piece> own_rows_of(const HostMatrix& a, bool shuffled) const {
    std::vector<Piece> pieces;
    for (auto row = static_cast<Index>(rows.first()); row < rows.end(); ++row) {
      std::vector<std::pair<Index, double>> entries(a.rows[row].begin(), a.rows[row].end());
      if (shuffled) std::shuffle(entries.begin(), entries.end(), std::mt19937(row));
      Piece& piece = pieces.emplace_back(Piece{row, {}, {}});
      for (const auto& [column, value] : entries) piece.columns.push_back(column), piece.values.push_back(value);
    }
    return pieces;
  }

  std::shared_ptr<cairn_matrix_builder> builder;
  Owned<cairn_matrix> matrix;
  Partition rows;
  Index row_origin = 0, column_origin = 0, skipped = -1;
};
CAIRN_ON_EACH_BACKEND(MatrixBuilding);

TEST_P(MatrixBuilding, TakesWholeRowsOfAnyLengthInOneCall) {
  in_each_memory([&] {
    for (const auto& [shortest, longest] : {std::pair{1, 2}, {1, 9}, {0, 20}, {30, 80}, {250, 300}}) {
      const HostMatrix a = random_matrix(13, 320, shortest, longest, longest);
      for (const bool shuffled : {false, true}) {
        start(a.height(), a.width);
        EXPECT_SUCCESS(put({shuffled ? add : set, own_rows_of(a, shuffled)}));
        assemble();
        EXPECT_EQ(caller.entries(matrix.get()), a);
      }
    }
  });
}

TEST_P(MatrixBuilding, HoldsWholeRowsOnceOnOneRank) {
  if (!ranks().alone()) GTEST_SKIP();
  const HostMatrix a = laplacian(70);
  start(a.height(), a.width);
  memory = CAIRN_MEMORY_DEVICE;
  EXPECT_SUCCESS(put({set, own_rows_of(a, true)}));
  assemble();
  const auto bytes = static_cast<double>(12 * a.nonzeros() + 4 * (a.height() + 1));
  EXPECT_EQ(statistic(caller.context(), "live_bytes"), bytes);
  EXPECT_LT(statistic(caller.context(), "peak_bytes"), 1.2 * bytes);
  EXPECT_EQ(caller.entries(matrix.get()), a);
}

TEST_P(MatrixBuilding, TakesRowsOneByOneAndWithoutNumbers) {
  in_each_memory([&] {
    const HostMatrix a = random_matrix(11, 17, 0, 4, 3);
    start(a.height(), a.width, -5, 1);
    for (const Piece& piece : own_rows_of(a, true)) EXPECT_SUCCESS(put({set, {piece}}));
    assemble();
    EXPECT_EQ(caller.entries(matrix.get()), a);

    start(11, 11, 4, 0);
    Indices columns(rows.local_size());
    std::iota(columns.begin(), columns.end(), rows.first());
    const cairn_runs runs{rows.local_size(), nullptr, nullptr, nullptr, array(columns)};
    EXPECT_SUCCESS(cairn_matrix_builder_put(builder.get(), set, &runs, array(Numbers(11, 1)), memory, nullptr));
    assemble();
    EXPECT_EQ(caller.entries(matrix.get()), identity(11));
  });
}

// The values differ so in size that their sums depend on the order.
std::vector<Call> random_calls(Index height, Index width, unsigned seed) {
  // In a wide matrix, a few runs are too long to be sorted on their own.
  const Index long_run = width > 100 ? 300 : 0;
  std::mt19937 random(seed);
  const auto below = [&](Index end) { return static_cast<Index>(random() % end); };
  std::vector<Call> calls(6);
  for (Call& call : calls) {
    call = {below(3) == 0 ? set : add, std::vector<Piece>(below(12))};
    for (Piece& piece : call.pieces) {
      piece.row = below(height);
      for (int k = below(6) + (below(8) == 0 ? long_run : 0); k > 0; --k) {
        piece.columns.push_back(below(width));
        piece.values.push_back(std::ldexp(1 + below(1000), -below(60)));
      }
    }
  }
  return calls;
}

TEST_P(MatrixBuilding, PlaysThroughAnyCallsOfAllRanks) {
  constexpr Index height = 14;
  caller.dealing = Deal::outer_ranks;
  const auto play = [&](Index width) {
    start(height, width, memory == CAIRN_MEMORY_HOST ? 0 : 7, memory == CAIRN_MEMORY_HOST ? -3 : 0);
    const std::vector<GlobalIndex> bounds = bounds_of(ranks(), rows);
    HostMatrix expected{std::vector<HostRow>(height), width};
    // Every second round repeats the one before, and so brings no new entry.
    for (unsigned round = 0; round < 6; ++round) {
      const auto calls_of = [&](int rank) { return random_calls(height, width, round / 2 * 100 + rank); };
      const Count former_entries = expected.nonzeros();
      for (const bool owners_turn : {true, false}) {
        for (int rank = 0; rank < ranks().size(); ++rank) {
          for (const Call& call : calls_of(rank)) {
            for (const Piece& piece : call.pieces) {
              const bool owned = bounds[rank] <= piece.row && piece.row < bounds[rank + 1];
              if (owned == owners_turn && (owned || call.update == add)) apply_to(expected, call.update, piece);
            }
          }
        }
      }
      for (const Call& call : calls_of(ranks().rank())) {
        EXPECT_SUCCESS(put(call, call.pieces.size() % 2 == 0));
        EXPECT_EQ(skipped, std::count_if(call.pieces.begin(), call.pieces.end(), [&](const Piece& piece) {
                    return call.update == set && !piece.columns.empty() && !rows.own().holds(piece.row);
                  }));
      }
      EXPECT_EQ(assemble(), expected.nonzeros() > former_entries);
      EXPECT_EQ(caller.entries(matrix.get()), expected);
    }
  };
  in_each_memory([&] { play(9), play(400); });
}

TEST_P(MatrixBuilding, ChangesAnAssembledMatrixOnlyAtTheNextAssembly) {
  const HostMatrix a = tridiagonal(12);
  start(12, 12);
  EXPECT_SUCCESS(put({set, own_rows_of(a, false)}));
  assemble();
  EXPECT_SUCCESS(cairn_matrix_builder_fill(builder.get(), 0));
  EXPECT_SUCCESS(put({add, own_rows_of(scaled(a, 3), true)}));
  EXPECT_EQ(caller.entries(matrix.get()), a);
  EXPECT_FALSE(assemble());
  EXPECT_EQ(caller.entries(matrix.get()), scaled(a, 3));
}

TEST_P(MatrixBuilding, ReadsEntriesAndRowsAsTheyStand) {
  in_each_memory([&] {
    const HostMatrix a = shifted(tridiagonal(12), 1);
    start(12, 12, 1, 1);
    EXPECT_SUCCESS(put({set, own_rows_of(tridiagonal(12), true)}));
    if (memory == CAIRN_MEMORY_HOST) assemble();
    EXPECT_SUCCESS(put({add, own_rows_of(identity(12), false)}));
    const auto first = static_cast<Index>(rows.first());

    double* values = nullptr;
    const cairn_runs runs =
        runs_of({{first + 1, {first, (first + 5) % 12}, {9, 9}}, {first, {first}, {9}}}, true, values);
    EXPECT_SUCCESS(cairn_matrix_builder_get(builder.get(), &runs, values, memory));
    EXPECT_EQ(contents(values, 5), (Numbers{-77, -1, 0, -77, 3}));

    Indices expected_columns;
    Numbers expected_values;
    for (const Index row : {first + 1, first}) {
      for (const auto& [column, value] : a.rows[row]) {
        expected_columns.push_back(static_cast<Index>(column) + 20), expected_values.push_back(value);
      }
    }
    const std::size_t size = expected_values.size();
    Index *lengths = array(Indices(2)), *columns = array(Indices(size));
    values = array(Numbers(size));
    const auto get_rows = [&](std::size_t room) {
      return cairn_matrix_builder_get_rows(builder.get(), 2, runs.rows, lengths, static_cast<Count>(room), columns,
                                           values, 20, memory);
    };
    expect_invalid(get_rows(size - 1), "but there is room for");
    EXPECT_SUCCESS(get_rows(size));
    EXPECT_EQ(contents(lengths, 2), (Indices{3, first == 0 ? 2 : 3}));
    EXPECT_EQ(contents(columns, size), expected_columns);
    EXPECT_EQ(contents(values, size), expected_values);
  });
}

TEST_P(MatrixBuilding, RefusesBadCallsAndLosesNothing) {
  in_each_memory([&] {
    start(12, 12, 1, 1);
    const auto row = static_cast<Index>(rows.first());
    const Piece good{row, {0}, {5}};
    EXPECT_SUCCESS(put({set, own_rows_of(identity(12), false)}));
    expect_invalid(put({add, {good, {11 - row, {3}, {1}}, {row, {2, 12}, {1, 1}}}}),
                   "column 13 is not among the columns, 1 to 12");
    expect_invalid(put({add, {good, {-2, {0}, {1}}}}), "row -1 is not among the rows, 1 to 12");
    EXPECT_SUCCESS(put({set, {{-2, {0}, {1}}}}));
    EXPECT_EQ(skipped, 1);

    double* values = nullptr;
    cairn_runs runs = runs_of({good}, false, values);
    expect_invalid(cairn_matrix_builder_put(builder.get(), set, &runs, nullptr, memory, nullptr), "'values' is null");
    runs.lengths = array(Indices{-1});
    expect_invalid(cairn_matrix_builder_put(builder.get(), set, &runs, values, memory, nullptr), "must be 0 or more");
    runs = runs_of({{12, {0}, {1}}}, false, values);
    expect_invalid(cairn_matrix_builder_get(builder.get(), &runs, values, memory), "not among this rank's rows");
    runs = runs_of({{row, {12}, {1}}}, false, values);
    expect_invalid(cairn_matrix_builder_get(builder.get(), &runs, values, memory), "column 13 is not among");

    EXPECT_SUCCESS(put({set, {{row, {row}, {caller.last_rank() ? NAN : 1}}}}));
    cairn_matrix* none = nullptr;
    expect_invalid(cairn_matrix_builder_assemble(builder.get(), &none), "the matrix is not finite");
    EXPECT_SUCCESS(put({set, {{row, {row}, {1}}}}));
    assemble();
    EXPECT_EQ(caller.entries(matrix.get()), identity(12));

    const Owned<cairn_matrix> stranger = caller.matrix(identity(12));
    cairn_matrix* given = stranger.get();
    expect_invalid(cairn_matrix_builder_assemble(builder.get(), &given), "previous assembly");

    start(12, 12);
    EXPECT_SUCCESS(put({set, own_rows_of(scaled(identity(12), INFINITY), false)}));
    expect_invalid(cairn_matrix_builder_assemble(builder.get(), &none), "the matrix is not finite");
  });
  cairn_matrix_builder* none = nullptr;
  expect_failure(cairn_matrix_builder_create(caller.context(), 2, 2, INT32_MAX, 0, &none), CAIRN_TOO_LARGE, "32 bits");
}

}  // namespace
}  // namespace cairn::api
