// Each case runs in all four types, against a map in complex double.
#include "sparse/ell/ell.hpp"

#include <complex>
#include <fstream>
#include <map>
#include <random>

#include "tests/support/contexts.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/files.hpp"

namespace cairn {
namespace {

using Wide = std::complex<double>;
using Wides = std::vector<Wide>;

struct Coo {
  Index height, width;
  int base = 0;
  std::vector<GlobalIndex> rows = {}, columns = {};
  Wides values = {};

  void push(GlobalIndex row, GlobalIndex column, Wide value) {
    rows.push_back(row + base);
    columns.push_back(column + base);
    values.push_back(value);
  }
};

// A real type keeps the real part.
template <class Value>
Value narrow(Wide number) {
  if constexpr (std::is_floating_point_v<Value>) {
    return static_cast<Value>(number.real());
  } else {
    using Real = decltype(Value::real);
    return {static_cast<Real>(number.real()), static_cast<Real>(number.imag())};
  }
}
Wide widen(double number) { return number; }
template <class Real>
Wide widen(Complex<Real> number) {
  return {number.real, number.imaginary};
}

// Eighths, so that duplicates add up without rounding.
Wides random_numbers(Count size, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_int_distribution eighths(-20, 20);
  Wides numbers(size);
  for (Wide& number : numbers) number = Wide{1.0 * eighths(random), 1.0 * eighths(random)} / 8.0;
  return numbers;
}

// Unsorted, with duplicates and empty rows.
Coo random_coo(Index height, Index width, Index count, int base = 0) {
  std::mt19937 random(count);
  Coo coo{height, width, base};
  for (const Wide value : random_numbers(count, 1)) {
    const GlobalIndex row = random() % height;
    if (row % 11 != 10) coo.push(row, random() % width, value);
  }
  return coo;
}

// The diagonal, and all of row 7.
Coo one_dense_row(Index size) {
  Coo coo{size, size};
  const Wides values = random_numbers(size, 2);
  for (Index i = 0; i < size; ++i) {
    coo.push(i, i, 1);
    coo.push(7, i, values[i]);
  }
  return coo;
}

Coo read_complex_matrix(const std::string& path) {
  std::ifstream file(path);
  while (file.peek() == '%') file.ignore(1 << 20, '\n');
  Coo coo{0, 0, 1};
  Count count = 0;
  file >> coo.height >> coo.width >> count;
  GlobalIndex row = 0, column = 0;
  for (double real = 0, imaginary = 0; file >> row >> column >> real >> imaginary;) {
    coo.push(row - 1, column - 1, {real, imaginary});
  }
  EXPECT_EQ(coo.values.size(), count);
  return coo;
}

template <class Value>
class Case {
 public:
  Case(Context& context, const Coo& coo, EllFormat format)
      : context_(context),
        format_(format),
        rows_(coo.height),
        ell_(context, coo.height, coo.width,
             {static_cast<Index>(coo.rows.size()), upload(context, coo.rows), upload(context, coo.columns), coo.base},
             put(coo.values), format) {
    for (std::size_t k = 0; k < coo.rows.size(); ++k) {
      rows_[coo.rows[k] - coo.base][static_cast<Index>(coo.columns[k] - coo.base)] += rounded(coo.values[k]);
    }
  }

  void check() {
    check_arrays();
    check_listing();
    check_product({1.5, -2}, {-0.5, 1});
    check_product({1, 0}, {0, 0});
  }

 private:
  static Wide rounded(Wide number) { return widen(narrow<Value>(number)); }
  Array<Value> put(const Wides& numbers) const {
    std::vector<Value> values;
    for (const Wide number : numbers) values.push_back(narrow<Value>(number));
    return upload(context_, values);
  }
  Wides get(const Array<Value>& array) const {
    Wides numbers;
    for (const Value value : download(context_, array)) numbers.push_back(widen(value));
    return numbers;
  }

  // Writes the expected arrays slice by slice, and within a slice column by column.
  void check_arrays() const {
    const auto height = static_cast<Index>(rows_.size());
    const Index multiple = format_.multiple > 0 ? format_.multiple : std::max(32, context_.limits().warp_lanes);
    const Index padded = (height + multiple - 1) / multiple * multiple;
    const Index leading = format_.form == EllForm::plain ? std::max(padded, multiple) : multiple;
    std::vector<Index> offsets{0}, counts(height), diagonals(height, -1), columns;
    Wides values;
    for (Index row = 0; row < height; ++row) {
      const Index first = offsets[row / leading];
      for (const auto& [column, value] : rows_[row]) {
        if (column == row) diagonals[row] = counts[row];
        const Index slot = first + counts[row]++ * leading + row % leading;
        columns.resize(std::max<std::size_t>(columns.size(), first + counts[row] * leading), -1);
        values.resize(columns.size());
        columns[slot] = column;
        values[slot] = value;
      }
      if (row % leading == leading - 1 || row == height - 1) offsets.push_back(static_cast<Index>(columns.size()));
    }
    if (height == 0 && format_.form == EllForm::plain) offsets.push_back(0);

    const EllPattern& pattern = ell_.pattern();
    EXPECT_EQ(pattern.leading_dimension, leading);
    EXPECT_EQ(download(context_, pattern.slice_offsets), offsets);
    EXPECT_EQ(download(context_, pattern.counts), counts);
    EXPECT_EQ(download(context_, pattern.diagonals), diagonals);
    EXPECT_EQ(download(context_, pattern.columns), columns);
    EXPECT_EQ(get(ell_.values()), values);
  }

