#include "parcsr/assembly/assembly.hpp"

#include <algorithm>
#include <random>

#include "parcsr/assembly/global_order.hpp"
#include "tests/support/contexts.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/matrices.hpp"

namespace cairn {
namespace {

struct Summand {
  GlobalIndex row, column;
  double value;
};
using Terms = std::vector<Summand>;

template <class T>
std::vector<T> field(const Terms& terms, T Summand::*member, T shift = 0) {
  std::vector<T> numbers;
  for (const Summand& term : terms) numbers.push_back(term.*member + shift);
  return numbers;
}

// Several terms for most entries, so different in size that their sum depends on their order.
Terms random_terms(GlobalIndex height, GlobalIndex width, int count, unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](GlobalIndex end) { return std::uniform_int_distribution<GlobalIndex>(0, end - 1)(random); };
  Terms terms;
  for (const double value : random_vector(count, seed)) {
    terms.push_back({below(height), below(width), std::ldexp(value, static_cast<int>(below(40)))});
  }
  return terms;
}

// Adds the terms as promised: each row's owner's first, then the others' in rank order.
HostMatrix sum_of(const std::vector<Terms>& terms_by_rank, const Partition& rows, Count width) {
  HostMatrix sum{std::vector<HostRow>(rows.global_size()), width};
  const std::vector<GlobalIndex> bounds = bounds_of(*world(), rows);
  for (const bool owners_turn : {true, false}) {
    for (std::size_t rank = 0; rank < terms_by_rank.size(); ++rank) {
      for (const Summand& term : terms_by_rank[rank]) {
        const bool owned = bounds[rank] <= term.row && term.row < bounds[rank + 1];
        if (owned == owners_turn) sum.rows[term.row][term.column] += term.value;
      }
    }
  }
  return sum;
}

class Assemble : public OnEachBackend {
 protected:
  void deal_out(Count height, Count width, Deal how = Deal::even) {
    rows = deal(ranks(), height, how);
    columns = deal(ranks(), width, how);
  }

  InputLayout layout() const { return {rows.local_size(), columns.local_size(), base, memory}; }

  // Null if there are no numbers. A device copy lasts until the test ends.
  template <class T>
  const T* placed(const std::vector<T>& numbers) {
    if (numbers.empty()) return nullptr;
    if (memory == Memory::host) return numbers.data();
    const auto array = std::make_shared<Array<T>>(upload(context(), numbers));
    device_arrays_.push_back(array);
    return array->data();
  }

  Assembly from_csr(const CsrArrays& arrays) {
    const GlobalIndex* offsets = rows.local_size() == 0 ? nullptr : placed(arrays.offsets);
    return assemble_csr(context(), layout(), {offsets, placed(arrays.columns), placed(arrays.values)});
  }

  // The terms lie in this rank's rows, and ascend by row.
  Assembly from_csr(const Terms& terms) {
    CsrArrays arrays{{}, field<GlobalIndex>(terms, &Summand::column, base), field(terms, &Summand::value)};
    for (GlobalIndex row = rows.first(); row <= rows.end(); ++row) {
      arrays.offsets.push_back(base +
                               std::count_if(terms.begin(), terms.end(), [&](Summand t) { return t.row < row; }));
    }
    return from_csr(arrays);
  }

  Assembly from_coo(const Terms& terms) {
    return assemble_coo(
        context(), layout(),
        {static_cast<Count>(terms.size()), placed(field<GlobalIndex>(terms, &Summand::row, base)),
         placed(field<GlobalIndex>(terms, &Summand::column, base)), placed(field(terms, &Summand::value))});
  }

  ParCsr renewed(const Assembly& assembly, const std::vector<double>& values) {
    return assembly.plan.with_new_values(context(), assembly.matrix, placed(values), memory);
  }

  Terms owned(Terms terms) const {
    const auto elsewhere = [&](Summand term) { return term.row < rows.first() || term.row >= rows.end(); };
    terms.erase(std::remove_if(terms.begin(), terms.end(), elsewhere), terms.end());
    std::stable_sort(terms.begin(), terms.end(), [](Summand a, Summand b) { return a.row < b.row; });
    return terms;
  }

  template <class Check>
  void for_each_layout(Count height, Count width, const Check& check) {
    for (const Deal how : all_deals) {
      for (const int variant : {0, 1, 2, 3}) {
        SCOPED_TRACE(concatenate("deal ", static_cast<int>(how), ", variant ", variant));
        deal_out(height, width, how);
        base = variant % 2;
        memory = variant < 2 ? Memory::host : Memory::device;
        check();
      }
    }
  }

  bool last_rank() { return ranks().rank() == ranks().size() - 1; }

  Partition rows, columns;
  int base = 0;
  Memory memory = Memory::host;

