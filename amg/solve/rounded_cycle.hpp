// A cycle in floats whose finest level keeps its remainders, as the whole of a system for CG.
#pragma once

#include "amg/solve/single_passes.hpp"
#include "amg/solve/walk.hpp"

namespace cairn {

class RoundedCycle final : public RoundedSystem {
 public:
  RoundedCycle(Context& context, const std::vector<Level<float>>& levels, const SinglePasses<float>& passes,
               CycleShape shape, double unit)
      : context_(context), levels_(levels), passes_(passes), shape_(shape), unit_(unit) {}

  double unit() const override { return unit_; }
  RowPlaces places() const override { return {top().callers_rows}; }
  Index operand_size() const override { return top().a.halo.joined_size(); }

  void set_residual(const double* r) override { passes_.enter(r, 1); }
  FirstSweep<float> residual() const override { return passes_.first_sweep(0); }
  float* spare() const override { return passes_.vectors(0).spare; }

  void precondition(float* z, double* dot) override {
    Walk(context_, levels_, passes_, false).run(shape_, sizeof(float), [&](const Iterate<float>& iterate) {
      passes_.leave(iterate, CycleExit<float>{z, 1, unit_}, dot);
    });
  }

  void multiply(float* p, float* q, double* dot) override {
    const LevelMatrix<float>& a = top().a;
    const double bytes = a.couplings.bytes() + a.couplings.bytes_of_remainders() + top().vector_bytes(3);
    const Phase phase(context_.timers(), "spmv", 0, bytes);
    a.halo.gather_and_reduce(context_, a.halo.joined(p), MultiplyRefined{a.view(), p, unit_, q}, dot,
                             a.couplings.shape());
  }

 private:
  const Level<float>& top() const { return levels_.front(); }

  Context& context_;
  const std::vector<Level<float>>& levels_;
  const SinglePasses<float>& passes_;
  CycleShape shape_;
  double unit_;
};

}  // namespace cairn
