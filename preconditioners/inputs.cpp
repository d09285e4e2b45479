#include "preconditioners/inputs.hpp"

#include <algorithm>
#include <array>

#include "options/names.hpp"
#include "parcsr/products/operations.hpp"
#include "parcsr/products/reshaping.hpp"
#include "parcsr/vector.hpp"
#include "preconditioners/inputs_kernels.hpp"
#include "utilities/agreement.hpp"

namespace cairn {
namespace {

struct KnownInput {
  const char* name;
  int most_vectors;  // 0 for a matrix
};

constexpr std::array<KnownInput, 11> known_inputs = {{{"coordinates", 3},
                                                      {"near_null_space", most_near_null_vectors},
                                                      {"components", 1},
                                                      {"pressure_weights", 1},
                                                      {"vertices", 3},
                                                      {"gradient", 0},
                                                      {"curl", 0},
                                                      {"edge_interpolation", 0},
                                                      {"face_interpolation", 0},
                                                      {"subspace", 0},
                                                      {"schur_matrix", 0}}};

const KnownInput& find_input(std::string_view dotted, bool as_matrix) {
  const std::string_view name = own_name(dotted);
  std::vector<std::string> names;
  for (const KnownInput& input : known_inputs) {
    names.emplace_back(input.name);
    if (name != input.name) continue;
    if (as_matrix == (input.most_vectors == 0)) return input;
    throw Error(Status::invalid_input, "the input '", dotted, "' takes ", as_matrix ? "vectors" : "a matrix");
  }
  throw Error(Status::invalid_input, "unknown input '", dotted, "'; the nearest name is '", nearest_name(name, names),
              "'");
}

template <class T>
const T& require_input(const Inputs& inputs, const char* name) {
  if (const T* input = inputs.find<T>(name)) return *input;
  throw Error(Status::invalid_input, "the preconditioner needs the input '", name, "'");
}

void require_rows(const char* name, Count given, const Partition& rows, const char* what) {
  if (given == rows.global_size()) return;
  throw Error(Status::invalid_input, "the input '", name, "' has ", given, " rows, but needs one for each of the ",
              rows.global_size(), " ", what);
}

}  // namespace

Inputs Inputs::of_part(std::string_view part, Inputs defaults) const {
  for (const auto& [name, value] : values_) {
    if (first_part(name) == part) defaults.set(name.substr(part.size() + 1), value);
  }
  return defaults;
}

Hints Inputs::hints() const {
  Hints hints;
  if (const auto* coordinates = find<TallMatrix>("coordinates")) hints.coordinates = *coordinates;
  if (const auto* vectors = find<TallMatrix>("near_null_space")) hints.near_null_space = *vectors;
  if (const auto* components = find<Labels>("components")) {
    hints.component_count = components->count;
    hints.components = components->of_rows;
  }
  return hints;
}

void set_vectors(Context& context, Inputs& inputs, std::string_view name, const std::vector<Array<double>>& vectors) {
  const auto count = static_cast<int>(vectors.size());
  const auto rows = static_cast<Index>(vectors.empty() ? 0 : vectors.front().size());
  Array<double> values;
  context.ranks().together([&] {
    if (const int most = find_input(name, false).most_vectors; count > most) {
      throw Error(Status::invalid_input, "the input '", name, "' has at most ", most, " vectors, not ", count);
    }
    values = Array<double>(context, Count{rows} * count);
  });
  const bool near_null = own_name(name) == "near_null_space";
  require_agreement(context.ranks(), count,
                    near_null ? "the number of near-null-space vectors" : "the number of vectors");
  if (count == 0) return inputs.erase(name);
  for (int k = 0; k < count; ++k) {
    const std::string which =
        near_null ? concatenate("near-null-space vector ", k) : concatenate("vector ", k, " of the input '", name, "'");
    if (finite_magnitude(context, vectors[k], which.c_str()) == 0 && near_null) {
      throw Error(Status::invalid_input, which, " is zero");
    }
    launch(context, rows, CopyStrided{vectors[k], 1, values + k, count});
  }
  if (own_name(name) != "components") return inputs.set(name, TallMatrix{count, values});
  const Array<Index> components(context, rows);
  launch(context, rows, TakeWholeNumbers{values, most_components, components});
  set_components(context, inputs, name, components);
}

void set_matrix(Inputs& inputs, std::string_view name, SharedMatrix matrix) {
  find_input(name, true);
  if (!matrix) return inputs.erase(name);
  inputs.set(name, std::move(matrix));
}

void set_coordinates(Context& context, Inputs& inputs, int dimensions, const Array<double>& coordinates) {
  require_agreement(context.ranks(), dimensions, "the dimensions of the coordinates");
  finite_magnitude(context, coordinates, "the array of coordinates");
  if (dimensions == 0) return inputs.erase("coordinates");
  inputs.set("coordinates", TallMatrix{dimensions, coordinates});
}

void set_components(Context& context, Inputs& inputs, std::string_view name, const Array<Index>& components) {
  const auto rows = static_cast<Index>(components.size());
  const Partition partition(context.ranks(), rows);
  const ComponentSurvey survey = reduce(context, rows, SurveyComponents{components, most_components});
  context.ranks().together([&] {
    if (survey.out_of_range.found()) {
      throw Error(Status::invalid_input, "the component of row ", partition.first() + survey.out_of_range.index,
                  " (counting from 0) is not between 0 and ", most_components - 1);
    }
  });
  const auto largest = static_cast<int>(context.ranks().max(Count{survey.largest.value}));
  if (partition.global_size() == 0) return inputs.erase(name);
  inputs.set(name, Labels{largest + 1, components});
}

void deal_hints(Context& context, Inputs& inputs, const Partition& rows, int unknowns_per_node) {
  const Communicator& ranks = context.ranks();
  if (ranks.alone()) return;
  const auto dealt = [&](const auto& numbers, int columns, int rows_each) {
    const Count wanted = Count{rows.local_size()} / rows_each * columns;
    return ranks.sum(numbers.size() - wanted) == 0 ? dealt_anew(context, numbers, wanted) : numbers;
  };
  for (const auto& [name, rows_each] : {std::pair{"coordinates", unknowns_per_node}, {"near_null_space", 1}}) {
    const auto* const given = inputs.find<TallMatrix>(name);
    if (given != nullptr) inputs.set(name, TallMatrix{given->columns, dealt(given->values, given->columns, rows_each)});
  }
  const auto* const labels = inputs.find<Labels>("components");
  if (labels != nullptr) inputs.set("components", Labels{labels->count, dealt(labels->of_rows, 1, 1)});
}

void check_hints(Context& context, const Hints& hints, const Partition& rows, int unknowns_per_node) {
  const auto require_own_rows = [&](Count given, Count columns, const char* what) {
    if (columns > 0 && given != columns * rows.local_size()) {
      throw Error(Status::invalid_input, what, " for ", given / columns, " rows, but rank ", context.ranks().rank(),
                  " owns ", rows.local_size());
    }
  };
  context.ranks().together([&] {
    const auto& [dimensions, coordinates] = hints.coordinates;
    require_own_rows(coordinates.size() * unknowns_per_node, dimensions,
                     concatenate("with unknowns_per_node=", unknowns_per_node, " there are coordinates").c_str());
    require_own_rows(hints.near_null_space.values.size(), hints.near_null_space.columns, "the near-null space is");
    require_own_rows(hints.components.size(), hints.component_count > 0 ? 1 : 0, "there are components");
  });
}

JoinedCsr matrix_input(Context& context, const Inputs& inputs, const char* name, const Partition& rows,
                       const char* what) {
  JoinedCsr matrix = join(*require_input<SharedMatrix>(inputs, name));
  require_rows(name, matrix.rows.global_size(), rows, what);
  if (matrix.rows == rows) return matrix;
  matrix = multiply(context, identity_between(context, rows, matrix.rows), matrix);
  matrix.local = compacted(context, matrix.local);
  return matrix;
}

TallMatrix vectors_input(Context& context, const Inputs& inputs, const char* name, const Partition& rows,
                         const char* what) {
  const auto& [columns, values] = require_input<TallMatrix>(inputs, name);
  require_rows(name, context.ranks().sum(values.size()) / columns, rows, what);
  return {columns, dealt_anew(context, values, Count{rows.local_size()} * columns)};
}

}  // namespace cairn
