#include "api/include/cairn/ldlt.h"

#include "api/handles.hpp"
#include "parcsr/assembly/caller_arrays.hpp"
#include "parcsr/operators/ldlt_operator.hpp"

using namespace cairn;

struct cairn_ldlt : Handle {
  static constexpr const char* kind = "ldlt";

  explicit cairn_ldlt(const cairn_matrix& source) : Handle(source), matrix(source.matrix) {}

  std::shared_ptr<const ParCsr> matrix;
  std::optional<LdltOperator> inverse;
  Count rows = 0, nonzeros = 0, negative_pivots = 0, levels = 0;  // the same on all ranks
  Array<double> staged;                                           // x and y on their way from the host
  std::vector<PhaseTime> phases;
};

namespace {

// Within a solver's callback, the phases belong to that solver.
template <class Work>
void timed(cairn_ldlt& ldlt, const Work& work) {
  Timers& timers = ldlt.context().timers();
  ldlt.phases.clear();
  if (!ldlt.shared->options.timers || timers.enabled()) return work();
  timers.collect();
  timers.enable(true);
  const std::unique_ptr<Timers, void (*)(Timers*)> until_the_end(&timers, [](Timers* on) { on->enable(false); });
  work();
  ldlt.phases = timers.collect();
}

// Collective.
template <class Work>
void factor(cairn_ldlt& ldlt, const Work& work) {
  const Communicator& ranks = ldlt.context().ranks();
  const JoinedCsr a = join(*ldlt.matrix);
  timed(ldlt, [&] { work(a); });
  const auto& structure = ldlt.inverse->structure();
  ldlt.rows = ranks.max<Count>(structure.size());
  ldlt.nonzeros = ranks.max(structure.nonzeros);
  ldlt.negative_pivots = ranks.max(ldlt.inverse->negative_pivots());
  ldlt.levels = ranks.max<Count>(structure.levels());
}

}  // namespace

cairn_status cairn_ldlt_create(const cairn_matrix* matrix, const unsigned char* free_rows, cairn_memory memory,
                               cairn_ldlt** ldlt) {
  return collective(matrix, [&](Context& on) {
    std::vector<unsigned char> free;
    on.ranks().together([&] {
      require_output(ldlt, "ldlt");
      const Index flags = free_rows != nullptr ? matrix->matrix->rows.local_size() : 0;
      free = download(on, readable(on, free_rows, flags, checked_memory(memory)));
    });
    auto created = std::make_unique<cairn_ldlt>(*matrix);
    factor(*created, [&](const JoinedCsr& a) { created->inverse.emplace(on, a, cairn::ldlt::Flaws::refuse, free); });
    *ldlt = created.release();
  });
}

void cairn_ldlt_destroy(cairn_ldlt* ldlt) { destroy(ldlt); }

cairn_status cairn_ldlt_refresh(cairn_ldlt* ldlt) {
  return collective(ldlt, [&](Context&) { factor(*ldlt, [&](const JoinedCsr& a) { ldlt->inverse->refactor(a); }); });
}

cairn_status cairn_ldlt_apply(cairn_ldlt* ldlt, double scale, const double* x, double* y, cairn_memory memory) {
  return collective(ldlt, [&](Context& on) {
    const Count rows = ldlt->inverse->rows();
    bool in_reach = true;
    on.ranks().together([&] {
      require_array(x, rows, "x");
      require_array(y, rows, "y");
      if (!is_finite(scale)) throw Error(Status::invalid_input, "the argument 'scale' is not finite");
      in_reach = checked_memory(memory) == Memory::device || on.backend() == Backend::host;
      if (in_reach) {
        require_within_reach(on, x);
        require_within_reach(on, y);
      } else if (ldlt->staged.empty()) {
        ldlt->staged = {on, 2 * rows};
      }
    });
    timed(*ldlt, [&] {
      if (in_reach) return ldlt->inverse->update(x, y, {scale, true});
      const Array<double> staged_x = ldlt->staged.slice(0, rows);
      const Array<double> staged_y = ldlt->staged.slice(rows, rows);
      copy_from_caller(on, x, Memory::host, staged_x);
      copy_from_caller(on, y, Memory::host, staged_y);
      ldlt->inverse->update(staged_x, staged_y, {scale, true});
      copy_to_caller(on, staged_y, y, Memory::host);
    });
  });
}

cairn_status cairn_ldlt_get_statistic(const cairn_ldlt* ldlt, const char* name, double* value) {
  return guard(ldlt, [&](Context&) {
    *require(value, "value") = look_up<double>("statistic", name,
                                               {{"rows", ldlt->rows},
                                                {"nonzeros", ldlt->nonzeros},
                                                {"negative_pivots", ldlt->negative_pivots},
                                                {"levels", ldlt->levels},
                                                {"bytes", ldlt->inverse->bytes() + ldlt->staged.bytes()},
                                                {"phases", ldlt->phases.size()}});
  });
}

cairn_status cairn_ldlt_get_phase(const cairn_ldlt* ldlt, int index, const char** name, double* milliseconds) {
  return guard(ldlt, [&](Context&) {
    const PhaseTime& phase = element("phase", ldlt->phases, index);
    *require(name, "name") = phase.name;
    *require(milliseconds, "milliseconds") = phase.milliseconds;
  });
}
