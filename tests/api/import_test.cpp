#include <algorithm>
#include <cstring>
#include <random>

#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

enum class Order { ascending, diagonal_moved_first, diagonal_swapped_first, shuffled, with_duplicates };

struct Form {
  Order order = Order::ascending;
  bool split = false, wide = false, on_device = false, by_column = false;
  int base = 0, block = 1;
};

// One part of a rank's rows.
struct Arrays {
  std::vector<GlobalIndex> offsets, columns;
  Numbers values;
};

// Floats hold the values, and their halves, exactly.
HostMatrix full_blocks(Count block_rows, int block, int longest) {
  const HostMatrix pattern = shifted(random_matrix(block_rows, block_rows, 0, longest, 7), 1);
  HostMatrix a{std::vector<HostRow>(block_rows * block), block_rows * block};
  int count = 0;
  for (Count row = 0; row < a.height(); ++row) {
    for (const auto& entry : pattern.rows[row / block]) {
      for (int k = 0; k < block; ++k) a.rows[row][entry.first * block + k] = ++count;
    }
  }
  return a;
}

std::vector<GlobalIndex> arranged(std::vector<GlobalIndex> columns, GlobalIndex row, Order order) {
  const auto diagonal = std::find(columns.begin(), columns.end(), row);
  if (order == Order::shuffled) std::shuffle(columns.begin(), columns.end(), std::mt19937(row));
  if (diagonal == columns.end()) return columns;
  if (order == Order::diagonal_moved_first) std::rotate(columns.begin(), diagonal, diagonal + 1);
  if (order == Order::diagonal_swapped_first) std::iter_swap(columns.begin(), diagonal);
  if (order == Order::with_duplicates) columns.push_back(row);
  return columns;
}

class Import : public ApiTest {
 protected:
  // The column map descends, and has a place that no entry uses.
  void lay_out(const HostMatrix& a, const Form& form) {
    form_ = form;
    block = form.block;
    const Partition rows = partition(a.height());
    const GlobalIndex first = rows.first() / block, end = rows.end() / block;
    layout = {rows.local_size(), rows.local_size(), form.base, block,
              form.by_column ? CAIRN_BLOCKS_BY_COLUMN : CAIRN_BLOCKS_BY_ROW};
    diag = offd = {{form.base}, {}, {}};
    column_map.clear();
    for (GlobalIndex column = a.width / block - 1; column >= 0; --column) {
      if (column < first || column >= end) column_map.push_back(column + form.base);
    }
    for (GlobalIndex row = first; row < end; ++row) {
      std::vector<GlobalIndex> columns;
      for (const auto& entry : a.rows[row * block]) {
        if (entry.first % block == 0) columns.push_back(entry.first / block);
      }
      for (const GlobalIndex column : arranged(columns, row, form.order)) add_block(a, row, column, {first, end});
      for (Arrays* part : {&diag, &offd}) part->offsets.push_back(form.base + static_cast<Count>(part->columns.size()));
    }
  }

  cairn_status import(Owned<cairn_matrix>& matrix) {
    const cairn_csr own = csr(diag), others = csr(offd);
    const cairn_array map = indices(column_map);
    cairn_matrix* made = nullptr;
    const cairn_status status = form_.split
                                    ? cairn_matrix_import_split(context(), &layout, &own, &others,
                                                                static_cast<Count>(column_map.size()), &map, &made)
                                    : cairn_matrix_import_csr(context(), &layout, &own, &made);
    matrix.reset(made);
    return status;
  }

  void expect_round_trip(const HostMatrix& a, const Form& form) {
    lay_out(a, form);
    Owned<cairn_matrix> matrix;
    ASSERT_EQ(import(matrix), CAIRN_SUCCESS) << cairn_last_error();
    EXPECT_EQ(entries(matrix.get()), a);
    EXPECT_EQ(size_of(matrix.get(), "block_size"), form.block);

    const cairn_array values = reals(scaled(diag.values, 2)), offd_values = reals(scaled(offd.values, 2));
    EXPECT_SUCCESS(cairn_matrix_import_values(matrix.get(), &values, &offd_values));
    EXPECT_EQ(entries(matrix.get()), scaled(a, 2));

    Numbers all = diag.values;
    all.insert(all.end(), offd.values.begin(), offd.values.end());
    EXPECT_SUCCESS(cairn_matrix_set_values(matrix.get(), all.data(), CAIRN_MEMORY_HOST));
    EXPECT_EQ(entries(matrix.get()), a);
  }

