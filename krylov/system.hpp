// One right-hand side on its way through the passes: its true residual, and when its solve ends. Every call is
// collective.
#pragma once

#include <cmath>
#include <optional>

#include "krylov/forecast.hpp"
#include "krylov/krylov.hpp"
#include "krylov/method.hpp"
#include "krylov/null_space.hpp"

namespace cairn {

class System {
 public:
  // What the systems of one call share.
  struct Shared {
    Operator& a;
    const KrylovSettings& settings;
    const NullSpace& null_space;
    bool stopped = false;
  };

  // `b_magnitude` is b's largest, and not 0. The residual is that of x = 0 until measure() is called.
  System(Shared& shared, const Array<double>& b, const Array<double>& x, double b_magnitude);

  Array<double> x, residual;

  // Forms the residual of each x, in one pass over A.
  static void measure(Operator& a, const std::vector<System*>& systems);
  // Nothing while the solve goes on.
  std::optional<KrylovResult> result() const;
  Pass begin_pass();
  // After a pass, and before measure().
  void restore_sums();
  // After measure().
  void end_pass(const Pass& pass);
  // After a failure: finds the part of b that no x can change, by this null space.
  void examine(const NullSpace& null_space);

 private:
  double scale_residual(const double* product);
  static ResidualRequest request_for(const std::vector<System*>& systems);
  double trim_residual();
  bool meets_tolerance() const;
  double equilibrated_residual() const;
  Pass begin_equilibrating_pass();
  std::optional<KrylovResult::Ending> ending() const;
  bool proceed(double relative);

  Shared& shared_;
  Array<double> b_;
  double unit_;  // in this unit no square overflows or underflows, whatever the scale of b
  double b_norm_;
  ResidualNorms norms_;
  double floor_ = 0;                                              // the norm of the part of b that no x can change
  double least_norm_ = INFINITY, least_equilibrated_ = INFINITY;  // before the latest pass
  Array<double> sums_of_guess_;                                   // over the floating parts
  bool equilibrating_ = false;                                    // only the equilibrated residual is left to reduce
  int iterations_ = 0, idle_passes_ = 0;
  bool sound_ = true, stopped_ = false;
  Forecast forecast_;
};

}  // namespace cairn
