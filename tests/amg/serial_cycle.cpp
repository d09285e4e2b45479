#include "tests/amg/serial_cycle.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace cairn::reference {
namespace {

using Points = std::vector<GlobalIndex>;

// Each entry for which keep(i, j) holds.
template <class Keep>
HostMatrix entries_where(const HostMatrix& a, const Keep& keep) {
  HostMatrix kept{std::vector<HostRow>(a.rows.size()), a.width};
  for (GlobalIndex i = 0; i < a.height(); ++i) {
    for (const auto& [j, value] : a.rows[i]) {
      if (keep(i, j)) kept.rows[i][j] = value;
    }
  }
  return kept;
}

Points greedy_colours(const HostMatrix& graph) {
  const HostMatrix turned = transposed(graph);
  Points order(graph.height()), colours(graph.height(), -1);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [](GlobalIndex i, GlobalIndex j) { return scramble(i) < scramble(j); });
  for (const GlobalIndex i : order) {
    std::set<GlobalIndex> taken;
    for (const HostRow* row : {&graph.rows[i], &turned.rows[i]}) {
      for (const auto& [j, value] : *row) taken.insert(colours[j]);
    }
    for (colours[i] = 0; taken.count(colours[i]) > 0;) ++colours[i];
  }
  return colours;
}

// The product of the ILU(0) factors.
HostMatrix incomplete_product(HostMatrix a) {
  for (GlobalIndex i = 0; i < a.height(); ++i) {
    for (auto& [k, factor] : a.rows[i]) {
      if (k >= i) break;
      factor /= a.rows[k][k];
      for (const auto& [j, value] : a.rows[k]) {
        if (j > k && a.rows[i].count(j) > 0) a.rows[i][j] -= factor * value;
      }
    }
  }
  return shifted(entries_where(a, std::greater<>()), 1) * entries_where(a, std::less_equal<>());
}

// `own` has the couplings within ranks.
HostMatrix point_diagonal(Smoother kind, const HostMatrix& a, const HostMatrix& own) {
  HostMatrix d = identity(a.height());
  for (GlobalIndex i = 0; i < a.height(); ++i) {
    if (a.rows[i].empty()) continue;
    const double diagonal = a.rows[i].at(i), sign = diagonal < 0 ? -1 : 1;
    double& sum = d.rows[i][i] = diagonal;
    for (const auto& [j, value] : a.rows[i]) {
      if (j == i || kind == Smoother::jacobi) continue;
      if (kind == Smoother::l1_jacobi) {
        sum += sign * std::abs(value);
      } else if (kind == Smoother::spai0) {
        sum += value * value / diagonal;
      } else if (own.rows[i].count(j) == 0) {
        sum += sign * std::abs(value) / 2;
      }
    }
  }
  return d;
}

}  // namespace

GivenLevels::GivenLevels(const HostMatrix& finest, int count) : a{finest} {
  for (int level = 1; level < count; ++level) {
    HostMatrix& up = p.emplace_back(HostMatrix{{}, (a.back().height() + 2) / 3});
    for (GlobalIndex i = 0; i < a.back().height(); ++i) {
      const double share = i / 3 + 1 < up.width ? 0.375 * static_cast<double>(i % 3) : 0;
      up.rows.push_back({{i / 3, 1 - share}});
      if (share > 0) up.rows.back()[i / 3 + 1] = share;
    }
    a.push_back(transposed(up) * a.back() * up);
  }
}

Numbers SerialCycle::correction(std::size_t level, Part part, bool backward, const Numbers& residual) const {
  const auto in_part = [&](GlobalIndex i) {
    return part == Part::all || GivenLevels::is_coarse(i) == (part == Part::coarse);
  };
  const auto owner = [&](GlobalIndex i) { return std::upper_bound(bounds[level].begin(), bounds[level].end(), i); };
  const HostMatrix a = entries_where(levels.a[level], [&](auto i, auto j) { return in_part(i) && in_part(j); });
  const HostMatrix own = entries_where(a, [&](auto i, auto j) { return owner(i) == owner(j); });
  Numbers r = residual;
  for (GlobalIndex i = 0; i < a.height(); ++i) r[i] = in_part(i) ? r[i] : 0;

  if (options.smoother == Smoother::ilu) return dense_solution(incomplete_product(own), r);
  if (options.smoother == Smoother::block_jacobi) {
    const int size = levels.rows_per_node;
    return dense_solution(entries_where(own, [&](auto i, auto j) { return i / size == j / size; }), r);
  }
  HostMatrix d = point_diagonal(options.smoother, a, own);
  if (options.smoother == Smoother::two_stage_gauss_seidel) {
    const HostMatrix triangle = entries_where(own, [&](auto i, auto j) { return backward ? j > i : j < i; });
    return dense_solution(d, r - triangle * dense_solution(d, r));
  }
  if (options.smoother == Smoother::gauss_seidel) {
    const Points colours = greedy_colours(own);
    const auto earlier = [&](auto i, auto j) { return backward ? colours[j] > colours[i] : colours[j] < colours[i]; };
    const HostMatrix triangle = scaled(entries_where(own, earlier), *options.smoother_weight);
    for (GlobalIndex i = 0; i < a.height(); ++i) d.rows[i].insert(triangle.rows[i].begin(), triangle.rows[i].end());
  }
  return dense_solution(d, r);
}

