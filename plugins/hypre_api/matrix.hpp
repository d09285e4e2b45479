// A ParCSR matrix: a builder, and the cairn_matrix of its latest assembly.
#pragma once

#include <memory>

#include "plugins/hypre_api/row_window.hpp"
#include "plugins/hypre_api/vector.hpp"

struct hypre_ParCSRMatrix_struct {
  using Layout = cairn::hypre_api::Layout;
  using Row = cairn::hypre_api::Row;

  // Collective.
  hypre_ParCSRMatrix_struct(MPI_Comm communicator, cairn::IndexRange own_rows, cairn::IndexRange own_columns);

  MPI_Comm communicator() const { return communicator_; }
  const Layout& rows() const { return rows_; }
  const Layout& columns() const { return columns_; }
  const cairn::hypre_api::RankGroup& group() const { return rows_.group(); }
  cairn_matrix_builder* builder() const { return builder_.get(); }

  void put(cairn_update update, const cairn_runs& runs, const double* values, cairn_memory memory);
  void fill(double value);

  // `row` counts from this rank's first. The first copy lies on the host until the next is made. The second lies where
  // the caller's arrays do, and outlasts other reading.
  Row row_on_host(cairn::Index row) { return window_.read(builder(), rows_, row); }
  Row row_for_caller(cairn::Index row);

  // Collective. Each assembles first if any rank has changed an entry. The handle stays the same while the pattern
  // does, so solvers see new values.
  const std::shared_ptr<cairn_matrix>& assembled();
  const cairn_matrix* transpose();

  HYPRE_MemoryLocation location = cairn::hypre_api::default_location();  // of the caller's arrays
  bool lends_row = false;

 private:
  // Room for a row, and for its number and length after the columns.
  Row room_for_caller(const cairn::hypre_api::MemorySpace& space, HYPRE_Int length);

  MPI_Comm communicator_;
  Layout rows_, columns_;
  std::shared_ptr<cairn_matrix_builder> builder_;
  std::shared_ptr<cairn_matrix> handle_, transpose_;
  bool changed_ = true, filled_from_device_ = false;
  cairn::hypre_api::RowWindow window_;
  struct {
    const cairn::hypre_api::MemorySpace* space = nullptr;
    std::size_t bytes = 0;
    std::shared_ptr<void> array;
  } lent_;
};

namespace cairn::hypre_api {

using Matrix = hypre_ParCSRMatrix_struct;

}  // namespace cairn::hypre_api
