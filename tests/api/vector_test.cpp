#include <numeric>

#include "tests/api/any_backend.hpp"

namespace cairn::api {
namespace {

using Indices = std::vector<Index>;

class Vectors : public OnAnyBackend {
 protected:
  static std::shared_ptr<cairn_vector_builder> builder_of(cairn_vector* vector, Index origin) {
    cairn_vector_builder* made = nullptr;
    EXPECT_SUCCESS(cairn_vector_builder_create(vector, origin, &made));
    return {made, cairn_vector_builder_destroy};
  }

  cairn_status put(cairn_vector_builder* builder, cairn_update update, const Indices& rows, const Numbers& values) {
    return cairn_vector_builder_put(builder, update, static_cast<Index>(values.size()), array(rows), array(values),
                                    memory, &skipped);
  }

  Index skipped = -1;
};
CAIRN_ON_EACH_BACKEND(Vectors);

TEST_P(Vectors, CombineAndMultiply) {
  const Owned<cairn_vector> x = caller.vector({1, 2, 3, 4, 5}), y = caller.vector(Numbers(5, NAN));
  EXPECT_SUCCESS(cairn_vector_combine(2, x.get(), 0, y.get()));
  EXPECT_SUCCESS(cairn_vector_combine(1, x.get(), -2, y.get()));
  EXPECT_SUCCESS(cairn_vector_combine(1, y.get(), 1, y.get()));
  EXPECT_EQ(caller.values(y.get(), 5), (Numbers{-6, -12, -18, -24, -30}));
  double product = 0;
  EXPECT_SUCCESS(cairn_vector_dot(x.get(), y.get(), &product));
  EXPECT_EQ(product, -6 * 55);

  EXPECT_SUCCESS(cairn_vector_fill(y.get(), NAN));
  EXPECT_SUCCESS(cairn_vector_combine(0, y.get(), 0.5, x.get()));
  EXPECT_EQ(caller.values(x.get(), 5), (Numbers{0.5, 1, 1.5, 2, 2.5}));
  EXPECT_SUCCESS(cairn_vector_fill(y.get(), 7));
  EXPECT_EQ(caller.values(y.get(), 5), Numbers(5, 7));
}

TEST_P(Vectors, RefuseAnotherSize) {
  const Owned<cairn_vector> x = caller.local_vector({1, 2}),
                            y = caller.local_vector(Numbers(caller.last_rank() ? 3 : 2));
  double product = 0;
  expect_invalid(cairn_vector_dot(x.get(), y.get(), &product), "have 2 and 3 local entries");
  if (caller.last_rank()) expect_invalid(cairn_vector_combine(1, x.get(), 1, y.get()), "have 2 and 3 local entries");
  expect_invalid(cairn_vector_combine(1, nullptr, 1, y.get()), "'x' is null");
}

TEST_P(Vectors, TakeEntriesInTheOrderGiven) {
  in_each_memory([&] {
    const Owned<cairn_vector> x = caller.local_vector({1, 1, 1, 1});
    const auto builder = builder_of(x.get(), -2);
    const Index first = 4 * ranks().rank() - 2, next = 4 * ((ranks().rank() + 1) % ranks().size()) - 2;
    EXPECT_SUCCESS(put(builder.get(), CAIRN_UPDATE_SET, {}, {2, 3}));
    EXPECT_SUCCESS(put(builder.get(), CAIRN_UPDATE_SET, {first + 2, -9, first + 2}, {50, 60, 4}));
    EXPECT_EQ(skipped, 1);
    EXPECT_SUCCESS(put(builder.get(), CAIRN_UPDATE_ADD, {first + 1, first + 1, first + 1}, {1e20, -1e20, 8}));
    EXPECT_SUCCESS(put(builder.get(), CAIRN_UPDATE_ADD, {next + 3, first, next + 3}, {16, 32, 64}));
    expect_invalid(put(builder.get(), CAIRN_UPDATE_ADD, {first, -9}, {1, 1}), "row -9 is not among the rows");

    double* const found = array(Numbers(4));
    const Index* const rows = array(Indices{first + 2, first, first + 1, first + 3});
    EXPECT_SUCCESS(cairn_vector_get_entries(x.get(), first, 4, rows, found, memory));
    EXPECT_EQ(contents(found, 4), (Numbers{4, 34, 8, ranks().alone() ? 81.0 : 1.0}));
    EXPECT_SUCCESS(cairn_vector_builder_assemble(builder.get()));
    EXPECT_SUCCESS(cairn_vector_builder_assemble(builder.get()));
    EXPECT_SUCCESS(cairn_vector_get_entries(x.get(), first, 4, nullptr, found, memory));
    EXPECT_EQ(contents(found, 4), (Numbers{34, 8, 4, 81}));
    expect_invalid(cairn_vector_get_entries(x.get(), first + 1, 4, rows, found, memory), "not among this rank's rows");
  });
}

TEST_P(Vectors, TakeAllRowsFromEveryRank) {
  constexpr Index size = 5000;
  in_each_memory([&] {
    const Numbers numbers = random_vector(size, 1);
    const Owned<cairn_vector> x = caller.vector(Numbers(size, NAN));
    const auto builder = builder_of(x.get(), 1);
    Indices rows(size);
    std::iota(rows.begin(), rows.end(), 1);
    EXPECT_SUCCESS(put(builder.get(), CAIRN_UPDATE_SET, rows, numbers));
    EXPECT_EQ(skipped, size - caller.partition(size).local_size());
    EXPECT_EQ(caller.values(x.get(), size), numbers);

    EXPECT_SUCCESS(cairn_vector_fill(x.get(), 1));
    EXPECT_SUCCESS(put(builder.get(), CAIRN_UPDATE_ADD, rows, {rows.begin(), rows.end()}));
    EXPECT_SUCCESS(cairn_vector_builder_assemble(builder.get()));
    Numbers expected;
    for (const Index row : rows) expected.push_back(1 + row * ranks().size());
    EXPECT_EQ(caller.values(x.get(), size), expected);
  });
}

}  // namespace
}  // namespace cairn::api
