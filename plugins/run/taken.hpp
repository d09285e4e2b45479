// A solver of hypre's whose work Cairn does. Every call but the destructor and leave_hypre() is collective, and throws
// where hypre should do the work itself.
#pragma once

#include <_hypre_parcsr_ls.h>

#include <memory>

#include "plugins/run/takeover.hpp"
#include "plugins/run/whole_solve.hpp"

namespace cairn::takeover {

struct DestroyVector {
  void operator()(hypre_ParVector* vector) const { hypre_ParVectorDestroy(vector); }
};
using OwnedVector = std::unique_ptr<hypre_ParVector, DestroyVector>;

OwnedVector vector_like(hypre_ParVector* vector);
bool is_zero(hypre_ParVector* vector, MPI_Comm ranks);
void form_residual(const System& system, bool transposed, hypre_ParVector* r);

class Taken {
 public:
  Taken(const Taken&) = delete;
  Taken& operator=(const Taken&) = delete;
  virtual ~Taken() = default;

  virtual Method kind() const = 0;
  // As the solver's own solve.
  virtual void solve(const System& system, bool transposed) = 0;
  // Takes back what hypre was shown.
  virtual void leave_hypre() noexcept {}

  // False if the setup cannot be a refresh of this one.
  bool refresh(hypre_ParCSRMatrix* a);
  Reached solve_whole(const System& system, const Goal& goal);

 protected:
  Taken(hypre_ParCSRMatrix* a, plugin::Context context, const Settings& settings);

  // After Cairn has been told what the program knows.
  void set_up_first(hypre_ParCSRMatrix* a);
  virtual void show_matrix(hypre_ParCSRMatrix* a) = 0;
  void cycle(hypre_ParVector* r, hypre_ParVector* z, bool transposed);

  plugin::Preconditioner cairn;

 private:
  void set_up(hypre_ParCSRMatrix* a);

  const Settings& settings_;
  bool other_operator_ = false;
};

}  // namespace cairn::takeover
