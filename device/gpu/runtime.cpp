// The runtime of a GPU, compiled once for each vendor. The host waits only for its stream.
#include <algorithm>
#include <cstring>
#include <map>
#include <tuple>
#include <vector>

#include "device/array.hpp"
#include "device/gpu/api.hpp"
#include "device/gpu/bulk_transfer.hpp"
#include "device/gpu/graph.hpp"
#include "device/gpu/libraries.hpp"
#include "device/gpu/pinned_blocks.hpp"
#include "device/gpu/vendors.hpp"
#include "device/vendor_sparse.hpp"

#if defined(CAIRN_TARGET_CUDA)
#include "device/cuda/placement.hpp"
#else
#include "device/hip/placement.hpp"
#endif

namespace cairn::CAIRN_VENDOR {
namespace {

using PinnedMemory = VendorHandle<void*, release_pinned>;

class StreamEvent final : public Event {
 public:
  StreamEvent(Stream stream, StreamProgress& progress) : progress_(progress), point_(progress.next_point()) {
    check(CAIRN_GPU(EventCreate)(event_.out()), "creating an event");
    check(CAIRN_GPU(EventRecord)(event_, stream), "recording an event");
  }

  void wait() const override {
    check(CAIRN_GPU(EventSynchronize)(event_), "queued work");
    progress_.note_wait(point_);
  }

  double milliseconds_since(const Event& earlier) const override {
    wait();
    float milliseconds = 0;
    check(CAIRN_GPU(EventElapsedTime)(&milliseconds, static_cast<const StreamEvent&>(earlier).event_, event_),
          "reading a timer");
    return milliseconds;
  }

 private:
  VendorHandle<CAIRN_GPU(Event_t), CAIRN_GPU(EventDestroy)> event_;
  StreamProgress& progress_;
  Count point_;
};

int current_device() {
  int device = no_device;
  check(find_current_device(&device), "finding the current device");
  return device;
}

int chosen_device() {
  const int current = current_device();
  return current == 0 && !knows_if_none_is_current ? no_device : current;
}

// Older runtimes fail on a pointer that they have never seen.
PointerKind kind_of(const void* pointer) {
  PointerKind kind = PointerKind::pageable;
  return tolerate(find_pointer_kind(&kind, pointer)) ? kind : PointerKind::pageable;
}

// For code that runs outside activate() and restore(), and must not throw.
class DeviceScope {
 public:
  explicit DeviceScope(int device) : device_(device), former_(device) {
    tolerate(find_current_device(&former_));
    if (former_ != device_) tolerate(make_current(device_));
  }
  DeviceScope(const DeviceScope&) = delete;
  DeviceScope& operator=(const DeviceScope&) = delete;
  ~DeviceScope() {
    if (former_ != device_) tolerate(make_current(former_));
  }

 private:
  int device_, former_;
};

void require_code_for(const DeviceProperties& device) {
  const Result result = find_code();
  if (!means_no_code(result)) return check(result, "loading the kernels");
  forget_failure();
  throw NoCodeForDevice(Status::device_error, "this build has no code for the ", device.name, "; add ",
                        architecture(device), " to the CMake option ", architectures_option);
}

// Ends a recording.
struct NeedsTheStream {};

class GpuRuntime final : public LaunchingRuntime, public std::enable_shared_from_this<GpuRuntime> {
 public:
  // The device is current.
  explicit GpuRuntime(int device) : device_(device) {
    DeviceProperties properties{};
    check(CAIRN_GPU(GetDeviceProperties)(&properties, device), "reading the device's properties");
    name_ = properties.name;
    processors_ = properties.multiProcessorCount;
    require_code_for(properties);
    overlaps_launches_ = can_overlap_launches();
    limits_ = {properties.warpSize, properties.multiProcessorCount * properties.maxThreadsPerMultiProcessor,
               most_shared_bytes(properties), properties.maxThreadsPerBlock};

    check(CAIRN_GPU(StreamCreateWithFlags)(own_stream_.out(), CAIRN_GPU(StreamNonBlocking)), "creating a stream");
    stream_ = own_stream_;
    check(CAIRN_GPU(EventCreateWithFlags)(marker_.out(), CAIRN_GPU(EventDisableTiming)), "creating an event");
    check(allocate_pinned(mailbox_.out(), mailbox_bytes), "pinning host memory");
    check(allocate_pinned(staging_.out(), staging_bytes), "pinning host memory");
    check(allocate_device(reduction_workspace_.out(), reduction_workspace_bytes), "allocating memory");
    fill_bytes(reduction_workspace_, 0, reduction_workspace_bytes);
    synchronize();
  }

