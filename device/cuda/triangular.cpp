// SpSV from cuSPARSE.
#include <cusparse.h>

#include "device/gpu/api.hpp"
#include "device/gpu/handle.hpp"
#include "device/vendor_triangular.hpp"

namespace cairn::cuda {
namespace {

void require(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS) throw Error(Status::device_error, "SpSV: ", cusparseGetErrorString(status));
}

class AnalysedSolve {
 public:
  AnalysedSolve(Context& context, const VendorCsr& t, bool lower, const double* b, double* x) : arrays_(t) {
    require(cusparseCreate(library_.out()));
    require(cusparseSetStream(library_, static_cast<Stream>(context.runtime().stream())));
    require(cusparseCreateCsr(t_.out(), t.rows, t.rows, t.nonzeros(), t.offsets.data(), t.indices.data(),
                              t.values.data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                              CUDA_R_64F));
    cusparseFillMode_t triangle = lower ? CUSPARSE_FILL_MODE_LOWER : CUSPARSE_FILL_MODE_UPPER;
    cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_UNIT;
    require(cusparseSpMatSetAttribute(t_, CUSPARSE_SPMAT_FILL_MODE, &triangle, sizeof(triangle)));
    require(cusparseSpMatSetAttribute(t_, CUSPARSE_SPMAT_DIAG_TYPE, &diagonal, sizeof(diagonal)));
    require(cusparseCreateDnVec(b_.out(), t.rows, const_cast<double*>(b), CUDA_R_64F));
    require(cusparseCreateDnVec(x_.out(), t.rows, x, CUDA_R_64F));
    require(cusparseSpSV_createDescr(plan_.out()));
    std::size_t bytes = 0;
    call(cusparseSpSV_bufferSize, &bytes);
    buffer_ = context.pool().allocate(bytes + 1);
    call(cusparseSpSV_analysis, buffer_.get());
  }

  template <class Step, class... More>
  void call(Step step, More... more) const {
    const double one = 1;
    require(step(library_, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, t_, b_, x_, CUDA_R_64F, CUSPARSE_SPSV_ALG_DEFAULT,
                 plan_, more...));
  }

 private:
  VendorCsr arrays_;
  std::shared_ptr<void> buffer_;
  VendorHandle<cusparseHandle_t, cusparseDestroy> library_;
  VendorHandle<cusparseSpMatDescr_t, cusparseDestroySpMat> t_;
  VendorHandle<cusparseDnVecDescr_t, cusparseDestroyDnVec> b_, x_;
  VendorHandle<cusparseSpSVDescr_t, cusparseSpSV_destroyDescr> plan_;
};

std::function<void()> prepare(Context& context, const VendorCsr& t, bool lower, const double* b, double* x) {
  return [solve = std::make_shared<AnalysedSolve>(context, t, lower, b, x)] { solve->call(cusparseSpSV_solve); };
}

[[maybe_unused]] const PrepareTriangular enrolled = vendor_triangular_solves[static_cast<int>(this_backend)] = prepare;

}  // namespace
}  // namespace cairn::cuda
