#include "sparse/dynamic/dynamic.hpp"

#include <map>
#include <random>

#include "tests/support/contexts.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/matrices.hpp"

namespace cairn {
namespace {

struct OneEdit {
  Edit edit;
  GlobalIndex row, column;
  double value = 1;
};
using Edits = std::vector<OneEdit>;

// A dynamic matrix, and a std::map that is given the same edits.
template <class Real>
class Twins {
 public:
  Twins(Context& context, Index rows, Index columns) : matrix(context, rows, columns), context_(context) {}

  // Edits that are all alike go without an array of their kinds.
  void edit(const Edits& batch) {
    std::vector<Edit> edits;
    std::vector<GlobalIndex> rows, columns;
    std::vector<Real> values;
    for (const OneEdit& one : batch) {
      edits.push_back(one.edit);
      rows.push_back(one.row);
      columns.push_back(one.column);
      values.push_back(static_cast<Real>(one.value));
    }
    const bool alike = !edits.empty() && edits == std::vector(edits.size(), edits[0]);
    const Edit first = alike ? edits[0] : Edit::set;
    matrix.edit({{static_cast<Index>(batch.size()), upload(context_, rows), upload(context_, columns)},
                 first == Edit::erase ? Array<Real>() : upload(context_, values),
                 first,
                 alike ? Array<Edit>() : upload(context_, edits)});
    for (std::size_t k = 0; k < batch.size(); ++k) {
      const std::pair key{rows[k], columns[k]};
      if (edits[k] == Edit::insert) map.insert({key, values[k]});
      if (edits[k] == Edit::add) map[key] += values[k];
      if (edits[k] == Edit::set) map[key] = values[k];
      if (edits[k] == Edit::erase) map.erase(key);
    }
  }

  Edits random_edits(Index count, std::optional<Edit> all = {}) {
    Edits edits(count);
    for (OneEdit& one : edits) {
      one = {all.value_or(static_cast<Edit>(below(4))), below(matrix.rows()), below(matrix.width()),
             std::uniform_real_distribution(-1.0, 1.0)(random_)};
    }
    return edits;
  }

  // Of every `stride`th entry that is present, last first.
  Edits edits_of_present(Edit edit, int stride) {
    Edits edits;
    int countdown = below(stride);
    for (auto entry = map.rbegin(); entry != map.rend(); ++entry) {
      if (countdown++ % stride == 0) edits.push_back({edit, entry->first.first, entry->first.second, 0.3});
    }
    return edits;
  }

  Index below(Index limit) { return static_cast<Index>(random_() % limit); }

  void check() {
    HostMatrix expected{std::vector<HostRow>(matrix.rows()), matrix.width()};
    for (const auto& [key, value] : map) expected.rows[key.first][key.second] = value;
    ASSERT_EQ(to_host(context_, matrix.to_csr()), expected);
    check_product<Real>(expected, [&](const Real* x, Real* y) { matrix.apply(x, y); });
    check_product<double>(expected, [&](const double* x, double* y) { matrix.apply(x, y); });
    check_product<Real>(transposed(expected), [&](const Real* x, Real* y) { matrix.apply_transposed(x, y); });
  }

  template <class Number, class Product>
  std::vector<Number> product_with(const std::vector<double>& x, Count height, const Product& product) {
    const Array<Number> y = upload(context_, std::vector<Number>(height, NAN));
    product(upload(context_, std::vector<Number>(x.begin(), x.end())), y);
    return download(context_, y);
  }

  DynamicMatrix<Real> matrix;
  std::map<std::pair<GlobalIndex, GlobalIndex>, Real> map;

 private:
  template <class Number, class Product>
  void check_product(const HostMatrix& a, const Product& product) {
    const std::vector<double> x = random_vector(a.width, 5), expected = a * x;
    const std::vector<Number> y = product_with<Number>(x, a.height(), product);
    for (Count row = 0; row < a.height(); ++row) {
      double magnitude = 0;
      for (const auto& [column, value] : a.rows[row]) magnitude += std::abs(value * x[column]);
      ASSERT_NEAR(y[row], expected[row], 8 * std::numeric_limits<Number>::epsilon() * magnitude) << "row " << row;
    }
  }

