#include "utilities/mpi_traffic.hpp"

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <thread>
#include <utility>

namespace cairn {
namespace {

MPI_Comm duplicate(MPI_Comm communicator) {
  MPI_Comm twin = MPI_COMM_NULL;
  check_mpi(MPI_Comm_dup(communicator, &twin));
  check_mpi(MPI_Comm_set_errhandler(twin, MPI_ERRORS_RETURN));
  return twin;
}

// A part of the world, such as MPI_COMM_SELF, shares the machine's GPUs with ranks that only the launcher knows of.
std::optional<int> rank_among_all_on_node(int size) {
  int world = 0;
  check_mpi(MPI_Comm_size(MPI_COMM_WORLD, &world));
  if (size >= world) return std::nullopt;
  for (const char* name : {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "PALS_LOCAL_RANKID", "SLURM_LOCALID"}) {
    if (const char* rank = std::getenv(name)) return std::abs(std::atoi(rank));
  }
  return std::nullopt;
}

bool have_completed(MPI_Request* requests, std::size_t count) {
  int completed = 0;
  check_mpi(MPI_Testall(static_cast<int>(count), requests, &completed, MPI_STATUSES_IGNORE));
  return completed != 0;
}

void wait_for(std::vector<MPI_Request>& requests) {
  check_mpi(MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE));
}

// Other errors name a row, a file or an argument.
bool needs_a_rank(const Error& error) {
  return (error.status() == Status::out_of_memory || error.status() == Status::device_error) &&
         std::string_view(error.what()).rfind("rank ", 0) != 0;
}

int thread_level() {
  int level = MPI_THREAD_SINGLE;
  check_mpi(MPI_Query_thread(&level));
  return level;
}

void require_access() {
  if (!mpi_is_running()) throw Error(Status::invalid_input, "MPI_Finalize has been called, and this call needs MPI");
  int is_main = 1;
  if (thread_level() < MPI_THREAD_SERIALIZED) check_mpi(MPI_Is_thread_main(&is_main));
  if (is_main == 0) {
    throw Error(Status::invalid_input,
                "only the thread that started MPI may use it; ask MPI_Init_thread for MPI_THREAD_SERIALIZED or "
                "MPI_THREAD_MULTIPLE");
  }
}

// Keeps other threads out for a scope, unless MPI can serve several.
class Turn {
 public:
  Turn() {
    require_access();
    if (thread_level() == MPI_THREAD_MULTIPLE) return;
    std::thread::id holder;
    taken_ = holder_.compare_exchange_strong(holder, std::this_thread::get_id());
    if (!taken_ && holder != std::this_thread::get_id()) {
      throw Error(Status::invalid_input, "two threads are calling Cairn at once, which needs MPI_THREAD_MULTIPLE");
    }
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() {
    if (taken_) holder_ = std::thread::id();
  }

 private:
  static inline std::atomic<std::thread::id> holder_{};
  bool taken_ = false;
};

// Of the attribute in which a caller's communicator keeps a std::weak_ptr to its traffic.
int traffic_key() {
  static const int key = [] {
    const auto forget = [](MPI_Comm /*communicator*/, int /*key*/, void* value, void* /*user*/) {
      delete static_cast<std::weak_ptr<MpiTraffic>*>(value);
      return int{MPI_SUCCESS};
    };
    int made = MPI_KEYVAL_INVALID;
    check_mpi(MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, forget, &made, nullptr));
    return made;
  }();
  return key;
}

}  // namespace

bool mpi_is_running() {
  int started = 0, finished = 0;
  MPI_Initialized(&started);
  MPI_Finalized(&finished);
  return started != 0 && finished == 0;
}

