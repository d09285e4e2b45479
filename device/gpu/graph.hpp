// A chain of launches and copies that is built node by node. Capturing a stream would be less code, but another
// thread's wait for the whole device breaks a capture, and can crash NVIDIA's driver.
#pragma once

#include "device/gpu/api.hpp"
#include "device/gpu/handle.hpp"

namespace cairn::CAIRN_VENDOR {

using ExecutableGraph = VendorHandle<CAIRN_GPU(GraphExec_t), CAIRN_GPU(GraphExecDestroy)>;

// A small grid with scratch can take several times as long if it is placed before the last kernel has ended.
inline bool gains_from_overlap(const KernelCall& call) { return call.shared_bytes == 0; }

class GraphBuilder {
 public:
  explicit GraphBuilder(bool overlaps_launches) : overlaps_launches_(overlaps_launches) {
    check(CAIRN_GPU(GraphCreate)(graph_.out(), 0), "making a graph");
  }

  void add_launch(const KernelCall& call) {
    CAIRN_GPU(KernelNodeParams) launch{};
    launch.func = const_cast<void*>(call.entry);
    launch.gridDim = dim3(call.blocks);
    launch.blockDim = dim3(call.threads);
    launch.sharedMemBytes = call.shared_bytes;
    launch.kernelParams = call.arguments;
    Node node = nullptr;
    check(CAIRN_GPU(GraphAddKernelNode)(&node, graph_, nullptr, 0, &launch), "recording a launch");
    append(node, overlaps_launches_ && last_is_launch_ && gains_from_overlap(call));
    last_is_launch_ = true;
  }

  void add_copy(void* to, const void* from, std::size_t bytes) {
    Node node = nullptr;
    check(CAIRN_GPU(GraphAddMemcpyNode1D)(&node, graph_, nullptr, 0, to, from, bytes, CAIRN_GPU(MemcpyDefault)),
          "recording a copy");
    append(node, false);
  }

  void add_fill(void* to, int byte, std::size_t bytes) {
    CAIRN_GPU(MemsetParams) fill{};
    fill.dst = to;
    fill.value = byte;
    fill.elementSize = 1;
    fill.width = bytes;
    fill.height = 1;
    Node node = nullptr;
    check(CAIRN_GPU(GraphAddMemsetNode)(&node, graph_, nullptr, 0, &fill), "recording a fill");
    append(node, false);
  }

  void instantiate(ExecutableGraph& executable) const {
    check(instantiate_graph(executable.out(), graph_), "preparing a graph");
  }

 private:
  using Node = CAIRN_GPU(GraphNode_t);

  void append(Node node, bool overlaps) {
    if (last_ != nullptr) check(link_nodes(graph_, last_, node, overlaps), "ordering a graph");
    last_ = node;
    last_is_launch_ = false;
  }

  VendorHandle<CAIRN_GPU(Graph_t), CAIRN_GPU(GraphDestroy)> graph_;
  Node last_ = nullptr;
  bool overlaps_launches_, last_is_launch_ = false;
};

}  // namespace cairn::CAIRN_VENDOR
