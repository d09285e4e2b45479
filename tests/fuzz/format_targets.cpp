#include "formats/amgx.hpp"
#include "formats/identify.hpp"
#include "formats/npz.hpp"
#include "formats/petsc.hpp"
#include "formats/table.hpp"
#include "formats/triplets.hpp"
#include "plugins/amgx_api/errors.hpp"
#include "plugins/amgx_api/parameters.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace cairn::fuzz {
namespace {

void check(const formats::Dense& dense) {
  require(static_cast<Count>(dense.values.size()) == dense.rows * dense.columns);
}

void check(const formats::Sparse& a) {
  for (std::size_t k = 0; k < a.values.size(); ++k) {
    require(a.row_indices.at(k) >= 0 && a.row_indices[k] < a.rows);
    require(a.column_indices.at(k) >= 0 && a.column_indices[k] < a.columns);
  }
}

void check(const formats::System& system) {
  check(system.a);
  check(system.b);
  check(system.first_guess);
}

template <class Read>
void sound_or_refused(const Read& read) try {
  read();
} catch (const Error& error) {
  require(error.status() == Status::file_error);
}

}  // namespace

void petsc(std::string_view input) {
  const ScratchFile scratch(scratch_path(), input);
  for (const char* part : {"", "2"}) {
    sound_or_refused([&] { check(formats::PetscFile({scratch_path(), part}).read_vectors()); });
    sound_or_refused([&] {
      formats::PetscFile file({scratch_path(), part});
      const formats::CsrRows rows = file.read_rows(file.rows() / 2, file.rows() - file.rows() / 2);
      require(static_cast<Count>(rows.values.size()) == rows.offsets.back());
    });
  }
}

void text(std::string_view input) {
  const std::string path = scratch_path();
  const ScratchFile scratch(path, input);
  sound_or_refused([&] { formats::identify({path, ""}); });
  sound_or_refused([&] { check(formats::read_columns(path)); });
  sound_or_refused([&] { check(formats::read_triplets(path)); });
  sound_or_refused([&] { check(formats::read_amgx_system(path)); });
}

void numpy(std::string_view input) {
  formats::Members members;
  for (std::size_t start = input.find("@@"), end = 0; start != std::string_view::npos; start = end) {
    end = input.find("@@", start + 2);
    const std::string_view member = input.substr(start + 2, end - start - 2), name = member.substr(0, member.find(':'));
    if (name.size() < member.size()) members[std::string(name)] = member.substr(name.size() + 1);
  }
  sound_or_refused([&] { check(formats::choose_system({}, formats::parse_npz("", members))); });
  sound_or_refused([&] { check(formats::choose_vectors({}, formats::parse_npz("", members))); });
}

void amgx_settings(std::string_view input) try { amgx::Parameters().add(input); } catch (const amgx::Failure& failure) {
  require(failure.code() == AMGX_RC_BAD_CONFIGURATION);
}

}  // namespace cairn::fuzz