void check_mpi(int result) {
  if (result == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(result, text.data(), &length);
  throw Error(Status::internal_error, "MPI failed: ", text.data());
}

MpiRequests::~MpiRequests() {
  if (all.empty() || !mpi_is_running()) return;
  for (MPI_Request& request : all) {
    if (request != MPI_REQUEST_NULL) MPI_Request_free(&request);
  }
}

std::shared_ptr<MpiTraffic> MpiTraffic::on(MPI_Comm communicator) {
  int size = 1, found = 0;
  check_mpi(MPI_Comm_size(communicator, &size));
  if (size == 1) return std::make_shared<MpiTraffic>(communicator);
  const Turn turn;
  std::weak_ptr<MpiTraffic>* kept = nullptr;
  check_mpi(MPI_Comm_get_attr(communicator, traffic_key(), static_cast<void*>(&kept), &found));
  std::shared_ptr<MpiTraffic> traffic = found != 0 ? kept->lock() : nullptr;
  // Ranks may have destroyed their contexts at different times.
  int all_have_it = traffic != nullptr ? 1 : 0;
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, &all_have_it, 1, MPI_INT, MPI_MIN, communicator));
  if (all_have_it != 0) return traffic;
  traffic = std::make_shared<MpiTraffic>(communicator);
  if (thread_level() < MPI_THREAD_MULTIPLE) {
    check_mpi(MPI_Comm_set_attr(communicator, traffic_key(), new std::weak_ptr<MpiTraffic>(traffic)));
  }
  return traffic;
}

MpiTraffic::MpiTraffic(MPI_Comm communicator) {
  check_mpi(MPI_Comm_rank(communicator, &rank_));
  check_mpi(MPI_Comm_size(communicator, &size_));
  const std::optional<int> launched = rank_among_all_on_node(size_);
  rank_on_node_ = launched.value_or(0);
  if (size_ == 1) return;
  data_ = duplicate(communicator);
  control_ = duplicate(communicator);
  MPI_Comm node = MPI_COMM_NULL;
  check_mpi(MPI_Comm_split_type(data_, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &node));
  if (!launched) check_mpi(MPI_Comm_rank(node, &rank_on_node_));
  check_mpi(MPI_Comm_free(&node));
}

MpiTraffic::~MpiTraffic() {
  if (size_ == 1 || !mpi_is_running()) return;
  MPI_Comm_free(&data_);
  MPI_Comm_free(&control_);
}

MPI_Comm MpiTraffic::communicator() const {
  require_access();
  return data_;
}

void MpiTraffic::exchange(MpiRequests& requests, const Work& meanwhile, const Work& listen) {
  if (size_ == 1) return meanwhile();
  require_access();
  throw_any_verdict();
  // MPI_Startall may choose any order, but the pieces of a segment must keep theirs.
  for (MPI_Request& request : requests.all) check_mpi(MPI_Start(&request));
  unreceived_ += static_cast<Count>(requests.all.size()) - 2 * static_cast<Count>(requests.receives);
  try {
    meanwhile();
  } catch (...) {
    settle(current_error(), requests);  // now, while the buffers last
  }
  throw_any_verdict();
  wait(requests, listen);
}

void MpiTraffic::reduce(void* values, Reduction reduction, const Work& listen) {
  if (size_ == 1) return;
  require_access();
  throw_any_verdict();
  start_reduction(values, reduction);
  MpiRequests none;
  wait(none, listen);
  parity_ = 1 - parity_;
}

bool MpiTraffic::receive(int tag, const std::function<void*(int source, int bytes)>& room) {
  int arrived = 0, bytes = 0;
  MPI_Status status;
  check_mpi(MPI_Iprobe(MPI_ANY_SOURCE, tag, data_, &arrived, &status));
  if (arrived == 0) return false;
  check_mpi(MPI_Get_count(&status, MPI_BYTE, &bytes));
  check_mpi(MPI_Recv(room(status.MPI_SOURCE, bytes), bytes, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, data_,
                     MPI_STATUS_IGNORE));
  --unreceived_;
  return true;
}

void MpiTraffic::collectively(const Work& work) {
  if (size_ == 1) return work();
  const Turn turn;
  try {
    work();
    Count nothing = 0;
    return reduce(&nothing, {1});  // where those that have finished wait for a notice
  } catch (...) {
    MpiRequests none;
    if (!verdict_) settle(current_error(), none);
  }
  throw *std::exchange(verdict_, std::nullopt);
}

void MpiTraffic::raise_first(const std::optional<Error>& error) {
  Count lowest = -(error ? rank_ : size_);
  reduce(&lowest, {1, false, Communicator::Reduction::max});
  if (-lowest < size_) throw size_ == 1 ? *error : error_of(static_cast<int>(-lowest), error);
}

void MpiTraffic::start_reduction(void* values, Reduction reduction) {
  reduction_ = reduction;
  check_mpi(MPI_Iallreduce(MPI_IN_PLACE, values, reduction.count, reduction.of_reals ? MPI_DOUBLE : MPI_INT64_T,
                           reduction.operation == Communicator::Reduction::sum ? MPI_SUM : MPI_MAX, data_, &reducing_));
}

