// The matrices that stand for a split's fields. Field i has
//
//   S_i = A_ii - the sum over j < i of A_ij D_j^-1 A_ji,   where D_j is the diagonal of S_j.
//
// If field j is like a mass matrix, as the flux of mixed Darcy flow is, D_j is near S_j and its term is kept whole. If
// it is diffusive, as the velocity of Stokes flow is, the true term is like a mass matrix, and only its diagonal is
// kept.
#pragma once

#include "options/composite.hpp"
#include "preconditioners/split/fields.hpp"

namespace cairn {

struct FieldMatrix {
  ParCsr matrix;
  FieldKind kind;
};

// Collective. The input "schur_matrix", in the sign that S has, stands for the last field's.
std::vector<FieldMatrix> field_matrices(Context& context, const JoinedCsr& a, const Fields& fields,
                                        SchurComplement choice, const Inputs& inputs);

}  // namespace cairn
