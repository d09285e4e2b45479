// A field split. With M_i the part that inverts field i's matrix (see schur_complement.hpp), and L and U the blocks of
// A below and above the diagonal:
//
//   additive     z_i = M_i r_i, in the sign that makes it positive, as MINRES needs it
//   triangular   z_i = M_i (r - U z)_i, from the last field to the first
//   schur        z_i = M_i (r - L z)_i from the first to the last, then z_i -= M_i (U z)_i on the way back
#include <algorithm>

#include "options/names.hpp"
#include "parcsr/filter.hpp"
#include "parcsr/products/operations.hpp"
#include "parcsr/symmetry.hpp"
#include "preconditioners/composite.hpp"
#include "preconditioners/split/schur_complement.hpp"
#include "preconditioners/split/split_kernels.hpp"

namespace cairn {
namespace {

// GMRES converges on a saddle point in bursts, which an early restart cuts off.
constexpr int long_restart = 80;

class Split final : public Composite {
 public:
  explicit Split(const PreconditionerRequest& request)
      : Composite(request),
        inputs_(request.inputs),
        form_(request.options.split),
        choice_(request.options.schur_complement),
        matrix_(request.matrix) {
    if (form_ == SplitForm::automatic) form_ = request.needs_symmetry ? SplitForm::additive : SplitForm::triangular;
    const JoinedCsr a = join(matrix_);
    symmetric_ = is_symmetric(context(), a);
    fields_ = find_fields(context(), make_grid(context(), a), inputs_.hints(), request.options.unknowns_per_node);
    require_fields(request);
    for (const FieldMatrix& field : field_matrices(context(), a, fields_, choice_, inputs_)) {
      const std::string name = field_name(static_cast<int>(solvers_.size()));
      const bool has_vectors = inputs_.has(name + ".coordinates") || inputs_.has(name + ".near_null_space");
      InnerSolver& part = add_part(
          request, {name, "unknown of that field", defaults_for(field, request.options, has_vectors)}, field.matrix);
      solvers_.push_back({&part, field.kind.sign, {context(), part.rows()}, {context(), part.rows()}});
    }
    couplings_ = couplings_of(a, false);
  }

  bool refresh(const ParCsr& matrix, Refresh kind) override {
    const JoinedCsr a = join(matrix);
    if (symmetric_ != is_symmetric(context(), a)) return false;
    matrix_ = matrix;
    fields_ = with_ghosts_of(context(), a, fields_);
    const std::vector<FieldMatrix> matrices = field_matrices(context(), a, fields_, choice_, inputs_);
    for (const int field : Range{0, fields_.count()}) {
      if (matrices[field].kind.sign != solvers_[field].sign) return false;
      solvers_[field].part->refresh(matrices[field].matrix, kind);
    }
    couplings_ = couplings_of(a, false);
    transposed_couplings_.reset();
    return true;
  }

  std::string asymmetry() const override {
    return form_ == SplitForm::triangular ? "split=triangular" : Composite::asymmetry();
  }
  std::string advice(const Options& /*used*/) const override {
    return "give the input schur_matrix, try another schur_complement, or let a field iterate, as by "
           "field0.max_iterations=2";
  }

 private:
  struct FieldSolver {
    InnerSolver* part;
    double sign;
    Array<double> r, z;
  };
  // Each field's rows of L and U; null where they are empty or not needed.
  struct Couplings {
    std::vector<std::unique_ptr<MatrixOperator>> lower, upper;
  };

  void require_fields(const PreconditionerRequest& request) const {
    for_each_named_part(request, [&](std::string_view part, const std::string& name) {
      for (const int field : Range{0, fields_.count()}) {
        if (part == field_name(field)) return;
      }
      throw Error(Status::invalid_input, "'", name, "' is given, but the last field is ",
                  field_name(fields_.count() - 1));
    });
  }

