#include "io/draft_folder.hpp"

#include <random>

namespace cairn {

namespace fs = std::filesystem;

DraftFolder::DraftFolder(const Communicator& ranks, const std::string& path)
    : ranks_(ranks),
      target_(fs::path(path).has_filename() ? fs::path(path) : fs::path(path).parent_path()),
      draft_(target_.parent_path() / concatenate(".cairn-", ranks.max<Count>(std::random_device()()))) {
  ranks.together([&] {
    if (ranks.rank() != 0) return;
    std::error_code error;
    if (fs::exists(target_, error) && !(fs::is_directory(target_, error) && fs::is_empty(target_, error))) {
      throw Error(Status::file_error, path, " exists already; name a new or empty folder");
    }
    fs::create_directory(draft_.path(), error);
    require(error);
  });
}

void DraftFolder::commit() {
  ranks_.together([&] {
    std::error_code error;
    if (ranks_.rank() == 0) fs::rename(draft_.path(), target_, error);
    require(error);
  });
}

void DraftFolder::require(const std::error_code& error) const {
  if (error) throw Error(Status::file_error, "cannot write ", target_.string(), ": ", error.message());
}

}  // namespace cairn
