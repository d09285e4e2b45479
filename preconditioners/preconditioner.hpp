// What the option `preconditioner` selects. A method's own file defines its entry, and options/methods.hpp lists its
// name. Every call that takes vectors or a matrix is collective.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "options/options.hpp"
#include "parcsr/operators/level_report.hpp"
#include "parcsr/operators/operator.hpp"
#include "parcsr/operators/rounded_system.hpp"
#include "preconditioners/inputs.hpp"

namespace cairn {

struct PreconditionerRequest {
  Context& context;
  const ParCsr& matrix;  // square, and its columns are dealt as its rows are
  const Options& options;
  const Inputs& inputs;
  bool keep_transfers = false;  // for refresh=galerkin
  bool needs_symmetry = false;  // the Krylov method that was asked for does
  LevelProgress progress = {};
};

// What a preconditioner has seen of the matrix that bears on the solver's fall-backs.
struct Findings {
  bool symmetric;
  bool closed;  // every row that has neighbours sums to zero
  bool has_hubs;
};

class Preconditioner {
 public:
  // Throws if options or inputs name a part that the method lacks.
  static std::unique_ptr<Preconditioner> create(const PreconditionerRequest& request);
  virtual ~Preconditioner() = default;

  // z = M r, for an r whose entries are of about the size 1 or below.
  virtual Operator& inverse() = 0;
  // Null on all ranks, unless it holds `matrix` in floats.
  virtual RoundedSystem* rounded_system(const ParCsr& /*matrix*/) { return nullptr; }
  // For any r, given its largest magnitude, and linear to the last digits, as an unknown Krylov method may need it.
  virtual void apply_scaled(const double* r, double /*largest*/, double* z) { inverse().apply(r, z); }
  // The same for the transpose of M.
  virtual void apply_transposed(const double* r, double largest, double* z) = 0;
  // z += M r as apply_scaled() has it, if the method can do that in one pass.
  virtual bool try_to_add(const double* /*r*/, double* /*z*/) { return false; }

  // Follows new values as far as `kind`, finest or galerkin, says. Returns false if it must be built anew instead.
  virtual bool refresh(const ParCsr& /*matrix*/, Refresh /*kind*/) { return false; }
  // Takes `sweeps` and `coarse_sweeps`. Returns false if it must be built anew, as for other values than it was made
  // from.
  virtual bool change_sweeps(const ParCsr& /*matrix*/, const Options& /*options*/) { return false; }

  // With its choices in the place of "auto". For `krylov` that is CG only if both A and M are symmetric.
  Options with_choices(Options options) const;
  // Empty unless it has a hierarchy.
  virtual std::vector<LevelReport> levels() const { return {}; }
  // Names the given setting that makes the M of a symmetric matrix unsymmetric, or is empty.
  virtual std::string asymmetry() const { return {}; }

  virtual std::optional<Findings> findings() const { return {}; }
  // In the order in which to try them. Each changes something of what was `used`, and only what `given` leaves at auto.
  virtual std::vector<Remedy> remedies(const Options& /*given*/, const Options& /*used*/) const { return {}; }
  // What to tell a user whose solve has failed.
  virtual std::string advice(const Options& /*used*/) const { return "try preconditioner=amg"; }

 private:
  virtual void fill_in_choices(Options& options) const = 0;

  PreconditionerKind kind_ = PreconditionerKind::automatic;
};

struct PreconditionerMethod {
  // `parts` are the names of its parts, with spaces between. "field" stands for field0, field1 and so on.
  template <class Kind>
  static constexpr PreconditionerMethod of(std::string_view parts = {}) {
    return {parts, [](const PreconditionerRequest& request) -> std::unique_ptr<Preconditioner> {
              return std::make_unique<Kind>(request);
            }};
  }

  std::string_view parts;
  std::unique_ptr<Preconditioner> (*make)(const PreconditionerRequest& request);
};

#define CAIRN_DECLARE_PRECONDITIONER(name) extern const PreconditionerMethod name##_preconditioner;
CAIRN_PRECONDITIONERS(CAIRN_DECLARE_PRECONDITIONER)

// Resolves krylov=auto.
inline void choose_krylov(Options& options, bool symmetric) {
  if (options.krylov == KrylovMethod::automatic) options.krylov = symmetric ? KrylovMethod::cg : KrylovMethod::gmres;
}

// Calls visit(part, dotted_name) for each option and input that is meant for a part.
void for_each_named_part(const PreconditionerRequest& request,
                         const std::function<void(std::string_view, const std::string&)>& visit);

}  // namespace cairn
