// A smoother's entry in the table. Its own file defines it, and options/methods.hpp lists its name.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <type_traits>

#include "options/methods.hpp"

namespace cairn {

struct RelaxerInput;
struct SmootherSettings;
template <class Real>
class Relaxer;
template <class Real>
struct LevelMatrix;

// The largest eigenvalue of M A, with a margin. It costs some sweeps.
using SpectrumEstimate = std::function<double()>;

struct SmootherMethod {
  enum Trait : unsigned {
    directed = 1,        // a sweep goes forward or backward
    takes_parts = 2,     // it can relax the coarse or the fine points alone
    uses_l1 = 4,         // its level's inverse diagonal is that of each row's magnitude
    needs_nodes = 8,     // whole, on one rank; on a level without nodes jacobi stands in for it
    is_polynomial = 16,  // a sweep has chebyshev_degree steps, and takes no smoother_weight
  };
  // An upper bound on the spectrum of M A, from which the weights are made; nothing for the weight 1.
  using Bound = std::optional<double> (*)(const SmootherSettings& settings, const SpectrumEstimate& estimate);
  // It may replace a.inverse_diagonal.
  template <class Real>
  using Make = std::unique_ptr<const Relaxer<Real>> (*)(const RelaxerInput& input, LevelMatrix<Real>& a);

  template <template <class> class Kind>
  static constexpr SmootherMethod of(unsigned traits, Bound bound = nullptr) {
    return {traits, bound, construct<Kind, float>, construct<Kind, double>};
  }

  bool has(Trait trait) const { return (traits & trait) != 0; }

  template <class Real>
  Make<Real> maker() const {
    if constexpr (std::is_same_v<Real, float>) {
      return make_in_floats;
    } else {
      return make_in_doubles;
    }
  }

  unsigned traits;
  Bound bound;
  Make<float> make_in_floats;
  Make<double> make_in_doubles;

 private:
  template <template <class> class Kind, class Real>
  static std::unique_ptr<const Relaxer<Real>> construct(const RelaxerInput& input, LevelMatrix<Real>& a) {
    return std::make_unique<Kind<Real>>(input, a);
  }
};

#define CAIRN_DECLARE_SMOOTHER(name) extern const SmootherMethod name##_smoother;
CAIRN_SMOOTHERS(CAIRN_DECLARE_SMOOTHER)

// "auto" stands for l1_jacobi.
inline const SmootherMethod& method_of(Smoother kind) {
#define CAIRN_SMOOTHER_ENTRY(name) &name##_smoother,
  static constexpr std::array table = {&l1_jacobi_smoother, CAIRN_SMOOTHERS(CAIRN_SMOOTHER_ENTRY)};
  return *table.at(static_cast<std::size_t>(kind));
}

}  // namespace cairn
