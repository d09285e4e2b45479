#include <zip.h>

#include <array>
#include <memory>

#include "formats/modules.hpp"

void cairn_read_zip(const std::string& path, formats::Members& members) {
  const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open(path.c_str(), ZIP_RDONLY, nullptr),
                                                               zip_discard);
  if (!archive) formats::refuse(path, " is a zip file that is damaged or cut off");
  std::array<char, 1 << 16> piece{};
  for (zip_int64_t index = 0; index < zip_get_num_entries(archive.get(), 0); ++index) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive.get(), index, 0), zip_fclose);
    const char* name = zip_get_name(archive.get(), index, 0);
    if (!file || name == nullptr) formats::refuse("cannot unpack ", path, ": ", zip_strerror(archive.get()));
    std::string& bytes = members[name];
    while (const zip_int64_t count = zip_fread(file.get(), piece.data(), piece.size())) {
      if (count < 0) formats::refuse("cannot unpack ", path, ": ", zip_file_strerror(file.get()));
      bytes.append(piece.data(), count);
    }
  }
}