  Backend backend() const override { return this_backend; }
  std::string device_name() const override { return name_; }
  const DeviceLimits& limits() const override { return limits_; }

  int activate() override {
    const int former = current_device();
    if (former != device_) check(make_current(device_), "choosing the device");
    if (stream_ == own_stream_ && !records()) follow_default_stream();
    return former;
  }
  void restore(int former_device) noexcept override {
    if (former_device != device_) tolerate(make_current(former_device));
  }

  void* stream() const override { return current_stream(); }

  void start(const KernelCall& call) override {
    if (recording_) return recording_->add_launch(call);
    const bool overlaps = overlaps_launches_ && captured_ == nullptr && gains_from_overlap(call);
    check(launch_kernel(call, target(), overlaps), "a kernel launch");
  }
  int resident_blocks(const void* entry, int threads, std::size_t shared_bytes) override {
    int& each = blocks_on_processor_[{entry, threads, shared_bytes}];
    if (each == 0) {
      check(CAIRN_GPU(OccupancyMaxActiveBlocksPerMultiprocessor)(&each, entry, threads, shared_bytes),
            "sizing a launch");
    }
    return std::max(each, 1) * processors_;
  }
  void* queue() const override { return target(); }
  void divert(void* captured) override { captured_ = static_cast<Stream>(captured); }
  void set_stream(void* stream) override {
    // An event can be recorded only on a stream of its own device.
    if (stream != nullptr && !tolerate(CAIRN_GPU(EventRecord)(marker_, static_cast<Stream>(stream)))) {
      throw Error(Status::invalid_input, "the stream does not belong to the context's device, ",
                  backend_name(backend()), ':', device_);
    }
    synchronize();  // the pool's freed blocks must be idle before another stream gets them
    stream_ = static_cast<Stream>(stream);
  }
  void synchronize() override {
    while (listen_ && CAIRN_GPU(StreamQuery)(current_stream()) == CAIRN_GPU(ErrorNotReady)) listen_();
    check(CAIRN_GPU(StreamSynchronize)(current_stream()), "queued work");
    progress().note_wait();
    staged_bytes_ = 0;
  }
  void listen_while_waiting(const std::function<void()>& listen) override { listen_ = listen; }

  void* allocate(std::size_t bytes) override {
    void* memory = nullptr;
    const Result result = allocate_device(&memory, bytes);
    if (result == CAIRN_GPU(ErrorMemoryAllocation)) {
      forget_failure();
      return nullptr;
    }
    check(result, "allocating memory");
    return memory;
  }
  void release(void* pointer) noexcept override {
    const DeviceScope scope(device_);
    static_cast<void>(CAIRN_GPU(Free)(pointer));
  }
  std::shared_ptr<void> pin(std::size_t bytes) override {
    return pinned_.take(bytes, [](std::size_t size) {
      void* memory = nullptr;
      check(allocate_pinned(&memory, size), "pinning host memory");
      return std::shared_ptr<void>(memory, release_pinned);
    });
  }
  void* mailbox() override { return mailbox_; }
  void* reduction_workspace() override { return reduction_workspace_; }

