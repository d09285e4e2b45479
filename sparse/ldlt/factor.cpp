// The multifrontal method, over Eigen's dense kernels. A supernode's front is a symmetric matrix on the rows of its
// panel: its columns of A, plus what its children have left. Eliminating those columns turns the front
//
//   [F11      ]   into   [L11                    ]
//   [F21   F22]          [L21   F22 - L21 D L21^T],   whose corner is left for the parent.
#include "sparse/ldlt/factor.hpp"

#include <omp.h>

#include <Eigen/Core>
#include <exception>

#include "sparse/ldlt/checks.hpp"

namespace cairn::ldlt {
namespace {

using Dense = Eigen::MatrixXd;

constexpr Index tile_size = 96;

// Calls work(k) for each k of a range, as tasks for the team of threads. Throws the exception of the lowest k.
template <class Work>
void in_parallel(Range range, const Work& work) {
  if (range.size() == 1) return work(range.first);
  if (range.size() == 0) return;
  std::exception_ptr failure;
  Index failed = range.last;
#pragma omp taskloop default(shared) num_tasks(8 * omp_get_num_threads())
  for (Index k = range.first; k < range.last; ++k) {
    try {
      work(k);
    } catch (...) {
#pragma omp critical(cairn_ldlt_failure)
      if (k < failed) {
        failed = k;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

template <class Work>
void for_each_tile(Range range, const Work& work) {
  in_parallel({0, divide_up(range.size(), tile_size)}, [&](Index tile) {
    const Index first = range.first + tile * tile_size;
    work(Range{first, smaller(first + tile_size, range.last)});
  });
}

auto block(Dense& matrix, Range rows, Range columns) {
  return matrix.block(rows.first, columns.first, rows.size(), columns.size());
}

struct Front {
  Dense lower;
  Eigen::VectorXd terms;  // for each diagonal entry, the sum of the magnitudes of what it was added up from
};

class Multifrontal {
 public:
  Multifrontal(const Matrix& a, const Structure& structure, Flaws flaws, Factor& result)
      : a_(a),
        structure_(structure),
        columns_(places_in(structure.order, a.rows())),
        checks_(a, structure.order, columns_, flaws),
        fronts_(structure.supernodes()),
        result_(result) {}

  // Its children must be done.
  void factor(Index supernode, Panels panels) {
    assemble(supernode);
    for (const Index child : structure_.children(supernode)) absorb(child, fronts_[supernode]);
    const Index width = structure_.columns(supernode).size();
    for (const Index first : Range{0, width, tile_size})
      eliminate(supernode, {first, smaller(first + tile_size, width)});
    store_panel(supernode, panels);
    if (structure_.places_below(supernode).size() == 0) fronts_[supernode] = {};
  }

 private:
  void assemble(Index supernode) {
    const Range places = structure_.places(supernode);
    const Range own = structure_.columns(supernode);
    Front& front = fronts_[supernode];
    front.lower.resize(places.size(), places.size());
    for_each_tile({0, places.size()}, [&](Range tile) {  // products touch up to a tile above the diagonal
      block(front.lower, {larger(0, tile.first - tile_size), places.size()}, tile).setZero();
    });
    for (const Index column : own) {
      for (const Index k : a_.entries(structure_.order[column])) {
        const Index row = columns_[a_.columns[k]];
        if (row < column) continue;
        front.lower(first_not_below(structure_.rows.data(), places, row) - places.first, column - own.first) =
            a_.values[k];
      }
    }
    front.terms = front.lower.diagonal().cwiseAbs();
  }

  void absorb(Index child, Front& front) {
    const Front from = std::move(fronts_[child]);
    const Index* const to = &structure_.in_parent[structure_.place_starts[child]];
    const Index height = structure_.places(child).size();
    for_each_tile({structure_.columns(child).size(), height}, [&](Range tile) {
      for (const Index j : tile) {
        front.terms[to[j]] += from.terms[j];
        for (const Index i : Range{j, height}) front.lower(to[i], to[j]) += from.lower(i, j);
      }
    });
  }

  // Some columns of the front, from which those before them have been eliminated.
  void eliminate(Index supernode, Range columns) {
    Front& front = fronts_[supernode];
    const Index* const rows = &structure_.rows[structure_.place_starts[supernode]];
    // Turns entries of L D into those of L.
    const auto divide = [&](Index j, Range below) {
      for (const Index i : below) {
        const double multiplier = front.lower(i, j) / front.lower(j, j);
        const double term = std::abs(multiplier * front.lower(i, j));
        checks_.limit_growth(rows[j], rows[i], term);
        front.terms[i] += term;
        front.lower(i, j) = multiplier;
      }
    };
    for (const Index j : columns) {
      const double pivot = checks_.usable_pivot(rows[j], front.lower(j, j), front.terms[j]);
      result_.pivots[rows[j]] = front.lower(j, j) = pivot;
      divide(j, {j + 1, columns.last});
      for (const Index k : Range{j + 1, columns.last}) {
        const double scaled = front.lower(k, j) * pivot;
        for (const Index i : Range{k, columns.last}) front.lower(i, k) -= front.lower(i, j) * scaled;
      }
    }

    const Range rest{columns.last, structure_.places(supernode).size()};
    const auto diagonal_block = block(front.lower, columns, columns);
    for_each_tile(rest, [&](Range tile) {
      diagonal_block.transpose().triangularView<Eigen::UnitUpper>().solveInPlace<Eigen::OnTheRight>(
          block(front.lower, tile, columns));
      for (const Index j : columns) divide(j, tile);
    });
    for_each_tile(rest, [&](Range tile) {
      const Dense scaled = block(front.lower, tile, columns) * diagonal_block.diagonal().asDiagonal();
      const Range below{tile.first, rest.last};
      block(front.lower, below, tile).noalias() -= block(front.lower, below, columns) * scaled.transpose();
    });
  }

  void store_panel(Index supernode, Panels panels) {
    Dense& lower = fronts_[supernode].lower;
    const Index width = structure_.columns(supernode).size();
    const Index height = structure_.places(supernode).size();
    double* const entries = &result_.entries[structure_.entry_starts[supernode]];
    for_each_tile({0, height}, [&](Range tile) {
      const Range columns{0, smaller(width, tile.last)};
      Dense rows = Dense::Zero(tile.size(), columns.size());
      const auto for_each_entry = [&](const auto& visit) {
        for (const Index j : columns) {
          for (const Index i : Range{larger(j, tile.first), tile.last}) visit(i, j, rows(i - tile.first, j));
        }
      };
      for_each_entry([&](Index i, Index j, double& entry) {
        if (i == j) {
          entry = 1;
        } else if (panels == Panels::plain) {
          entry = lower(i, j);
        } else if (i >= width) {
          entry = -lower(i, j);
        }
      });
      if (panels == Panels::inverted) {
        block(lower, columns, columns).triangularView<Eigen::UnitLower>().solveInPlace<Eigen::OnTheRight>(rows);
      }
      for_each_entry([&](Index i, Index j, double entry) { entries[panel_entry(height, i, j)] = entry; });
    });
  }

  const Matrix& a_;
  const Structure& structure_;
  std::vector<Index> columns_;  // for each row of A
  Checks checks_;
  std::vector<Front> fronts_;
  Factor& result_;
};

}  // namespace

Factor factor(const Matrix& a, const Structure& structure, Flaws flaws, Panels panels) {
  Factor result{std::vector<double>(structure.entry_starts.back()), std::vector<double>(structure.size())};
  Multifrontal method(a, structure, flaws, result);
  std::exception_ptr failure;
#pragma omp parallel
#pragma omp single
  try {
    for (const Index level : Range{0, structure.levels()}) {
      in_parallel(structure.level(level), [&](Index supernode) { method.factor(supernode, panels); });
    }
  } catch (...) {
    failure = std::current_exception();
  }
  if (failure) std::rethrow_exception(failure);
  return result;
}

}  // namespace cairn::ldlt
