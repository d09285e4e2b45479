// Vectors that every rank holds whole, with the dense algebra that references need.
#pragma once

#include <vector>

#include "tests/support/matrices.hpp"

namespace cairn {

using Numbers = std::vector<double>;

inline Numbers ones(Count size) { return Numbers(size, 1); }
Numbers scaled(Numbers numbers, double factor);
Numbers operator+(Numbers left, const Numbers& right);
Numbers operator-(const Numbers& left, const Numbers& right);
double dot(const Numbers& left, const Numbers& right);
double norm(const Numbers& numbers);

// By Gaussian elimination with partial pivoting.
Numbers dense_solution(const HostMatrix& a, const Numbers& b);

// `tolerance` is relative to the largest expected number.
void expect_near(const Numbers& actual, const Numbers& expected, double tolerance);

}  // namespace cairn
