// A convection-diffusion problem on a square, in hypre's objects, with a residual that hypre has no part in.
#pragma once

#include <HYPRE.h>
#include <HYPRE_parcsr_ls.h>

#include <cmath>
#include <numeric>
#include <vector>

struct Problem {
  int side = 48;
  double wind = 0, y_diffusion = 1, shift = 0;
  int base = 0;
  bool first_rank_is_empty = false;
};

class System {
 public:
  explicit System(const Problem& problem) : problem_(problem) {
    int rank = 0, ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    const int idle = problem.first_rank_is_empty && ranks > 1 ? 1 : 0;
    first_ = size() * std::max(rank - idle, 0) / (ranks - idle);
    rows_.resize(size() * (rank + 1 - idle) / (ranks - idle) - first_);
    const HYPRE_BigInt lower = first_ + problem.base, upper = lower + local_rows() - 1;
    std::iota(rows_.begin(), rows_.end(), lower);

    HYPRE_IJMatrixCreate(MPI_COMM_WORLD, lower, upper, lower, upper, &matrix_);
    HYPRE_IJMatrixSetObjectType(matrix_, HYPRE_PARCSR);
    HYPRE_IJMatrixInitialize(matrix_);
    for (int i = 0; i < local_rows(); ++i) {
      for (const auto& [neighbour, value] : stencil(first_ + i)) {
        HYPRE_Int one = 1;
        const HYPRE_BigInt column = neighbour + problem.base;
        HYPRE_IJMatrixSetValues(matrix_, 1, &one, &rows_[i], &column, &value);
      }
    }
    HYPRE_IJMatrixAssemble(matrix_);
    HYPRE_IJMatrixGetObject(matrix_, reinterpret_cast<void**>(&a));
    b = make_vector(lower, upper, source, b_);
    x = make_vector(
        lower, upper, [](int) { return 0.0; }, x_);
  }
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  ~System() {
    HYPRE_IJVectorDestroy(x_);
    HYPRE_IJVectorDestroy(b_);
    HYPRE_IJMatrixDestroy(matrix_);
  }

  int local_rows() const { return static_cast<int>(rows_.size()); }

  // All ranks' entries of x.
  std::vector<double> solution() const {
    std::vector<double> all(size());
    HYPRE_IJVectorGetValues(x_, local_rows(), rows_.data(), all.data() + first_);
    MPI_Allreduce(MPI_IN_PLACE, all.data(), size(), MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return all;
  }

  double relative_residual() const {
    const std::vector<double> u = solution();
    double residual = 0, norm = 0;
    for (int row = 0; row < size(); ++row) {
      double r = source(row);
      for (const auto& [column, value] : stencil(row)) r -= value * u[column];
      residual += r * r;
      norm += source(row) * source(row);
    }
    return std::sqrt(residual / norm);
  }

  HYPRE_ParCSRMatrix a = nullptr;
  HYPRE_ParVector b = nullptr, x = nullptr;

 private:
  int size() const { return problem_.side * problem_.side; }
  static double source(int row) { return 0.1 + std::sin(0.7 * row * row); }

  std::vector<std::pair<int, double>> stencil(int row) const {
    const int side = problem_.side, i = row % side, j = row / side;
    std::vector<std::pair<int, double>> entries{{row, 2 + 2 * problem_.y_diffusion + problem_.wind + problem_.shift}};
    if (i > 0) entries.emplace_back(row - 1, -1 - problem_.wind);
    if (i + 1 < side) entries.emplace_back(row + 1, -1);
    if (j > 0) entries.emplace_back(row - side, -problem_.y_diffusion);
    if (j + 1 < side) entries.emplace_back(row + side, -problem_.y_diffusion);
    return entries;
  }

  HYPRE_ParVector make_vector(HYPRE_BigInt lower, HYPRE_BigInt upper, double (*entry)(int), HYPRE_IJVector& vector) {
    std::vector<double> values(local_rows());
    for (int i = 0; i < local_rows(); ++i) values[i] = entry(first_ + i);
    HYPRE_IJVectorCreate(MPI_COMM_WORLD, lower, upper, &vector);
    HYPRE_IJVectorSetObjectType(vector, HYPRE_PARCSR);
    HYPRE_IJVectorInitialize(vector);
    HYPRE_IJVectorSetValues(vector, local_rows(), rows_.data(), values.data());
    HYPRE_IJVectorAssemble(vector);
    void* object = nullptr;
    HYPRE_IJVectorGetObject(vector, &object);
    return static_cast<HYPRE_ParVector>(object);
  }

  Problem problem_;
  int first_ = 0;
  std::vector<HYPRE_BigInt> rows_;
  HYPRE_IJMatrix matrix_ = nullptr;
  HYPRE_IJVector b_ = nullptr, x_ = nullptr;
};
