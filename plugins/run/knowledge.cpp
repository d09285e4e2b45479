#include "plugins/run/knowledge.hpp"

#include <charconv>
#include <sstream>

#include "plugins/hypre/parcsr.hpp"
#include "plugins/hypre_api/choices.hpp"

namespace cairn::takeover {
namespace {

using namespace plugin;

// Cairn's limits.
constexpr int most_functions = 64, most_vectors = 16;

std::vector<int> given_functions(hypre_ParAMGData* amg, const Preconditioner& cairn, HYPRE_Int rows) {
  hypre_IntArray* const given = hypre_ParAMGDataDofFunc(amg);
  if (given == nullptr || hypre_IntArrayData(given) == nullptr) return {};
  // hypre was never told where this array lies.
  cairn_memory memory = CAIRN_MEMORY_HOST;
  check(cairn_context_locate(cairn.context(), hypre_IntArrayData(given), &memory));
  std::vector<HYPRE_Int> functions(rows);
  hypre_TMemcpy(functions.data(), hypre_IntArrayData(given), HYPRE_Int, rows, HYPRE_MEMORY_HOST,
                memory == CAIRN_MEMORY_DEVICE ? HYPRE_MEMORY_DEVICE : HYPRE_MEMORY_HOST);
  return {functions.begin(), functions.end()};
}

// The program gives the rotations alone, since BoomerAMG interpolates the translations anyway.
void pass_on_modes(hypre_ParAMGData* amg, Preconditioner& cairn, HYPRE_Int rows, int functions) {
  const HYPRE_Int given = hypre_ParAMGInterpVectors(amg) != nullptr ? hypre_ParAMGNumInterpVectors(amg) : 0;
  if (given == 0 || functions + given > most_vectors) return;
  std::vector<std::vector<double>> translations(functions);
  std::vector<Values> modes;
  together(cairn.ranks(), [&] {
    for (int function = 0; function < functions; ++function) {
      translations[function].resize(rows);
      for (HYPRE_Int row = function; row < rows; row += functions) translations[function][row] = 1;
      modes.push_back({translations[function].data()});
    }
    for (HYPRE_Int k = 0; k < given; ++k) {
      modes.push_back(entries(hypre_ParAMGInterpVectors(amg)[k], "for interpolation", rows));
    }
  });
  cairn.set_near_null_space(modes, rows);
}

void follow(const char* setting, double value, Preconditioner& cairn) {
  const hypre_api::Translation* const translation = hypre_api::translation_of(setting, value);
  if (translation == nullptr) return;
  std::array<char, 32> number{};
  std::to_chars(number.data(), number.data() + number.size(), value);
  std::istringstream words(translation->options);
  for (std::string name, wanted; std::getline(words >> std::ws, name, '=') >> wanted;) {
    cairn.set_option(name.c_str(), wanted == "%" ? number.data() : wanted.c_str());
  }
}

}  // namespace

void pass_on_system(hypre_ParAMGData* amg, hypre_ParCSRMatrix* a, Preconditioner& cairn) {
  const auto functions = static_cast<int>(hypre_ParAMGDataNumFunctions(amg));
  if (functions > most_functions) refuse("the system has more than " + std::to_string(most_functions) + " functions");
  const HYPRE_Int rows = hypre_ParCSRMatrixNumRows(a);
  if (functions <= 1) return pass_on_modes(amg, cairn, rows, 1);

  const HYPRE_BigInt first = hypre_ParCSRMatrixFirstRowIndex(a);
  const auto in_turn = [&](HYPRE_Int row) { return static_cast<int>((first + row) % functions); };
  std::vector<int> kinds;
  together(cairn.ranks(), [&] { kinds = given_functions(amg, cairn, rows); });
  bool in_nodes = first % functions == 0 && rows % functions == 0;
  for (std::size_t row = 0; row < kinds.size(); ++row) in_nodes &= kinds[row] == in_turn(static_cast<HYPRE_Int>(row));
  if (on_all(cairn.ranks(), in_nodes)) {
    cairn.set_option("unknowns_per_node", std::to_string(functions).c_str());
    return pass_on_modes(amg, cairn, rows, functions);
  }
  for (auto row = static_cast<HYPRE_Int>(kinds.size()); row < rows; ++row) kinds.push_back(in_turn(row));
  cairn.set_components(kinds.data(), rows, CAIRN_MEMORY_HOST);
}

void follow_settings(hypre_ParAMGData* amg, Preconditioner& cairn) {
  constexpr int down = 1, up = 2;  // hypre's numbers for the ways of a cycle
  const std::pair<const char*, double> settings[] = {{"CoarsenType", hypre_ParAMGDataCoarsenType(amg)},
                                                     {"StrongThreshold", hypre_ParAMGDataStrongThreshold(amg)},
                                                     {"MaxRowSum", hypre_ParAMGDataMaxRowSum(amg)},
                                                     {"MaxLevels", hypre_ParAMGDataMaxLevels(amg)},
                                                     {"MaxCoarseSize", hypre_ParAMGDataMaxCoarseSize(amg)},
                                                     {"AggNumLevels", hypre_ParAMGDataAggNumLevels(amg)},
                                                     {"AggInterpType", hypre_ParAMGDataAggInterpType(amg)},
                                                     {"InterpType", hypre_ParAMGDataInterpType(amg)},
                                                     {"TruncFactor", hypre_ParAMGDataTruncFactor(amg)},
                                                     {"PMaxElmts", hypre_ParAMGDataPMaxElmts(amg)},
                                                     {"Restriction", hypre_ParAMGDataRestriction(amg)},
                                                     {"CycleType", hypre_ParAMGDataCycleType(amg)},
                                                     {"FCycle", hypre_ParAMGDataFCycle(amg)},
                                                     {"RelaxOrder", hypre_ParAMGDataRelaxOrder(amg)},
                                                     {"RelaxType", hypre_ParAMGDataGridRelaxType(amg)[down]},
                                                     {"RelaxWt", hypre_ParAMGDataUserRelaxWeight(amg)},
                                                     {"DownSweeps", hypre_ParAMGDataNumGridSweeps(amg)[down]},
                                                     {"UpSweeps", hypre_ParAMGDataNumGridSweeps(amg)[up]},
                                                     {"ChebyOrder", hypre_ParAMGDataChebyOrder(amg)},
                                                     {"SmoothNumLevels", hypre_ParAMGDataSmoothNumLevels(amg)}};
  for (const auto& [setting, value] : settings) follow(setting, value, cairn);
}

}  // namespace cairn::takeover
