#include "cli/load.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/petsc.hpp"
#include "formats/read.hpp"

namespace cli {
namespace {

using cairn::concatenate;
using formats::Dense;
using formats::Format;

struct File {
  File(const Ranks& ranks, const std::string& name)
      : source(formats::parse_source(name)), format(ranks.together([&] { return formats::identify(source); })) {}

  formats::Source source;
  Format format;
};

// Of a number that only the first rank has.
std::int64_t from_first(const Ranks& ranks, std::int64_t number) {
  return static_cast<std::int64_t>(ranks.max(ranks.rank() == 0 ? static_cast<double>(number) : 0));
}

template <class Read>
auto on_first_rank(const Ranks& ranks, const Read& read) {
  return ranks.together([&] { return ranks.rank() == 0 ? read() : decltype(read()){}; });
}

void require_square(const std::string& path, std::int64_t rows, std::int64_t columns) {
  if (rows == columns) return;
  throw Failure(CAIRN_INVALID_INPUT,
                concatenate(path, " holds a ", rows, " x ", columns, " matrix, which is not square"));
}

Share share_of_rows(const Ranks& ranks, const std::string& path, std::int64_t rows, int block_size) {
  if (rows % block_size == 0) return ranks.even_share(rows, block_size);
  throw Failure(CAIRN_INVALID_INPUT,
                concatenate("the ", rows, " rows of ", path, " do not divide into blocks of ", block_size));
}

void require_vectors(const std::string& what, Dense& whole, std::int64_t size, int most) {
  if (whole.rows == 1 && whole.columns == size) std::swap(whole.rows, whole.columns);
  if (whole.rows != size || whole.columns < 1 || whole.columns > most) {
    throw Failure(
        CAIRN_INVALID_INPUT,
        concatenate(what, " holds ", whole.rows, " x ", whole.columns, " values, but ",
                    most == 1 || whole.columns == 1 ? concatenate("a vector of ", size, " is needed")
                                                    : concatenate("1 to ", most, " vectors of ", size, " are needed")));
  }
  const auto bad = std::find_if(whole.values.begin(), whole.values.end(), [](double x) { return !std::isfinite(x); });
  if (bad != whole.values.end()) {
    throw Failure(CAIRN_INVALID_INPUT, concatenate(what, " has a value that is not finite in row ",
                                                   (bad - whole.values.begin()) % size + 1));
  }
}

// Only the first rank has `whole`.
std::vector<Vector> deal_vectors(Session& session, const std::string& what, Dense whole, std::int64_t local_size,
                                 int most) {
  const Ranks& ranks = session.ranks;
  const auto size = static_cast<std::int64_t>(ranks.sum(static_cast<double>(local_size)));
  const std::int64_t first = ranks.sum_before(local_size);
  ranks.run_together([&] {
    if (ranks.rank() == 0) return require_vectors(what, whole, size, most);
    whole.values.resize(size);
  });
  std::vector<Vector> vectors(from_first(ranks, whole.columns));
  double* column = whole.values.data();
  for (Vector& vector : vectors) {
    ranks.share(column, 0, ranks.rank() == 0 ? size : 0);
    vector = session.vector(local_size);
    ranks.run_together([&] { check(cairn_vector_set_values(vector.get(), column + first, CAIRN_MEMORY_HOST)); });
    if (ranks.rank() == 0) column += size;
  }
  return vectors;
}

// For vectors that a matrix's file may lack.
std::vector<Vector> deal_any(Session& session, const std::string& what, Dense whole, const Matrix& a, int most) {
  if (from_first(session.ranks, whole.columns) == 0) return {};
  return deal_vectors(session, what, std::move(whole), size(a, "local_rows"), most);
}

LoadedSystem load_native(Session& session, const std::string& path, Nodes nodes) {
  const auto read = [&](int block_size) {
    return make<Matrix>(cairn_matrix_read, session.context.get(), path.c_str(), block_size);
  };
  LoadedSystem system;
  system.a = read(nodes.unknowns_each);
  require_square(path, size(system.a, "rows"), size(system.a, "columns"));
  const auto as_read = static_cast<int>(size(system.a, "block_size"));
  if (size(system.a, "complex") != 0) return system;
  system.block_size = nodes.block_size(size(system.a, "rows"), as_read);
  if (system.block_size != as_read && session.ranks.size() > 1) system.a = read(system.block_size);
  return system;
}

// Each rank reads its own rows.
LoadedSystem load_petsc(Session& session, const formats::Source& source, Nodes nodes) {
  const Ranks& ranks = session.ranks;
  LoadedSystem system;
  Dense b;
  const formats::CsrRows rows = ranks.together([&] {
    formats::PetscFile file(source);
    require_square(source.path, file.rows(), file.columns());
    system.block_size = nodes.block_size(file.rows(), file.block_size());
    if (ranks.rank() == 0) b = file.read_right_hand_side();
    const Share own = share_of_rows(ranks, source.path, file.rows(), system.block_size);
    return file.read_rows(own.first, own.count);
  });
  const auto count = static_cast<std::int64_t>(rows.offsets.size()) - 1;
  system.a = make<Matrix>(cairn_matrix_create_csr, session.context.get(), count, count, rows.offsets.data(),
                          rows.columns.data(), rows.values.data(), 0, CAIRN_MEMORY_HOST);
  system.b = deal_any(session, "the b of " + source.path, std::move(b), system.a, most_right_hand_sides);
  return system;
}

// The first rank reads the file, and the library sends each entry to its owner.
LoadedSystem load_whole(Session& session, const File& file, Nodes nodes) {
  const Ranks& ranks = session.ranks;
  const std::string& path = file.source.path;
  formats::System whole = on_first_rank(ranks, [&] { return formats::read_system(file.source, file.format); });
  const formats::Sparse& a = whole.a;
  const std::int64_t rows = from_first(ranks, a.rows);
  require_square(path, rows, from_first(ranks, a.columns));
  LoadedSystem system;
  system.block_size = nodes.block_size(rows, static_cast<int>(from_first(ranks, whole.block_size)));
  const std::int64_t count = share_of_rows(ranks, path, rows, system.block_size).count;
  system.a = make<Matrix>(cairn_matrix_create_coo, session.context.get(), count, count,
                          static_cast<std::int64_t>(a.values.size()), a.row_indices.data(), a.column_indices.data(),
                          a.values.data(), 0, CAIRN_MEMORY_HOST);
  system.b = deal_any(session, "the b of " + path, std::move(whole.b), system.a, most_right_hand_sides);
  for (Vector& x : deal_any(session, "the x of " + path, std::move(whole.first_guess), system.a, 1)) {
    system.first_guess = std::move(x);
  }
  return system;
}

Dense read_on_first_rank(const Ranks& ranks, const File& file) {
  return on_first_rank(ranks, [&] { return formats::read_vectors(file.source, file.format); });
}

}  // namespace

int Nodes::block_size(std::int64_t rows, int stated_in_file) const {
  if (unknowns_each > 0) return unknowns_each;
  if (count == 0) return stated_in_file;
  return rows >= count && rows % count == 0 ? static_cast<int>(rows / count) : 1;
}

LoadedSystem load_system(Session& session, const std::string& path, Nodes nodes) {
  const File file(session.ranks, path);
  if (file.format == Format::native) return load_native(session, path, nodes);
  return file.format == Format::petsc ? load_petsc(session, file.source, nodes) : load_whole(session, file, nodes);
}

Matrix load_matrix(Session& session, const std::string& path) {
  session.progress.report("reading " + path);
  const Ranks& ranks = session.ranks;
  const File file(ranks, path);
  if (file.format == Format::native) return make<Matrix>(cairn_matrix_read, session.context.get(), path.c_str(), 1);
  const formats::Sparse a = on_first_rank(ranks, [&] { return formats::read_system(file.source, file.format); }).a;
  return make<Matrix>(
      cairn_matrix_create_coo, session.context.get(), ranks.even_share(from_first(ranks, a.rows), 1).count,
      ranks.even_share(from_first(ranks, a.columns), 1).count, static_cast<std::int64_t>(a.values.size()),
      a.row_indices.data(), a.column_indices.data(), a.values.data(), 0, CAIRN_MEMORY_HOST);
}

std::vector<Vector> load_complex_vectors(Session& session, const std::string& path, std::int64_t local_size, int most) {
  const bool holds_real_values =
      2.0 * static_cast<double>(count_rows(session, path)) == session.ranks.sum(static_cast<double>(local_size));
  std::vector<Vector> vectors = load_vectors(session, path, local_size / (holds_real_values ? 2 : 1), most);
  if (!holds_real_values) return vectors;
  for (Vector& vector : vectors) {
    const Vector real = std::exchange(vector, session.vector(local_size));
    session.ranks.run_together([&] {
      std::vector<double> values(local_size / 2), pairs(local_size);
      check(cairn_vector_get_values(real.get(), values.data(), CAIRN_MEMORY_HOST));
      for (std::size_t k = 0; k < values.size(); ++k) pairs[2 * k] = values[k];
      check(cairn_vector_set_values(vector.get(), pairs.data(), CAIRN_MEMORY_HOST));
    });
  }
  return vectors;
}

std::vector<Vector> load_vectors(Session& session, const std::string& path, std::int64_t local_size, int most) {
  session.progress.report("reading " + path);
  const File file(session.ranks, path);
  if (file.format != Format::native) {
    return deal_vectors(session, path, read_on_first_rank(session.ranks, file), local_size, most);
  }
  std::vector<cairn_vector*> handles(most);
  handles.resize(
      get<int>(cairn_vector_read_many, session.context.get(), path.c_str(), local_size, most, handles.data()));
  return {handles.begin(), handles.end()};
}

std::int64_t count_rows(Session& session, const std::string& path) {
  const File file(session.ranks, path);
  if (file.format != Format::native) return from_first(session.ranks, read_on_first_rank(session.ranks, file).rows);
  return size(make<Matrix>(cairn_matrix_read, session.context.get(), path.c_str(), 1), "rows");
}

}  // namespace cli
