// A new folder that all ranks fill, and that appears whole or not at all.
#pragma once

#include <filesystem>
#include <string>

#include "io/draft.hpp"
#include "utilities/communicator.hpp"

namespace cairn {

// Every function but the destructor and file() is collective.
class DraftFolder {
 public:
  // Throws if `path` exists and is anything but an empty folder.
  DraftFolder(const Communicator& ranks, const std::string& path);

  // Where to write `name` before the commit.
  std::string file(const char* name) const { return draft_.path() / name; }
  void commit();

 private:
  void require(const std::error_code& error) const;

  const Communicator& ranks_;
  std::filesystem::path target_;
  Draft draft_;
};

}  // namespace cairn
