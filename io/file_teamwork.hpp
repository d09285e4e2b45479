// What the ranks need to read or write a file between them.
#pragma once

#include <array>
#include <cstring>
#include <exception>
#include <type_traits>

#include "utilities/communicator.hpp"

namespace cairn {

// How much text a rank takes at a time.
constexpr Count file_piece_bytes = 4 << 20;

// Collective. The first rank alone runs `work`, and all get its result or its failure.
template <class Work>
auto ask_first_rank(const Communicator& ranks, const Work& work) {
  using Result = decltype(work());
  static_assert(std::is_trivially_copyable_v<Result>);
  Result result{};
  std::array<Count, sizeof(Result) / sizeof(Count) + 1> words{};
  ranks.together([&] {
    if (ranks.rank() != 0) return;
    result = work();
    std::memcpy(words.data(), &result, sizeof(Result));
  });
  ranks.all_reduce(words.data(), static_cast<int>(words.size()), Communicator::Reduction::sum);
  std::memcpy(static_cast<void*>(&result), words.data(), sizeof(Result));
  return result;
}

// Each is called by the two ranks of the message alone.
template <class Item>
void send_to(const Communicator& ranks, int receiver, const Item* items, Count count) {
  ranks.exchange(items, {{receiver, 0, count}}, nullptr, {}, sizeof(Item));
}
template <class Item>
void receive_from(const Communicator& ranks, int sender, Item* items, Count count) {
  ranks.exchange(nullptr, {}, items, {{sender, 0, count}}, sizeof(Item));
}

// Holds back a rank's failure while the others still wait for its messages, or may yet find an earlier fault.
class HeldFailure {
 public:
  // Does nothing after a failure.
  template <class Work>
  void attempt(const Work& work) {
    try {
      if (!failure_) work();
    } catch (const std::exception&) {
      failure_ = std::current_exception();
    }
  }

  // Collective.
  void raise(const Communicator& ranks) const {
    ranks.together([&] {
      if (failure_) std::rethrow_exception(failure_);
    });
  }

 private:
  std::exception_ptr failure_;
};

}  // namespace cairn