 private:
  std::vector<std::shared_ptr<void>> device_arrays_;
};
CAIRN_ON_EACH_BACKEND(Assemble);

TEST_P(Assemble, SortedCsrGoesInAndComesOut) {
  HostMatrix a = random_matrix(23, 31, 0, 9, 1);
  a.rows[5][7] = 0;
  for_each_layout(23, 31, [&] {
    const CsrArrays arrays = local_arrays(a, rows, base);
    const ParCsr matrix = from_csr(arrays).matrix;
    EXPECT_EQ(gather(context(), matrix), a);
    const GlobalCsr exported = to_global_order(context(), matrix, base);
    EXPECT_EQ(download(context(), exported.offsets), arrays.offsets);
    EXPECT_EQ(download(context(), exported.columns), arrays.columns);
    EXPECT_EQ(download(context(), exported.values), arrays.values);
  });
}

TEST_P(Assemble, ThePlanForSortedInputHoldsNoMemory) {
  deal_out(64, 64);
  const CsrArrays arrays = local_arrays(laplacian(8), rows);
  const ValuePlan plan = from_csr(arrays).plan;
  EXPECT_EQ(context().pool().live_bytes(), 0);
  EXPECT_EQ(plan.count, arrays.values.size());
}

TEST_P(Assemble, CsrDuplicatesAddUpInOrder) {
  const Terms terms = random_terms(11, 13, 300, 2);
  for_each_layout(11, 13, [&] {
    EXPECT_EQ(gather(context(), from_csr(owned(terms)).matrix), sum_of({terms}, Partition(Communicator(), 11), 13));
  });
}

TEST_P(Assemble, RepeatedColumnsMakeFourEntries) {
  deal_out(2, 2);
  const Terms terms = {{0, 0, 1},    {0, 1, -0.5}, {0, 0, 1},    {0, 1, -0.5},
                       {1, 0, -0.5}, {1, 1, 1},    {1, 0, -0.5}, {1, 1, 1}};
  EXPECT_EQ(gather(context(), from_csr(owned(terms)).matrix), tridiagonal(2));
}

TEST_P(Assemble, CooEntriesReachTheirOwnersAndSoDoNewValues) {
  std::vector<Terms> terms, new_terms;
  for (int rank = 0; rank < ranks().size(); ++rank) {
    terms.push_back(random_terms(11, 13, rank == 2 ? 0 : 150, rank));
    new_terms.push_back(terms.back());
    for (Summand& term : new_terms.back()) term.value = 1 / term.value;
  }
  for_each_layout(11, 13, [&] {
    const Assembly assembly = from_coo(terms[ranks().rank()]);
    const ParCsr changed = renewed(assembly, field(new_terms[ranks().rank()], &Summand::value));
    EXPECT_EQ(gather(context(), assembly.matrix), sum_of(terms, rows, 13));
    EXPECT_EQ(gather(context(), changed), sum_of(new_terms, rows, 13));
    EXPECT_EQ(changed.diag.columns.data(), assembly.matrix.diag.columns.data());
    EXPECT_EQ(changed.offd.columns.data(), assembly.matrix.offd.columns.data());
  });
}

TEST_P(Assemble, CooWithoutDuplicatesInAnyOrderFromAnyRank) {
  const HostMatrix a = random_matrix(17, 12, 0, 6, 3);
  Terms terms;
  for (GlobalIndex row = 0; row < a.height(); ++row) {
    for (const auto& [column, value] : a.rows[row]) terms.push_back({row, column, value});
  }
  const Terms backwards(terms.rbegin(), terms.rend());
  for_each_layout(17, 12, [&] {
    EXPECT_EQ(gather(context(), from_coo(owned(terms)).matrix), a);
    EXPECT_EQ(gather(context(), from_coo(last_rank() ? terms : Terms{}).matrix), a);
    EXPECT_EQ(gather(context(), from_coo(last_rank() ? backwards : Terms{}).matrix), a);
  });
}

TEST_P(Assemble, NewValuesFollowSortedInput) {
  const HostMatrix a = random_matrix(19, 19, 0, 9, 4);
  for_each_layout(19, 19, [&] {
    const Assembly assembly = from_csr(local_arrays(a, rows, base));
    EXPECT_EQ(gather(context(), renewed(assembly, local_arrays(scaled(a, 3), rows).values)), scaled(a, 3));
    EXPECT_EQ(gather(context(), assembly.matrix), a);
  });
}

TEST_P(Assemble, MatricesWithoutEntries) {
  for (const auto& [height, width] : {std::pair{0, 0}, {0, 5}, {5, 0}, {5, 5}}) {
    deal_out(height, width);
    const HostMatrix nothing{std::vector<HostRow>(height), width};
    EXPECT_EQ(gather(context(), from_csr(Terms{}).matrix), nothing);
    EXPECT_EQ(gather(context(), from_coo({}).matrix), nothing);
  }
}

TEST_P(Assemble, ColumnsBeyond32Bits) {
  rows = Partition(ranks(), 1);
  columns = Partition(ranks(), 2'000'000'000);
  const GlobalIndex last = columns.global_size() - 1;
  const ParCsr matrix = from_coo({{rows.first(), last, 1}, {rows.first(), 0, 2}, {rows.first(), last, 3}}).matrix;
  const HostMatrix expected{std::vector<HostRow>(ranks().size(), {{0, 2}, {last, 4}}), last + 1};
  EXPECT_EQ(gather(context(), matrix), expected);
}

TEST_P(Assemble, NamesABadOffset) {
  deal_out(3, 3, Deal::middle_rank);
  CsrArrays arrays = local_arrays(tridiagonal(3), rows, 1);
  expect_error(Status::invalid_input, "is 1, but must equal the index base, 0", [&] { from_csr(arrays); });
  base = 1;
  if (rows.local_size() > 0) arrays.offsets[2] = 2;
  expect_error(Status::invalid_input, "offsets[2]", [&] { from_csr(arrays); });
  if (rows.local_size() > 0) arrays.offsets = {1, 3, 6, 5'000'000'001};
  expect_error(Status::too_large, "5000000000 entries", [&] { from_csr(arrays); });
}

TEST_P(Assemble, NamesAnIndexOutOfRange) {
  for_each_layout(8, 6, [&] {
    for (const GlobalIndex column : {GlobalIndex{-1}, GlobalIndex{6}, GlobalIndex{1} << 32}) {
      const Terms terms = owned({{2, 1, 1}, {7, column, 1}});
      const std::string fault = concatenate(" is ", column + base, ", out of range: the matrix has 6 columns");
      expect_error(Status::invalid_input, concatenate("in row ", 7 + base, fault), [&] { from_csr(terms); });
      expect_error(Status::invalid_input, fault, [&] { from_coo(terms); });
    }
    expect_error(Status::invalid_input, "rows[1]", [&] { from_coo({{0, 0, 1}, {last_rank() ? 8 : 0, 0, 1}}); });
  });
}

TEST_P(Assemble, NamesAValueThatIsNotFinite) {
  for_each_layout(100, 100, [&] {
    const Assembly clean = from_csr(local_arrays(tridiagonal(100), rows, base));
    HostMatrix a = tridiagonal(100);
    a.rows[50][49] = base == 0 ? NAN : -INFINITY;
    const CsrArrays arrays = local_arrays(a, rows, base);
    const std::string place = concatenate("in row ", 50 + base, ", column ", 49 + base);
    expect_error(Status::invalid_input, place, [&] { from_csr(arrays); });
    expect_error(Status::invalid_input, place, [&] { renewed(clean, arrays.values); });
    EXPECT_EQ(gather(context(), clean.matrix), tridiagonal(100));
  });
}

TEST_P(Assemble, NamesDuplicatesWhoseSumOverflows) {
  deal_out(4, 4);
  expect_error(Status::invalid_input, "inf in row 3, column 1", [&] { from_coo({{3, 1, 1e308}, {3, 1, 1e308}}); });
}

TEST_P(Assemble, OneRanksBadArgumentIsAnErrorOnAll) {
  const std::vector<GlobalIndex> indices = {0, 1};
  const GlobalIndex* good = indices.data();
  const double value = 1;
  const auto csr = [&](Status status, const char* text, InputLayout layout, CsrInput input) {
    expect_error(status, text, [&] { assemble_csr(context(), last_rank() ? layout : InputLayout{}, input); });
  };
  csr(Status::invalid_input, "rows is negative: -1", {-1, 1}, {good, good, &value});
  csr(Status::invalid_input, "columns is negative: -2", {1, -2}, {good, good, &value});
  csr(Status::too_large, "3000000000 rows", {3'000'000'000, 1}, {good, good, &value});
  csr(Status::invalid_input, "base must be 0 or 1, not 2", {1, 1, 2}, {good, good, &value});
  csr(Status::invalid_input, "'offsets' is null", {1, 1}, {nullptr, good, &value});
  csr(Status::invalid_input, "'columns' is null", {1, 1}, {good, nullptr, &value});
  csr(Status::invalid_input, "'values' is null", {1, 1}, {good, good, nullptr});

  const auto coo = [&](Status status, const char* text, CooInput input) {
    expect_error(status, text, [&] { assemble_coo(context(), {1, 1}, last_rank() ? input : CooInput{}); });
  };
  coo(Status::invalid_input, "entries is negative", {-1, good, good, &value});
  coo(Status::too_large, "3000000000 entries", {3'000'000'000, good, good, &value});
  coo(Status::invalid_input, "'rows' is null", {1, nullptr, good, &value});
  coo(Status::invalid_input, "'columns' is null", {1, good, nullptr, &value});
  coo(Status::invalid_input, "'values' is null", {1, good, good, nullptr});
}

}  // namespace
}  // namespace cairn
