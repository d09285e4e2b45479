#include "utilities/mpi_communicator.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <string>

namespace cairn {
namespace {

enum Tag { exchange_tag, even_announcement_tag, odd_announcement_tag };

void check(int result) {
  if (result == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(result, text.data(), &length);
  throw Error(Status::internal_error, "MPI failed: ", text.data());
}

MPI_Op operation_for(Communicator::Reduction reduction) {
  return reduction == Communicator::Reduction::sum ? MPI_SUM : MPI_MAX;
}

}  // namespace

bool mpi_is_running() {
  int started = 0, finished = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&finished);
  return started != 0 && finished == 0;
}

MpiCommunicator::MpiCommunicator(MPI_Comm communicator, std::size_t piece_bytes) : piece_bytes_(piece_bytes) {
  if (!mpi_is_running()) throw Error(Status::invalid_input, "MPI is not running; call MPI_Init first");
  if (communicator == MPI_COMM_NULL) throw Error(Status::invalid_input, "the communicator is MPI_COMM_NULL");
  int has_two_groups = 0;
  check(MPI_Comm_test_inter(communicator, &has_two_groups));
  if (has_two_groups != 0) throw Error(Status::invalid_input, "the communicator is an intercommunicator");

  check(MPI_Comm_dup(communicator, &communicator_));
  check(MPI_Comm_set_errhandler(communicator_, MPI_ERRORS_RETURN));
  check(MPI_Comm_rank(communicator_, &rank_));
  check(MPI_Comm_size(communicator_, &size_));
  MPI_Comm node = MPI_COMM_NULL;
  check(MPI_Comm_split_type(communicator_, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &node));
  check(MPI_Comm_rank(node, &rank_on_node_));
  check(MPI_Comm_free(&node));
}

MpiCommunicator::~MpiCommunicator() {
  if (mpi_is_running()) MPI_Comm_free(&communicator_);
}

void MpiCommunicator::all_reduce(double* values, int count, Reduction reduction) const {
  if (alone()) return;
  if (reduction == Reduction::max) {
    // MPI_MAX keeps or drops a NaN by the order of its operands, so the ranks could disagree.
    std::replace_if(
        values, values + count, [](double value) { return std::isnan(value); },
        std::numeric_limits<double>::infinity());
  }
  check(MPI_Allreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, operation_for(reduction), communicator_));
}

void MpiCommunicator::all_reduce(Count* values, int count, Reduction reduction) const {
  if (alone()) return;
  check(MPI_Allreduce(MPI_IN_PLACE, values, count, MPI_INT64_T, operation_for(reduction), communicator_));
}

std::vector<Count> MpiCommunicator::all_gather(Count value) const {
  std::vector<Count> values(size_);
  check(MPI_Allgather(&value, 1, MPI_INT64_T, values.data(), 1, MPI_INT64_T, communicator_));
  return values;
}

// The nonblocking consensus of Hoefler, Siebert and Lumsdaine: a rank joins a barrier once all its messages have been
// received, and listens until that barrier completes.
std::vector<Segment> MpiCommunicator::announce(const std::vector<Segment>& sends) const {
  // A rank can be one announcement ahead of another, but not two.
  odd_announcement_ = !odd_announcement_;
  const Tag tag = odd_announcement_ ? odd_announcement_tag : even_announcement_tag;
  std::vector<MPI_Request> requests;
  for (const Segment& send : sends) {
    check(MPI_Issend(&send.count, 1, MPI_INT64_T, send.rank, tag, communicator_, &requests.emplace_back()));
  }

  std::vector<Segment> receives;
  const auto listen_until_complete = [&] {
    for (int complete = 0; complete == 0;) {
      int arrived = 0;
      MPI_Status status;
      check(MPI_Iprobe(MPI_ANY_SOURCE, tag, communicator_, &arrived, &status));
      if (arrived != 0) {
        Segment& receive = receives.emplace_back(Segment{status.MPI_SOURCE, 0, 0});
        check(MPI_Recv(&receive.count, 1, MPI_INT64_T, receive.rank, tag, communicator_, MPI_STATUS_IGNORE));
      }
      check(MPI_Testall(static_cast<int>(requests.size()), requests.data(), &complete, MPI_STATUSES_IGNORE));
    }
  };
  listen_until_complete();
  requests.clear();
  check(MPI_Ibarrier(communicator_, &requests.emplace_back()));
  listen_until_complete();

  std::sort(receives.begin(), receives.end(), [](const Segment& a, const Segment& b) { return a.rank < b.rank; });
  Count first = 0;
  for (Segment& receive : receives) {
    receive.first = first;
    first += receive.count;
  }
  return receives;
}

void MpiCommunicator::exchange(const void* outgoing, const std::vector<Segment>& sends, void* incoming,
                               const std::vector<Segment>& receives, std::size_t item_bytes) const {
  std::vector<MPI_Request> requests;
  const auto post = [&](auto start_message, auto* buffer, const std::vector<Segment>& segments) {
    for (const Segment& segment : segments) {
      const std::size_t end = (segment.first + segment.count) * item_bytes;
      for (std::size_t offset = segment.first * item_bytes; offset < end; offset += piece_bytes_) {
        const auto bytes = static_cast<int>(std::min(piece_bytes_, end - offset));
        check(start_message(buffer + offset, bytes, MPI_BYTE, segment.rank, exchange_tag, communicator_,
                            &requests.emplace_back()));
      }
    }
  };
  post(MPI_Irecv, static_cast<char*>(incoming), receives);
  post(MPI_Isend, static_cast<const char*>(outgoing), sends);
  check(MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE));
}

void MpiCommunicator::raise_first(const std::optional<Error>& error) const {
  int first = error ? rank_ : size_;
  check(MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, communicator_));
  if (first == size_) return;

  std::string message = error ? error->what() : "";
  std::array<int, 2> header{error ? static_cast<int>(error->status()) : 0, static_cast<int>(message.size())};
  check(MPI_Bcast(header.data(), 2, MPI_INT, first, communicator_));
  const auto [status, length] = header;
  message.resize(length);
  check(MPI_Bcast(message.data(), length, MPI_CHAR, first, communicator_));
  throw Error(static_cast<Status>(status), message);
}

}  // namespace cairn
