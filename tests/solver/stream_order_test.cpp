// Iterations whose halos and sums go in stream order: by NCCL on a GPU, and by a mock of it on the host.
#include "device/stream_order.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

#include "device/host/runtime.hpp"
#include "device/stream_transport.hpp"
#include "parcsr/vector.hpp"
#include "solver/solver.hpp"
#include "tests/support/counting_communicator.hpp"
#include "tests/support/distributed.hpp"
#include "tests/support/expect_error.hpp"

namespace cairn {
namespace {

class MockTransport final : public StreamTransport {
 public:
  void exchange(Runtime& /*runtime*/, const Exchange& exchange, const std::function<void()>& meanwhile) override {
    ranks_->exchange(exchange.from, exchange.sends, exchange.to, exchange.receives, exchange.item_bytes);
    if (meanwhile) meanwhile();
  }
  void sum(Runtime& /*runtime*/, double* parts, int count) override {
    ranks_->all_reduce(parts, count, Communicator::Reduction::sum);
  }
  std::function<void()> record(Runtime& /*runtime*/, const std::function<void()>& work) override { return work; }

 private:
  const std::shared_ptr<const Communicator> ranks_ = world();
};

// The host, which poses as a GPU.
class MockRuntime final : public HostRuntime {
 public:
  explicit MockRuntime(std::string address) : HostRuntime({}, 1), address_(std::move(address)) {}

  std::string device_address() const override { return address_; }
  std::shared_ptr<StreamTransport> open_transport(const Communicator& /*ranks*/, std::string& obstacle) override {
    ++openings;
    if (has_library) return std::make_shared<MockTransport>();
    obstacle = "no library";
    return nullptr;
  }

  bool has_library = true;
  int openings = 0;

 private:
  std::string address_;
};

// Each mock has another address than those before it, so it finds no connection of theirs.
std::shared_ptr<MockRuntime> mock_on_device(int device) {
  static int made = 0;
  return std::make_shared<MockRuntime>(concatenate(made++, ':', device));
}

class InStreamOrder : public ::testing::TestWithParam<std::string> {
 protected:
  struct Run {
    Numbers x;
    // For each iteration but the first.
    std::vector<Count> waits, mpi_messages;
  };

  void SetUp() override {
    if (counter->alone()) GTEST_SKIP() << "one rank sends nothing";
    if (GetParam() == "mock") {
      context = std::make_shared<Context>(mock_on_device(counter->rank()), counter);
      return;
    }
    // NCCL lets ranks share a GPU only if it takes them for several hosts.
    setenv("NCCL_HOSTID", std::to_string(counter->rank()).c_str(), 0);
    setenv("NCCL_SOCKET_IFNAME", "lo", 0);
    setenv("NCCL_IB_DISABLE", "1", 0);
    try {
      counter->together([&] { context = make_test_context({"cuda", Backend::cuda}, counter); });
      counter->choose_transport(Transport::nccl);
      StreamOrder::connect(*context);
    } catch (const Error& error) {
      GTEST_SKIP() << error.what();
    }
  }

  Array<double> dealt(const Numbers& numbers) const {
    return upload(*context, local_part(numbers, deal(*counter, a.height())));
  }

  std::unique_ptr<Solver> solver_for(KrylovMethod method) const {
    auto solver = std::make_unique<Solver>(*context, Options());
    solver->options().krylov = method;
    solver->options().max_coarse_rows = 10;
    solver->options().gather_rows = 16;
    solver->setup(std::make_shared<ParCsr>(scatter(*context, a)));
    return solver;
  }

  Run solve(Solver& solver, Transport transport) const {
    counter->choose_transport(transport);
    Run run;
    Count waits = 0;
    solver.set_monitor([&](const char* /*stage*/, int iteration, double /*residual*/) {
      if (iteration > 1) {
        run.waits.push_back(context->runtime().progress().waits() - waits);
        run.mpi_messages.push_back(counter->counts.messages);
      }
      waits = context->runtime().progress().waits();
      counter->counts = {};
      return true;
    });
    const Array<double> x = dealt(Numbers(b.size()));
    solver.solve(dealt(b), x);
    solver.set_monitor({});
    run.x = gather(*counter, download(*context, x));
    EXPECT_LE(norm(b - a * run.x), 1.001e-8 * norm(b));
    return run;
  }

