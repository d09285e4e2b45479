// The Group of device/kernel.hpp for emulated lanes. Each collective passes on the place of its call, so that lanes
// which meet in the same collective from different lines count as diverged.
#pragma once

#include "device/kernel.hpp"
#include "tests/support/emulator/scheduler.hpp"
#include "utilities/error.hpp"

namespace cairn::emulator {

class Group : public GroupBase<Group> {
 public:
  static constexpr bool concurrent = true;

  Group(Scheduler& scheduler, int size, int rank, unsigned char* scratch)
      : scheduler_(&scheduler), size_(size), rank_(rank), scratch_(scratch) {}

  int size() const { return size_; }
  int rank() const { return rank_; }
  unsigned char* scratch() const { return scratch_; }

  template <class T, class Operation>
  T reduce(T value, Operation operation, Site site = Site::here()) const {
    return meet(Reduce<T, Operation>{value, operation}, "reduce", site).value;
  }
  template <class T>
  T broadcast(T value, int lane, Site site = Site::here()) const {
    return meet(Broadcast<T>{value, lane}, "broadcast", site).value;
  }
  Tally count_before(bool condition, Site site = Site::here()) const {
    return meet(SumBefore{condition ? 1 : 0, {}}, "count_before", site).tally;
  }
  Tally sum_before(int number, Site site = Site::here()) const {
    return meet(SumBefore{number, {}}, "sum_before", site).tally;
  }
  void sync(Site site = Site::here()) const { meet(Sync{}, "sync", site); }

  template <class T>
  T sum(T value, Site site = Site::here()) const {
    return reduce(value, Merge{}, site);
  }
  template <class T>
  T max(T value, Site site = Site::here()) const {
    return reduce(value, &larger<T>, site);
  }
  template <class T>
  T min(T value, Site site = Site::here()) const {
    return reduce(value, &smaller<T>, site);
  }
  bool any(bool condition, Site site = Site::here()) const { return count_before(condition, site).total != 0; }

 private:
  // Every lane's argument to one collective.
  template <class Argument>
  struct All {
    void* const* arguments;
    int size;

    Argument& operator[](int lane) const { return *static_cast<Argument*>(arguments[lane]); }
  };

  template <class T, class Operation>
  struct Reduce {
    T value;
    Operation operation;

    static void complete(All<Reduce> all) {
      for (int half = all.size / 2; half > 0; half /= 2) {
        for (int i = 0; i < half; ++i) all[i].value = all[i].operation(all[i].value, all[i + half].value);
      }
      for (int i = 1; i < all.size; ++i) all[i].value = all[0].value;
    }
  };

  template <class T>
  struct Broadcast {
    T value;
    int source;

    static void complete(All<Broadcast> all) {
      const int source = all[0].source;
      for (int i = 0; i < all.size; ++i) {
        if (all[i].source != source || source < 0 || source >= all.size) {
          throw Error(Status::internal_error, "a broadcast must name one lane of the group");
        }
        all[i].value = all[source].value;
      }
    }
  };

  struct SumBefore {
    int number;
    Tally tally;

    static void complete(All<SumBefore> all) {
      int total = 0;
      for (int i = 0; i < all.size; ++i) {
        all[i].tally.before = total;
        total += all[i].number;
      }
      for (int i = 0; i < all.size; ++i) all[i].tally.total = total;
    }
  };

  struct Sync {
    static void complete(All<Sync> /*all*/) {}
  };

  template <class Argument>
  Argument meet(Argument argument, const char* name, Site site) const {
    const Collective collective{name, site, [](void* const* arguments, int size) {
                                  Argument::complete({arguments, size});
                                }};
    scheduler_->meet(rank_, collective, &argument);
    return argument;
  }

  Scheduler* scheduler_;
  int size_, rank_;
  unsigned char* scratch_;
};

}  // namespace cairn::emulator
