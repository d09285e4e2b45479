// Judges from the rate so far whether a solve is worth going on with.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "krylov/krylov.hpp"

namespace cairn {

class Forecast {
 public:
  explicit Forecast(const KrylovSettings& settings) : settings_(settings) {}

  // The relative residual after each iteration.
  void note(double residual);
  // For residuals in another norm.
  void start_anew() { *this = Forecast(settings_); }
  // Slow or stalled, if the solve should end.
  std::optional<KrylovResult::Ending> verdict() const { return verdict_; }

 private:
  double iterations_left() const;

  std::reference_wrapper<const KrylovSettings> settings_;
  std::vector<double> history_;
  std::optional<KrylovResult::Ending> verdict_;
};

}  // namespace cairn