  // What a part leaves unsolved costs GMRES more than it would CG, so a stronger cycle pays.
  OptionValues defaults_for(const FieldMatrix& field, const Options& options, bool has_vectors) const {
    const Count nonzeros = context().ranks().sum(Count{field.matrix.diag.nonzeros} + field.matrix.offd.nonzeros);
    if (nonzeros == field.matrix.rows.global_size()) return {{"preconditioner", "jacobi"}};
    OptionValues stronger;
    if (!options.sweeps) stronger.emplace_back("sweeps", field.kind.diffusive ? "3" : "2");
    // Short rows of P lose a little on each level, which would make the iterations grow with the size.
    if (!options.max_interpolation_entries && field.kind.diffusive)
      stronger.emplace_back("max_interpolation_entries", "6");
    // Set at all, this option would rule out aggregation for a field with coordinates.
    if (!options.aggressive_levels && !has_vectors) stronger.emplace_back("aggressive_levels", "0");
    return stronger;
  }

  Couplings couplings_of(const JoinedCsr& a, bool transposed) const {
    const Phase phase(context().timers(), "fields");
    const Array<Index> labels = transposed ? with_ghosts_of(context(), a, fields_).labels : fields_.labels;
    const auto blocks = [&](bool later) {
      std::vector<std::unique_ptr<MatrixOperator>> rows(fields_.count());
      if (form_ == SplitForm::additive || (form_ == SplitForm::triangular && later == transposed)) return rows;
      const JoinedCsr triangle = filter(context(), a, InOtherFields{{}, labels, later});
      for (const int field : Range{later ? 0 : 1, fields_.count() - (later ? 1 : 0)}) {
        const ParCsr own = split(context(), rows_of(context(), triangle, fields_.selections[field]));
        rows[field] = std::make_unique<MatrixOperator>(context(), own, Provider::cairn);
      }
      return rows;
    };
    return {blocks(false), blocks(true)};
  }

  // Fields differ in their units, by more than the range of floats may hold, so the parts work on doubles.
  void run(Application how, const double* r, double* z) override {
    const bool transposed = how.form == Application::transposed;
    if (!transposed) how.form = Application::linear;
    if (transposed && !transposed_couplings_) {
      transposed_couplings_ = couplings_of(transpose(context(), join(matrix_)), true);
    }
    const Couplings& couplings = transposed ? *transposed_couplings_ : couplings_;
    const int last = fields_.count() - 1;
    if (form_ == SplitForm::triangular && !transposed) {
      for (int field = last; field >= 0; --field) solve(how, field, couplings.upper[field].get(), r, z);
      return;
    }
    for (int field = 0; field <= last; ++field) solve(how, field, couplings.lower[field].get(), r, z);
    if (form_ != SplitForm::schur) return;
    for (int field = last - 1; field >= 0; --field) {
      const FieldSolver& own = solvers_[field];
      couplings.upper[field]->apply(z, own.r);
      own.part->run(how, own.r, own.z);
      launch(context(), own.part->rows(), PutField{fields_.selections[field].places, -1, own.z, true, z});
    }
  }

  // z_i = M_i (r - others z)_i.
  void solve(Application how, int field, MatrixOperator* others, const double* r, double* z) const {
    const FieldSolver& own = solvers_[field];
    const Index* const places = fields_.selections[field].places;
    if (others != nullptr) others->apply(z, own.r);
    launch(context(), own.part->rows(), TakeField{places, r, others != nullptr ? own.r.data() : nullptr, own.r});
    own.part->run(how, own.r, own.z);
    launch(context(), own.part->rows(), PutField{places, form_ == SplitForm::additive ? own.sign : 1, own.z, false, z});
  }

  void fill_in_choices(Options& options) const override {
    options.split = form_;
    const auto differs = [&](const FieldSolver& field) { return field.sign != solvers_.front().sign; };
    const bool definite = std::none_of(solvers_.begin(), solvers_.end(), differs);
    const bool takes_minres =
        symmetric_ && !definite && form_ == SplitForm::additive && has_symmetric_parts() && asymmetry().empty();
    if (takes_minres && options.krylov == KrylovMethod::automatic) options.krylov = KrylovMethod::minres;
    fill_in_parts(options, symmetric_ && definite && form_ != SplitForm::triangular);
    if (!options.restart) options.restart = long_restart;
  }

  Inputs inputs_;
  SplitForm form_;
  SchurComplement choice_;
  ParCsr matrix_;
  bool symmetric_;
  Fields fields_;
  std::vector<FieldSolver> solvers_;
  Couplings couplings_;
  std::optional<Couplings> transposed_couplings_;
};

}  // namespace

const PreconditionerMethod split_preconditioner = PreconditionerMethod::of<Split>("field");

}  // namespace cairn
