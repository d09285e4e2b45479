// Writes files that read back to the same bits. Every function is collective and fails on all ranks or on none.
#pragma once

#include <string>

#include "io/file_input.hpp"
#include "parcsr/par_csr.hpp"

namespace cairn {

// A Matrix Market array, which the first rank writes.
void write_vector_file(const Communicator& ranks, const std::string& path, const HostVectors& columns,
                       bool is_complex = false);

// A set of IJ files, of which each rank writes its own.
void write_ij_matrix(Context& context, const std::string& stem, const ParCsr& matrix);

}  // namespace cairn
