#include "io/file_output.hpp"

#include <array>
#include <charconv>
#include <optional>

#include "io/ij_reader.hpp"
#include "parcsr/assembly/global_order.hpp"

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

// The first rank calls for each part in turn, so that none arrives before there is room for it.
void send_when_called(const Communicator& ranks, const std::vector<double>& part) {
  char call = 0;
  receive_from(ranks, 0, &call, 1);
  const auto count = static_cast<Count>(part.size());
  send_to(ranks, 0, &count, 1);
  send_to(ranks, 0, part.data(), count);
}

// `part` has the capacity already.
void call_for(const Communicator& ranks, int sender, std::vector<double>& part) {
  const char call = 0;
  send_to(ranks, sender, &call, 1);
  Count count = 0;
  receive_from(ranks, sender, &count, 1);
  part.resize(count);
  receive_from(ranks, sender, part.data(), count);
}

}  // namespace

void write_vector_file(const Communicator& ranks, const std::string& path, const HostVectors& columns,
                       bool is_complex) {
  const auto local_size = static_cast<Count>(columns.front().size());
  const Count size = ranks.sum(local_size), largest_part = ranks.max(ranks.rank() == 0 ? 0 : local_size);
  std::optional<WholeFileWriter> file;
  std::vector<double> part;
  ranks.together([&] {
    if (ranks.rank() != 0) return;
    part.reserve(largest_part);
    file.emplace(path).write(concatenate("%%MatrixMarket matrix array ", is_complex ? "complex" : "real", " general\n",
                                         is_complex ? size / 2 : size, " ", columns.size(), "\n"));
  });

  HeldFailure failure;
  const auto write = [&](const std::vector<double>& values) {
    failure.attempt([&] {
      for (std::size_t k = 0; k < values.size(); k += is_complex ? 2 : 1) {
        is_complex ? write_line(*file, values[k], values[k + 1]) : write_line(*file, values[k]);
      }
    });
  };
  if (file) {
    for (const std::vector<double>& column : columns) {
      write(column);
      for (int sender = 1; sender < ranks.size(); ++sender) {
        call_for(ranks, sender, part);
        write(part);
      }
    }
    failure.attempt([&] { file->commit(); });
  } else {
    for (const std::vector<double>& column : columns) send_when_called(ranks, column);
  }
  failure.raise(ranks);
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
