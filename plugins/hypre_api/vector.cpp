#include "plugins/hypre_api/vector.hpp"

#include <numeric>
#include <utility>

using namespace cairn;
using namespace cairn::hypre_api;

Vector::hypre_ParVector_struct(Layout rows)
    : rows_(std::move(rows)),
      handle_(make_owned<cairn_vector>(cairn_vector_create, rows_.team().context(), rows_.own().size())),
      zero_(true) {}

Vector::hypre_ParVector_struct(Layout rows, double* array)
    : rows_(std::move(rows)),
      handle_(make_owned<cairn_vector>(cairn_vector_wrap, rows_.team().context(), rows_.own().size(), array)) {}

const std::vector<double>& Vector::values() {
  if (!copy_) {
    std::vector<double> copy(rows_.own().size());
    if (!zero_) check(cairn_vector_get_values(handle_.get(), copy.data(), CAIRN_MEMORY_HOST));
    copy_ = std::move(copy);
  }
  return *copy_;
}

std::vector<double>& Vector::edit() {
  values();
  copy_is_newer_ = true;
  zero_ = false;
  return *copy_;
}

cairn_vector* Vector::input() {
  if (copy_is_newer_) check(cairn_vector_set_values(handle_.get(), copy_->data(), CAIRN_MEMORY_HOST));
  copy_is_newer_ = false;
  return handle_.get();
}

cairn_vector* Vector::output() {
  input();
  copy_.reset();
  zero_ = false;
  return handle_.get();
}

void Vector::clear() {
  if (zero_) return;
  Vector zeros(rows_);
  assign(zeros);
}

void Vector::assign(Vector& other) {
  require_alike(rows_, other);
  if (&other == this) return;
  double* array = nullptr;
  check(cairn_vector_get_array(other.input(), &array));
  copy_is_newer_ = false;
  check(cairn_vector_set_values(output(), array, CAIRN_MEMORY_DEVICE));
  zero_ = other.zero_;
}

void Vector::get(HYPRE_Int count, const HYPRE_BigInt* indices, double* found, GlobalIndex origin) {
  const auto wanted = caller_memory().read_if_given(indices, not_negative(count, 2), 3);
  std::vector<double> picked(count);
  for (HYPRE_Int k = 0; k < count; ++k) {
    picked[k] = values()[rows_.local(indices ? wanted[k] - origin + rows_.all().first : rows_.own().first + k)];
  }
  caller_memory().write(picked, found, 4);
}

void Vector::put(GlobalIndex row, double value, Update update) {
  if (!rows_.own().holds(row)) return rows_.post({row, 0, value}, update, outbox_);
  double& entry = edit()[rows_.local(row)];
  entry = update == Update::add ? entry + value : value;
}

void Vector::assemble() {
  const std::vector<FileEntry> inbox = rows_.deliver(std::exchange(outbox_, {}));
  rows_.team().ranks().together([&] {
    for (const FileEntry& entry : inbox) put(entry.row, entry.value, Update::add);
    input();
  });
}

namespace cairn::hypre_api {

void require_alike(const Layout& expected, const Vector& vector) {
  if (&vector.rows().team() != &expected.team()) {
    throw Error(Status::invalid_input, "the arguments were made with different ranks or execution policies");
  }
  if (vector.rows().own().size() != expected.own().size()) {
    throw Error(Status::invalid_input, "a vector has ", vector.rows().own().size(), " entries on rank ",
                expected.team().ranks().rank(), ", where ", expected.own().size(), " are needed");
  }
}

double inner_product(Vector& x, Vector& y) {
  const Communicator& ranks = x.rows().team().ranks();
  double part = 0;
  ranks.together([&] {
    require_alike(x.rows(), y);
    part = std::inner_product(x.values().begin(), x.values().end(), y.values().begin(), 0.0);
  });
  return ranks.sum(part);
}

}  // namespace cairn::hypre_api
