#include <cairn_mpi.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "cli/ranks.hpp"

namespace cli {
namespace {

class MpiRanks : public Ranks {
 public:
  MpiRanks() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  ~MpiRanks() override { MPI_Finalize(); }

  int rank() const override { return rank_; }
  int size() const override { return size_; }
  std::string library() const override {
    std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
    int length = 0;
    MPI_Get_library_version(text.data(), &length);
    const std::string version = text.data();
    return version.substr(0, version.find_first_of(",\n"));
  }
  Context open(const std::string& backend) const override {
    return make<Context>(cairn_context_create_mpi, backend.c_str(), MPI_COMM_WORLD);
  }

  double sum(double value) const override { return reduce(value, MPI_SUM); }
  double max(double value) const override { return reduce(value, MPI_MAX); }
  std::int64_t sum_before(std::int64_t value) const override {
    std::int64_t through = 0;
    MPI_Scan(&value, &through, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
    return through - value;
  }

  // One broadcast for each rank, as the offsets of MPI_Allgatherv have only 32 bits.
  void share(double* values, std::int64_t first, std::int64_t count) const override {
    for (int root = 0; root < size_; ++root) {
      std::array<std::int64_t, 2> part = {first, count};
      MPI_Bcast(part.data(), 2, MPI_INT64_T, root, MPI_COMM_WORLD);
      MPI_Bcast(values + part[0], static_cast<int>(part[1]), MPI_DOUBLE, root, MPI_COMM_WORLD);
    }
  }

  std::vector<std::string> gather(const std::string& text) const override {
    const auto room = static_cast<std::size_t>(max(static_cast<double>(text.size()))) + 1;
    std::string own = text, all(room * size_, '\0');
    own.resize(room);
    MPI_Allgather(own.data(), static_cast<int>(room), MPI_CHAR, all.data(), static_cast<int>(room), MPI_CHAR,
                  MPI_COMM_WORLD);
    std::vector<std::string> texts(size_);
    for (int rank = 0; rank < size_; ++rank) texts[rank] = &all[rank * room];
    return texts;
  }

  void raise_first(const std::optional<Failure>& failure) const override {
    const int root = static_cast<int>(reduce(failure ? rank_ : size_, MPI_MIN));
    if (root == size_) return;
    std::string message = failure ? failure->what() : "";
    std::array<int, 2> head = {failure ? failure->status() : CAIRN_SUCCESS, static_cast<int>(message.size())};
    MPI_Bcast(head.data(), 2, MPI_INT, root, MPI_COMM_WORLD);
    message.resize(head[1]);
    MPI_Bcast(message.data(), head[1], MPI_CHAR, root, MPI_COMM_WORLD);
    throw Failure(static_cast<cairn_status>(head[0]), message);
  }

 private:
  static double reduce(double value, MPI_Op operation) {
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, operation, MPI_COMM_WORLD);
    return value;
  }

  int rank_ = 0, size_ = 1;
};

}  // namespace

// Starting MPI takes a good part of a second and needs a working runtime, and one process can do without both.
std::unique_ptr<Ranks> join_launched_ranks() {
  constexpr std::array signs = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK",  "PMI_RANK", "PMI_ID",
                                "MV2_COMM_WORLD_RANK",  "PALS_RANKID"};
  const bool launched = std::any_of(signs.begin(), signs.end(), [](auto name) { return std::getenv(name) != nullptr; });
  return launched ? std::make_unique<MpiRanks>() : std::make_unique<Ranks>();
}

}  // namespace cli