  const std::shared_ptr<CountingCommunicator> counter = std::make_shared<CountingCommunicator>();
  std::shared_ptr<Context> context;
  const HostMatrix a = laplacian(24);
  const Numbers b = random_vector(a.height(), 5);
};
INSTANTIATE_TEST_SUITE_P(, InStreamOrder, ::testing::Values("mock", "cuda"),
                         [](const auto& info) { return info.param; });

// The median, since a true residual goes by MPI now and then.
Count usual(std::vector<Count> counts) {
  std::sort(counts.begin(), counts.end());
  return counts.at(counts.size() / 2);
}

TEST_P(InStreamOrder, AnIterationWaitsOnceAndIsThatOfMpi) {
  for (const KrylovMethod method : {KrylovMethod::cg, KrylovMethod::flexible_cg, KrylovMethod::single_reduction_cg,
                                    KrylovMethod::gmres, KrylovMethod::bicgstab, KrylovMethod::none}) {
    SCOPED_TRACE(static_cast<int>(method));
    const std::unique_ptr<Solver> solver = solver_for(method);
    const Run by_mpi = solve(*solver, Transport::mpi), in_order = solve(*solver, Transport::nccl);
    EXPECT_GT(counter->sum(usual(by_mpi.mpi_messages)), 10);
    EXPECT_EQ(usual(in_order.mpi_messages), 0);
    EXPECT_EQ(usual(in_order.waits), 1);
    EXPECT_EQ(in_order.waits.size(), by_mpi.waits.size());
    EXPECT_LE(norm(in_order.x - by_mpi.x), 1e-9 * norm(by_mpi.x));
  }
}

TEST_P(InStreamOrder, TheCycleAloneSendsNothingByMpi) {
  const std::unique_ptr<Solver> solver = solver_for(KrylovMethod::cg);
  const auto apply = [&](Transport transport) {
    counter->choose_transport(transport);
    const Array<double> z = dealt(b);
    counter->counts = {};
    solver->apply(dealt(b), z, false);
    EXPECT_EQ(counter->sum(counter->counts.messages) == 0, transport == Transport::nccl);
    return gather(*counter, download(*context, z));
  };
  const Numbers by_mpi = apply(Transport::mpi);
  EXPECT_EQ(apply(Transport::nccl), by_mpi);
}

TEST_P(InStreamOrder, AGraphRepeatsItsSums) {
  counter->choose_transport(Transport::nccl);
  const Array<double> part = upload(*context, Numbers{1});
  int calls = 0;
  const std::function<void()> add = [&] {
    ++calls;
    sum_over_ranks(*context, part);
  };
  const StreamOrder order(*context, StreamOrder::connect(*context));
  add();
  const std::function<void()> replay = order.record(add);
  replay();
  replay();
  EXPECT_EQ(download(*context, part), Numbers{std::pow(counter->size(), 3)});
  EXPECT_EQ(calls, GetParam() == "mock" ? 3 : 2);
}

TEST_P(InStreamOrder, AFailureReachesTheRanksThatWaitAndTheNextSolveSucceeds) {
  const std::unique_ptr<Solver> solver = solver_for(KrylovMethod::cg);
  solve(*solver, Transport::nccl);
  const Array<double> part = zeros<double>(*context, 1);
  for (const bool replays : {false, true}) {
    expect_error(Status::stopped, "the last rank gives up", [&] {
      counter->collectively([&] {
        const std::function<void()> add = [&] { sum_over_ranks(*context, part); };
        const StreamOrder order(*context, StreamOrder::connect(*context));
        add();
        context->runtime().synchronize();
        const std::function<void()> next = replays ? order.record(add) : add;
        if (counter->rank() == counter->size() - 1) throw Error(Status::stopped, "the last rank gives up");
        next();
        context->runtime().synchronize();
      });
    });
    EXPECT_EQ(usual(solve(*solver, Transport::nccl).mpi_messages), 0);
  }
}

class ChoiceOfTransport : public ::testing::Test {
 protected:
  void SetUp() override {
    if (ranks->alone()) GTEST_SKIP() << "one rank sends nothing";
  }

  bool connects(const std::shared_ptr<Runtime>& runtime, Transport choice = Transport::automatic) const {
    ranks->choose_transport(choice);
    Context context(runtime, ranks);
    const bool connected = StreamOrder::connect(context);
    EXPECT_EQ(StreamOrder::is_connected(context), connected);
    return connected;
  }

  const std::shared_ptr<WorldCommunicator> ranks = std::make_shared<WorldCommunicator>();
};

TEST_F(ChoiceOfTransport, IsMadeOnceForAllContexts) {
  for (const bool has_library : {true, false}) {
    const auto runtime = mock_on_device(ranks->rank());
    runtime->has_library = has_library;
    EXPECT_EQ(connects(runtime), has_library);
    EXPECT_FALSE(connects(runtime, Transport::mpi));
    EXPECT_EQ(connects(runtime), has_library);
    EXPECT_EQ(runtime->openings, 1);
  }
}

TEST_F(ChoiceOfTransport, IsMpiIfTwoRanksShareAGpuOrOneHasNone) {
  const auto sharing = mock_on_device(std::max(ranks->rank(), 1));
  EXPECT_FALSE(connects(sharing));
  EXPECT_TRUE(connects(sharing, Transport::nccl));
  const auto own = mock_on_device(ranks->rank());
  EXPECT_FALSE(connects(ranks->rank() == 0 ? std::make_shared<HostRuntime>() : std::shared_ptr<Runtime>(own)));
  EXPECT_FALSE(connects(own, ranks->rank() == 0 ? Transport::mpi : Transport::automatic));
}

TEST_F(ChoiceOfTransport, ADemandThatCannotBeMetIsAnErrorOnAllRanks) {
  const auto runtime = mock_on_device(ranks->rank());
  runtime->has_library = false;
  expect_error(Status::device_error, "transport=nccl failed: no library", [&] { connects(runtime, Transport::nccl); });
  expect_error(Status::invalid_input, "needs a GPU",
               [&] { connects(std::make_shared<HostRuntime>(), Transport::nccl); });
  expect_error(Status::invalid_input, "the ranks differ in the option 'transport'",
               [&] { connects(runtime, ranks->rank() == 0 ? Transport::mpi : Transport::nccl); });
}

}  // namespace
}  // namespace cairn
