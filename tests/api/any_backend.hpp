// A cairn_context on each back end of the tests, the emulator included, and arrays in either of its memories.
#pragma once

#include "api/handles.hpp"
#include "tests/api/fixture.hpp"
#include "tests/support/contexts.hpp"

namespace cairn::api {

class OnAnyBackend : public OnEachBackend {
 protected:
  void SetUp() override {
    OnEachBackend::SetUp();
    if (IsSkipped()) return;
    const std::shared_ptr<Runtime> runtime(std::shared_ptr<void>(), &context().runtime());
    const auto shared = std::make_shared<SharedContext>(runtime, std::const_pointer_cast<Communicator>(world()));
    // The arrays of the tests' own pool start out poisoned.
    shared->context.pool().set_allocator({[this](std::size_t bytes) {
                                            const std::shared_ptr<void> block = context().pool().allocate(bytes);
                                            return blocks_.emplace(block.get(), block).first->first;
                                          },
                                          [this](void* block, std::size_t /*bytes*/) { blocks_.erase(block); }});
    caller.adopt(new cairn_context{{shared}}, world());
  }
  void TearDown() override { caller.close(); }

  // Runs `check` with each value of `memory`.
  template <class Check>
  void in_each_memory(const Check& check) {
    for (const cairn_memory place : {CAIRN_MEMORY_HOST, CAIRN_MEMORY_DEVICE}) {
      SCOPED_TRACE(place == CAIRN_MEMORY_HOST ? "host arrays" : "device arrays");
      memory = place;
      check();
    }
  }

  // A copy in `memory`, which lasts as long as the test. It is null if there are no numbers.
  template <class T>
  T* array(const std::vector<T>& numbers) {
    if (numbers.empty()) return nullptr;
    if (memory == CAIRN_MEMORY_HOST) return keep(numbers).data();
    T* const copy = keep(upload(context(), numbers));
    context().runtime().synchronize();
    return copy;
  }

  template <class T>
  std::vector<T> contents(T* array, std::size_t size) {
    if (memory == CAIRN_MEMORY_HOST) return {array, array + size};
    return download(context(), Array<T>::borrow(array, static_cast<Count>(size)));
  }

  Caller caller;
  cairn_memory memory = CAIRN_MEMORY_HOST;

 private:
  template <class Owner>
  Owner& keep(const Owner& owner) {
    return *static_cast<Owner*>(kept_.emplace_back(std::make_shared<Owner>(owner)).get());
  }

  std::map<void*, std::shared_ptr<void>> blocks_;
  std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace cairn::api
