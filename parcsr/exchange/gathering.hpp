// Moves items onto fewer ranks: within each group of neighbouring ranks, all hand theirs to the first. Global numbers
// stay as they are, and so does any run of items that lay on one rank. Every call is collective.
#pragma once

#include "parcsr/exchange/halo.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

class Gathering {
 public:
  // Nothing moves.
  Gathering() = default;
  // Ranks without items belong to no group.
  Gathering(Context& context, const Partition& spread, Count ranks_in_group);

  // The same on all ranks. If it is false, the calls that return a matrix or an array return their argument.
  bool moves() const { return moves_; }
  // The items that this rank has afterwards, if any move.
  Index size() const { return gathered_.local_size(); }
  // To the first rank of each group.
  const Route& route() const { return halo_.route(); }

  // For a matrix whose rows, whose columns, or both, are the items.
  JoinedCsr rows_of(Context& context, const JoinedCsr& matrix) const;
  JoinedCsr columns_of(Context& context, const JoinedCsr& matrix) const;
  JoinedCsr square(Context& context, const JoinedCsr& matrix) const {
    return columns_of(context, rows_of(context, matrix));
  }

  template <class T>
  void collect(Context& context, const T* spread, T* gathered) const {
    copy(context, spread, kept_, gathered);
    route().send(context, spread, gathered + kept_);
  }
  template <class T>
  void hand_back(Context& context, const T* gathered, T* spread) const {
    copy(context, gathered, kept_, spread);
    route().reversed().send(context, gathered + kept_, spread);
  }
  // For an array with `width` numbers for each item.
  template <class T>
  Array<T> collect(Context& context, const Array<T>& spread, int width = 1) const {
    if (!moves_) return spread;
    Array<T> gathered(context, Count{size()} * width);
    copy(context, spread.data(), Count{kept_} * width, gathered.data());
    route().widened(width).send(context, spread.data(), gathered.data() + Count{kept_} * width);
    return gathered;
  }

 private:
  void plan_from_runs(Context& context, const Partition& spread, Count ranks_in_group);
  void plan_by_asking(Context& context, const Partition& spread, Count ranks_in_group);

  bool moves_ = false;
  Partition gathered_;
  Index kept_ = 0;
  Halo halo_;  // the ghosts of a group's first rank are the items of the others
};

}  // namespace cairn