  Context& context_;
  std::mt19937 random_{7};
};

class Dynamic : public OnEachBackend {
 protected:
  // Batches of each kind and of all, of new values for a pattern that stays, and of any size from none up.
  template <class Real>
  void follow_random_edits(Index rows, Index columns, Index largest_batch, int batches) {
    Twins<Real> twins(context(), rows, columns);
    for (int batch = 0; batch < batches && !HasFailure(); ++batch) {
      SCOPED_TRACE(batch);
      const Index count = twins.below(largest_batch) >> twins.below(6);
      const Index choice = twins.below(8);
      if (choice < 4) twins.edit(twins.random_edits(count));
      if (choice == 4 || choice == 5) twins.edit(twins.random_edits(count, static_cast<Edit>(twins.below(4))));
      if (choice >= 6) twins.edit(twins.edits_of_present(static_cast<Edit>(twins.below(4)), 3));
      if (batch == batches / 2) {
        twins.matrix.clear();
        twins.map.clear();
      }
      twins.check();
    }
  }
};
CAIRN_ON_EACH_BACKEND(Dynamic);

TEST_P(Dynamic, AgreesWithAMapUnderRandomEdits) {
  const int batches = GetParam().backend == Backend::emulator ? 30 : 120;
  follow_random_edits<double>(40, 40, 400, batches);
  follow_random_edits<float>(60, 7, 200, batches);
  follow_random_edits<double>(3, 4, 100, batches);  // many edits of each entry
  follow_random_edits<float>(3, 700, 1500, batches / 2);
  follow_random_edits<double>(600, 2, 900, batches / 5);
  if (on_gpu()) follow_random_edits<float>(9000, 5000, 100000, 6);
}

TEST_P(Dynamic, TakesEmptyShapes) {
  for (const auto& [rows, columns] : {std::pair{0, 0}, {0, 3}, {3, 0}, {3, 3}}) {
    Twins<double> twins(context(), rows, columns);
    twins.edit({});
    twins.check();
  }
}

TEST_P(Dynamic, KeepsALongRowAndALongColumn) {
  const Index size = on_gpu() ? 30000 : 1100;
  Twins<double> twins(context(), size, size);
  Edits cross;
  for (Index k = size - 1; k >= 0; --k) {
    cross.push_back({Edit::add, 5, k, 1.0 + k % 7});
    cross.push_back({Edit::add, k, 9, 2.0 - k % 5});
  }
  twins.edit(cross);
  twins.check();
  twins.edit({{Edit::erase, 5, 500}, {Edit::insert, 6, 6}});
  twins.check();
}

// The rows of one lie scattered by its history, and those of the other in order.
TEST_P(Dynamic, ProductsDependOnTheEntriesAlone) {
  Twins<float> worn(context(), 50, 300), fresh(context(), 50, 300);
  for (const Index count : {3000, 500, 9, 4, 2}) worn.edit(worn.random_edits(count));
  Edits same;
  for (const auto& [key, value] : worn.map) same.push_back({Edit::set, key.first, key.second, value});
  fresh.edit(same);
  const auto products = [](Twins<float>& twins) {
    DynamicMatrix<float>& a = twins.matrix;
    return std::pair{
        twins.product_with<float>(random_vector(300, 1), 50, [&](float* x, float* y) { a.apply(x, y); }),
        twins.product_with<float>(random_vector(50, 2), 300, [&](float* x, float* y) { a.apply_transposed(x, y); })};
  };
  EXPECT_EQ(products(worn), products(fresh));
}

TEST_P(Dynamic, HoldsMemoryInProportionToItsEntries) {
  constexpr Index rows = 100;
  Twins<double> twins(context(), rows, 1000);
  const auto expect_proportion = [&] {
    ASSERT_LE(context().pool().live_bytes(), 3 * 12 * twins.map.size() + 16 * rows) << twins.map.size() << " entries";
  };
  twins.edit(twins.random_edits(1000, Edit::set));
  for (int step = 0; step < 100; ++step) {
    twins.edit(twins.random_edits(step < 50 ? 20 : 1, Edit::insert));
    expect_proportion();
    twins.edit(twins.edits_of_present(Edit::erase, step < 50 ? 50 : 10));
    expect_proportion();
  }
  EXPECT_LT(twins.map.size(), 30);
  twins.check();
}

TEST_P(Dynamic, IsUnchangedByABadBatch) {
  Twins<float> twins(context(), 4, 6);
  twins.edit({{Edit::set, 2, 3, 3e38}, {Edit::set, 0, 0}});
  const auto expect_refused = [&](OneEdit bad, const char* text) {
    expect_error(Status::invalid_input, text, [&] { twins.edit({{Edit::erase, 0, 0}, {Edit::set, 1, 1}, bad}); });
    EXPECT_EQ(to_host(context(), twins.matrix.to_csr()), (HostMatrix{{{{0, 1}}, {}, {{3, 3e38F}}, {}}, 6}));
  };
  expect_refused({Edit::erase, 4, 0}, "rows[2] is 4, out of range");
  expect_refused({static_cast<Edit>(4), 0, 0}, "edits[2] is 4");
  expect_refused({Edit::add, 2, 3, 3e38}, "the entry in row 2 and column 3 is not finite");
}

}  // namespace
}  // namespace cairn