  // A copy that lasts until the test ends.
  template <class Word, class From>
  cairn_array placed(const std::vector<From>& numbers, cairn_type type) {
    const std::vector<Word> words(numbers.begin(), numbers.end());
    Numbers& bits = host_stores_.emplace_back(words.size() + 1);
    if (!words.empty()) std::memcpy(bits.data(), words.data(), words.size() * sizeof(Word));
    if (!form_.on_device) return {bits.data(), type, CAIRN_MEMORY_HOST};
    double* array = nullptr;
    EXPECT_SUCCESS(cairn_vector_get_array(device_stores_.emplace_back(local_vector(bits)).get(), &array));
    return {array, type, CAIRN_MEMORY_DEVICE};
  }
  cairn_array indices(const std::vector<GlobalIndex>& numbers) {
    return form_.wide ? placed<int64_t>(numbers, CAIRN_INT64) : placed<int32_t>(numbers, CAIRN_INT32);
  }
  cairn_array reals(const Numbers& numbers) {
    return form_.wide ? placed<double>(numbers, CAIRN_DOUBLE) : placed<float>(numbers, CAIRN_FLOAT);
  }
  cairn_csr csr(const Arrays& part) { return {indices(part.offsets), indices(part.columns), reals(part.values)}; }

  cairn_layout layout{};
  Arrays diag, offd;
  std::vector<GlobalIndex> column_map;

 private:
  void add_block(const HostMatrix& a, GlobalIndex row, GlobalIndex column, IndexRange owned) {
    const bool is_ghost = form_.split && (column < owned.first || column >= owned.end);
    Arrays& part = is_ghost ? offd : diag;
    const auto place = std::find(column_map.begin(), column_map.end(), column + form_.base) - column_map.begin();
    part.columns.push_back(form_.base + (is_ghost ? place : column - (form_.split ? owned.first : 0)));
    const double share = form_.order == Order::with_duplicates && column == row ? 0.5 : 1;
    for (int k = 0; k < block * block; ++k) {
      const int i = form_.by_column ? k % block : k / block, j = form_.by_column ? k / block : k % block;
      part.values.push_back(share * a.rows[row * block + i].at(column * block + j));
    }
  }

  Form form_;
  std::vector<Numbers> host_stores_;
  std::vector<Owned<cairn_vector>> device_stores_;
};
CAIRN_API_SUITE(Import, each_backend());

TEST_P(Import, TakesEveryForm) {
  std::mt19937 random(1);
  const auto coin = [&] { return random() % 2 == 1; };
  for (const Order order : {Order::ascending, Order::diagonal_moved_first, Order::diagonal_swapped_first,
                            Order::shuffled, Order::with_duplicates}) {
    for (const Deal how : all_deals) {
      for (const int size : {1, 3}) {
        for (const bool split : {false, true}) {
          SCOPED_TRACE(concatenate("order ", static_cast<int>(order), ", block ", size, ", split ", split));
          dealing = how;
          expect_round_trip(full_blocks(23, size, coin() ? 3 : 20),
                            {order, split, coin(), coin(), coin(), coin() ? 1 : 0, size});
        }
      }
    }
  }
}

TEST_P(Import, TakesALongRowInAnyOrder) {
  HostMatrix a = tridiagonal(700);
  for (int column = 0; column < 700; ++column) a.rows[350][column] = column + 1;
  for (const Order order : {Order::diagonal_swapped_first, Order::shuffled}) expect_round_trip(a, {order, true});
}

