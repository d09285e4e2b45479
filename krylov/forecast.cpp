#include "krylov/forecast.hpp"

#include <algorithm>
#include <cmath>

namespace cairn {
namespace {

// A rate is no reason to give up before so many iterations, and Krylov methods may yet gain by this factor.
constexpr int first_verdict = 64;
constexpr double hoped_gain = 2;

}  // namespace

void Forecast::note(double residual) {
  const KrylovSettings& settings = settings_;
  history_.push_back(residual);
  const auto done = static_cast<int>(history_.size());
  const bool reviews = settings.patience.first_review > 0 && done >= settings.patience.first_review;
  const bool may_give_up = settings.gives_up_early && done >= first_verdict && done % 8 == 0;
  if (residual <= settings.tolerance || !(reviews || may_give_up)) return;
  const double left = iterations_left();
  if (reviews && left > settings.patience.iterations_left) verdict_ = KrylovResult::Ending::slow;
  if (may_give_up && left > hoped_gain * (settings.max_iterations - done)) verdict_ = KrylovResult::Ending::stalled;
}

// The rate is that between the least residuals of the second and the last quarter so far, since they may rise and fall.
double Forecast::iterations_left() const {
  const std::size_t done = history_.size();
  const auto least_of_quarter = [&](std::size_t quarter) {
    return *std::min_element(history_.data() + done * quarter / 4, history_.data() + done * (quarter + 1) / 4);
  };
  const double earlier = least_of_quarter(1), latest = least_of_quarter(3);
  const double tolerance = settings_.get().tolerance;
  if (!(latest < earlier) || tolerance == 0) return INFINITY;
  return 0.5 * static_cast<double>(done) * std::log(latest / tolerance) / std::log(earlier / latest);
}

}  // namespace cairn
