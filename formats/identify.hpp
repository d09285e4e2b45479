// A file's format, by its contents. docs/files.md lists them.
#pragma once

#include "formats/contents.hpp"

namespace formats {

// `native` is what libcairn reads itself: Matrix Market and IJ files, and whatever comes through a pipe.
enum class Format { native, petsc, amgx, text, npy, npz, matlab };

// Splits "model.mat:K", unless a file has that whole name.
Source parse_source(const std::string& text);

// Throws for a format that is known but not read, saying how to convert it.
Format identify(const Source& source);

}  // namespace formats
