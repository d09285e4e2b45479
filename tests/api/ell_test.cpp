// Each rank has matrices of its own. The layouts themselves are tested in tests/sparse.
#include <complex>

#include "tests/api/fixture.hpp"

namespace cairn::api {
namespace {

using Indices = std::vector<int64_t>;
using Ints = std::vector<int32_t>;
using OwnedEll = std::unique_ptr<cairn_ell, decltype(&cairn_ell_destroy)>;
constexpr cairn_memory host = CAIRN_MEMORY_HOST;

// Counting from 1:   2 . 3 .
//                    . . . .
//                    . 5 . .
class EllApi : public ApiTest {
 protected:
  cairn_status convert(const char* type, const char* form, int multiple, const void* values, int base = 1) {
    cairn_ell* created = nullptr;
    const cairn_status status = cairn_ell_create(context(), type, form, multiple, 3, 4, 4, rows_.data(),
                                                 columns_.data(), values, base, host, &created);
    a.reset(created);
    return status;
  }

  int64_t size(const char* name) const {
    int64_t size = -1;
    EXPECT_SUCCESS(cairn_ell_get_size(a.get(), name, &size));
    return size;
  }

  template <class T>
  std::vector<T> copy_of(const char* name, Count size) const {
    std::vector<T> copy(size);
    EXPECT_SUCCESS(cairn_ell_copy_array(a.get(), name, copy.data(), host));
    return copy;
  }

  template <class T>
  void expect_product(const char* type, T unit) {
    const auto times_unit = [&](std::vector<T> numbers) {
      for (T& number : numbers) number *= unit;
      return numbers;
    };
    EXPECT_SUCCESS(convert(type, "sliced", 0, times_unit({5, 1, 2, 2}).data()));
    const T alpha = 2, beta = -1;
    std::vector<T> y = times_unit({1, 2, 3});
    EXPECT_SUCCESS(cairn_ell_apply(a.get(), &alpha, std::vector<T>{1, 2, 3, 4}.data(), &beta, y.data(), host));
    EXPECT_EQ(y, times_unit({21, -2, 17}));
  }

  const Numbers terms{5, 1, 2, 2};
  OwnedEll a{nullptr, cairn_ell_destroy};

