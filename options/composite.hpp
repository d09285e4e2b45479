// The options of the preconditioners that consist of parts.
#pragma once

#include <optional>

namespace cairn {

enum class SplitForm { automatic, additive, triangular, schur };
enum class SchurComplement { automatic, none, diagonal, product };

struct CompositeOptions {
  std::optional<int> pressure_unknown;
  SplitForm split = SplitForm::automatic;
  SchurComplement schur_complement = SchurComplement::automatic;
};

}  // namespace cairn
