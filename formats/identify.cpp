#include "formats/identify.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <optional>
#include <regex>

#include "formats/amgx.hpp"
#include "formats/npy.hpp"
#include "formats/petsc.hpp"
#include "io/ij_reader.hpp"

namespace formats {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

struct Unsupported {
  std::size_t offset;
  std::string_view magic, advice;
};

constexpr std::array unsupported = {
    Unsupported{257, "ustar", "a tar archive; unpack it with 'tar xf', and name the matrix file in it"},
    Unsupported{0, "BZh", "compressed with bzip2; unpack it with bunzip2"},
    Unsupported{0,
                "\xFD"
                "7zXZ",
                "compressed with xz; unpack it with unxz"},
    Unsupported{0, "\x28\xB5\x2F\xFD", "compressed with Zstandard; unpack it with unzstd"},
    Unsupported{0, "\x89HDF", "an HDF5 file; save the matrix with scipy.sparse.save_npz, or as Matrix Market"},
    Unsupported{0, "\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"},
    Unsupported{0, "%%NVAMGBinary", "in AMGX's binary format; write it with matrix_writer=matrixmarket"},
    Unsupported{0, "# Created by Octave", "in Octave's text format; save it with 'save -v7'"},
    Unsupported{0, "Octave-1-", "in Octave's binary format; save it with 'save -v7'"},
    Unsupported{
        0, "Mat Object:", "a matrix as PETSc prints it; write it with a binary viewer, as in '-ksp_view_mat binary'"}};

bool has(std::string_view head, std::string_view magic, std::size_t offset = 0) {
  return head.size() >= offset && head.substr(offset, magic.size()) == magic;
}

std::optional<Format> binary_format(const std::string& path, std::string_view head) {
  if (PetscFile::integer_bytes(head) > 0) return Format::petsc;
  if (has(head, npy_magic)) return Format::npy;
  if (has(head, "PK\3\4")) return Format::npz;
  if (has(head, "\0\1IM"sv, 124) || has(head, "\0\2IM"sv, 124) || has(head, "\1\0MI"sv, 124)) return Format::matlab;
  // Version 4 has no mark, and matio misreads its sparse matrices unless they were written column by column.
  if (fs::path(path).extension() == ".mat" && head.find('\0') < 4) {
    refuse(path, " is in version 4 of MATLAB's format; save it with 'save -v7'");
  }
  return std::nullopt;
}

Format text_format(const std::string& path, std::string head) {
  for (char& c : head) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  if (head.find("%matrixmarket") != std::string::npos || has(head, "%%")) {
    return has_amgx_comment(path) ? Format::amgx : Format::native;
  }
  static const std::regex harwell_boeing(R"(^.*\r?\n[ \d]+\r?\n[rcpi][suhzr][ae] +\d+ +\d+ +\d+)");
  static const std::regex ij_ending(R"(\.\d{5}(\.gz)?$)");
  if (std::regex_search(head, harwell_boeing, std::regex_constants::match_continuous)) {
    refuse(path,
           " is in the Harwell-Boeing or Rutherford-Boeing format; convert it with scipy.io.hb_read and mmwrite, ",
           "or get its Matrix Market or MATLAB form");
  }
  return std::regex_search(fs::path(path).filename().string(), ij_ending) ? Format::native : Format::text;
}

}  // namespace

Source parse_source(const std::string& text) {
  std::error_code ignored;
  const std::size_t colon = text.rfind(':');
  const bool has_part =
      colon != std::string::npos && !fs::exists(text, ignored) && fs::is_regular_file(text.substr(0, colon), ignored);
  return has_part ? Source{text.substr(0, colon), text.substr(colon + 1)} : Source{text, ""};
}

Format identify(const Source& source) {
  const std::string& path = source.path;
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored) || cairn::find_ij_part(path, 0)) return Format::native;
  const cairn::GzipStream stream(gzopen(path.c_str(), "rbe"));
  if (!stream) return Format::native;
  std::string head(1024, '\0');
  head.resize(std::max(gzread(stream.get(), head.data(), head.size()), 0));

  for (const auto& [offset, magic, advice] : unsupported) {
    if (has(head, magic, offset)) refuse(path, " is ", advice);
  }
  const std::optional<Format> binary = binary_format(path, head);
  if (binary && gzdirect(stream.get()) == 0) refuse(path, " is a binary file inside gzip; unpack it with gunzip");
  const Format format = binary ? *binary : text_format(path, head);
  if (!binary && !source.part.empty()) refuse(path, " is text, which has no part ", cairn::quote(source.part));
  return format;
}

}  // namespace formats
