// The ranks of an MPI communicator.
#pragma once

#include <mpi.h>

#include "utilities/communicator.hpp"

namespace cairn {

bool mpi_is_running();

class MpiCommunicator final : public Communicator {
 public:
  // Collective. Works on a duplicate, so the caller's messages never meet ours. MPI counts in int, so a segment travels
  // in pieces of at most `piece_bytes`.
  explicit MpiCommunicator(MPI_Comm communicator, std::size_t piece_bytes = std::size_t{1} << 30);
  MpiCommunicator(const MpiCommunicator&) = delete;
  MpiCommunicator& operator=(const MpiCommunicator&) = delete;
  ~MpiCommunicator() override;

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  int rank_on_node() const override { return rank_on_node_; }

  void all_reduce(double* values, int count, Reduction reduction) const override;
  void all_reduce(Count* values, int count, Reduction reduction) const override;
  std::vector<Count> all_gather(Count value) const override;

  std::vector<Segment> announce(const std::vector<Segment>& sends) const override;
  void exchange(const void* outgoing, const std::vector<Segment>& sends, void* incoming,
                const std::vector<Segment>& receives, std::size_t item_bytes) const override;

  void raise_first(const std::optional<Error>& error) const override;

 private:
  MPI_Comm communicator_ = MPI_COMM_NULL;
  std::size_t piece_bytes_;
  int rank_ = 0, size_ = 1, rank_on_node_ = 0;
  mutable bool odd_announcement_ = false;
};

}  // namespace cairn
