#include "formats/read.hpp"

#include <dlfcn.h>

#include <filesystem>
#include <fstream>

#include "formats/amgx.hpp"
#include "formats/modules.hpp"
#include "formats/npy.hpp"
#include "formats/petsc.hpp"
#include "formats/table.hpp"
#include "formats/triplets.hpp"

namespace formats {
namespace {

// The module stays loaded, since what it throws outlives the call.
template <class Result>
Result read_through(const char* module, const char* function, const char* library, const std::string& path) {
  void* const handle = dlopen(module, RTLD_NOW);
  if (handle == nullptr) refuse("reading ", path, " needs a Cairn that was built with ", library, ": ", dlerror());
  Result result;
  reinterpret_cast<void (*)(const std::string&, Result&)>(dlsym(handle, function))(path, result);
  return result;
}

Variables read_variables(const std::string& path, Format format) {
  if (format == Format::matlab)
    return read_through<Variables>("libcairn_matlab.so", "cairn_read_matlab", "matio", path);
  if (format == Format::npz)
    return parse_npz(path, read_through<Members>("libcairn_zip.so", "cairn_read_zip", "libzip", path));
  std::string bytes(std::filesystem::file_size(path), '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<Index>(bytes.size())))
    refuse("cannot read ", path);
  Variables variables;
  variables["array"] = as_variable(parse_npy(bytes, path));
  return variables;
}

}  // namespace

System read_system(const Source& source, Format format) {
  if (format == Format::amgx) return read_amgx_system(source.path);
  if (format != Format::text) return choose_system(source, read_variables(source.path, format));
  System system;
  system.a = read_triplets(source.path);
  return system;
}

Dense read_vectors(const Source& source, Format format) {
  if (format == Format::petsc) return PetscFile(source).read_vectors();
  if (format == Format::amgx) return read_amgx_system(source.path).b;
  if (format == Format::text) return read_columns(source.path);
  return choose_vectors(source, read_variables(source.path, format));
}

}  // namespace formats
