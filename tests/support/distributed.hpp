// A fixture for tests of distributed work, which must not depend on how the rows are dealt.
#pragma once

#include "tests/support/contexts.hpp"
#include "tests/support/numbers.hpp"

namespace cairn {

class OnEachPartition : public OnEachBackend {
 protected:
  // Runs `check` once for each way of dealing rows. The other members follow that way.
  template <class Check>
  void for_each_deal(const Check& check) {
    for (const Deal how : ranks().alone() ? std::vector{Deal::even} : all_deals) {
      SCOPED_TRACE(concatenate("deal ", static_cast<int>(how)));
      dealing_ = how;
      check();
    }
  }

  Partition partition(Count size) { return deal(ranks(), size, dealing_); }
  ParCsr stored(const HostMatrix& matrix) { return scatter(context(), matrix, dealing_); }
  JoinedCsr joined(const HostMatrix& matrix) { return scatter_joined(context(), matrix, dealing_); }

  // This rank's part, in the back end's memory.
  template <class Real = double>
  Array<Real> dealt(const Numbers& numbers) {
    const Numbers own = local_part(numbers, partition(static_cast<Count>(numbers.size())));
    return upload(context(), std::vector<Real>(own.begin(), own.end()));
  }

  template <class Number>
  Numbers whole(const Array<Number>& part) {
    const std::vector<Number> own = download(context(), part);
    return gather(ranks(), Numbers(own.begin(), own.end()));
  }
  HostMatrix whole(const JoinedCsr& matrix) { return gather(context(), matrix); }

 private:
  Deal dealing_ = Deal::growing;
};

}  // namespace cairn
