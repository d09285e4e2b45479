#include "device/stream_order.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <exception>
#include <string>

#include "device/stream_transport.hpp"

namespace cairn {
namespace {

// Making one takes far longer than a solve, so it is kept with the ranks, for all their contexts.
struct Connection {
  std::string device;
  std::shared_ptr<StreamTransport> transport;
  bool has_been_declined = false;
  bool is_in_use = false;
};

Connection& connection_of(const Context& context) {
  std::shared_ptr<void>& kept = context.ranks().attachment();
  if (!kept) kept = std::make_shared<Connection>();
  return *static_cast<Connection*>(kept.get());
}

bool each_has_its_own_device(const Communicator& ranks, const std::string& device) {
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  std::vector<Count> places(ranks.size());
  const auto own = static_cast<Count>(std::hash<std::string>{}(machine.data() + device) >> 1);
  places[ranks.rank()] = own;
  ranks.all_reduce(places.data(), ranks.size(), Communicator::Reduction::max);
  return !ranks.any(std::count(places.begin(), places.end(), own) > 1);
}

// Whether each holds on some rank.
struct Poll {
  bool refuses, demands, has_no_gpu, lacks_connection, has_not_tried;
};

Poll poll(const Communicator& ranks, const Connection& connection, const std::string& device) {
  const bool is_known = connection.device == device;
  std::array<Count, 5> some{ranks.transport() == Transport::mpi, ranks.transport() == Transport::nccl, device.empty(),
                            !is_known || !connection.transport, !is_known || !connection.has_been_declined};
  ranks.all_reduce(some.data(), some.size(), Communicator::Reduction::max);
  return {some[0] != 0, some[1] != 0, some[2] != 0, some[3] != 0, some[4] != 0};
}

void open(Context& context, Connection& connection, bool is_demanded) {
  const Communicator& ranks = context.ranks();
  connection = {context.runtime().device_address(), nullptr};
  std::string obstacle;
  if (is_demanded || each_has_its_own_device(ranks, connection.device)) {
    connection.transport = context.runtime().open_transport(ranks, obstacle);
  }
  connection.has_been_declined = !connection.transport;
  if (!is_demanded || connection.transport) return;
  ranks.together([&] {
    if (!obstacle.empty()) throw Error(Status::device_error, "transport=nccl failed: ", obstacle);
  });
}

}  // namespace

bool StreamOrder::connect(Context& context) {
  if (context.ranks().alone()) return false;
  Connection& connection = connection_of(context);
  connection.is_in_use = false;
  const Poll some = poll(context.ranks(), connection, context.runtime().device_address());
  if (some.demands && some.refuses) throw Error(Status::invalid_input, "the ranks differ in the option 'transport'");
  if (some.demands && some.has_no_gpu) throw Error(Status::invalid_input, "transport=nccl needs a GPU on every rank");
  if (some.refuses || some.has_no_gpu) return false;
  if (some.lacks_connection) {
    if (!some.demands && !some.has_not_tried) return false;
    open(context, connection, some.demands);
  }
  return connection.is_in_use = connection.transport != nullptr;
}

bool StreamOrder::is_connected(const Context& context) {
  return !context.ranks().alone() && connection_of(context).is_in_use;
}

StreamOrder::StreamOrder(Context& context, bool wanted)
    : context_(context),
      holds_(wanted && context.stream_transport_ == nullptr),
      exceptions_(std::uncaught_exceptions()) {
  if (!holds_) return;
  StreamTransport* const transport = connection_of(context).transport.get();
  if (transport == nullptr) throw Error(Status::device_error, "a call from within the solve has broken its transport");
  context.runtime().listen_while_waiting([&ranks = context.ranks()] { ranks.heed_failures(); });
  context.stream_transport_ = transport;
}

StreamOrder StreamOrder::after_meeting(Context& context, bool wanted) {
  if (wanted) context.ranks().meet();
  return {context, wanted};
}

StreamOrder::~StreamOrder() {
  if (!holds_) return;
  context_.stream_transport_ = nullptr;
  context_.runtime().listen_while_waiting({});
  if (std::uncaught_exceptions() > exceptions_) connection_of(context_).transport.reset();
}

std::function<void()> StreamOrder::record(const std::function<void()>& work) const {
  const Communicator& ranks = context_.ranks();
  if (ranks.alone()) return context_.timers().enabled() ? work : context_.runtime().record(work);
  if (!holds_ || ranks.any(context_.timers().enabled())) return work;
  const std::function<void()> replay = context_.stream_transport_->record(context_.runtime(), work);
  return ranks.any(!replay) ? work : replay;
}

}  // namespace cairn
