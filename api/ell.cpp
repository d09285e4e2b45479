#include "api/include/cairn/ell.h"

#include "api/typed_arrays.hpp"
#include "sparse/ell/ell.hpp"

using namespace cairn;

namespace {
using AnyEll = std::variant<Ell<float>, Ell<double>, Ell<Complex<float>>, Ell<Complex<double>>>;
}

struct cairn_ell : Handle {
  static constexpr const char* kind = "matrix";

  AnyEll matrix;
};

namespace {

template <class Typed>
using NumberOf = typename std::decay_t<Typed>::Number;

struct EllInput {
  Index rows, columns;
  TripletIndices indices;
  const void* values;
  EllFormat format;
};

template <class Value>
AnyEll convert(Context& context, CallerArrays& arrays, const EllInput& input) {
  const auto* values = arrays.input<Value>(input.values, input.indices.count, "values");
  return Ell<Value>(context, input.rows, input.columns, input.indices, values, input.format);
}

template <class T>
Array<char> bytes_of(const Array<T>& array) {
  return Array<char>::borrow(reinterpret_cast<char*>(array.data()), static_cast<Count>(array.bytes()));
}

Array<char> named_array(const cairn_ell& handle, const char* name) {
  const auto choose = [&](const auto& ell) {
    const EllPattern& pattern = ell.pattern();
    return look_up<Array<char>>("array", name,
                                {{"values", bytes_of(ell.values())},
                                 {"columns", bytes_of(pattern.columns)},
                                 {"counts", bytes_of(pattern.counts)},
                                 {"diagonals", bytes_of(pattern.diagonals)},
                                 {"slice_offsets", bytes_of(pattern.slice_offsets)}});
  };
  return std::visit(choose, handle.matrix);
}

}  // namespace

cairn_status cairn_ell_create(cairn_context* context, const char* type, const char* form, int multiple,
                              int64_t row_count, int64_t column_count, int64_t count, const int64_t* rows,
                              const int64_t* columns, const void* values, int base, cairn_memory memory,
                              cairn_ell** matrix) {
  return guard(context, [&](Context& on) {
    require_output(matrix, "matrix");
    const auto converter = look_up<decltype(&convert<float>)>("type", type,
                                                              {{"float", convert<float>},
                                                               {"double", convert<double>},
                                                               {"complex_float", convert<Complex<float>>},
                                                               {"complex_double", convert<Complex<double>>}});
    const EllFormat format{look_up<EllForm>("form", form, {{"plain", EllForm::plain}, {"sliced", EllForm::sliced}}),
                           multiple};
    CallerArrays arrays(on, memory);
    const AnyEll ell = converter(on, arrays,
                                 {checked_size(row_count, "rows"), checked_size(column_count, "columns"),
                                  arrays.indices(count, rows, columns, base), values, format});
    arrays.finish();
    *matrix = new cairn_ell{{*context}, ell};
  });
}

void cairn_ell_destroy(cairn_ell* matrix) { destroy(matrix); }

cairn_status cairn_ell_apply(const cairn_ell* matrix, const void* alpha, const void* x, const void* beta, void* y,
                             cairn_memory memory) {
  return with_typed_arrays(matrix, memory, [&](Context& on, CallerArrays& arrays, const auto& ell) {
    using Number = NumberOf<decltype(ell)>;
    const Number times_ax = *static_cast<const Number*>(require(alpha, "alpha"));
    const Number times_y = *static_cast<const Number*>(require(beta, "beta"));
    const auto [in, out] =
        arrays.operands<Number>(ell.pattern().rows, ell.pattern().width, x, y, !(times_y == Number{}));
    ell.apply(on, times_ax, in, times_y, out);
  });
}

cairn_status cairn_ell_get_size(const cairn_ell* matrix, const char* name, int64_t* size) {
  return guard(matrix, [&](Context&) {
    const EllPattern pattern = std::visit([](const auto& ell) { return ell.pattern(); }, matrix->matrix);
    *require(size, "size") = look_up<Count>("size", name,
                                            {{"rows", pattern.rows},
                                             {"columns", pattern.width},
                                             {"nonzeros", pattern.nonzeros},
                                             {"longest_row", pattern.longest_row},
                                             {"leading_dimension", pattern.leading_dimension},
                                             {"slices", pattern.slice_offsets.size() - 1},
                                             {"slots", pattern.columns.size()}});
  });
}

cairn_status cairn_ell_get_array(const cairn_ell* matrix, const char* name, const void** array) {
  return guard(matrix, [&](Context& on) {
    *require(array, "array") = named_array(*matrix, name).data();
    finish_with(on, Memory::device);
  });
}

cairn_status cairn_ell_copy_array(const cairn_ell* matrix, const char* name, void* copy, cairn_memory memory) {
  return guard(matrix, [&](Context& on) {
    const Memory place = checked_memory(memory);
    const Array<char> bytes = named_array(*matrix, name);
    if (bytes.empty()) return;
    copy_to_caller(on, bytes, static_cast<char*>(require(copy, "copy")), place);
    finish_with(on, place);
  });
}

cairn_status cairn_ell_get_coo(const cairn_ell* matrix, int64_t* rows, int64_t* columns, void* values, int base,
                               cairn_memory memory) {
  return with_typed_arrays(matrix, memory, [&](Context& on, CallerArrays& arrays, const auto& ell) {
    auto to = arrays.listing<NumberOf<decltype(ell)>>(ell.pattern().nonzeros, columns, values, base);
    to.rows = arrays.output<GlobalIndex>(rows, ell.pattern().nonzeros, "rows");
    ell.list(on, to);
  });
}

cairn_status cairn_ell_get_csr(const cairn_ell* matrix, int64_t* offsets, int64_t* columns, void* values, int base,
                               cairn_memory memory) {
  return with_typed_arrays(matrix, memory, [&](Context& on, CallerArrays& arrays, const auto& ell) {
    auto to = arrays.listing<NumberOf<decltype(ell)>>(ell.pattern().nonzeros, columns, values, base);
    to.offsets = arrays.output<GlobalIndex>(offsets, ell.pattern().rows + 1, "offsets");
    ell.list(on, to);
  });
}