 private:
  Indices rows_{3, 1, 1, 1}, columns_{2, 3, 1, 3};
};
CAIRN_API_SUITE(EllApi, each_backend());

TEST_P(EllApi, ShowsItsArrays) {
  EXPECT_SUCCESS(convert("double", "plain", 4, terms.data()));
  EXPECT_EQ((Indices{size("rows"), size("columns"), size("nonzeros"), size("longest_row")}), (Indices{3, 4, 3, 2}));
  EXPECT_EQ((Indices{size("leading_dimension"), size("slices"), size("slots")}), (Indices{4, 1, 8}));
  EXPECT_EQ(copy_of<double>("values", 8), (Numbers{2, 0, 5, 0, 3, 0, 0, 0}));
  EXPECT_EQ(copy_of<int32_t>("columns", 8), (Ints{0, -1, 1, -1, 2, -1, -1, -1}));
  EXPECT_EQ(copy_of<int32_t>("counts", 3), (Ints{2, 0, 1}));
  EXPECT_EQ(copy_of<int32_t>("diagonals", 3), (Ints{0, -1, -1}));

  EXPECT_SUCCESS(convert("double", "sliced", 2, terms.data()));
  EXPECT_EQ((Indices{size("leading_dimension"), size("slices"), size("slots")}), (Indices{2, 2, 6}));
  EXPECT_EQ(copy_of<int32_t>("slice_offsets", 3), (Ints{0, 4, 6}));
  const void* own = nullptr;
  EXPECT_SUCCESS(cairn_ell_get_array(a.get(), "values", &own));
  const auto seen = local_vector(Numbers(6));
  Numbers values(6);
  EXPECT_SUCCESS(cairn_vector_set_values(seen.get(), static_cast<const double*>(own), CAIRN_MEMORY_DEVICE));
  EXPECT_SUCCESS(cairn_vector_get_values(seen.get(), values.data(), host));
  EXPECT_EQ(values, (Numbers{2, 0, 3, 0, 5, 0}));
}

TEST_P(EllApi, GoesBackToCooAndCsr) {
  EXPECT_SUCCESS(convert("double", "plain", 0, terms.data()));
  Indices rows(3), offsets(4), columns(3);
  Numbers values(3);
  EXPECT_SUCCESS(cairn_ell_get_coo(a.get(), rows.data(), columns.data(), values.data(), 0, host));
  EXPECT_EQ(std::tie(rows, columns, values), std::tuple(Indices{0, 0, 2}, Indices{0, 2, 1}, Numbers{2, 3, 5}));
  EXPECT_SUCCESS(cairn_ell_get_csr(a.get(), offsets.data(), columns.data(), values.data(), 1, host));
  EXPECT_EQ(std::tie(offsets, columns, values), std::tuple(Indices{1, 3, 3, 4}, Indices{1, 3, 2}, Numbers{2, 3, 5}));
}

TEST_P(EllApi, MultipliesInEachType) {
  expect_product<float>("float", 3);
  expect_product<double>("double", 3);
  expect_product<std::complex<float>>("complex_float", {1, -2});
  expect_product<std::complex<double>>("complex_double", {1, -2});
}

// Vectors serve as device memory, also for the indices.
TEST_P(EllApi, WorksInDeviceMemory) {
  EXPECT_SUCCESS(convert("double", "plain", 0, terms.data()));
  const auto memory = local_vector({0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 7, 7, 7});
  double* array = nullptr;
  EXPECT_SUCCESS(cairn_vector_get_array(memory.get(), &array));
  auto* const indices = reinterpret_cast<int64_t*>(array);
  EXPECT_SUCCESS(cairn_ell_get_coo(a.get(), indices, indices + 3, array + 6, 0, CAIRN_MEMORY_DEVICE));
  cairn_ell* twin = nullptr;
  EXPECT_SUCCESS(cairn_ell_create(context(), "double", "sliced", 0, 3, 4, 3, indices, indices + 3, array + 6, 0,
                                  CAIRN_MEMORY_DEVICE, &twin));
  a.reset(twin);
  const double one = 1;
  EXPECT_SUCCESS(cairn_ell_apply(twin, &one, array + 9, &one, array + 13, CAIRN_MEMORY_DEVICE));
  Numbers all(16);
  EXPECT_SUCCESS(cairn_vector_get_values(memory.get(), all.data(), host));
  EXPECT_EQ(Numbers(all.begin() + 13, all.end()), (Numbers{18, 7, 17}));
}

TEST_P(EllApi, NamesBadArguments) {
  expect_invalid(convert("half", "plain", 0, terms.data()), "unknown type 'half'; the choices are float, double, com");
  expect_invalid(convert("double", "hybrid", 0, terms.data()), "unknown form 'hybrid'; the choices are plain, sliced");
  expect_invalid(convert("double", "plain", -1, terms.data()), "'multiple' must be 0 to 65536, not -1");
  expect_invalid(convert("double", "plain", 0, nullptr), "'values' is null");
  expect_invalid(convert("double", "plain", 0, terms.data(), 2), "base must be 0 or 1");
  expect_invalid(convert("double", "plain", 0, terms.data(), 0), "rows[0] is 3, out of range");
  EXPECT_EQ(a, nullptr);

  EXPECT_SUCCESS(convert("double", "plain", 0, terms.data()));
  Numbers x(7);
  expect_invalid(cairn_ell_apply(nullptr, &x[0], &x[0], &x[0], &x[4], host), "'matrix' is null");
  expect_invalid(cairn_ell_apply(a.get(), nullptr, &x[0], &x[0], &x[4], host), "'alpha' is null");
  expect_invalid(cairn_ell_apply(a.get(), &x[0], &x[0], &x[0], &x[3], host), "x and y overlap");
  expect_invalid(cairn_ell_copy_array(a.get(), "rows", x.data(), host), "unknown array 'rows'");
  expect_invalid(cairn_ell_copy_array(a.get(), "counts", nullptr, host), "'copy' is null");
  a.reset();
  EXPECT_EQ(statistic(context(), "live_bytes"), 0);
}

}  // namespace
}  // namespace cairn::api
