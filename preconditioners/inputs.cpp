#include "preconditioners/inputs.hpp"

#include "device/launch.hpp"
#include "parcsr/vector.hpp"
#include "preconditioners/inputs_kernels.hpp"
#include "utilities/agreement.hpp"

namespace cairn {

void set_coordinates(Context& context, Hints& hints, int dimensions, const Array<double>& coordinates) {
  require_agreement(context.ranks(), dimensions, "the dimensions of the coordinates");
  finite_magnitude(context, coordinates, "the array of coordinates");
  hints.coordinates = {dimensions, coordinates};
}

void set_components(Context& context, Hints& hints, const Array<Index>& components) {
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
  hints.component_count = partition.global_size() == 0 ? 0 : largest + 1;
  hints.components = components;
}

void set_near_null_space(Context& context, Hints& hints, const std::vector<Array<double>>& vectors) {
  const auto count = static_cast<int>(vectors.size());
  require_agreement(context.ranks(), count, "the number of near-null-space vectors");
  const auto rows = static_cast<Index>(vectors.empty() ? 0 : vectors.front().size());
  Array<double> values;
  context.ranks().together([&] { values = Array<double>(context, Count{rows} * count); });
  for (int k = 0; k < count; ++k) {
    const std::string name = concatenate("near-null-space vector ", k);
    if (finite_magnitude(context, vectors[k], name.c_str()) == 0) throw Error(Status::invalid_input, name, " is zero");
    launch(context, rows, CopyStrided{vectors[k], 1, values + k, count});
  }
  hints.near_null_space = {count, values};
}

void check_hints(Context& context, const Hints& hints, const Partition& rows, const SetupOptions& options) {
  const auto require_rows = [&](Count given, Count columns, const char* what) {
    if (columns > 0 && given != columns * rows.local_size()) {
      throw Error(Status::invalid_input, what, " for ", given / columns, " rows, but rank ", context.ranks().rank(),
                  " owns ", rows.local_size());
    }
  };
  context.ranks().together([&] {
    const auto& [dimensions, coordinates] = hints.coordinates;
    require_rows(coordinates.size() * options.unknowns_per_node, dimensions,
                 concatenate("with unknowns_per_node=", options.unknowns_per_node, " there are coordinates").c_str());
    require_rows(hints.near_null_space.values.size(), hints.near_null_space.columns, "the near-null space is");
    require_rows(hints.components.size(), hints.component_count > 0 ? 1 : 0, "there are components");
  });
}

}  // namespace cairn
