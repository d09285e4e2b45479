// The methods that options choose among. A line here gives a method its word, its enumerator and its place in the table
// of its folder. The method's own file defines NAME_smoother or NAME_preconditioner.
#pragma once

#include <array>
#include <string_view>

#define CAIRN_SMOOTHERS(METHOD)  \
  METHOD(l1_jacobi)              \
  METHOD(jacobi)                 \
  METHOD(chebyshev)              \
  METHOD(block_jacobi)           \
  METHOD(gauss_seidel)           \
  METHOD(two_stage_gauss_seidel) \
  METHOD(spai0)                  \
  METHOD(ilu)

#define CAIRN_PRECONDITIONERS(METHOD) \
  METHOD(amg)                         \
  METHOD(ilu)                         \
  METHOD(jacobi)                      \
  METHOD(none)                        \
  METHOD(ldlt)                        \
  METHOD(cpr)                         \
  METHOD(direct)                      \
  METHOD(smoother)                    \
  METHOD(split)                       \
  METHOD(auxiliary_space)             \
  METHOD(subspace)                    \
  METHOD(complex)

#define CAIRN_AS_ENUMERATOR(name) name,
#define CAIRN_AS_WORD(name) #name,

namespace cairn {

enum class Smoother { automatic, CAIRN_SMOOTHERS(CAIRN_AS_ENUMERATOR) };
enum class PreconditionerKind { automatic, CAIRN_PRECONDITIONERS(CAIRN_AS_ENUMERATOR) };

// The parts of composite preconditioners, beside field0, field1 and so on.
constexpr std::array<std::string_view, 8> part_names = {"pressure", "second_stage", "smoothing", "gradient",
                                                        "curl",     "nodal",        "coarse",    "real"};
constexpr int most_fields = 64;

}  // namespace cairn
