#include "tests/amg/reference.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "device/numbers.hpp"

namespace cairn::reference {
namespace {

bool opposes(double value, double diagonal) { return value != 0 && (value < 0) != (diagonal < 0); }

void add(HostRow& sum, double factor, const HostRow& row) {
  for (const auto& [column, value] : row) sum[column] += factor * value;
}

HostMatrix injection(Count size, const CoarsePoints& coarse) {
  HostMatrix p{std::vector<HostRow>(size), static_cast<Count>(coarse.size())};
  for (const auto& [point, number] : coarse) p.rows[point][number] = 1;
  return p;
}

// Each empty row interpolates from the strong neighbours whose rows are not empty.
HostMatrix next_pass(const HostMatrix& a, const HostMatrix& strong, const HostMatrix& p) {
  HostMatrix next = p;
  for (GlobalIndex i = 0; i < a.height(); ++i) {
    if (!p.rows[i].empty()) continue;
    double diagonal = 0, opposing = 0, used = 0;
    for (const auto& [j, value] : a.rows[i]) (opposes(value, a.rows[i].at(i)) ? opposing : diagonal) += value;
    for (const auto& [k, value] : strong.rows[i]) used += p.rows[k].empty() ? 0 : value;
    for (const auto& [k, value] : strong.rows[i]) add(next.rows[i], -opposing / used * value / diagonal, p.rows[k]);
  }
  return next;
}

HostMatrix completed(const HostMatrix& a, const HostMatrix& strong, HostMatrix p) {
  for (Count former = 0; p.nonzeros() > former; p = next_pass(a, strong, p)) former = p.nonzeros();
  return p;
}

// The points over which a strong fine neighbour is spread.
enum class Spread { shared, own, own_and_back };

HostMatrix spreading(const HostMatrix& a, const HostMatrix& strong, const CoarsePoints& coarse, Spread spread) {
  HostMatrix p = injection(a.height(), coarse);
  const HostMatrix strong_coarse = strong * p;
  for (GlobalIndex i = 0; i < a.height(); ++i) {
    if (coarse.count(i) != 0) continue;
    HostRow row = strong_coarse.rows[i];
    double diagonal = 0;
    for (const auto& [k, value] : a.rows[i]) {
      const bool is_strong = strong.rows[i].count(k) != 0;
      if (is_strong && coarse.count(k) != 0) continue;
      HostRow targets;
      double sum = 0;
      for (const auto& [l, weight] : strong_coarse.rows[k]) {
        if (spread != Spread::shared || strong_coarse.rows[i].count(l) != 0) sum += targets[l] = weight;
      }
      if (!is_strong || targets.empty()) {
        diagonal += value;
        continue;
      }
      const HostRow& of_k = a.rows[k];
      const bool goes_back = spread == Spread::own_and_back && of_k.count(i) != 0 && opposes(of_k.at(i), of_k.at(k));
      const double back = goes_back ? of_k.at(i) : 0;
      add(row, value / (sum + back), targets);
      diagonal += value / (sum + back) * back;
    }
    add(p.rows[i], -1 / diagonal, row);
  }
  return p;
}

}  // namespace

HostMatrix strong_part(const HostMatrix& a, double threshold, double max_row_sum) {
  HostMatrix strong{std::vector<HostRow>(a.height()), a.width};
  for (GlobalIndex i = 0; i < a.height(); ++i) {
    const double diagonal = a.rows[i].at(i);
    double sum = 0, strongest = 0;
    for (const auto& [j, value] : a.rows[i]) {
      sum += value;
      if (opposes(value, diagonal)) strongest = std::max(strongest, std::abs(value));
    }
    if (max_row_sum < 1 && sum / diagonal > max_row_sum) continue;
    for (const auto& [j, value] : a.rows[i]) {
      if (opposes(value, diagonal) && std::abs(value) >= threshold * strongest) strong.rows[i][j] = value;
    }
  }
  return strong;
}

CoarsePoints pmis(const HostMatrix& strong) {
  const HostMatrix dependants = transposed(strong);
  const auto weight = [&](GlobalIndex i) {
    return std::tuple(std::min<std::size_t>(dependants.rows[i].size(), 255), scramble(i) >> 10, -i);
  };
  std::set<GlobalIndex> undecided;
  for (GlobalIndex i = 0; i < strong.height(); ++i) {
    if (!strong.rows[i].empty() && !dependants.rows[i].empty()) undecided.insert(i);
  }
  const auto outweighs = [&](GlobalIndex i, const HostRow& neighbours) {
    return std::all_of(neighbours.begin(), neighbours.end(), [&](const auto& entry) {
      return undecided.count(entry.first) == 0 || weight(i) > weight(entry.first);
    });
  };

  CoarsePoints coarse;
  while (!undecided.empty()) {
    std::vector<GlobalIndex> winners;
    for (const GlobalIndex i : undecided) {
      if (outweighs(i, strong.rows[i]) && outweighs(i, dependants.rows[i])) winners.push_back(i);
    }
    for (const GlobalIndex i : winners) {
      coarse[i] = 0;
      undecided.erase(i);
      for (const auto& [j, value] : dependants.rows[i]) undecided.erase(j);
    }
  }
  GlobalIndex count = 0;
  for (auto& [point, number] : coarse) number = count++;
  return coarse;
}

HostMatrix direct(const HostMatrix& a, const HostMatrix& strong, const CoarsePoints& coarse) {
  return next_pass(a, strong, injection(a.height(), coarse));
}

HostMatrix multipass(const HostMatrix& a, const HostMatrix& strong, const CoarsePoints& coarse) {
  return completed(a, strong, injection(a.height(), coarse));
}

HostMatrix extended_i(const HostMatrix& a, const HostMatrix& strong, const CoarsePoints& coarse) {
  return spreading(a, strong, coarse, Spread::own_and_back);
}

HostMatrix extended(const HostMatrix& a, const HostMatrix& strong, const CoarsePoints& coarse) {
  return spreading(a, strong, coarse, Spread::own);
}

HostMatrix classical(const HostMatrix& a, const HostMatrix& strong, const CoarsePoints& coarse) {
  return completed(a, strong, spreading(a, strong, coarse, Spread::shared));
}

HostMatrix decoupled(HostMatrix a, const std::vector<int>& components) {
  for (GlobalIndex i = 0; i < a.height(); ++i) {
    HostRow kept;
    for (const auto& [j, value] : a.rows[i]) {
      if (components[i] == components[j]) kept[j] = value;
    }
    a.rows[i] = kept;
  }
  return a;
}

Numbers smoother_diagonal(const HostMatrix& a, bool l1) {
  Numbers diagonal;
  for (GlobalIndex i = 0; i < a.height(); ++i) {
    double magnitude = 0;
    for (const auto& [j, value] : a.rows[i]) magnitude += l1 || j == i ? std::abs(value) : 0;
    diagonal.push_back(std::copysign(magnitude, a.rows[i].at(i)));
  }
  return diagonal;
}

void Multigrid::set_matrix(const HostMatrix& finest) {
  a = {finest};
  for (const HostMatrix& up : p) a.push_back(transposed(up) * a.back() * up);
}

Numbers Multigrid::cycle(const Numbers& b, std::size_t level) const {
  const HostMatrix& matrix = a[level];
  if (level == p.size() && solves_coarsest) return dense_solution(matrix, b);
  const Numbers diagonal = smoother_diagonal(matrix, l1);
  Numbers x(b.size());
  const auto sweep = [&](double weight) {
    const Numbers residual = b - matrix * x;
    for (std::size_t i = 0; i < x.size(); ++i) x[i] += weight * residual[i] / diagonal[i];
  };
  std::for_each(weights.begin(), weights.end(), sweep);
  if (level < p.size()) x = x + p[level] * cycle(transposed(p[level]) * (b - matrix * x), level + 1);
  std::for_each(weights.rbegin(), weights.rend(), sweep);
  return x;
}

}  // namespace cairn::reference
