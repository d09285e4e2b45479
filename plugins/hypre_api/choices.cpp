#include "plugins/hypre_api/choices.hpp"

#include <algorithm>
#include <functional>
#include <limits>
#include <vector>

namespace cairn::hypre_api {
namespace {

using Values = std::function<bool(double)>;
constexpr double most = std::numeric_limits<double>::max();

Values between(double low, double high) {
  return [=](double value) { return low <= value && value <= high; };
}

Values from(double low) { return between(low, most); }

Values any() { return from(-most); }

Values is(std::initializer_list<int> numbers) {
  return [list = std::vector<int>(numbers)](double value) { return std::count(list.begin(), list.end(), value) > 0; };
}

// The first row that holds a value applies.
struct Row {
  std::string_view setting;
  Values holds;
  Translation translation;
};

constexpr const char* mirrored_sweeps = "smoother=gauss_seidel sweep_direction=mirrored";
constexpr const char* symmetric_sweeps = "smoother=gauss_seidel sweep_direction=symmetric";
constexpr const char* true_residual = "the 2-norm of the true residual, relative to b";
constexpr Translation aggressive_truncation{"", "a truncation of their own for aggressive levels",
                                            "truncation_factor and max_interpolation_entries on all levels"};

const std::vector<Row> table = {
    {"CoarsenType", is({8, 9}), {"coarsening=pmis"}},
    {"CoarsenType", is({10}), {"coarsening=hmis"}},
    {"CoarsenType", is({0, 7}), {"coarsening=pmis", "CLJP coarsening", nullptr, true}},
    {"CoarsenType", is({1, 3}), {"coarsening=hmis", "Ruge-Stueben coarsening", nullptr, true}},
    {"CoarsenType", is({11}), {"coarsening=hmis", "one pass of Ruge-Stueben coarsening"}},
    {"CoarsenType", is({6}), {"coarsening=hmis", "Falgout coarsening", nullptr, true}},
    {"CoarsenType", is({21, 22}), {"coarsening=hmis", "CGC coarsening", nullptr, true}},
    {"MeasureType", is({1}), {}},
    {"MeasureType", is({0}), {"", "measures from each rank's own rows", "measures from all rows"}},
    {"StrongThreshold", between(0, 1), {"strength_threshold=%"}},
    {"MaxRowSum", between(0, 1), {"max_row_sum=%"}},
    {"MaxLevels", between(1, 50), {"max_levels=%"}},
    {"MaxLevels", from(51), {"max_levels=50", "so many levels"}},
    {"MaxCoarseSize", between(1, 2000), {"max_coarse_rows=%"}},
    {"MaxCoarseSize", from(2001), {"max_coarse_rows=2000", "so large a dense level"}},
    {"MinCoarseSize", is({0, 1}), {}},
    {"MinCoarseSize", from(2), {"", "a least size of the coarsest level", "max_coarse_rows alone"}},
    {"AggNumLevels", between(0, 25), {"aggressive_levels=%"}},
    {"AggNumLevels", from(26), {"aggressive_levels=25", "so many aggressive levels"}},
    {"NumPaths", is({1}), {}},
    {"NumPaths", from(2), {"", "aggressive coarsening by several paths", "one path"}},
    {"NumFunctions", between(1, 64), {"unknowns_per_node=%"}},
    {"Nodal", is({0}), {}},
    {"Nodal", any(), {"", "nodal coarsening", "a coarsening of each kind of unknown"}},

    {"InterpType", is({0}), {"interpolation=classical"}},
    {"InterpType", is({3}), {"interpolation=direct"}},
    {"InterpType", is({6, 17}), {"interpolation=extended_i"}},
    {"InterpType", is({14, 16}), {"interpolation=extended"}},
    {"InterpType", is({100}), {"interpolation=one_point"}},
    {"InterpType", is({1}), {"interpolation=classical", "least-squares interpolation"}},
    {"InterpType", is({2}), {"interpolation=classical", "hyperbolic interpolation"}},
    {"InterpType", is({10, 11}), {"interpolation=classical", "block interpolation"}},
    {"InterpType", is({15}), {"interpolation=direct", "adaptive weights"}},
    {"InterpType", is({4, 5}), {"interpolation=extended_i", "multipass interpolation on every level"}},
    {"InterpType", is({7}), {"interpolation=extended_i", "extended+i only without a common neighbour"}},
    {"InterpType", is({8, 9}), {"interpolation=extended_i", "standard interpolation"}},
    {"InterpType", is({12, 13}), {"interpolation=extended_i", "FF interpolation"}},
    {"InterpType", is({18}), {"interpolation=extended_i", "extended+e interpolation"}},
    {"TruncFactor", between(0, 1), {"truncation_factor=%"}},
    {"PMaxElmts", from(0), {"max_interpolation_entries=%"}},
    {"AggInterpType", is({1, 3, 5, 6}), {"aggressive_interpolation=two_stage"}},
    {"AggInterpType", is({4, 8, 9}), {"aggressive_interpolation=multipass"}},
    {"AggInterpType", is({2}), {"aggressive_interpolation=two_stage", "two stages of standard interpolation"}},
    {"AggInterpType", is({7}), {"aggressive_interpolation=two_stage", "two stages of extended+e interpolation"}},
    {"AggTruncFactor", between(0, 1), aggressive_truncation},
    {"AggP12TruncFactor", between(0, 1), aggressive_truncation},
    {"AggPMaxElmts", from(0), aggressive_truncation},
    {"AggP12MaxElmts", from(0), aggressive_truncation},
    {"Restriction", is({0}), {"restriction=transpose"}},
    {"Restriction", is({1, 2}), {"restriction=air air_distance=%", "ideal restriction by local solves"}},
    {"NonGalerkinTol", is({0}), {}},
    {"NonGalerkinTol", from(0), {"", "sparsified coarse matrices", "Galerkin products"}},
    {"KeepTranspose", is({1}), {}},
    {"KeepTranspose", is({0}), {"", "restriction through P itself", "a stored transpose"}},
    {"RAP2", is({0}), {}},
    {"RAP2", is({1}), {"", "a Galerkin product in two steps", "one triple product"}},
    {"ModuleRAP2", is({0}), {}},
    {"ModuleRAP2", is({1}), {"", "a Galerkin product by general kernels", "one triple product"}},

    {"CycleType", is({1}), {"cycle=v"}},
    {"CycleType", is({2}), {"cycle=w"}},
    {"FCycle", is({0}), {}},
    {"FCycle", is({1}), {"cycle=f"}},
    {"NumSweeps", between(1, 10), {"sweeps=% coarse_sweeps=%"}},
    {"NumSweeps", from(11), {"sweeps=10 coarse_sweeps=10", "so many sweeps"}},
    {"DownSweeps", between(0, 10), {"down_sweeps=%"}},
    {"DownSweeps", from(11), {"down_sweeps=10", "so many sweeps"}},
    {"UpSweeps", between(0, 10), {"up_sweeps=%"}},
    {"UpSweeps", from(11), {"up_sweeps=10", "so many sweeps"}},
    {"CoarsestSweeps", between(1, 100), {"coarsest_sweeps=%"}},
    {"RelaxType", is({0, 7}), {"smoother=jacobi"}},
    {"RelaxType", is({18}), {"smoother=l1_jacobi"}},
    {"RelaxType", is({16}), {"smoother=chebyshev"}},
    {"RelaxType", is({11}), {"smoother=two_stage_gauss_seidel"}},
    {"RelaxType", is({12}), {"smoother=two_stage_gauss_seidel", "two inner steps of two-stage Gauss-Seidel"}},
    {"RelaxType", is({1, 2}), {mirrored_sweeps, "sequential Gauss-Seidel"}},
    {"RelaxType", is({3, 4, 5}), {mirrored_sweeps, "hybrid Gauss-Seidel"}},
    {"RelaxType", is({13, 14}), {mirrored_sweeps, "l1 Gauss-Seidel"}},
    {"RelaxType", is({6}), {symmetric_sweeps, "hybrid symmetric Gauss-Seidel"}},
    {"RelaxType", is({8, 88, 89}), {symmetric_sweeps, "symmetric l1 Gauss-Seidel"}},
    {"RelaxType", is({15}), {"smoother=chebyshev", "CG as a smoother"}},
    {"RelaxType", is({17}), {"smoother=jacobi sweep_order=fc", "FCF-Jacobi"}},
    {"CoarsestRelaxType", is({9, 19, 98, 99, 198, 199}), {"coarse_solver=dense"}},
    {"CoarsestRelaxType", between(0, 89), {"coarse_solver=dense", "a smoother of its own on the coarsest level"}},
    {"RelaxOrder", is({0}), {"sweep_order=all"}},
    {"RelaxOrder", is({1}), {"sweep_order=fc"}},
    {"RelaxWt", between(-most, 0), {"smoother_weight=auto"}},
    {"RelaxWt", between(0, 2), {"smoother_weight=%"}},
    {"OuterWt", is({1}), {}},
    {"OuterWt", any(), {"", "an outer weight", "smoother_weight alone"}},
    {"ChebyOrder", between(1, 8), {"chebyshev_degree=%"}},
    {"ChebyEigEst", between(1, 50), {"eigenvalue_steps=%"}},
    {"ChebyEigEst", is({0}), {"eigenvalue_steps=10", "Gershgorin's bound"}},
    {"ChebyFraction", between(0, 1), {"", "a given part of the spectrum", "a part that it chooses"}},
    {"SmoothType", between(3, 19), {"", "a smoother for the first levels", "ILU(0) if SmoothNumLevels is set"}},
    {"SmoothNumLevels", is({0}), {}},
    {"SmoothNumLevels", from(1), {"smoother=ilu", "another smoother on the first levels"}},

    {"SpGemmUseVendor", is({0}), {"provider=cairn"}},
    {"SpGemmUseVendor", is({1}), {"provider=vendor"}},
    {"SpMVUseVendor", is({0}), {}},
    {"SpMVUseVendor", is({1}), {"", "a vendor for this product alone", "the provider of SpGemmUseVendor"}},
    {"SpTransUseVendor", is({0}), {}},
    {"SpTransUseVendor", is({1}), {"", "the vendor's transpose", "its own"}},
    {"UseGpuRand", any(), {"", "a choice of random numbers", "a hash of each row's number"}},

    {"KDim", between(1, 200), {"restart=%"}},
    {"KDim", from(201), {"restart=200", "so long a basis"}},
    {"MinIter", is({0}), {}},
    {"MinIter", from(1), {"", "a least number of iterations", "the tolerance alone"}},
    {"TwoNorm", is({0}), {"", "the preconditioner's norm", true_residual}},
    {"TwoNorm", any(), {}},
    {"RelChange", is({0}), {}},
    {"RelChange", any(), {"", "a test of the change in x", true_residual}},
    {"StopCrit", is({0}), {}},
    {"StopCrit", any(), {"", "an absolute reading of Tol", true_residual}},
    {"RecomputeResidual", is({0}), {"", "trust in the method's own estimate", true_residual}},
    {"RecomputeResidual", any(), {}},
    {"SkipRealResidualCheck", is({0}), {}},
    {"SkipRealResidualCheck", any(), {"", "trust in the method's own estimate", true_residual}},
    {"Logging", any(), {}},  // Cairn always keeps the iterations and the residual
};

}  // namespace

const Translation* translation_of(std::string_view setting, double value) {
  const auto row = std::find_if(table.begin(), table.end(), [&](const Row& candidate) {
    return candidate.setting == setting && candidate.holds(value);
  });
  return row == table.end() ? nullptr : &row->translation;
}

}  // namespace cairn::hypre_api
