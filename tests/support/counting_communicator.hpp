// All ranks of the test program, with a count of what this one sends.
#pragma once

#include "utilities/communicator.hpp"
#ifdef CAIRN_HAS_MPI
#include "utilities/mpi_communicator.hpp"
#endif

namespace cairn {

#ifdef CAIRN_HAS_MPI
struct WorldCommunicator : MpiCommunicator {
  WorldCommunicator() : MpiCommunicator(MPI_COMM_WORLD) {}
};
#else
using WorldCommunicator = Communicator;
#endif

// They behave as thousands would.
struct ManyRanks : WorldCommunicator {
  bool are_few() const override { return false; }
};

class CountingCommunicator : public WorldCommunicator {
 public:
  struct Counts {
    Count reductions = 0, preparations = 0, messages = 0, bytes = 0, exchanges = 0;
  };
  mutable Counts counts;

  void all_reduce(double* values, int count, Reduction reduction) const override {
    ++counts.reductions;
    WorldCommunicator::all_reduce(values, count, reduction);
  }
  void all_reduce(Count* values, int count, Reduction reduction) const override {
    ++counts.reductions;
    WorldCommunicator::all_reduce(values, count, reduction);
  }
  // It is an exchange and a reduction.
  Delivery deliver(const Count* numbers, const std::vector<Segment>& sends) const override {
    ++counts.exchanges;
    ++counts.reductions;
    return WorldCommunicator::deliver(numbers, sends);
  }
  std::unique_ptr<Messages> prepare(const void* outgoing, const std::vector<Segment>& sends, void* incoming,
                                    const std::vector<Segment>& receives, std::size_t item_bytes) const override {
    auto counted = std::make_unique<CountedMessages>();
    counted->messages = WorldCommunicator::prepare(outgoing, sends, incoming, receives, item_bytes);
    counted->note = [this, sends, item_bytes] {
      ++counts.exchanges;
      for (const Segment& send : sends) {
        ++counts.messages;
        counts.bytes += send.count * static_cast<Count>(item_bytes);
      }
    };
    ++counts.preparations;
    return counted;
  }

 private:
  struct CountedMessages : Messages {
    void exchange(const std::function<void()>& meanwhile) override {
      note();
      messages->exchange(meanwhile);
    }

    std::unique_ptr<Messages> messages;
    std::function<void()> note;
  };
};

}  // namespace cairn
