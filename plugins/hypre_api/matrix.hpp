// A ParCSR matrix: a cairn_matrix, and a copy on the host from a change until the next assembly.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "plugins/hypre_api/host_rows.hpp"
#include "plugins/hypre_api/vector.hpp"

struct hypre_ParCSRMatrix_struct {
  using Layout = cairn::hypre_api::Layout;
  using HostRows = cairn::hypre_api::HostRows;

  // Collective.
  hypre_ParCSRMatrix_struct(MPI_Comm communicator, cairn::IndexRange own_rows, cairn::IndexRange own_columns);

  MPI_Comm communicator() const { return communicator_; }
  const Layout& rows() const { return rows_; }
  const Layout& columns() const { return columns_; }
  const cairn::hypre_api::Team& team() const { return rows_.team(); }
  cairn::hypre_api::CallerMemory caller_memory() const { return {team(), location}; }

  void put(const cairn::FileEntry& entry, cairn::hypre_api::Update update);
  void fill(double value);
  // For reading.
  HostRows& host();

  // Collective. Each assembles first if any rank has changed an entry. The handle stays the same while the pattern
  // does, so solvers see new values.
  const std::shared_ptr<cairn_matrix>& assembled();
  const cairn_matrix* transpose();

  HYPRE_MemoryLocation location = cairn::hypre_api::default_location();  // of the caller's arrays

 private:
  HostRows::Csr download() const;
  void upload();

  MPI_Comm communicator_;
  Layout rows_, columns_;
  std::shared_ptr<cairn_matrix> handle_, transpose_;
  std::optional<HostRows> host_;
  std::vector<cairn::FileEntry> outbox_;
  bool changed_ = true;
};

namespace cairn::hypre_api {

using Matrix = hypre_ParCSRMatrix_struct;

}  // namespace cairn::hypre_api
