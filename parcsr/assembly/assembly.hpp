// Builds a distributed matrix from a caller's arrays. cairn.h documents what they may hold.
#pragma once

#include "parcsr/assembly/row_input.hpp"
#include "parcsr/assembly/value_plan.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

// What all forms of input state beside their arrays.
struct InputLayout {
  Count local_rows = 0, local_columns = 0;
  int base = 0;
  Memory memory = Memory::host;  // of the arrays that do not say
  GlobalIndex origin = 0;        // of the rows and of the columns
};

struct CsrInput {
  const GlobalIndex* offsets = nullptr;
  const GlobalIndex* columns = nullptr;
  const double* values = nullptr;
};

struct CooInput {
  Count count = 0;
  const GlobalIndex* rows = nullptr;
  const GlobalIndex* columns = nullptr;
  const double* values = nullptr;
};

struct Assembly {
  ParCsr matrix;
  ValuePlan plan;
};

// Collective; bad input on one rank is thrown on all. Duplicates add up in the order given: the owner's first, then
// those of the other ranks in rank order. Input that ascends by row and column is not sorted again.
Assembly assemble_rows(Context& context, const InputLayout& layout, const RowInput& input);
Assembly assemble_csr(Context& context, const InputLayout& layout, const CsrInput& input);
Assembly assemble_coo(Context& context, const InputLayout& layout, const CooInput& input);

}  // namespace cairn
