// SpMV, SpGEMM and the COO sort from rocSPARSE, through its typed CSR calls: unlike the generic ones, they keep their
// arguments from one release of ROCm to the next.
#include <rocsparse/rocsparse.h>

#include <algorithm>

#include "device/gpu/handle.hpp"
#include "device/gpu/libraries.hpp"
#include "device/vendor_sparse.hpp"

namespace cairn::hip {
namespace {

constexpr rocsparse_operation as_is = rocsparse_operation_none;
constexpr double one = 1;

void check(rocsparse_status status) {
  if (status == rocsparse_status_success) return;
  forget_failure();
  throw Error(status == rocsparse_status_memory_error ? Status::out_of_memory : Status::device_error,
              "rocSPARSE failed with status ", status);
}

class RocSparse final : public VendorSparse {
 public:
  RocSparse() {
    check(rocsparse_create_handle(library_.out()));
    check(rocsparse_create_mat_descr(general_.out()));
  }

 private:
  void use_stream(const Context& context) const {
    check(rocsparse_set_stream(library_, static_cast<Stream>(context.runtime().stream())));
  }

  // Without an analysis of the matrix, rocSPARSE uses no atomics and gives the same bits every time.
  Product prepare_nonempty(Context& context, const VendorCsr& a) override {
    return [this, &context, a](const double* x, double beta, double* y) {
      use_stream(context);
      check(rocsparse_dcsrmv(library_, as_is, a.rows, a.columns, a.nonzeros(), &one, general_, a.values, a.offsets,
                             a.indices, nullptr, x, &beta, y));
    };
  }

  // These calls compute A B + beta D, and the null arguments leave D out.
  void multiply_nonempty(Context& context, const VendorCsr& a, const VendorCsr& b, VendorCsr& product) override {
    use_stream(context);
    VendorHandle<rocsparse_mat_info, rocsparse_destroy_mat_info> plan;
    check(rocsparse_create_mat_info(plan.out()));
    std::size_t bytes = 0;
    check(rocsparse_dcsrgemm_buffer_size(library_, as_is, as_is, a.rows, b.columns, a.columns, &one, general_,
                                         a.nonzeros(), a.offsets, a.indices, general_, b.nonzeros(), b.offsets,
                                         b.indices, nullptr, nullptr, 0, nullptr, nullptr, plan, &bytes));
    const auto buffer = context.pool().allocate(std::max<std::size_t>(bytes, 1));

    Index nonzeros = 0;
    check(rocsparse_csrgemm_nnz(library_, as_is, as_is, a.rows, b.columns, a.columns, general_, a.nonzeros(), a.offsets,
                                a.indices, general_, b.nonzeros(), b.offsets, b.indices, nullptr, 0, nullptr, nullptr,
                                general_, product.offsets, &nonzeros, plan, buffer.get()));
    context.runtime().synchronize();
    if (nonzeros == 0) return;
    // The count is 32 bits wide, and turns negative where it overflows.
    product.indices = Array<Index>(context, checked_index(static_cast<unsigned>(nonzeros), "entries of the product"));
    product.values = Array<double>(context, nonzeros);
    check(rocsparse_dcsrgemm(library_, as_is, as_is, a.rows, b.columns, a.columns, &one, general_, a.nonzeros(),
                             a.values, a.offsets, a.indices, general_, b.nonzeros(), b.values, b.offsets, b.indices,
                             nullptr, nullptr, 0, nullptr, nullptr, nullptr, general_, product.values, product.offsets,
                             product.indices, plan, buffer.get()));
  }

  void compress_nonempty(Context& context, Index* rows, Index* sources, const VendorCsr& a) override {
    use_stream(context);
    std::size_t bytes = 0;
    check(rocsparse_coosort_buffer_size(library_, a.rows, a.columns, a.nonzeros(), rows, a.indices, &bytes));
    const auto buffer = context.pool().allocate(std::max<std::size_t>(bytes, 1));
    check(rocsparse_coosort_by_row(library_, a.rows, a.columns, a.nonzeros(), rows, a.indices, sources, buffer.get()));
    check(rocsparse_coo2csr(library_, rows, a.nonzeros(), a.rows, a.offsets, rocsparse_index_base_zero));
  }

  VendorHandle<rocsparse_handle, rocsparse_destroy_handle> library_;
  VendorHandle<rocsparse_mat_descr, rocsparse_destroy_mat_descr> general_;
};

}  // namespace

std::unique_ptr<VendorSparse> open_sparse_library() { return std::make_unique<RocSparse>(); }

}  // namespace cairn::hip
