// For (A + iB)(x + iy) = f + ig in its real form, with real and imaginary parts interleaved. The block preconditioner
// of Axelsson and Kucherov, [A, -B; B, A + 2B], is inverted by two solves with A + B, which is the part `real`:
//
//   h = (A + B)^-1 (f + g),   y = (A + B)^-1 (A h - f),   x = h - y
//
// If A and B are symmetric and semidefinite, the eigenvalues lie in [1/2, 1]. The second solve could take g - B h
// instead, but with an inexact part that turns the eigenvalues towards the imaginary axis wherever B rules. Where B has
// the other sign than A, the conjugate system is taken.
#include "amg/setup/components.hpp"
#include "parcsr/products/operations.hpp"
#include "parcsr/products/reshaping.hpp"
#include "preconditioners/complex_kernels.hpp"
#include "preconditioners/composite.hpp"

namespace cairn {
namespace {

class Complex final : public Composite {
 public:
  explicit Complex(const PreconditionerRequest& request) : Composite(request) {
    context().ranks().together([&] {
      if (rows() % 2 == 0) return;
      throw Error(Status::invalid_input, "preconditioner=complex needs two rows for each unknown, but rank ",
                  context().ranks().rank(), " has ", rows());
    });
    const ParCsr sum = take_values(request.matrix);
    // What the part leaves unsolved costs GMRES more than it would CG, so a second sweep pays.
    const OptionValues stronger = {{"sweeps", std::to_string(request.options.sweeps.value_or(2))}};
    real_ = &add_part(request, {"real", "complex unknown", stronger, inputs_of_real_problem(request.inputs)}, sum);
    for (Array<double>* vector : {&first_, &second_, &rest_}) *vector = Array<double>(context(), real_->rows());
  }

  bool refresh(const ParCsr& matrix, Refresh kind) override {
    real_->refresh(take_values(matrix), kind);
    return true;
  }

  std::string asymmetry() const override { return "preconditioner=complex"; }
  std::string advice(const Options& /*used*/) const override {
    return "the sum of the real and imaginary parts must be definite, which it is not for waves with little damping; "
           "try preconditioner=direct if the matrix is small enough";
  }

 private:
  static Inputs inputs_of_real_problem(const Inputs& all) {
    Inputs inputs;
    for (const auto& [name, input] : all.all()) {
      if (name.find('.') == std::string::npos && name != "components" && name != "near_null_space" &&
          name != "coordinates") {
        inputs.set(name, input);
      }
    }
    return inputs;
  }

  // Returns A + B. The real rows hold A and -B in turn.
  ParCsr take_values(const ParCsr& matrix) {
    const Phase phase(context().timers(), "real parts");
    const Selection real = select(context(), matrix.rows, components_of(context(), matrix.rows, 2, {}), 0);
    const JoinedCsr real_rows = rows_of(context(), join(matrix), real);
    const auto combined = [&](double of_a, double of_b) {
      const Csr pairs = Csr::with_offsets(context(), rows() / 2, rows(), Array<Index>(context(), rows() + 1));
      launch(context(), rows() + 1, ListPairs{rows(), of_a, -of_b, pairs.view()});
      return multiply(context(), real_rows, JoinedCsr{matrix.rows, real.chosen(), pairs, {}});
    };
    const Grid minus_a = make_grid(context(), combined(-1, 0)), b = make_grid(context(), combined(0, 1));
    sign_ =
        context().ranks().sum(reduce(context(), rows() / 2, CompareSigns{minus_a.diagonals, b.diagonals})) > 0 ? -1 : 1;
    minus_a_ = split(context(), minus_a.a);
    product_.emplace(context(), minus_a_, Provider::cairn);
    transposed_product_.reset();
    return split(context(), combined(1, sign_));
  }

  void run(Application how, const double* r, double* z) override {
    const bool transposed = how.form == Application::transposed;
    if (transposed && !transposed_product_) {
      transposed_product_.emplace(context(), split(context(), transpose(context(), join(minus_a_))), Provider::cairn);
    }
    // The weights on the way in are those on the way out of the transposed form, in the other order.
    const std::array<PairWeights, 2> in{{{1, sign_}, {-1, 0}}}, out{{{1, 0}, {-1, sign_}}};
    const auto [first_in, second_in] = transposed ? std::array{out[1], out[0]} : in;
    const auto [first_out, second_out] = transposed ? std::array{in[1], in[0]} : out;
    launch(context(), real_->rows(), SumPairs{first_in, r, nullptr, rest_});
    real_->run(how, rest_, first_);
    (transposed ? transposed_product_ : product_)->apply(first_, rest_);
    launch(context(), real_->rows(), SumPairs{second_in, r, rest_, rest_});
    real_->run(how, rest_, second_);
    launch(context(), real_->rows(), MakePairs{first_out, second_out, first_, second_, z});
  }

  void fill_in_choices(Options& options) const override { fill_in_parts(options, false); }

  double sign_ = 1;
  ParCsr minus_a_;
  std::optional<MatrixOperator> product_, transposed_product_;
  InnerSolver* real_;
  Array<double> first_, second_, rest_;
};

}  // namespace

const PreconditionerMethod complex_preconditioner = PreconditionerMethod::of<Complex>("real");

}  // namespace cairn
