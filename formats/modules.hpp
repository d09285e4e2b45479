// Readers that need a library of their own are modules, loaded when a file calls for one. So the command starts, and
// can be copied to a machine, without those libraries: matio brings HDF5 and some forty more.
#pragma once

#include "formats/npz.hpp"

extern "C" {
// In libcairn_zip.so, over libzip.
void cairn_read_zip(const std::string& path, formats::Members& members);
// In libcairn_matlab.so, over matio.
void cairn_read_matlab(const std::string& path, formats::Variables& variables);
}
