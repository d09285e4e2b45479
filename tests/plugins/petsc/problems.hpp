// Two problems on a square grid of nodes.
#pragma once

#include <petscksp.h>

#include <array>
#include <vector>

constexpr PetscInt side = 40, nodes = side * side;

inline Mat empty_matrix(PetscInt block_size) {
  Mat a = nullptr;
  MatCreate(PETSC_COMM_WORLD, &a);
  MatSetSizes(a, PETSC_DECIDE, PETSC_DECIDE, block_size * nodes, block_size * nodes);
  MatSetBlockSize(a, block_size);
  MatSetType(a, MATAIJ);
  MatSeqAIJSetPreallocation(a, 9 * block_size, nullptr);
  MatMPIAIJSetPreallocation(a, 9 * block_size, nullptr, 9 * block_size, nullptr);
  MatSetOption(a, MAT_NEW_NONZERO_ALLOCATION_ERR, PETSC_FALSE);
  return a;
}

inline Mat assembled(Mat a) {
  MatAssemblyBegin(a, MAT_FINAL_ASSEMBLY);
  MatAssemblyEnd(a, MAT_FINAL_ASSEMBLY);
  return a;
}

inline std::vector<PetscInt> own_nodes(Mat a) {
  PetscInt first = 0, end = 0, block_size = 0;
  MatGetOwnershipRange(a, &first, &end);
  MatGetBlockSize(a, &block_size);
  std::vector<PetscInt> own;
  for (PetscInt row = first; row < end; row += block_size) own.push_back(row / block_size);
  return own;
}

// Calls visit(neighbour, dx, dy) for the up to eight nodes around one.
template <class Visit>
void for_each_neighbour(PetscInt node, const Visit& visit) {
  for (const int dy : {-1, 0, 1}) {
    for (const int dx : {-1, 0, 1}) {
      const PetscInt x = node % side + dx, y = node / side + dy;
      if ((dx != 0 || dy != 0) && x >= 0 && x < side && y >= 0 && y < side) visit(y * side + x, dx, dy);
    }
  }
}

// Five points. The left edge leaks to the ground by `leak`; with none, constants are a null space.
inline Mat laplacian(double leak = 1) {
  Mat a = empty_matrix(1);
  for (const PetscInt node : own_nodes(a)) {
    if (node % side == 0) MatSetValue(a, node, node, leak, ADD_VALUES);
    for_each_neighbour(node, [&](PetscInt neighbour, int dx, int dy) {
      if (dx != 0 && dy != 0) return;
      MatSetValue(a, node, node, 1, ADD_VALUES);
      MatSetValue(a, node, neighbour, -1, ADD_VALUES);
    });
  }
  return assembled(a);
}

// Springs between neighbours, held at two corners, so that it bends and turns easily.
inline Mat truss() {
  Mat a = empty_matrix(2);
  for (const PetscInt node : own_nodes(a)) {
    const auto add = [&](PetscInt other, std::array<double, 4> block) {
      MatSetValuesBlocked(a, 1, &node, 1, &other, block.data(), ADD_VALUES);
    };
    if (node == 0 || node == side - 1) add(node, {1, 0, 0, 1});
    for_each_neighbour(node, [&](PetscInt neighbour, double dx, double dy) {
      add(node, {dx * dx, dx * dy, dx * dy, dy * dy});
      add(neighbour, {-dx * dx, -dx * dy, -dx * dy, -dy * dy});
    });
  }
  return assembled(a);
}

// The position of each of this rank's nodes, `copies` times over.
inline std::vector<double> positions(Mat a, int copies) {
  std::vector<double> all;
  for (const PetscInt node : own_nodes(a)) {
    const PetscInt x = node % side, y = node / side;
    for (int copy = 0; copy < copies; ++copy) all.insert(all.end(), {static_cast<double>(x), static_cast<double>(y)});
  }
  return all;
}
