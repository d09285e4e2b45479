// Writes a system with all that the solver was told of it. docs/files.md gives the format.
#include "io/draft_folder.hpp"
#include "io/file_output.hpp"
#include "io/text_file.hpp"
#include "solver/solver.hpp"

namespace cairn {
namespace {

constexpr int dump_format = 1;

HostVectors columns_of(Context& context, const Solver::Vectors& vectors) {
  HostVectors columns;
  for (const Array<double>& vector : vectors) columns.push_back(download(context, vector));
  return columns;
}

template <class Number>
HostVectors columns_of(Context& context, int count, const Array<Number>& row_by_row) {
  const std::vector<Number> values = download(context, row_by_row);
  HostVectors columns(count);
  for (std::size_t k = 0; count > 0 && k < values.size(); ++k) columns[k % count].push_back(values[k]);
  return columns;
}

Solver::Vectors list(const std::optional<Array<double>>& vector) {
  return vector ? Solver::Vectors{*vector} : Solver::Vectors{};
}

}  // namespace

std::string Solver::dump_settings() const {
  std::string text = concatenate("format=", dump_format, "\nversion=", CAIRN_VERSION, "\n");
  if (operator_) text += "left_out=the caller's operator\n";
  if (callers_preconditioner_) text += "left_out=the caller's preconditioner\n";
  if (term_) text += "left_out=the wells\n";
  for (const OptionDescription& option : describe_options()) {
    text += concatenate(option.name, "=", options_.get(option.name), "\n");
  }
  return text;
}

void Solver::dump(const std::string& path, const ParCsr& matrix, const std::optional<Array<double>>& b,
                  const std::optional<Array<double>>& x) const {
  const Communicator& ranks = context_.ranks();
  DraftFolder folder(ranks, path);
  write_ij_matrix(context_, folder.file("A"), matrix);

  const auto write = [&](const char* name, const auto&... source) {
    HostVectors columns;
    ranks.together([&] { columns = columns_of(context_, source...); });
    if (!columns.empty()) write_vector_file(ranks, folder.file(name), columns);
  };
  write("b.mtx", list(b));
  write("x.mtx", list(x));
  write("coordinates.mtx", hints_.coordinates.columns, hints_.coordinates.values);
  write("near_null_space.mtx", hints_.near_null_space.columns, hints_.near_null_space.values);
  write("components.mtx", hints_.component_count > 0 ? 1 : 0, hints_.components);
  write("null_space.mtx", null_space_);
  write("pressure_weights.mtx", list(pressure_weights_));

  ranks.together([&] {
    if (ranks.rank() != 0) return;
    WholeFileWriter file(folder.file("settings.txt"));
    file.write(dump_settings());
    file.commit();
  });
  folder.commit();
}

}  // namespace cairn
