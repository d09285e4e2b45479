// A matrix's halo, which runs a kernel on the rows that touch no ghost while the ghosts travel, and then on the others.
#pragma once

#include <functional>

#include "parcsr/exchange/halo.hpp"
#include "parcsr/exchange/overlap_kernels.hpp"

namespace cairn {

// A vector that a kernel multiplies, and the place where it expects the ghosts.
template <class T>
struct Operand {
  const T* owned;
  T* ghosts;
};

// Every call but the constructor is collective.
class OverlappedHalo : public Halo {
 public:
  OverlappedHalo() = default;
  // In `matrix`, the columns from `first_ghost` on are ghosts. A wait in `meanwhile` spares this one its own.
  OverlappedHalo(
      Context& context, Halo halo, const Csr& matrix, Index first_ghost,
      const std::function<void()>& meanwhile = [] {});

  template <class T>
  Operand<T> joined(T* vector) const {
    return {vector, vector + owned()};
  }

  // Each row's work must be apart from the others', and leave the operand as it is.
  template <class T, class Kernel>
  void gather_and_launch(Context& context, Operand<T> operand, const Kernel& kernel, Shape shape) const {
    overlap(context, operand, kernel,
            [&](Index count, const auto& part, int /*turn*/) { launch(context, count, part, shape); });
  }

  template <class T, class Kernel>
  void gather_and_reduce(Context& context, Operand<T> operand, const Kernel& kernel, double* total, Shape shape) const {
    overlap(context, operand, kernel, [&](Index count, const auto& part, int turn) {
      reduce_into(context, count, part, in_turns() ? totals_ + turn : total, shape);
    });
    if (in_turns()) launch(context, 1, AddTwoTotals{totals_, total});
  }

 private:
  struct Bands {
    Array<Index> numbers;
    Index rows = 0;
  };

  bool in_turns() const { return inner_.rows > 0 && outer_.rows > 0; }

  template <class T, class Kernel, class Run>
  void overlap(Context& context, Operand<T> operand, const Kernel& kernel, const Run& run) const {
    const auto run_on = [&](const Bands& bands, int turn) {
      if (in_turns()) return run(bands.rows, OnBands<Kernel>{{}, kernel, bands.numbers}, turn);
      if (turn == (outer_.rows > 0 ? 1 : 0)) run(bands.rows, kernel, turn);
    };
    gather(context, operand.owned, operand.ghosts, [&] { run_on(inner_, 0); });
    run_on(outer_, 1);
  }

  Bands inner_, outer_;
  Array<double> totals_;
};

}  // namespace cairn
