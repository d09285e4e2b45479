#include "krylov/basis.hpp"

#include <algorithm>
#include <cmath>

#include "device/launch.hpp"
#include "krylov/gmres_kernels.hpp"
#include "parcsr/vector_kernels.hpp"
#include "utilities/communicator.hpp"

namespace cairn {
namespace {

// A square from Pythagoras serves if it is so much larger than the miss of the one before, and than rounding.
constexpr double trust_margin = 1e6, least_miss = 1e-14;

template <class Real>
VectorRun<Real> run_at(const std::vector<Array<Real>>& vectors, const std::vector<double>& factors, std::size_t first) {
  VectorRun<Real> run;
  for (std::size_t k = first; k < factors.size() && run.count < run_length; ++k, ++run.count) {
    run.vectors[run.count] = vectors[k];
    run.factors[run.count] = factors[k];
  }
  return run;
}

// Calls queue(results), and returns the results summed over ranks.
template <class Queue>
std::vector<RunDots> summed_dots(Context& context, std::size_t count, const Queue& queue) {
  std::vector<RunDots> dots;
  if (count * sizeof(RunDots) <= Runtime::mailbox_bytes) {
    auto* const mailbox = static_cast<RunDots*>(context.runtime().mailbox());
    queue(mailbox);
    context.runtime().synchronize();
    dots.assign(mailbox, mailbox + count);
  } else {
    const Array<RunDots> results(context, static_cast<Count>(count));
    queue(results.data());
    dots = download(context, results);
  }
  context.ranks().all_reduce(reinterpret_cast<double*>(dots.data()), static_cast<int>(count * (run_length + 2)),
                             Communicator::Reduction::sum);
  return dots;
}

}  // namespace

template <class Real>
void combine(const Operators& operators, const std::vector<Array<Real>>& vectors, const std::vector<double>& factors,
             double scale, double own_factor, double* w) {
  for (std::size_t first = 0; first < factors.size(); first += run_length) {
    const VectorRun<Real> run = run_at(vectors, factors, first);
    const Phase phase = operators.vector_phase(2.0 * sizeof(double) + sizeof(Real) * run.count);
    launch(operators.context(), operators.rows(), AddRun<Real>{run, scale, first == 0 ? own_factor : 1, w});
  }
}
template void combine(const Operators&, const std::vector<Array<float>>&, const std::vector<double>&, double, double,
                      double*);
template void combine(const Operators&, const std::vector<Array<double>>&, const std::vector<double>&, double, double,
                      double*);

std::vector<Basis::Products> Basis::products(const Operators& operators, const std::vector<const Basis*>& bases,
                                             const Columns<double>& candidates) {
  const std::size_t size = bases.front()->vectors_.size();
  const std::size_t runs = divide_up<std::size_t>(size, run_length);
  const std::vector<RunDots> dots = summed_dots(operators.context(), runs * bases.size(), [&](RunDots* result) {
    const Phase phase = operators.vector_phase(1.0 * sizeof(double) * (size + runs) * bases.size());
    for (std::size_t k = 0; k < bases.size(); ++k) {
      for (std::size_t first = 0; first < size; first += run_length) {
        const DotRun kernel{run_at(bases[k]->vectors_, bases[k]->lengths_, first), candidates.at[k]};
        reduce_into(operators.context(), operators.rows(), kernel, result++);
      }
    }
  });
  std::vector<Products> all;
  for (const RunDots* own = dots.data(); all.size() < bases.size(); own += runs) {
    Products& products = all.emplace_back(Products{{}, own->own_square, own[runs - 1].last_square});
    for (std::size_t j = 0; j < size; ++j) products.with_vectors.push_back(own[j / run_length].with[j % run_length]);
  }
  return all;
}

double Basis::settle(const Products& products) {
  lengths_.back() = std::sqrt(products.last_square);
  miss_ = std::abs(products.last_square - expected_square_);
  return candidate_length_ * lengths_.back();
}

std::vector<double> Basis::add(const Operators& operators, const Array<double>& w, const Products& products) {
  candidate_length_ = std::sqrt(products.own_square);
  std::vector<double> column;
  expected_square_ = 1;
  for (std::size_t k = 0; k < vectors_.size(); ++k) {
    column.push_back(products.with_vectors[k] / lengths_[k]);
    projections_.push_back(column.back() / lengths_[k]);
    expected_square_ -= std::pow(column.back() / candidate_length_, 2);
  }
  vectors_.push_back(w);
  double square = expected_square_;
  if (!(square > trust_margin * std::max(miss_, least_miss))) {
    orthogonalise(operators);
    orthogonalise_again(operators, column);
    square = operators.context().ranks().sum(reduce(operators.context(), operators.rows(), Dot{w, w}));
  }
  lengths_.push_back(std::sqrt(square));
  column.push_back(candidate_length_ * lengths_.back());
  return column;
}

void Basis::orthogonalise_again(const Operators& operators, std::vector<double>& column) {
  Columns<double> last;
  last.add(vectors_.back());
  const Array<double> w = vectors_.back();
  vectors_.pop_back();
  std::vector<double> factors = products(operators, {this}, last).front().with_vectors;
  for (std::size_t k = 0; k < factors.size(); ++k) {
    column[k] += candidate_length_ * factors[k] / lengths_[k];
    factors[k] /= lengths_[k] * lengths_[k];
  }
  combine(operators, vectors_, factors, -1, 1, w);
  vectors_.push_back(w);
}

void Basis::orthogonalise(const Operators& operators) {
  if (projections_.empty()) return;
  combine(operators, vectors_, projections_, -1 / candidate_length_, 1 / candidate_length_, vectors_.back());
  projections_.clear();
}

}  // namespace cairn
