#include "parcsr/file_output.hpp"

#include <array>
#include <charconv>
#include <optional>

#include "parcsr/global_order.hpp"
#include "parcsr/ij_reader.hpp"

namespace cairn {
namespace {

// Each number in the fewest digits that read back to the same bits.
template <class... Numbers>
void write_line(WholeFileWriter& file, Numbers... numbers) {
  std::array<char, 32 * sizeof...(Numbers)> line;
  char* end = line.data();
  ((end = std::to_chars(end, &line.back(), numbers).ptr, *end++ = ' '), ...);
  end[-1] = '\n';
  file.write(std::string_view(line.data(), end - line.data()));
}

void write_values(WholeFileWriter& file, const std::vector<double>& values) {
  for (const double value : values) write_line(file, value);
}

// Returns, on the first rank, the `count` values of rank `sender`.
std::vector<double> pass_to_first(const Communicator& ranks, int sender, Count count, const std::vector<double>& own) {
  std::vector<double> received;
  ranks.together([&] { received.resize(ranks.rank() == 0 ? count : 0); });
  std::vector<Segment> sends, receives;
  if (count > 0 && ranks.rank() == sender) sends.push_back({0, 0, count});
  if (count > 0 && ranks.rank() == 0) receives.push_back({sender, 0, count});
  ranks.exchange(own.data(), sends, received.data(), receives, sizeof(double));
  return received;
}

}  // namespace

void write_vector_file(const Communicator& ranks, const std::string& path, const HostVectors& columns) {
  const Partition partition(ranks, static_cast<Index>(columns.front().size()));
  const auto on_first_rank = [&](const auto& work) {
    ranks.together([&] {
      if (ranks.rank() == 0) work();
    });
  };
  std::optional<WholeFileWriter> file;
  on_first_rank([&] {
    file.emplace(path).write(
        concatenate("%%MatrixMarket matrix array real general\n", partition.global_size(), " ", columns.size(), "\n"));
  });
  for (const std::vector<double>& column : columns) {
    on_first_rank([&] { write_values(*file, column); });
    for (int sender = 1; sender < ranks.size(); ++sender) {
      const Count count = ranks.sum<Count>(ranks.rank() == sender ? partition.local_size() : 0);
      const auto part = pass_to_first(ranks, sender, count, column);
      on_first_rank([&] { write_values(*file, part); });
    }
  }
  on_first_rank([&] { file->commit(); });
}

void write_ij_matrix(Context& context, const std::string& stem, const ParCsr& matrix) {
  context.ranks().together([&] {
    const GlobalCsr rows = to_global_order(context, matrix);
    const std::vector<GlobalIndex> offsets = download(context, rows.offsets), columns = download(context, rows.columns);
    const std::vector<double> values = download(context, rows.values);
    WholeFileWriter file(ij_part_path(stem, context.ranks().rank()));
    write_line(file, matrix.rows.first(), matrix.rows.end() - 1, matrix.columns.first(), matrix.columns.end() - 1);
    for (Index row = 0; row < matrix.rows.local_size(); ++row) {
      for (GlobalIndex k = offsets[row]; k < offsets[row + 1]; ++k) {
        write_line(file, matrix.rows.first() + row, columns[k], values[k]);
      }
    }
    file.commit();
  });
}

}  // namespace cairn
