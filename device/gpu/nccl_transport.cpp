// The stream's transport by NCCL or RCCL, compiled once for each vendor.
#include <algorithm>
#include <optional>
#include <vector>

#include "device/gpu/graph.hpp"
#include "device/gpu/libraries.hpp"
#include "device/gpu/nccl.hpp"
#include "device/stream_transport.hpp"

namespace cairn::CAIRN_VENDOR {
namespace {

using OwnStream = VendorHandle<Stream, CAIRN_GPU(StreamDestroy)>;

LaunchingRuntime& launching(Runtime& runtime) { return static_cast<LaunchingRuntime&>(runtime); }

class NcclTransport final : public StreamTransport {
 public:
  NcclTransport() : nccl_(Nccl::get()) {
    check(CAIRN_GPU(StreamCreateWithFlags)(aside_.out(), CAIRN_GPU(StreamNonBlocking)), "creating a stream");
    check(CAIRN_GPU(StreamCreateWithFlags)(captured_.out(), CAIRN_GPU(StreamNonBlocking)), "creating a stream");
    check(CAIRN_GPU(EventCreateWithFlags)(marker_.out(), CAIRN_GPU(EventDisableTiming)), "creating an event");
  }
  NcclTransport(const NcclTransport&) = delete;
  NcclTransport& operator=(const NcclTransport&) = delete;

  // The library waits until no graph holds its work. Destroying a communicator would wait for other ranks too.
  ~NcclTransport() override {
    for (const std::weak_ptr<Graph>& kept : graphs_) {
      if (const std::shared_ptr<Graph> graph = kept.lock()) graph->reset();
    }
    if (comm_ != nullptr) nccl_.abort(comm_);
  }

  Nccl::Id make_id() const {
    Nccl::Id id{};
    nccl_.check(nccl_.make_id(&id));
    return id;
  }

  void join(const Communicator& ranks, const Nccl::Id& id) {
    Nccl::Comm joined = nullptr;
    nccl_.check(nccl_.join(&joined, ranks.size(), id, ranks.rank()));
    comm_ = joined;
  }

  void exchange(Runtime& runtime, const Exchange& exchange, const std::function<void()>& meanwhile) override {
    const Stream stream = queue_of(runtime);
    if (!meanwhile) return send(exchange, stream);
    order(stream, aside_);
    send(exchange, aside_);
    meanwhile();
    order(aside_, stream);
  }

  void sum(Runtime& runtime, double* parts, int count) override {
    nccl_.check(nccl_.all_reduce(parts, parts, count, Nccl::doubles, Nccl::addition, comm_, queue_of(runtime)));
  }

  std::function<void()> record(Runtime& runtime, const std::function<void()>& work) override {
    const auto graph = std::make_shared<Graph>(std::in_place);
    if (!capture(launching(runtime), work, **graph)) return {};
    graphs_.erase(std::remove_if(graphs_.begin(), graphs_.end(), std::mem_fn(&std::weak_ptr<Graph>::expired)),
                  graphs_.end());
    graphs_.push_back(graph);
    return [graph, work, &runtime] {
      if (!*graph) return work();
      check(CAIRN_GPU(GraphLaunch)(**graph, queue_of(runtime)), "launching a graph");
    };
  }

 private:
  using Graph = std::optional<ExecutableGraph>;

  static Stream queue_of(Runtime& runtime) { return static_cast<Stream>(launching(runtime).queue()); }

  void order(Stream earlier, Stream later) const {
    check(CAIRN_GPU(EventRecord)(marker_, earlier), "recording an event");
    check(CAIRN_GPU(StreamWaitEvent)(later, marker_, 0), "ordering two streams");
  }

  void send(const Exchange& exchange, Stream stream) const {
    const auto add = [&](auto call, auto* buffer, const std::vector<Segment>& segments) {
      for (const auto [rank, first, count] : segments) {
        if (count == 0) continue;
        call(buffer + first * exchange.item_bytes, count * exchange.item_bytes, Nccl::bytes, rank, comm_, stream);
      }
    };
    nccl_.check(nccl_.begin_group());
    add(nccl_.send, static_cast<const char*>(exchange.from), exchange.sends);
    add(nccl_.receive, static_cast<char*>(exchange.to), exchange.receives);
    nccl_.check(nccl_.end_group());  // which reports the first error within the group
  }

  // The library's work enters a graph only by capture, which another thread can break. If the work itself is at fault,
  // it fails again when it is queued plainly.
  bool capture(LaunchingRuntime& runtime, const std::function<void()>& work, ExecutableGraph& executable) const {
    if (!tolerate(CAIRN_GPU(StreamBeginCapture)(captured_, CAIRN_GPU(StreamCaptureModeRelaxed)))) return false;
    bool is_whole = true;
    runtime.divert(captured_);
    try {
      work();
    } catch (...) {
      is_whole = false;
    }
    runtime.divert(nullptr);
    VendorHandle<CAIRN_GPU(Graph_t), CAIRN_GPU(GraphDestroy)> graph;
    return tolerate(CAIRN_GPU(StreamEndCapture)(captured_, graph.out())) && is_whole &&
           tolerate(instantiate_graph(executable.out(), graph));
  }

  const Nccl& nccl_;
  OwnStream aside_, captured_;
  VendorHandle<CAIRN_GPU(Event_t), CAIRN_GPU(EventDestroy)> marker_;
  Nccl::Comm comm_ = nullptr;
  std::vector<std::weak_ptr<Graph>> graphs_;
};

}  // namespace

std::string address_of(int device) {
  std::array<char, 32> address{};
  check(CAIRN_GPU(DeviceGetPCIBusId)(address.data(), address.size(), device), "reading the device's address");
  return address.data();
}

std::shared_ptr<StreamTransport> open_nccl(const Communicator& ranks, std::string& obstacle) {
  const auto succeeds_everywhere = [&](const auto& step) {
    obstacle.clear();
    try {
      step();
    } catch (const Error& error) {
      obstacle = error.what();
    }
    return !ranks.any(!obstacle.empty());
  };
  std::unique_ptr<NcclTransport> transport;
  Nccl::Id id{};
  const bool is_ready = succeeds_everywhere([&] {
    transport = std::make_unique<NcclTransport>();
    if (ranks.rank() == 0) id = transport->make_id();
  });
  if (!is_ready) return nullptr;
  ranks.all_reduce(id.words.data(), id.words.size(), Communicator::Reduction::sum);
  if (!succeeds_everywhere([&] { transport->join(ranks, id); })) return nullptr;
  return transport;
}

}  // namespace cairn::CAIRN_VENDOR
