// The ranks of an MPI communicator.
#pragma once

#include "utilities/mpi_traffic.hpp"

namespace cairn {

class MpiCommunicator : public Communicator {
 public:
  // Collective. MPI counts in int, so a segment travels in pieces of at most `piece_bytes`.
  explicit MpiCommunicator(MPI_Comm communicator, std::size_t piece_bytes = std::size_t{1} << 30);

  int rank() const override { return traffic_->rank(); }
  int size() const override { return traffic_->size(); }
  int rank_on_node() const override { return traffic_->rank_on_node(); }
  bool offers_device_buffers(std::string_view backend) const override;
  std::shared_ptr<void>& attachment() const override { return traffic_->attachment(); }

  void all_reduce(double* values, int count, Reduction reduction) const override;
  void all_reduce(Count* values, int count, Reduction reduction) const override;
  Count scan(Count* values, int count) const override;

  Delivery deliver(const Count* numbers, const std::vector<Segment>& sends) const override;
  std::unique_ptr<Messages> prepare(const void* outgoing, const std::vector<Segment>& sends, void* incoming,
                                    const std::vector<Segment>& receives, std::size_t item_bytes) const override;

  void collectively(const std::function<void()>& work) const override { traffic_->collectively(work); }
  void heed_failures() const override { traffic_->heed_failures(); }
  void raise_first(const std::optional<Error>& error) const override { traffic_->raise_first(error); }

 private:
  std::shared_ptr<MpiTraffic> traffic_;
  std::size_t piece_bytes_;
};

}  // namespace cairn
