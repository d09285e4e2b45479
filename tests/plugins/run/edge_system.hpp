// curl curl u + u = b on the edges of a square grid, with what AMS asks for.
#pragma once

#include <HYPRE.h>
#include <HYPRE_parcsr_ls.h>

#include <array>
#include <cmath>
#include <utility>
#include <vector>

class EdgeSystem {
 public:
  explicit EdgeSystem(int cells) {
    const int side = cells + 1, nodes = side * side, edges = 2 * cells * side;
    const auto along_x = [&](int i, int j) { return j * cells + i; };
    const auto along_y = [&](int i, int j) { return cells * side + j * side + i; };
    std::vector<Entry> curl_curl, differences;
    for (int k = 0; k < side; ++k) {
      for (int l = 0; l < cells; ++l) {
        differences.insert(differences.end(), {{along_x(l, k), k * side + l, -1},
                                               {along_x(l, k), k * side + l + 1, 1},
                                               {along_y(k, l), l * side + k, -1},
                                               {along_y(k, l), (l + 1) * side + k, 1}});
        if (k == cells) continue;
        const std::array<std::pair<int, double>, 4> around{
            {{along_x(l, k), 1}, {along_y(l + 1, k), 1}, {along_x(l, k + 1), -1}, {along_y(l, k), -1}}};
        for (const auto& [row, sign] : around) {
          for (const auto& [column, other_sign] : around) curl_curl.push_back({row, column, sign * other_sign});
        }
      }
    }
    for (int edge = 0; edge < edges; ++edge) curl_curl.push_back({edge, edge, 1.0 / (cells * cells)});
    a = matrix(edges, edges, curl_curl);
    gradient = matrix(edges, nodes, differences);
    b = vector(edges, [](int edge) { return std::sin(0.7 * edge * edge); });
    x = vector(edges, [](int) { return 0; });
    node_x = vector(nodes, [&](int node) { return node % side; });
    node_y = vector(nodes, [&](int node) { return node / side; });
  }
  EdgeSystem(const EdgeSystem&) = delete;
  EdgeSystem& operator=(const EdgeSystem&) = delete;
  ~EdgeSystem() {
    for (HYPRE_IJMatrix owned : matrices_) HYPRE_IJMatrixDestroy(owned);
    for (HYPRE_IJVector owned : vectors_) HYPRE_IJVectorDestroy(owned);
  }

  HYPRE_ParCSRMatrix a = nullptr, gradient = nullptr;
  HYPRE_ParVector b = nullptr, x = nullptr, node_x = nullptr, node_y = nullptr;

 private:
  struct Entry {
    HYPRE_BigInt row, column;
    double value;
  };

  // This rank's first and last.
  static std::pair<int, int> share_of(int size) {
    int rank = 0, ranks = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    return {size * rank / ranks, size * (rank + 1) / ranks - 1};
  }

  HYPRE_ParCSRMatrix matrix(int rows, int columns, const std::vector<Entry>& entries) {
    const auto [first, last] = share_of(rows);
    HYPRE_IJMatrix& made = matrices_.emplace_back();
    HYPRE_IJMatrixCreate(MPI_COMM_WORLD, first, last, share_of(columns).first, share_of(columns).second, &made);
    HYPRE_IJMatrixSetObjectType(made, HYPRE_PARCSR);
    HYPRE_IJMatrixInitialize(made);
    for (const auto& [row, column, value] : entries) {
      HYPRE_Int one = 1;
      if (first <= row && row <= last) HYPRE_IJMatrixAddToValues(made, 1, &one, &row, &column, &value);
    }
    HYPRE_IJMatrixAssemble(made);
    void* object = nullptr;
    HYPRE_IJMatrixGetObject(made, &object);
    return static_cast<HYPRE_ParCSRMatrix>(object);
  }

  template <class Formula>
  HYPRE_ParVector vector(int size, const Formula& formula) {
    const auto [first, last] = share_of(size);
    HYPRE_IJVector& made = vectors_.emplace_back();
    HYPRE_IJVectorCreate(MPI_COMM_WORLD, first, last, &made);
    HYPRE_IJVectorSetObjectType(made, HYPRE_PARCSR);
    HYPRE_IJVectorInitialize(made);
    for (HYPRE_BigInt row = first; row <= last; ++row) {
      const double value = formula(static_cast<int>(row));
      HYPRE_IJVectorSetValues(made, 1, &row, &value);
    }
    HYPRE_IJVectorAssemble(made);
    void* object = nullptr;
    HYPRE_IJVectorGetObject(made, &object);
    return static_cast<HYPRE_ParVector>(object);
  }

  std::vector<HYPRE_IJMatrix> matrices_;
  std::vector<HYPRE_IJVector> vectors_;
};