void MpiTraffic::wait(MpiRequests& requests, const Work& listen) {
  while (!have_completed(requests.all.data(), requests.all.size()) || !have_completed(&reducing_, 1)) {
    if (listen) listen();
    heed_notices(requests);
  }
}

void MpiTraffic::heed_failures() {
  MpiRequests none;
  if (size_ > 1) heed_notices(none);
}

// A notice of the other parity is from a rank that has completed the reduction under way, so this rank will too.
void MpiTraffic::heed_notices(MpiRequests& requests) {
  int noticed = 0;
  check_mpi(MPI_Iprobe(MPI_ANY_SOURCE, parity_, control_, &noticed, MPI_STATUS_IGNORE));
  if (noticed != 0) settle({}, requests);
  throw_any_verdict();
}

void MpiTraffic::throw_any_verdict() const {
  if (verdict_) throw Error(*verdict_);
}

void MpiTraffic::settle(const std::optional<Error>& error, MpiRequests& requests) {
  spread_notice();
  complete_reduction();
  withdraw(requests);
  int culprit = error ? rank_ : size_;
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, &culprit, 1, MPI_INT, MPI_MIN, control_));
  verdict_ = error_of(culprit, error);
}

// One notice passes each way along each edge of a binary tree, however many ranks have failed.
void MpiTraffic::spread_notice() {
  std::vector<MPI_Request> notices;
  for (const int other : {rank_ == 0 ? size_ : (rank_ - 1) / 2, 2 * rank_ + 1, 2 * rank_ + 2}) {
    if (other >= size_) continue;
    check_mpi(MPI_Irecv(nullptr, 0, MPI_BYTE, other, parity_, control_, &notices.emplace_back()));
    check_mpi(MPI_Isend(nullptr, 0, MPI_BYTE, other, parity_, control_, &notices.emplace_back()));
  }
  wait_for(notices);
}

// A reduction cannot be cancelled, so if some ranks have begun one, the others join it with zeros.
void MpiTraffic::complete_reduction() {
  const bool begun = reducing_ != MPI_REQUEST_NULL;
  std::array<int, 3> form{-1, 0, 0};
  if (begun) form = {reduction_.count, static_cast<int>(reduction_.of_reals), static_cast<int>(reduction_.operation)};
  check_mpi(MPI_Allreduce(MPI_IN_PLACE, form.data(), form.size(), MPI_INT, MPI_MAX, control_));
  const auto [count, of_reals, operation] = form;
  if (count < 0) return;
  std::vector<Count> zeros(count);
  if (!begun) start_reduction(zeros.data(), {count, of_reals != 0, static_cast<Communicator::Reduction>(operation)});
  while (!have_completed(&reducing_, 1)) continue;
}

// Nor can a send be cancelled, so each rank discards what comes until all that was sent has arrived.
void MpiTraffic::withdraw(MpiRequests& requests) {
  for (std::size_t k = 0; k < requests.receives; ++k) {
    MPI_Status status;
    int cancelled = 0;
    check_mpi(MPI_Cancel(&requests.all[k]));
    check_mpi(MPI_Wait(&requests.all[k], &status));
    check_mpi(MPI_Test_cancelled(&status, &cancelled));
    if (cancelled != 0) ++unreceived_;
  }
  std::vector<std::byte> bin;
  const auto discard = [&](int /*source*/, int bytes) {
    bin.resize(bytes);
    return bin.data();
  };
  for (Count travelling = 1; travelling > 0;) {
    while (receive(MPI_ANY_TAG, discard)) continue;
    check_mpi(MPI_Allreduce(&unreceived_, &travelling, 1, MPI_INT64_T, MPI_SUM, control_));
  }
  wait_for(requests.all);
}

Error MpiTraffic::error_of(int culprit, const std::optional<Error>& own) const {
  // Of a fixed size, so that no rank can fail to make room for it.
  struct {
    Status status;
    std::array<char, 2048> text;
  } report{};
  if (own) {
    report.status = own->status();
    const int start =
        needs_a_rank(*own) ? std::snprintf(report.text.data(), report.text.size(), "rank %d: ", rank_) : 0;
    std::snprintf(report.text.data() + start, report.text.size() - start, "%s", own->what());
  }
  check_mpi(MPI_Bcast(&report, sizeof report, MPI_BYTE, culprit, control_));
  return Error(report.status, report.text.data());
}

}  // namespace cairn
