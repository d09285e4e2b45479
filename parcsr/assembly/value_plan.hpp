// The way from a caller's values, in the order in which their entries were assembled, to a matrix.
#pragma once

#include <optional>

#include "parcsr/assembly/typed_array.hpp"
#include "parcsr/exchange/route.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

// Without `offd_values`, all lie in the first array.
struct CallerValues {
  TypedArray values;
  std::optional<TypedArray> offd_values = {};
};

// The terms of a rank's matrix are numbered through the caller's entries and on through those that other ranks send.
// A step that the input does not need has no array, so the plan for sorted input without duplicates holds no memory.
struct ValuePlan {
  Index count = 0;                      // of the caller's entries
  Index offd_count = 0;                 // how many of those, at their end, came in an offd part
  int base = 0;                         // for messages
  std::optional<Route> route;           // on all ranks, if any rank has entries in another's rows
  Array<Index> outgoing;                // the caller's entries that take the route
  std::optional<Array<Index>> sources;  // the terms of this rank's rows in global order, unless they come in it
  Array<Index> first_terms;             // where each entry's terms start among the sources, if there are duplicates
  bool lent = false;                    // the values come in the joined order, as those of lent arrays do

  // For values in global order (see global_order.hpp).
  static ValuePlan in_global_order(const ParCsr& matrix);

  // Collective. Takes a number for each of the caller's entries, and returns those that other ranks send here.
  template <class T>
  Array<T> exchange(Context& context, const Array<T>& own) const;

  // The numbers of the terms that `sources` lists.
  template <class T>
  Array<T> pick(Context& context, const Array<T>& own, const Array<T>& incoming) const;

  // Collective. The matrix's values in global order, in a new array.
  Array<double> ordered_values(Context& context, const CallerValues& given) const;

  // Collective. A matrix that shares the pattern of `matrix`, which stays as it is.
  ParCsr with_new_values(Context& context, const ParCsr& matrix, const CallerValues& given) const;
  ParCsr with_new_values(Context& context, const ParCsr& matrix, const double* values, Memory memory) const {
    return with_new_values(context, matrix, {{values, NumberType::float64, memory}});
  }
};

// Throws, on this rank, unless all `values` are finite. They belong to the entries of `pattern` in global order.
void require_finite(Context& context, const ParCsr& pattern, const Array<double>& values, int base);

}  // namespace cairn
