// SpMV, SpGEMM and the COO sort from cuSPARSE.
#include <cusparse.h>

#include <algorithm>

#include "device/gpu/handle.hpp"
#include "device/gpu/libraries.hpp"
#include "device/vendor_sparse.hpp"

namespace cairn::cuda {
namespace {

using Library = VendorHandle<cusparseHandle_t, cusparseDestroy>;
using Matrix = VendorHandle<cusparseSpMatDescr_t, cusparseDestroySpMat>;
using Vector = VendorHandle<cusparseDnVecDescr_t, cusparseDestroyDnVec>;

constexpr cusparseOperation_t as_is = CUSPARSE_OPERATION_NON_TRANSPOSE;
constexpr double one = 1, zero = 0;

void check(cusparseStatus_t status) {
  if (status == CUSPARSE_STATUS_SUCCESS) return;
  forget_failure();
  const bool lacks_room = status == CUSPARSE_STATUS_ALLOC_FAILED || status == CUSPARSE_STATUS_INSUFFICIENT_RESOURCES;
  throw Error(lacks_room ? Status::out_of_memory : Status::device_error,
              "cuSPARSE failed: ", cusparseGetErrorString(status));
}

void use_stream(const Library& library, const Context& context) {
  check(cusparseSetStream(library, static_cast<Stream>(context.runtime().stream())));
}

void describe(const VendorCsr& a, Matrix& matrix) {
  check(cusparseCreateCsr(matrix.out(), a.rows, a.columns, a.nonzeros(), a.offsets.data(), a.indices.data(),
                          a.values.data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                          CUDA_R_64F));
}

// Never null, which cuSPARSE would take for a question about the size.
std::shared_ptr<void> buffer_of(Context& context, std::size_t bytes) {
  return context.pool().allocate(std::max<std::size_t>(bytes, 1));
}

class PreparedProduct {
 public:
  PreparedProduct(Context& context, const Library& library, const VendorCsr& a)
      : context_(context), library_(library), arrays_(a) {
    const auto placeholder = Array<double>(context, std::max(a.rows, a.columns));
    describe(a, a_);
    check(cusparseCreateDnVec(x_.out(), a.columns, placeholder.data(), CUDA_R_64F));
    check(cusparseCreateDnVec(y_.out(), a.rows, placeholder.data(), CUDA_R_64F));
    std::size_t bytes = 0;
    check(call(cusparseSpMV_bufferSize, zero, &bytes));
    buffer_ = buffer_of(context, bytes);
#if CUDART_VERSION >= 12040
    check(call(cusparseSpMV_preprocess, zero, buffer_.get()));
#endif
  }

  void apply(const double* x, double beta, double* y) const {
    check(cusparseDnVecSetValues(x_, const_cast<double*>(x)));
    check(cusparseDnVecSetValues(y_, y));
    check(call(cusparseSpMV, beta, buffer_.get()));
  }

 private:
  // The second algorithm is the one that gives the same bits every time.
  template <class Step, class Last>
  cusparseStatus_t call(Step step, double beta, Last last) const {
    use_stream(library_, context_);
    return step(library_, as_is, &one, a_, x_, &beta, y_, CUDA_R_64F, CUSPARSE_SPMV_CSR_ALG2, last);
  }

  Context& context_;
  const Library& library_;
  VendorCsr arrays_;
  Matrix a_;
  Vector x_, y_;
  std::shared_ptr<void> buffer_;
};

class CuSparse final : public VendorSparse {
 public:
  CuSparse() { check(cusparseCreate(library_.out())); }

 private:
  Product prepare_nonempty(Context& context, const VendorCsr& a) override {
    const auto prepared = std::make_shared<PreparedProduct>(context, library_, a);
    return [prepared](const double* x, double beta, double* y) { prepared->apply(x, beta, y); };
  }

  void multiply_nonempty(Context& context, const VendorCsr& a, const VendorCsr& b, VendorCsr& product) override {
    use_stream(library_, context);
    Matrix left, right, result;
    describe(a, left);
    describe(b, right);
    describe(product, result);
    VendorHandle<cusparseSpGEMMDescr_t, cusparseSpGEMM_destroyDescr> plan;
    check(cusparseSpGEMM_createDescr(plan.out()));

    const auto call = [&](auto step, auto... more) {
      check(step(library_, as_is, as_is, &one, left, right, &zero, result, CUDA_R_64F, CUSPARSE_SPGEMM_DEFAULT, plan,
                 more...));
    };
    const auto call_with_buffer = [&](auto step) {
      std::size_t bytes = 0;
      call(step, &bytes, nullptr);
      auto buffer = buffer_of(context, bytes);
      call(step, &bytes, buffer.get());
      return buffer;
    };
    const auto estimate = call_with_buffer(cusparseSpGEMM_workEstimation);
    const auto entries = call_with_buffer(cusparseSpGEMM_compute);

    std::int64_t rows = 0, columns = 0, nonzeros = 0;
    check(cusparseSpMatGetSize(result, &rows, &columns, &nonzeros));
    if (nonzeros == 0) return set_zero(context, product.offsets);
    product.indices = Array<Index>(context, checked_index(nonzeros, "entries of the product"));
    product.values = Array<double>(context, nonzeros);
    check(cusparseCsrSetPointers(result, product.offsets.data(), product.indices.data(), product.values.data()));
    call(cusparseSpGEMM_copy);
  }

  void compress_nonempty(Context& context, Index* rows, Index* sources, const VendorCsr& a) override {
    use_stream(library_, context);
    std::size_t bytes = 0;
    check(cusparseXcoosort_bufferSizeExt(library_, a.rows, a.columns, a.nonzeros(), rows, a.indices, &bytes));
    const auto buffer = buffer_of(context, bytes);
    check(cusparseXcoosortByRow(library_, a.rows, a.columns, a.nonzeros(), rows, a.indices, sources, buffer.get()));
    check(cusparseXcoo2csr(library_, rows, a.nonzeros(), a.rows, a.offsets, CUSPARSE_INDEX_BASE_ZERO));
  }

  Library library_;
};

}  // namespace

std::unique_ptr<VendorSparse> open_sparse_library() { return std::make_unique<CuSparse>(); }

}  // namespace cairn::cuda
