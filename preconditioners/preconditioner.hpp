// What the option `preconditioner` selects; each kind has a file in preconditioners/. Every call is collective.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "amg/hierarchy.hpp"

namespace cairn {

struct PreconditionerRequest {
  Context& context;
  const ParCsr& matrix;  // square, and its columns are dealt as its rows are
  const Options& options;
  const Hints& hints;
  std::optional<Array<double>> pressure_weights;  // the caller's, one for each unknown
  bool keep_transfers;                            // for refresh=galerkin
  Hierarchy::Progress progress;
};

class Preconditioner {
 public:
  virtual ~Preconditioner() = default;

  // z = M r, for an r whose entries are of about the size 1 or below.
  virtual Operator& inverse() = 0;
  // For any r, given its largest magnitude, and linear to the last digits, as an unknown Krylov method may need it.
  virtual void apply_scaled(const double* r, double /*largest*/, double* z) { inverse().apply(r, z); }
  // The same for the transpose of M.
  virtual void apply_transposed(const double* r, double largest, double* z) = 0;

  // Writes its choices in the place of "auto". For `krylov` that is CG only if both A and M are symmetric.
  virtual void fill_in_choices(Options& options) const = 0;
  // Empty unless it has a hierarchy.
  virtual std::vector<LevelReport> levels() const { return {}; }

  // Follows new values as far as `kind`, finest or galerkin, says. Returns false if it must be built anew instead.
  virtual bool refresh(const ParCsr& /*matrix*/, Refresh /*kind*/) { return false; }
  // What it found out about the matrix, if anything.
  virtual const MatrixProperties* properties() const { return nullptr; }
};

std::unique_ptr<Preconditioner> make_preconditioner(const PreconditionerRequest& request);

std::unique_ptr<Preconditioner> make_amg(const PreconditionerRequest& request);
std::unique_ptr<Preconditioner> make_ilu(const PreconditionerRequest& request);
// For jacobi and none.
std::unique_ptr<Preconditioner> make_diagonal(const PreconditionerRequest& request);
std::unique_ptr<Preconditioner> make_ldlt(const PreconditionerRequest& request);
// LDLT, of the normal equations if need be.
std::unique_ptr<Preconditioner> make_direct(const PreconditionerRequest& request);
std::unique_ptr<Preconditioner> make_cpr(const PreconditionerRequest& request);

// Gives each option that is "auto" the value that it has in `chosen`.
void fill_in(Options& options, const Options& chosen);
// Names the given setting that makes the preconditioner of a symmetric matrix unsymmetric, or is null.
const char* asymmetry(const Options& given);
// Resolves krylov=auto.
void choose_krylov(Options& options, bool symmetric);

}  // namespace cairn
