#include "utilities/mpi_communicator.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "utilities/mpi_device_support.hpp"

namespace cairn {
namespace {

// A delivery adds the traffic's parity to its tag, since it may reach a rank that still listens for the last.
enum Tag { exchange_tag, delivery_tag };

MPI_Comm checked(MPI_Comm communicator) {
  if (!mpi_is_running())
    throw Error(Status::invalid_input, "MPI is not running; call this between MPI_Init and MPI_Finalize");
  if (communicator == MPI_COMM_NULL) throw Error(Status::invalid_input, "the communicator is MPI_COMM_NULL");
  int has_two_groups = 0;
  check_mpi(MPI_Comm_test_inter(communicator, &has_two_groups));
  if (has_two_groups != 0) throw Error(Status::invalid_input, "the communicator is an intercommunicator");
  return communicator;
}

class PersistentMessages final : public Messages {
 public:
  explicit PersistentMessages(MpiTraffic& traffic) : traffic_(traffic) {}

  void exchange(const std::function<void()>& meanwhile) override { traffic_.exchange(requests, meanwhile); }

  MpiRequests requests;

 private:
  MpiTraffic& traffic_;
};

}  // namespace

MpiCommunicator::MpiCommunicator(MPI_Comm communicator, std::size_t piece_bytes)
    : traffic_(MpiTraffic::on(checked(communicator))), piece_bytes_(piece_bytes) {}

bool MpiCommunicator::offers_device_buffers(std::string_view backend) const {
  return !alone() && mpi_is_running() && mpi_takes_device_buffers(backend);
}

void MpiCommunicator::all_reduce(double* values, int count, Reduction reduction) const {
  if (reduction == Reduction::max && !alone()) {
    // MPI_MAX keeps or drops a NaN by the order of its operands, so the ranks could disagree.
    std::replace_if(
        values, values + count, [](double value) { return std::isnan(value); },
        std::numeric_limits<double>::infinity());
  }
  traffic_->reduce(values, {count, true, reduction});
}

void MpiCommunicator::all_reduce(Count* values, int count, Reduction reduction) const {
  traffic_->reduce(values, {count, false, reduction});
}

Count MpiCommunicator::scan(Count* values, int count) const {
  const Count own = values[0];
  Count through_own = own;
  all_reduce(values, count, Reduction::sum);
  if (!alone()) check_mpi(MPI_Scan(&own, &through_own, 1, MPI_INT64_T, MPI_SUM, traffic_->communicator()));
  return through_own - own;
}

// The nonblocking consensus of Hoefler, Siebert and Lumsdaine: a rank joins a barrier once all its messages have been
// received, and listens until that barrier completes.
Delivery MpiCommunicator::deliver(const Count* numbers, const std::vector<Segment>& sends) const {
  if (alone()) return {};
  const int tag = delivery_tag + traffic_->parity();
  MpiRequests requests;
  for (const Segment& send : sends) {
    const int bytes = checked_index(send.count * static_cast<Count>(sizeof(Count)), "bytes of requests to one rank");
    check_mpi(MPI_Ssend_init(numbers + send.first, bytes, MPI_BYTE, send.rank, tag, traffic_->communicator(),
                             requests.add()));
  }
  std::map<int, std::vector<Count>> by_sender;
  const auto room = [&](int source, int bytes) {
    by_sender[source].resize(bytes / sizeof(Count));
    return by_sender[source].data();
  };
  const auto listen = [&] { traffic_->receive(tag, room); };
  Count barrier = 0;
  traffic_->exchange(requests, listen, listen);
  traffic_->reduce(&barrier, {1}, listen);

  Delivery delivery;
  for (const auto& [sender, run] : by_sender) {
    delivery.segments.push_back({sender, static_cast<Count>(delivery.numbers.size()), static_cast<Count>(run.size())});
    delivery.numbers.insert(delivery.numbers.end(), run.begin(), run.end());
  }
  return delivery;
}

std::unique_ptr<Messages> MpiCommunicator::prepare(const void* outgoing, const std::vector<Segment>& sends,
                                                   void* incoming, const std::vector<Segment>& receives,
                                                   std::size_t item_bytes) const {
  auto messages = std::make_unique<PersistentMessages>(*traffic_);
  MpiRequests& requests = messages->requests;
  const auto add = [&](auto make_request, auto* buffer, const std::vector<Segment>& segments) {
    for (const Segment& segment : segments) {
      const std::size_t end = (segment.first + segment.count) * item_bytes;
      for (std::size_t offset = segment.first * item_bytes; offset < end; offset += piece_bytes_) {
        const auto bytes = static_cast<int>(std::min(piece_bytes_, end - offset));
        check_mpi(make_request(buffer + offset, bytes, MPI_BYTE, segment.rank, exchange_tag, traffic_->communicator(),
                               requests.add()));
      }
    }
  };
  add(MPI_Recv_init, static_cast<char*>(incoming), receives);
  requests.receives = requests.all.size();
  add(MPI_Send_init, static_cast<const char*>(outgoing), sends);
  return messages;
}

}  // namespace cairn
