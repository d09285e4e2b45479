#include "sparse/ldlt/checks.hpp"

#include <iomanip>
#include <limits>

#include "utilities/error.hpp"

namespace cairn::ldlt {
namespace {

constexpr const char* from_zero = " (counting from 0)";

}  // namespace

Checks::Checks(const Matrix& a, const std::vector<Index>& order, const std::vector<Index>& columns, Flaws flaws)
    : a_(a), order_(order), flaws_(flaws), magnitudes_(order.size()) {
  const bool strict = flaws == Flaws::refuse;
  // The last pivot of a singular matrix collects the rounding errors of all rows.
  const double rounding = static_cast<double>(order.size() + 8) * std::numeric_limits<double>::epsilon();
  vanishing_ = strict ? rounding : larger(rounding, 1e-11);
  // A definite matrix has no growth. This much costs an indefinite one half of its digits.
  most_growth_ = strict ? 1e8 : 1e16;
  const double most_skew = strict ? 1e-11 : 1e-4;

  const auto for_each_entry = [&](const auto& visit) {
    for (const Index row : Range{0, a.rows()}) {
      for (const Index k : a.entries(row)) {
        if (columns[row] != none && columns[a.columns[k]] != none) visit(row, a.columns[k], a.values[k]);
      }
    }
  };
  for_each_entry([&](Index row, Index /*column*/, double value) {
    if (!is_finite(value)) throw Error(Status::invalid_input, "the matrix is not finite in row ", row, from_zero);
    magnitudes_[columns[row]] = larger(magnitudes_[columns[row]], std::abs(value));
  });
  for_each_entry([&](Index row, Index column, double value) {
    const double mirror = entry(column, row);
    if (value == mirror) return;
    const double scale = std::sqrt(magnitudes_[columns[row]]) * std::sqrt(magnitudes_[columns[column]]);
    if (std::abs(value - mirror) <= most_skew * scale) return;
    throw Error(Status::invalid_input, std::setprecision(15), "LDLT needs a symmetric matrix, but the entry (", row,
                ", ", column, ") is ", value, " and (", column, ", ", row, ") is ", mirror, from_zero);
  });
}

double Checks::entry(Index row, Index column) const {
  const Index k = first_not_below(a_.columns.data(), a_.entries(row), column);
  return k < a_.entries(row).last && a_.columns[k] == column ? a_.values[k] : 0;
}

double Checks::usable_pivot(Index column, double pivot, double terms) const {
  const Index row = order_[column];
  if (!is_finite(terms)) throw Error(Status::invalid_input, "the LDLT pivot overflows in row ", row, from_zero);
  if (std::abs(pivot) > vanishing_ * terms) return pivot;
  if (flaws_ == Flaws::refuse) {
    throw Error(Status::invalid_input, "LDLT found a zero pivot in row ", row, from_zero,
                ": the matrix is singular, or indefinite and in need of pivoting");
  }
  const double diagonal = entry(row, row);
  if (diagonal != 0) return diagonal;
  return magnitudes_[column] != 0 ? magnitudes_[column] : 1;
}

void Checks::refuse_small_pivot(Index column) const {
  throw Error(Status::invalid_input, "the LDLT pivot in row ", order_[column], from_zero,
              " is too small for an accurate factor: the matrix is indefinite and in need of pivoting");
}

}  // namespace cairn::ldlt
