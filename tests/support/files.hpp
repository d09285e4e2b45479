// Files for tests: a folder to write in, and the public data beside the checkout.
#pragma once

#include <filesystem>
#include <string>

namespace cairn {

// Every function is collective, and all ranks see the same folder.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string path(const std::string& name = "") const { return folder_ / name; }
  // Returns the file's path.
  std::string write(const std::string& name, const std::string& bytes) const;

 private:
  std::filesystem::path folder_;
};

std::string file_bytes(const std::string& path);

// Under $CAIRN_TEST_DATA, or else ../shared/data. It may not exist.
std::filesystem::path public_data(const std::string& name);

}  // namespace cairn
