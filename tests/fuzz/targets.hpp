// What libFuzzer calls. A parser must give a sound result or throw an Error; the targets abort on anything else.
#pragma once

#include <string_view>

namespace cairn::fuzz {

void matrix_market(std::string_view input);
// The files of a set lie one after the other, with '|' between them.
void ij(std::string_view input);
// Lines of NAME=VALUE.
void options(std::string_view input);

// The readers of formats/.
void petsc(std::string_view input);
// Triplets, columns and AMGX's Matrix Market, and the choice among all formats.
void text(std::string_view input);
// The members of an .npz file lie one after the other, each as "@@NAME:" and its bytes.
void numpy(std::string_view input);

// JSON or scoped strings, as the stand-in for AMGX reads them.
void amgx_settings(std::string_view input);

}  // namespace cairn::fuzz
