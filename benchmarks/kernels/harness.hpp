// Times single kernels on the device's own clock. The bytes of each are its inputs read once and its output written
// once, and `of_copy` is their rate as a fraction of a plain copy's.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "parcsr/par_csr.hpp"

namespace cairn::kernels {

struct Settings {
  std::string backend = "auto";
  std::string problem = "lap7:160";
  Index rows = 10'000'000;
  Count copy_mib = 1024;
  double seconds = 0.2;
  // The rows that a family takes if it has a size of its own: that size, but at most `rows`.
  Index at_most(Index usual) const { return smaller(usual, rows); }
};

// Queues the work to be timed, and returns its bytes.
using Work = std::function<double()>;

class Harness {
 public:
  Harness(Context& context, const Settings& settings);

  Context& context() const { return context_; }
  const Settings& settings() const { return settings_; }
  void add(const std::string& name, const Work& work);

 private:
  Context& context_;
  Settings settings_;
  double copy_rate_ = 0;
};

// A constant of this type enrols a family of benchmarks, whose inputs are built only if it is chosen.
struct Family {
  using Add = void (*)(Harness& harness);
  Family(const char* name, Add add) { all().emplace(name, add); }
  static std::map<std::string, Add>& all();
};

double bytes_of(const Csr& matrix);
// In [0, 1), the same on any number of threads.
double uniform(std::uint64_t seed);
// A problem of the suite, such as "lap7:64".
ParCsr problem_matrix(Context& context, const std::string& name);

}  // namespace cairn::kernels