  void copy(void* to, const void* from, std::size_t bytes) override {
    if (recording_) return recording_->add_copy(to, from, bytes);
    check(CAIRN_GPU(MemcpyAsync)(to, from, bytes, CAIRN_GPU(MemcpyDefault), target()), "a copy");
  }
  void fill_bytes(void* to, int byte, std::size_t bytes) override {
    if (recording_) return recording_->add_fill(to, byte, bytes);
    check(CAIRN_GPU(MemsetAsync)(to, byte, bytes, target()), "filling memory");
  }
  void upload(void* to, const void* host, std::size_t bytes) override {
    if (void* staged = stage(bytes)) return copy(to, std::memcpy(staged, host, bytes), bytes);
    if (BulkTransfer* bulk = bulk_transfer_for(host, bytes)) {
      return bulk->upload(static_cast<char*>(to), static_cast<const char*>(host), bytes, stream_);
    }
    copy(to, host, bytes);
    synchronize();
  }
  void download(void* host, const void* from, std::size_t bytes) override {
    if (BulkTransfer* bulk = bulk_transfer_for(host, bytes)) {
      return bulk->download(static_cast<char*>(host), static_cast<const char*>(from), bytes, stream_);
    }
    void* staged = stage(bytes);
    copy(staged ? staged : host, from, bytes);
    synchronize();
    if (staged) std::memcpy(host, staged, bytes);
  }

  void exclusive_scan(Context& context, Index* numbers, Index count) override {
    if (count == 0) return;
    run_primitive(context, "a scan",
                  [&](Workspace& workspace) { return scan_in_place(workspace, numbers, count, current_stream()); });
  }

  void sort(Context& context, std::uint64_t* keys, Index* values, Index count, int bits) override {
    if (count < 2 || bits == 0) return;
    const Array<std::uint64_t> spare_keys(context, count);
    const Array<Index> spare_values(context, values ? count : 0);
    TwoArrays<std::uint64_t> key_arrays{keys, spare_keys};
    TwoArrays<Index> value_arrays{values, spare_values};
    run_primitive(context, "a sort", [&](Workspace& workspace) {
      return radix_sort(workspace, key_arrays, value_arrays, count, bits, current_stream());
    });
    if (key_arrays.current != keys) copy(keys, spare_keys, spare_keys.bytes());
    if (value_arrays.current != values) copy(values, spare_values, spare_values.bytes());
  }

  std::function<void()> record(const std::function<void()>& work) override {
    if (records()) return work;
    auto executable = std::make_shared<ExecutableGraph>();
    if (!build_graph(work, *executable)) return work;
    return [runtime = shared_from_this(), executable, work] {
      if (runtime->records()) return work();  // it becomes part of a larger graph
      check(CAIRN_GPU(GraphLaunch)(*executable, runtime->stream_), "launching a graph");
    };
  }

  std::unique_ptr<Event> mark() override {
    return records() ? nullptr : std::make_unique<StreamEvent>(stream_, progress());
  }
  void push_range(const char* name) override { push_trace_range(name); }
  void pop_range() noexcept override { pop_trace_range(); }

  std::string device_address() const override { return address_of(device_); }
  std::shared_ptr<StreamTransport> open_transport(const Communicator& ranks, std::string& obstacle) override {
    return open_nccl(ranks, obstacle);
  }

  VendorSparse& vendor_sparse() override {
    if (!sparse_library_) sparse_library_ = open_sparse_library();
    return *sparse_library_;
  }

 private:
  static constexpr std::size_t staging_bytes = 1 << 20;

  static Result allocate_device(void** memory, std::size_t bytes) { return CAIRN_GPU(Malloc)(memory, bytes); }

  bool records() const { return recording_ != nullptr || captured_ != nullptr; }
  Stream target() const { return captured_ != nullptr ? captured_ : stream_; }

  // Work that needs the stream itself, as a vendor's library does, cannot be recorded.
  Stream current_stream() const {
    if (records()) throw NeedsTheStream();
    return stream_;
  }