Numbers SerialCycle::sweep(std::size_t level, bool down, const Numbers& b, Numbers x) const {
  std::vector<Part> up_order{Part::all};
  if (level < levels.p.size() && options.sweep_order == SweepOrder::fc) up_order = {Part::fine, Part::coarse};
  if (level < levels.p.size() && options.sweep_order == SweepOrder::ffc)
    up_order = {Part::fine, Part::fine, Part::coarse};
  const auto relax = [&](bool as_down, bool backward) {
    for (std::size_t k = 0; k < up_order.size(); ++k) {
      const Part part = up_order[as_down ? up_order.size() - 1 - k : k];
      x = x + scaled(correction(level, part, backward, b - levels.a[level] * x), *options.smoother_weight);
    }
  };
  if (options.sweep_direction == SweepDirection::symmetric) {
    relax(true, false);
    relax(false, true);
  } else {
    const bool mirrored = options.sweep_direction == SweepDirection::mirrored;
    relax(down, mirrored ? !down : options.sweep_direction == SweepDirection::backward);
  }
  return x;
}

Numbers SerialCycle::improve(std::size_t level, CycleShape shape, const Numbers& b, Numbers x) const {
  const bool coarsest = level == levels.p.size();
  if (coarsest && options.coarse_solver != CoarseSolver::smoother) return dense_solution(levels.a[level], b);
  const auto sweeps = [&](std::optional<int> given) {
    return (coarsest ? options.coarsest_sweeps : given).value_or(*options.sweeps);
  };
  for (int k = 0; k < sweeps(options.down_sweeps); ++k) x = sweep(level, true, b, x);
  if (!coarsest) {
    const Numbers coarse_b = transposed(levels.p[level]) * (b - levels.a[level] * x);
    Numbers coarse_x = improve(level + 1, shape, coarse_b, Numbers(coarse_b.size()));
    if (shape == CycleShape::w) coarse_x = improve(level + 1, CycleShape::w, coarse_b, coarse_x);
    if (shape == CycleShape::f) coarse_x = improve(level + 1, CycleShape::v, coarse_b, coarse_x);
    x = x + levels.p[level] * coarse_x;
  }
  for (int k = 0; k < sweeps(options.up_sweeps); ++k) x = sweep(level, false, b, x);
  return x;
}

}  // namespace cairn::reference

namespace cairn {

CycleOptions OnGivenLevels::plain_options(Smoother smoother) {
  CycleOptions options;
  options.smoother = smoother;
  options.smoother_weight = 0.9;
  options.sweeps = 1;
  options.precision = Precision::full;
  return options;
}

std::unique_ptr<Cycle> OnGivenLevels::make_cycle(const reference::GivenLevels& levels, const CycleOptions& options,
                                                 bool symmetric) {
  auto cycle = Cycle::create(context(), partition(levels.a[0].height()).local_size(), options.precision, 0.25);
  const auto coarsest = static_cast<int>(levels.p.size());
  for (int level = 0; level < coarsest; ++level) {
    const JoinedCsr a = joined(levels.a[level]);
    std::vector<Index> coarse_rows;
    for (Index row = 0; row < a.local.rows; ++row) {
      if (reference::GivenLevels::is_coarse(a.rows.first() + row)) coarse_rows.push_back(row);
    }
    const JoinedCsr p = joined(levels.p[level]);
    cycle->set_transfers(level, p, Halo(context(), p), joined(transposed(levels.p[level])));
    cycle->set_smoothed(level, make_grid(context(), a), options,
                        {symmetric, false, levels.rows_per_node, upload(context(), coarse_rows)});
  }
  cycle->set_direct(coarsest, joined(levels.a.back()), options);
  cycle->finish();
  return cycle;
}

Numbers OnGivenLevels::applied(Operator& cycle, const Numbers& r) {
  const Array<double> z(context(), cycle.rows());
  cycle.apply(dealt(r), z);
  return whole(z);
}

}  // namespace cairn
