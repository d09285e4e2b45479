#include "tests/support/numbers.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cairn {

Numbers scaled(Numbers numbers, double factor) {
  for (double& number : numbers) number *= factor;
  return numbers;
}

Numbers operator+(Numbers left, const Numbers& right) {
  for (std::size_t i = 0; i < left.size(); ++i) left[i] += right.at(i);
  return left;
}

Numbers operator-(const Numbers& left, const Numbers& right) { return left + scaled(right, -1); }

double dot(const Numbers& left, const Numbers& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
}

double norm(const Numbers& numbers) { return std::sqrt(dot(numbers, numbers)); }

Numbers dense_solution(const HostMatrix& a, const Numbers& b) {
  const Count size = a.height();
  std::vector<Numbers> rows(size, Numbers(size + 1));
  for (Count i = 0; i < size; ++i) {
    for (const auto& [column, value] : a.rows[i]) rows[i][column] = value;
    rows[i][size] = b[i];
  }
  for (Count k = 0; k < size; ++k) {
    const auto smaller_pivot = [&](const Numbers& p, const Numbers& q) { return std::abs(p[k]) < std::abs(q[k]); };
    std::swap(rows[k], *std::max_element(rows.begin() + k, rows.end(), smaller_pivot));
    for (Count i = 0; i < size; ++i) {
      if (i != k && rows[i][k] != 0) rows[i] = rows[i] - scaled(rows[k], rows[i][k] / rows[k][k]);
    }
  }
  Numbers x(size);
  for (Count i = 0; i < size; ++i) x[i] = rows[i][size] / rows[i][i];
  return x;
}

void expect_near(const Numbers& actual, const Numbers& expected, double tolerance) {
  ASSERT_EQ(actual.size(), expected.size());
  double largest = 0;
  for (const double number : expected) largest = std::max(largest, std::abs(number));
  for (std::size_t i = 0; i < expected.size(); ++i) {
    ASSERT_NEAR(actual[i], expected[i], tolerance * largest) << "row " << i;
  }
}

}  // namespace cairn