TEST_P(Import, NamesWhatIsWrong) {
  Owned<cairn_matrix> matrix;
  const HostMatrix a = full_blocks(12, 2, 4);
  const auto with_fault = [&](const auto& spoil) {
    lay_out(a, {Order::ascending, true, false, false, false, 0, 2});
    if (last_rank()) spoil();
    return import(matrix);
  };
  expect_invalid(with_fault([&] { diag.columns.back() = 12; }), "in block row 11 is 12, out of range: the rank owns");
  expect_invalid(with_fault([&] { diag.offsets[0] = 1; }), "diag.offsets[0]");
  expect_invalid(with_fault([&] { column_map.push_back(12); }), "is 12, out of range: the matrix has 12 block columns");
  expect_invalid(with_fault([&] { diag.values.back() = NAN; }), "not finite");
  expect_invalid(with_fault([&] { ++layout.local_rows; }), "the block size 2 does not divide");
  expect_invalid(with_fault([&] { layout.block_size = 0; }), "the block size");
  EXPECT_EQ(matrix, nullptr);

  lay_out(a, {});
  cairn_matrix* made = nullptr;
  cairn_csr rows = csr(diag);
  rows.columns.type = CAIRN_FLOAT;
  expect_invalid(cairn_matrix_import_csr(context(), &layout, &rows, &made), "'columns' must hold integers");
  rows.columns.type = rows.values.type = CAIRN_INT32;
  expect_invalid(cairn_matrix_import_csr(context(), &layout, &rows, &made), "'values' must hold floats or doubles");
  expect_invalid(cairn_matrix_import_csr(context(), nullptr, &rows, &made), "'layout' is null");
}

TEST_P(Import, AssignsAMatrixUnderASolverAndTellsWhatChanged) {
  HostMatrix a = tridiagonal(200);
  const auto held = matrix(a);
  const auto m = solver(held.get(), {{"tolerance", "1e-10"}});
  const Numbers b = random_vector(200, 1);
  const auto expect_change = [&](cairn_change expected) {
    cairn_change change = CAIRN_UNCHANGED;
    EXPECT_SUCCESS(cairn_matrix_assign(held.get(), matrix(a).get(), &change));
    EXPECT_EQ(change, expected);
    EXPECT_EQ(entries(held.get()), a);
    EXPECT_LE(relative_residual(a, solution(m.get(), b), b), 1e-10);
  };
  expect_change(CAIRN_UNCHANGED);
  a.rows[199][199] = 3;
  expect_change(CAIRN_NEW_VALUES);
  a.rows[0][199] = a.rows[199][0] = -0.5;
  expect_change(CAIRN_NEW_PATTERN);
  a.rows[0].erase(199);
  a.rows[199].erase(0);
  a.rows[0][198] = a.rows[198][0] = 1e-3;
  expect_change(CAIRN_NEW_PATTERN);
  expect_invalid(cairn_matrix_assign(held.get(), matrix(tridiagonal(9)).get(), nullptr), "differ in their sizes");
}

// Long enough to cross the bus in pieces.
TEST_P(Import, CarriesVectorsOfFloatsAndDoubles) {
  const Numbers given = random_vector(2'300'001, 3);
  const std::vector<float> floats(given.begin(), given.end());
  const auto x = local_vector(given);
  Numbers doubles(given.size());
  EXPECT_SUCCESS(cairn_vector_export_values(x.get(), doubles.data(), CAIRN_DOUBLE, CAIRN_MEMORY_HOST));
  EXPECT_TRUE(doubles == given);
  std::vector<float> narrowed(given.size());
  EXPECT_SUCCESS(cairn_vector_export_values(x.get(), narrowed.data(), CAIRN_FLOAT, CAIRN_MEMORY_HOST));
  EXPECT_TRUE(narrowed == floats);

  const cairn_array array{floats.data(), CAIRN_FLOAT, CAIRN_MEMORY_HOST};
  EXPECT_SUCCESS(cairn_vector_import_values(x.get(), &array));
  EXPECT_SUCCESS(cairn_vector_get_values(x.get(), doubles.data(), CAIRN_MEMORY_HOST));
  EXPECT_TRUE(doubles == Numbers(floats.begin(), floats.end()));
}

TEST_P(Import, LocatesPointers) {
  const auto x = local_vector({1, 2});
  double* array = nullptr;
  EXPECT_SUCCESS(cairn_vector_get_array(x.get(), &array));
  cairn_memory memory = CAIRN_MEMORY_DEVICE;
  EXPECT_SUCCESS(cairn_context_locate(context(), &array, &memory));
  EXPECT_EQ(memory, CAIRN_MEMORY_HOST);
  EXPECT_SUCCESS(cairn_context_locate(context(), array + 1, &memory));
  EXPECT_EQ(memory, on_host() ? CAIRN_MEMORY_HOST : CAIRN_MEMORY_DEVICE);
}

}  // namespace
}  // namespace cairn::api
