#include "plugins/hypre_api/matrix.hpp"

#include <utility>

using namespace cairn;
using namespace cairn::hypre_api;

Matrix::hypre_ParCSRMatrix_struct(MPI_Comm communicator, IndexRange own_rows, IndexRange own_columns)
    : communicator_(communicator),
      rows_(team_of(communicator), own_rows, "row"),
      columns_(team_of(communicator), own_columns, "column") {}

void Matrix::put(const FileEntry& entry, Update update) {
  const Index column = columns_.global(entry.column);
  changed_ = true;
  if (!rows_.own().holds(entry.row)) return rows_.post(entry, update, outbox_);
  host().put(rows_.local(entry.row), column, entry.value, update);
}

void Matrix::fill(double value) {
  changed_ = true;
  host().fill(value);
}

HostRows& Matrix::host() { return host_ ? *host_ : host_.emplace(download()); }

HostRows::Csr Matrix::download() const {
  HostRows::Csr csr{std::vector<std::int64_t>(rows_.own().size() + 1), {}, {}};
  if (!handle_) return csr;
  std::int64_t entries = 0;
  check(cairn_matrix_get_size(handle_.get(), "local_nonzeros", &entries));
  csr.columns.resize(entries);
  csr.values.resize(entries);
  check(cairn_matrix_get_csr(handle_.get(), csr.offsets.data(), csr.columns.data(), csr.values.data(), 0,
                             CAIRN_MEMORY_HOST));
  return csr;
}

// Collective.
void Matrix::upload() {
  const HostRows::Csr& csr = host_->csr();
  if (handle_ && !team().ranks().any(host_->grown())) {
    return check(cairn_matrix_set_values(handle_.get(), csr.values.data(), CAIRN_MEMORY_HOST));
  }
  handle_ =
      make_owned<cairn_matrix>(cairn_matrix_create_csr, team().context(), rows_.own().size(), columns_.own().size(),
                               csr.offsets.data(), csr.columns.data(), csr.values.data(), 0, CAIRN_MEMORY_HOST);
}

const std::shared_ptr<cairn_matrix>& Matrix::assembled() {
  if (!team().ranks().any(changed_)) return handle_;
  const std::vector<FileEntry> inbox = rows_.deliver(std::exchange(outbox_, {}));
  team().ranks().together([&] {
    host();
    for (const FileEntry& entry : inbox) put(entry, Update::add);
  });
  upload();
  host_.reset();
  transpose_.reset();
  changed_ = false;
  return handle_;
}

const cairn_matrix* Matrix::transpose() {
  const cairn_matrix* matrix = assembled().get();
  if (!transpose_) transpose_ = make_owned<cairn_matrix>(cairn_matrix_transpose, matrix);
  return transpose_.get();
}
