#include <cairn_mpi.h>

#include <algorithm>
#include <numeric>

#include "plugins/amgx_api/ranks.hpp"

namespace cairn::amgx {
namespace {

bool mpi_is_running() {
  int started = 0, ended = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&ended);
  return started != 0 && ended == 0;
}

class MpiRanks final : public Ranks {
 public:
  explicit MpiRanks(MPI_Comm communicator) {
    MPI_Comm_dup(communicator, &own_);
    MPI_Comm_rank(own_, &rank_);
    MPI_Comm_size(own_, &size_);
  }
  MpiRanks(const MpiRanks&) = delete;
  MpiRanks& operator=(const MpiRanks&) = delete;
  ~MpiRanks() override {
    if (mpi_is_running()) MPI_Comm_free(&own_);
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  Owned<cairn_context> open(const std::string& backend) const override {
    return Owned<cairn_context>(get<cairn_context*>(cairn_context_create_mpi, backend.c_str(), own_));
  }

  double sum(double value) const override { return reduce(value, MPI_SUM); }
  double max(double value) const override { return reduce(value, MPI_MAX); }

  Numbers row_offsets(std::int64_t own_rows) const override {
    Numbers offsets(size_ + 1);
    MPI_Allgather(&own_rows, 1, MPI_INT64_T, &offsets[1], 1, MPI_INT64_T, own_);
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    return offsets;
  }

  std::vector<Numbers> exchange(const std::vector<Numbers>& lists) const override {
    std::vector<int> sent(size_), coming(size_);
    for (int other = 0; other < size_; ++other) sent[other] = static_cast<int>(lists[other].size());
    MPI_Alltoall(sent.data(), 1, MPI_INT, coming.data(), 1, MPI_INT, own_);
    std::vector<Numbers> arrived(coming.begin(), coming.end());
    std::vector<MPI_Request> requests;
    for (int other = 0; other < size_; ++other) {
      if (coming[other] > 0)
        MPI_Irecv(arrived[other].data(), coming[other], MPI_INT64_T, other, 0, own_, &requests.emplace_back());
      if (sent[other] > 0)
        MPI_Isend(lists[other].data(), sent[other], MPI_INT64_T, other, 0, own_, &requests.emplace_back());
    }
    MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
    return arrived;
  }

  std::string fetch(const std::string& text, int from) const override {
    constexpr std::size_t piece = 1 << 30;  // MPI counts in 32 bits
    if (from == 0) return text;
    const auto bytes = static_cast<std::size_t>(max(rank_ == from ? static_cast<double>(text.size()) : 0));
    std::string arrived(rank_ == 0 ? bytes : 0, '\0');
    for (std::size_t done = 0; done < bytes; done += piece) {
      const int count = static_cast<int>(std::min(piece, bytes - done));
      if (rank_ == from) MPI_Send(&text[done], count, MPI_CHAR, 0, 0, own_);
      if (rank_ == 0) MPI_Recv(&arrived[done], count, MPI_CHAR, from, 0, own_, MPI_STATUS_IGNORE);
    }
    return arrived;
  }

 private:
  double reduce(double value, MPI_Op operation) const {
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, operation, own_);
    return value;
  }

  void raise(const std::optional<Failure>& failure, int from) const override {
    const bool own = failure && rank_ == from;
    const auto code = static_cast<AMGX_RC>(max(own ? failure->code() : 0));
    std::string cause = own ? failure->what() : "";
    cause.resize(static_cast<std::size_t>(max(static_cast<double>(cause.size()))));
    MPI_Bcast(cause.data(), static_cast<int>(cause.size()), MPI_CHAR, from, own_);
    throw Failure(code, "on rank ", from, ", ", cause);
  }

  MPI_Comm own_ = MPI_COMM_NULL;
  int rank_ = 0, size_ = 1;
};

}  // namespace

std::shared_ptr<Ranks> join_ranks(void* communicator) {
  MPI_Comm given = *static_cast<MPI_Comm*>(communicator);
  if (!mpi_is_running() || given == MPI_COMM_NULL) refuse("MPI is not running, or the communicator is MPI_COMM_NULL");
  return std::make_shared<MpiRanks>(given);
}

void abort_all_ranks(int status) {
  std::fflush(nullptr);
  if (mpi_is_running()) MPI_Abort(MPI_COMM_WORLD, status);
  std::exit(status);
}

}  // namespace cairn::amgx