  // Pinned room for a small transfer, which stays reserved until the next wait; null for a large one.
  void* stage(std::size_t bytes) {
    constexpr std::size_t alignment = 256;
    if (bytes > staging_bytes / 4 || records()) return nullptr;
    if (staged_bytes_ + bytes > staging_bytes) synchronize();
    void* const staging = staging_;
    void* const room = static_cast<char*>(staging) + staged_bytes_;
    staged_bytes_ += (bytes + alignment - 1) / alignment * alignment;
    return room;
  }

  // Null where a plain copy is as good.
  BulkTransfer* bulk_transfer_for(const void* host, std::size_t bytes) {
    if (bytes < BulkTransfer::least_bytes || records() || kind_of(host) != PointerKind::pageable) return nullptr;
    if (!bulk_transfer_) bulk_transfer_ = std::make_unique<BulkTransfer>();
    return bulk_transfer_.get();
  }

  template <class Primitive>
  static void run_primitive(Context& context, const char* what, const Primitive& primitive) {
    forget_failure();  // CUB and rocPRIM take the runtime's latest failure for their own
    Workspace workspace;
    check(primitive(workspace), what);
    const auto memory = context.pool().allocate(std::max<std::size_t>(workspace.bytes, 1));
    workspace.memory = memory.get();
    check(primitive(workspace), what);
  }

  // A plain copy or launch of the program's may still be under way when it calls us. A failure here is left for the
  // work itself to report. While the program captures a blocking stream, the default one must not be touched.
  void follow_default_stream() {
    CAIRN_GPU(StreamCaptureStatus) capturing{};
    if (tolerate(CAIRN_GPU(StreamIsCapturing)(nullptr, &capturing)) &&
        tolerate(CAIRN_GPU(EventRecord)(marker_, nullptr))) {
      tolerate(CAIRN_GPU(StreamWaitEvent)(own_stream_, marker_, 0));
    }
  }

  bool build_graph(const std::function<void()>& work, ExecutableGraph& executable) {
    GraphBuilder graph(overlaps_launches_);
    recording_ = &graph;
    try {
      work();
    } catch (const NeedsTheStream&) {
      recording_ = nullptr;
      return false;
    } catch (...) {
      recording_ = nullptr;
      throw;
    }
    recording_ = nullptr;
    graph.instantiate(executable);
    return true;
  }

  int device_;
  std::string name_;
  DeviceLimits limits_;
  int processors_;
  std::map<std::tuple<const void*, int, std::size_t>, int> blocks_on_processor_;
  VendorHandle<Stream, CAIRN_GPU(StreamDestroy)> own_stream_;
  Stream stream_ = nullptr;
  VendorHandle<CAIRN_GPU(Event_t), CAIRN_GPU(EventDestroy)> marker_;
  bool overlaps_launches_ = false;
  GraphBuilder* recording_ = nullptr;
  Stream captured_ = nullptr;
  std::function<void()> listen_;
  PinnedMemory mailbox_, staging_;
  std::size_t staged_bytes_ = 0;
  PinnedBlocks pinned_;
  VendorHandle<void*, CAIRN_GPU(Free)> reduction_workspace_;
  std::unique_ptr<BulkTransfer> bulk_transfer_;
  std::unique_ptr<VendorSparse> sparse_library_;
};

FoundDevices find_devices() {
  int count = 0;
  const Result result = CAIRN_GPU(GetDeviceCount)(&count);
  if (result == success) return {count, "none is visible"};
  forget_failure();
  return {0, CAIRN_GPU(GetErrorString)(result)};
}

std::shared_ptr<Runtime> open(int device) {
  const DeviceScope opening(device);
  check(make_current(device), "opening the device");
  const auto close = [device](const Runtime* runtime) {
    const DeviceScope closing(device);
    delete runtime;
  };
  return std::shared_ptr<GpuRuntime>(new GpuRuntime(device), close);
}

}  // namespace

GpuVendor vendor() { return {this_backend, find_devices, chosen_device, kind_of, open}; }

}  // namespace cairn::CAIRN_VENDOR
