#include "krylov/null_space.hpp"

#include <cmath>

#include "device/launch.hpp"
#include "krylov/krylov_kernels.hpp"
#include "parcsr/partition.hpp"
#include "parcsr/vector.hpp"
#include "parcsr/vector_kernels.hpp"

namespace cairn {
namespace {

// Each is for a vector of length 1, and a matrix whose largest rows are of the size 1. A caller's vectors may have been
// rounded to float, while a guess must hold to the last digits.
constexpr double largest_image = 1e-6, given_left_image = 1e-9, guessed_left_image = 1e-13;
// What must be left of a vector once the earlier ones are taken out.
constexpr double least_new_share = 1e-8;

// Multiplies `from` by the factor into `to`, and returns the length of that.
double scale_into(Operator& a, const double* from, double factor, double* to) {
  return std::sqrt(a.context().ranks().sum(reduce(a.context(), a.rows(), ScaleResidual{from, nullptr, factor, to})));
}

// The image of a random vector, which shows the size of A, and what A^T does to any other vector.
class Probe {
 public:
  explicit Probe(Operator& a) : a_(a), partition_(a.context().ranks(), a.rows()), image_(a.context(), a.rows()) {
    a.apply(filled(0, 1), image_);
    const double largest = a.context().ranks().max(reduce(a.context(), a.rows(), SurveyVector{image_}).magnitude.value);
    size_ = largest > 0 ? largest : 1;
  }

  Array<double> constant() const { return filled(1 / std::sqrt(static_cast<double>(partition_.global_size())), 0); }

  double left_image(const double* v) const {
    return std::abs(a_.context().ranks().sum(reduce(a_.context(), a_.rows(), Dot{v, image_}))) / size_;
  }

  double image(const double* v) const {
    const Array<double> product(a_.context(), a_.rows());
    a_.apply(v, product);
    return scale_into(a_, product, 1 / size_, product);
  }

 private:
  Array<double> filled(double mean, double spread) const {
    Array<double> v(a_.context(), a_.rows());
    launch(a_.context(), a_.rows(), FillVector{partition_.first(), mean, spread, v});
    return v;
  }

  Operator& a_;
  Partition partition_;
  Array<double> image_;
  double size_;
};

}  // namespace

NullSpace::NullSpace(Operator& a, const std::vector<Array<double>>& vectors) : a_(a) {
  if (vectors.empty()) return;
  products_ = Array<double>(a.context(), static_cast<Count>(vectors.size()));
  const Probe probe(a);
  for (const Array<double>& vector : vectors) {
    const auto number = static_cast<int>(basis_.size());
    const Array<double> direction = orthonormalised(vector, number);
    const double image = probe.image(direction);
    if (!(image <= largest_image)) {
      throw Error(Status::invalid_input, "null-space vector ", number, " is not in the null space: A takes it to ",
                  image, " of its own size");
    }
    basis_.push_back(direction);
    if (probe.left_image(direction) <= std::max(given_left_image, 10 * image)) left_basis_.push_back(direction);
  }
}

NullSpace NullSpace::guess(Operator& a) {
  NullSpace space(a);
  space.products_ = Array<double>(a.context(), 1);
  const Probe probe(a);
  const Array<double> constant = probe.constant();
  if (probe.left_image(constant) <= guessed_left_image) space.left_basis_ = {constant};
  return space;
}

Array<double> NullSpace::orthonormalised(const Array<double>& vector, int number) const {
  const std::string name = concatenate("null-space vector ", number);
  a_.context().ranks().together([&] {
    if (vector.size() != a_.rows()) {
      throw Error(Status::invalid_input, name, " has ", vector.size(), " entries on rank ", a_.context().ranks().rank(),
                  ", which owns ", a_.rows(), " rows");
    }
  });
  const double magnitude = finite_magnitude(a_.context(), vector, name.c_str());
  if (magnitude == 0) throw Error(Status::invalid_input, name, " is zero");
  Array<double> direction(a_.context(), a_.rows());
  const double length = scale_into(a_, vector, power_of_two(-exponent_of(magnitude)), direction);
  // The second time takes out what rounding left.
  for (int time = 0; time < 2; ++time) project(direction);
  const double left = scale_into(a_, direction, 1, direction);
  if (left < least_new_share * length) throw Error(Status::invalid_input, name, " depends on the vectors before it");
  scale_into(a_, direction, 1 / left, direction);
  return direction;
}

void NullSpace::remove(const std::vector<Array<double>>& directions, double* v) const {
  if (directions.empty()) return;
  Context& context = a_.context();
  const auto count = static_cast<int>(directions.size());
  for (int k = 0; k < count; ++k) reduce_into(context, a_.rows(), Dot{directions[k], v}, products_ + k);
  sum_over_ranks(context, products_, count);
  for (int k = 0; k < count; ++k) launch(context, a_.rows(), RemoveComponent{directions[k], products_ + k, v});
}

double NullSpace::trim_residual(double* residual) const {
  remove(left_basis_, residual);
  double square = 0;
  for (const double product : download(a_.context(), products_.slice(0, static_cast<Count>(left_basis_.size())))) {
    square += product * product;
  }
  return std::sqrt(square);
}

void ProjectedOperator::apply_many(const Columns<const double>& x, const Columns<double>& y, Batch<double>* dots) {
  inner_.apply_many(x, y, nullptr);
  for (int k = 0; k < x.count; ++k) {
    null_space_.project(y.at[k]);
    if (dots != nullptr) reduce_into(context(), rows(), Dot{x.at[k], y.at[k]}, dots->at + k);
  }
}

}  // namespace cairn
