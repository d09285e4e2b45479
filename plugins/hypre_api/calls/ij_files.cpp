// Each rank reads and prints a file of its own, in the format of io/ij_reader.hpp.
#include <array>
#include <charconv>

#include "io/ij_reader.hpp"
#include "plugins/hypre_api/ij.hpp"

using namespace cairn;
using namespace cairn::hypre_api;

namespace {

// Collective.
IjReader open_part(const RankGroup& group, const char* stem, HYPRE_Int type, IjReader::Kind kind) {
  std::optional<IjReader> file;
  group.ranks().together([&] {
    require_parcsr(type, 3);
    file.emplace(ij_part_path(&argument(stem, 1), group.ranks().rank()), kind);
  });
  return std::move(*file);
}

// Collective. Calls put(entry, update): a file sets its own rank's rows, and adds to the others.
template <class Put>
void read_entries(const Layout& rows, IjReader& file, const Put& put) {
  rows.group().ranks().together([&] {
    while (const std::optional<FileEntry> entry = file.next()) {
      try {
        rows.global(entry->row);
        put(*entry, file.rows().holds(entry->row) ? CAIRN_UPDATE_SET : CAIRN_UPDATE_ADD);
      } catch (const Error& error) {
        file.fail(error.what());
      }
    }
  });
}

// Collective. Calls write(file).
template <class Write>
void print_part(const RankGroup& group, const char* stem, const Write& write) {
  group.ranks().together([&] {
    WholeFileWriter file(ij_part_path(&argument(stem, 2), group.ranks().rank()));
    write(file);
    file.commit();
  });
}

std::string range_text(IndexRange range) { return concatenate(range.first, " ", range.end - 1); }

// With all digits, so that it is read back exactly.
void end_line_with(WholeFileWriter& file, GlobalIndex index, double value) {
  std::array<char, 64> text{};
  char* const limit = text.data() + text.size() - 1;
  char* end = std::to_chars(text.data(), limit, index).ptr;
  *end++ = ' ';
  end = std::to_chars(end, limit, value, std::chars_format::scientific).ptr;
  *end++ = '\n';
  file.write({text.data(), static_cast<std::size_t>(end - text.data())});
}

}  // namespace

HYPRE_Int HYPRE_IJMatrixRead(const char* stem, MPI_Comm comm, HYPRE_Int type, HYPRE_IJMatrix* matrix) {
  return guard(__func__, [&] {
    create_on(comm, matrix, 4, [&](const auto& group) {
      IjReader file = open_part(*group, stem, type, IjReader::Kind::matrix);
      Matrix a(comm, file.rows(), file.columns());
      read_entries(a.rows(), file, [&](const FileEntry& entry, cairn_update update) {
        a.columns().global(entry.column);
        const auto row = static_cast<HYPRE_BigInt>(entry.row), column = static_cast<HYPRE_BigInt>(entry.column);
        a.put(update, {1, &row, nullptr, nullptr, &column}, &entry.value, CAIRN_MEMORY_HOST);
      });
      a.assembled();
      return a;
    });
  });
}

HYPRE_Int HYPRE_IJVectorRead(const char* stem, MPI_Comm comm, HYPRE_Int type, HYPRE_IJVector* vector) {
  return guard(__func__, [&] {
    create_on(comm, vector, 4, [&](const auto& group) {
      IjReader file = open_part(*group, stem, type, IjReader::Kind::vector);
      Vector x = Vector::for_ij({group, file.rows(), "row"});
      read_entries(x.rows(), file, [&](const FileEntry& entry, cairn_update update) {
        const auto row = static_cast<HYPRE_BigInt>(entry.row);
        x.put(update, 1, &row, &entry.value, CAIRN_MEMORY_HOST);
      });
      x.assemble();
      return x;
    });
  });
}

HYPRE_Int HYPRE_IJMatrixPrint(HYPRE_IJMatrix matrix, const char* stem) {
  return with_object(__func__, matrix, [&](Matrix& a) {
    print_part(a.group(), stem, [&](WholeFileWriter& file) {
      const IndexRange rows = a.rows().own_from_zero();
      file.write(range_text(rows) + " " + range_text(a.columns().own_from_zero()) + "\n");
      for (Index row = 0; row < rows.size(); ++row) {
        const std::string start = std::to_string(rows.first + row) + " ";
        const Row entries = a.row_on_host(row);
        for (HYPRE_Int k = 0; k < entries.length; ++k) {
          file.write(start);
          end_line_with(file, entries.columns[k], entries.values[k]);
        }
      }
    });
  });
}

HYPRE_Int HYPRE_IJVectorPrint(HYPRE_IJVector vector, const char* stem) {
  return with_object(__func__, vector, [&](Vector& x) {
    print_part(x.rows().group(), stem, [&](WholeFileWriter& file) {
      const IndexRange rows = x.rows().own();
      const double* const values = x.values();
      file.write(range_text(rows) + "\n");
      for (Count k = 0; k < rows.size(); ++k) end_line_with(file, rows.first + k, values[k]);
    });
  });
}
