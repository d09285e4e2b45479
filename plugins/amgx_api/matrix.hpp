// An uploaded matrix, and the handle that leads to it.
#pragma once

#include <optional>

#include "plugins/amgx_api/numbering.hpp"
#include "plugins/amgx_api/vector.hpp"

namespace cairn::amgx {

// The arguments of an upload. Sizes count blocks.
struct CallerRows {
  int rows, entries, block_height, block_width;
  const int* offsets;
  const void *columns, *values, *diagonal;
  cairn_type column_type = CAIRN_INT32;
};

// Block CSR in host memory, with each block by rows.
struct HostRows {
  int rows() const { return static_cast<int>(offsets.size()) - 1; }
  int entries() const { return offsets.back(); }

  int block_size = 1;
  std::vector<int> offsets = {0};
  Numbers columns;
  std::vector<double> values;
};

// Turns blocks by rows into blocks by columns, or back, if the mode keeps them by columns.
void reorder_blocks(const Mode& mode, HostRows& rows);

// Every function but size() and view() is collective.
class Matrix {
 public:
  // `renumber` may be empty.
  Matrix(const Mode& mode, Group on, const CallerRows& given, Precision precision, const Renumbering& renumber);

  void replace(const Mode& mode, const void* values, const void* diagonal);
  // Not collective. Has an array for each unknown of a node.
  void attach_geometry(const Mode& mode, const std::vector<const double*>& given);
  // With ascending columns, and the diagonal among them.
  HostRows download() const { return download(handle.get()); }
  HostRows download(const cairn_matrix* same_shape) const;

  std::int64_t size() const { return std::int64_t{rows} * block_size; }
  bool has_separate_diagonal() const { return merged_.has_value(); }
  // The vector's own array, as a vector of this matrix's ranks.
  Vector view(const AMGX_vector_handle_struct& vector, const char* name) const;

  Group group;
  Owned<cairn_matrix> handle;
  int rows, entries, block_size;
  std::int64_t first_row = 0;
  std::vector<Vector> axes;  // the coordinates of the nodes, if they have as many as unknowns
  // What its handle holds now, which a later upload changes.
  std::shared_ptr<std::weak_ptr<Matrix>> latest;

 private:
  void merge_pattern(const CallerRows& given, Numbers& columns);
  void merge_values(Precision precision, const void* values, const void* diagonal);

  // Where the caller keeps the diagonal apart: the whole rows, each with its diagonal block first.
  std::optional<HostRows> merged_;
};

}  // namespace cairn::amgx

struct AMGX_matrix_handle_struct {
  // Throws before an upload.
  cairn::amgx::Matrix& uploaded() const;
  // Collective.
  void upload(const cairn::amgx::Group& group, const cairn::amgx::CallerRows& given,
              const cairn::amgx::Renumbering& renumber);
  void upload(const cairn::amgx::Group& group, cairn::amgx::HostRows rows, const cairn::amgx::Renumbering& renumber);
  void adopt(std::shared_ptr<cairn::amgx::Matrix> made);

  cairn::amgx::Mode mode;
  std::optional<cairn::amgx::Halo> halo = std::nullopt;
  std::shared_ptr<cairn::amgx::Matrix> matrix = nullptr;  // shared with the solvers that were set up with it
};
