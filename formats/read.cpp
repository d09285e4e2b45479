#include "formats/read.hpp"

#include <filesystem>
#include <fstream>

#include "formats/petsc.hpp"

namespace formats {

namespace fs = std::filesystem;

Source parse_source(const std::string& text) {
  std::error_code ignored;
  const std::size_t colon = text.rfind(':');
  const bool has_part =
      colon != std::string::npos && !fs::exists(text, ignored) && fs::is_regular_file(text.substr(0, colon), ignored);
  return has_part ? Source{text.substr(0, colon), text.substr(colon + 1)} : Source{text, ""};
}

Format identify(const Source& source) {
  std::error_code ignored;
  if (!fs::is_regular_file(source.path, ignored)) return Format::native;
  std::string head(8, '\0');
  std::ifstream(source.path, std::ios::binary).read(head.data(), 8);
  return PetscFile::integer_bytes(head) > 0 ? Format::petsc : Format::native;
}

Dense read_vectors(const Source& source, Format /*format*/) { return PetscFile(source).read_vectors(); }

}  // namespace formats
