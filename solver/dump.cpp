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

bool is_found_by_its_file(const std::string& input) {
  return input == "coordinates" || input == "near_null_space" || input == "components" || input == "pressure_weights";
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
  for (const auto& [name, value] : options_.nested) text += concatenate(name, "=", value, "\n");
  for (const auto& [name, input] : inputs_.all()) {
    if (!is_found_by_its_file(name)) text += concatenate("input=", name, "\n");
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
  write("null_space.mtx", null_space_);
  for (const auto& [name, input] : inputs_.all()) {
    const std::string file = name + ".mtx";
    if (const auto* vectors = std::get_if<TallMatrix>(&input)) write(file.c_str(), vectors->columns, vectors->values);
    if (const auto* labels = std::get_if<Labels>(&input)) write(file.c_str(), 1, labels->of_rows);
    if (const auto* given = std::get_if<SharedMatrix>(&input))
      write_ij_matrix(context_, folder.file(name.c_str()), **given);
  }

  ranks.together([&] {
    if (ranks.rank() != 0) return;
    WholeFileWriter file(folder.file("settings.txt"));
    file.write(dump_settings());
    file.commit();
  });
  folder.commit();
}

}  // namespace cairn
