#include "benchmarks/hypre/system.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <stdexcept>

#include "problems/slice.hpp"

namespace peer {
namespace {

template <class T>
std::vector<T> read_big_endian(std::istream& in, std::size_t count) {
  std::vector<T> items(count);
  char* const bytes = reinterpret_cast<char*>(items.data());
  if (!in.read(bytes, static_cast<std::streamsize>(count * sizeof(T))))
    throw std::runtime_error("the file is cut short");
  for (std::size_t k = 0; k < count; ++k) std::reverse(bytes + k * sizeof(T), bytes + (k + 1) * sizeof(T));
  return items;
}

double dot(const std::vector<double>& u, const std::vector<double>& v) {
  return std::inner_product(u.begin(), u.end(), v.begin(), 0.0);
}

}  // namespace

System::System(const std::string& name) {
  if (std::filesystem::path(name).extension() == ".petsc") {
    read_petsc(name);
    return;
  }
  const suite::Problem problem = suite::parse_problem(name);
  const suite::Slice slice = suite::build_rows(problem, 0, problem.rows);
  for (suite::Index row = 0; row < problem.rows; ++row) {
    lengths.push_back(static_cast<int>(slice.offsets[row + 1] - slice.offsets[row]));
    b.push_back(suite::right_hand_side(row));
  }
  columns.assign(slice.columns.get(), slice.columns.get() + slice.offsets[problem.rows]);
  values.assign(slice.values.get(), slice.values.get() + slice.offsets[problem.rows]);
  unknowns_per_node = problem.kind.unknowns_per_node;
}

void System::read_petsc(const std::string& path) {
  constexpr int matrix_mark = 1211216;
  std::ifstream in(path, std::ios::binary);
  if (!in) throw std::runtime_error("cannot open " + path);
  const std::vector<int> head = read_big_endian<int>(in, 4);
  if (head[0] != matrix_mark) throw std::runtime_error(path + " holds no PETSc matrix");
  lengths = read_big_endian<int>(in, head[1]);
  columns = read_big_endian<int>(in, head[3]);
  values = read_big_endian<double>(in, head[3]);
  read_big_endian<int>(in, 2);
  b = read_big_endian<double>(in, head[1]);
}

std::vector<double> System::times(const std::vector<double>& x) const {
  std::vector<double> y(rows());
  std::size_t k = 0;
  for (int row = 0; row < rows(); ++row) {
    for (const std::size_t end = k + lengths[row]; k < end; ++k) y[row] += values[k] * x.at(columns[k]);
  }
  return y;
}

bool System::is_symmetric() const {
  const std::vector<double> other(b.rbegin(), b.rend());
  return std::abs(dot(other, times(b)) - dot(b, times(other))) <= 1e-9 * std::sqrt(dot(values, values));
}

double System::relative_residual(const std::vector<double>& x) const {
  std::vector<double> r = times(x);
  for (int row = 0; row < rows(); ++row) r[row] -= b[row];
  return std::sqrt(dot(r, r) / dot(b, b));
}

}  // namespace peer