  void check_listing() const {
    Coo expected{0, 0, 1};
    std::vector<GlobalIndex> expected_offsets{1};
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      for (const auto& [column, value] : rows_[row]) expected.push(static_cast<GlobalIndex>(row), column, value);
      expected_offsets.push_back(static_cast<GlobalIndex>(expected.rows.size()) + 1);
    }
    const Index count = ell_.pattern().nonzeros;
    ASSERT_EQ(count, expected.rows.size());
    const Array<GlobalIndex> offsets(context_, ell_.pattern().rows + 1), rows(context_, count),
        columns(context_, count);
    const Array<Value> values(context_, count);
    ell_.list(context_, {offsets, rows, columns, values, 1});
    EXPECT_EQ(download(context_, offsets), expected_offsets);
    EXPECT_EQ(download(context_, rows), expected.rows);
    EXPECT_EQ(download(context_, columns), expected.columns);
    EXPECT_EQ(get(values), expected.values);
  }

  void check_product(Wide alpha, Wide beta) const {
    constexpr bool single = std::is_same_v<Value, float> || std::is_same_v<Value, Complex<float>>;
    const Wides x = random_numbers(ell_.pattern().width, 3), before = random_numbers(ell_.pattern().rows, 4);
    const Array<Value> y = put(beta == 0.0 ? Wides(before.size(), NAN) : before);
    ell_.apply(context_, narrow<Value>(alpha), put(x), narrow<Value>(beta), y);
    const Wides after = get(y);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      Wide sum = rounded(beta) * rounded(before[row]);
      double magnitude = std::abs(sum);
      for (const auto& [column, value] : rows_[row]) {
        const Wide term = rounded(alpha) * value * rounded(x[column]);
        sum += term;
        magnitude += std::abs(term);
      }
      ASSERT_LE(std::abs(after[row] - sum), (single ? 1e-6 : 1e-15) * magnitude) << "row " << row;
    }
  }

  Context& context_;
  EllFormat format_;
  std::vector<std::map<Index, Wide>> rows_;
  Ell<Value> ell_;
};

class Ellpack : public OnEachBackend {
 protected:
  void check(const Coo& coo, EllFormat format) {
    Case<float>(context(), coo, format).check();
    Case<double>(context(), coo, format).check();
    Case<Complex<float>>(context(), coo, format).check();
    Case<Complex<double>>(context(), coo, format).check();
  }
};
CAIRN_ON_EACH_BACKEND(Ellpack);

TEST_P(Ellpack, MatchesAMapInEachFormAndPadding) {
  for (const EllForm form : {EllForm::plain, EllForm::sliced}) {
    check(random_coo(70, 70, 900), {form});
    check(random_coo(45, 9, 200, 1), {form, 1});
    check(random_coo(20, 300, 350, 1), {form, 5});
    check(random_coo(128, 100, 300), {form, 64});
  }
  if (on_gpu()) Case<Complex<float>>(context(), random_coo(30000, 20000, 200000), {EllForm::sliced}).check();
}

TEST_P(Ellpack, MatchesAMapOnYoung1c) {
  const auto path = public_data("matrices/young1c.mtx");
  if (!std::filesystem::exists(path)) GTEST_SKIP() << path << " is absent";
  const Coo young = read_complex_matrix(path);
  check(young, {EllForm::plain});
  check(young, {EllForm::sliced});
}

TEST_P(Ellpack, TakesMatricesWithoutEntries) {
  for (const EllForm form : {EllForm::plain, EllForm::sliced}) {
    for (const Coo& coo : {Coo{0, 0}, Coo{0, 3}, Coo{40, 0}, Coo{5, 5}}) check(coo, {form});
  }
}

TEST_P(Ellpack, MultipliesLongRowsInPieces) {
  check(one_dense_row(1030), {EllForm::sliced, 2});
  check(random_coo(3, 5000, 4000), {EllForm::plain, 4});
}

TEST_P(Ellpack, AddsDuplicatesInTheOrderGiven) {
  Coo coo{2, 2};
  for (const double term : {1e16, 1.0, -1e16, 0.25}) {
    coo.push(1, 0, term);
    coo.push(0, 1, 1);
  }
  Case<double>(context(), coo, {}).check();
}

TEST_P(Ellpack, RefusesAPlainFormOfMostlyPaddingBeforeAllocatingIt) {
  expect_error(Status::too_large,
               "row 7 has 4096 entries, so plain ELLPACK would take 16777216 slots for 8191 entries; use the sliced "
               "form, which takes 135136",
               [&] {
                 Case<float>(context(), one_dense_row(4096), {EllForm::plain, 32});
               });
  EXPECT_LT(context().pool().peak_bytes(), 1 << 20);
}

TEST_P(Ellpack, NamesAnEntryThatIsNotFinite) {
  Coo coo{4, 4, 1};
  coo.push(3, 1, {1, 3e38});
  coo.push(0, 0, 1);
  coo.push(3, 1, {1, 3e38});
  expect_error(Status::invalid_input, "the entry in row 4 and column 2 is not finite",
               [&] { Case<Complex<float>>(context(), coo, {}); });
}

}  // namespace
}  // namespace cairn
