#include "plugins/hypre_api/vector.hpp"

#include <cmath>
#include <optional>
#include <utility>

using namespace cairn;
using namespace cairn::hypre_api;

Vector::hypre_ParVector_struct(Layout rows)
    : rows_(std::move(rows)),
      handle_(make_owned<cairn_vector>(cairn_vector_create, rows_.group().context(), rows_.own().size())),
      zero_(true) {}

Vector::hypre_ParVector_struct(Layout rows, double* array)
    : rows_(std::move(rows)),
      handle_(make_owned<cairn_vector>(cairn_vector_wrap, rows_.group().context(), rows_.own().size(), array)) {}

Vector Vector::for_ij(Layout rows) {
  const RankGroup& group = rows.group();
  std::optional<Vector> x;
  group.ranks().together([&] { x.emplace(std::move(rows)); });
  x->builder_ = make_shared_handle(cairn_vector_builder_create, cairn_vector_builder_destroy, x->handle_.get(),
                                   static_cast<HYPRE_BigInt>(x->rows_.all().first));
  return std::move(*x);
}

const double* Vector::values() {
  if (on_host_ != nullptr) return on_host_;
  if (!rows_.group().on_gpu()) {
    check(cairn_vector_get_array(handle_.get(), &on_host_));
    return on_host_;
  }
  copy_.assign(rows_.own().size(), 0);
  if (!zero_) check(cairn_vector_get_values(handle_.get(), copy_.data(), CAIRN_MEMORY_HOST));
  return on_host_ = copy_.data();
}

double* Vector::edit() {
  values();
  copy_is_newer_ = !copy_.empty();
  zero_ = false;
  return on_host_;
}

cairn_vector* Vector::input() {
  if (copy_is_newer_) check(cairn_vector_set_values(handle_.get(), copy_.data(), CAIRN_MEMORY_HOST));
  copy_is_newer_ = false;
  return handle_.get();
}

cairn_vector* Vector::output() {
  input();
  on_host_ = nullptr;
  copy_ = std::vector<double>();
  zero_ = false;
  return handle_.get();
}

void Vector::fill(double value) {
  if (zero_ && value == 0) return;
  copy_is_newer_ = false;
  check(cairn_vector_fill(output(), value));
  zero_ = value == 0;
}

void Vector::combine(double alpha, Vector& x, double beta) {
  require_alike(rows_, x);
  const bool stays_zero = (alpha == 0 || x.zero_) && (beta == 0 || zero_) && std::isfinite(alpha + beta);
  const cairn_vector* const term = x.input();
  check(cairn_vector_combine(alpha, term, beta, output()));
  zero_ = stays_zero;
}

// On a GPU, a call for a few entries would cost more than its share of a copy of all.
bool Vector::serves_on_host(HYPRE_Int count, cairn_memory memory) const {
  constexpr HYPRE_Int few = 4096;
  return memory == CAIRN_MEMORY_HOST && (!rows_.group().on_gpu() || count < few || on_host_ != nullptr);
}

void Vector::get(HYPRE_Int count, const HYPRE_BigInt* indices, double* found, GlobalIndex origin) {
  if (not_negative(count, 2) == 0) return;
  const cairn_memory memory = rows_.group().locate(location, {&argument(found, 4), indices});
  const GlobalIndex shift = rows_.all().first - origin, first = rows_.own().first;
  if (!serves_on_host(count, memory)) {
    const auto first_row = static_cast<HYPRE_BigInt>(first - shift);
    return check(cairn_vector_get_entries(input(), first_row, count, indices, found, memory));
  }
  const double* const entries = values();
  for (HYPRE_Int k = 0; k < count; ++k) found[k] = entries[rows_.local(indices ? indices[k] + shift : first + k)];
}

void Vector::put(cairn_update update, HYPRE_Int count, const HYPRE_BigInt* indices, const double* given,
                 cairn_memory memory) {
  HYPRE_Int skipped = 0;
  if (serves_on_host(count, memory)) {
    skipped = put_on_host(update, count, indices, given);
  } else {
    output();
    may_send_ = may_send_ || update == CAIRN_UPDATE_ADD;
    check(cairn_vector_builder_put(builder_.get(), update, count, indices, given, memory, &skipped));
  }
  if (skipped > 0) warn_of_skipped_rows();
}

HYPRE_Int Vector::put_on_host(cairn_update update, HYPRE_Int count, const HYPRE_BigInt* indices, const double* given) {
  const IndexRange own = rows_.own();
  double* const entries = edit();
  HYPRE_Int skipped = 0;
  for (HYPRE_Int k = 0; k < count; ++k) {
    const GlobalIndex row = indices != nullptr ? indices[k] : own.first + k;
    if (own.holds(row)) {
      double& entry = entries[row - own.first];
      entry = update == CAIRN_UPDATE_ADD ? entry + given[k] : given[k];
    } else if (update == CAIRN_UPDATE_ADD) {
      check(cairn_vector_builder_put(builder_.get(), update, 1, indices + k, given + k, CAIRN_MEMORY_HOST, nullptr));
      may_send_ = true;
    } else {
      ++skipped;
    }
  }
  return skipped;
}

void Vector::assemble() {
  const Communicator& ranks = rows_.group().ranks();
  ranks.together([&] { input(); });
  if (!ranks.any(may_send_)) return;
  output();
  check(cairn_vector_builder_assemble(builder_.get()));
  may_send_ = false;
}

namespace cairn::hypre_api {

void require_alike(const Layout& expected, const Vector& vector) {
  if (&vector.rows().group() != &expected.group()) {
    throw Error(Status::invalid_input, "the arguments were made with different ranks or execution policies");
  }
  if (vector.rows().own().size() != expected.own().size()) {
    throw Error(Status::invalid_input, "a vector has ", vector.rows().own().size(), " entries on rank ",
                expected.group().ranks().rank(), ", where ", expected.own().size(), " are needed");
  }
}

double inner_product(Vector& x, Vector& y) {
  x.rows().group().ranks().together([&] {
    require_alike(x.rows(), y);
    x.input(), y.input();
  });
  double product = 0;
  check(cairn_vector_dot(x.input(), y.input(), &product));
  return product;
}

}  // namespace cairn::hypre_api
