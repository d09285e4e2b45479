#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>

#include "io/draft_folder.hpp"
#include "io/text_file.hpp"
#include "tests/support/contexts.hpp"
#include "tests/support/files.hpp"

namespace cairn {
namespace {

namespace fs = std::filesystem;

// Each rank works in a folder of its own.
class Output : public ::testing::Test {
 protected:
  void SetUp() override { fs::create_directory(folder); }

  static void write(const std::string& path, const std::string& text) {
    WholeFileWriter file(path);
    file.write(text);
    file.commit();
  }

  // Returns the signal that ended it, or 0.
  template <class Work>
  static int in_a_child(const Work& work) {
    const pid_t child = fork();
    if (child == 0) {
      work();
      std::_Exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  }

  const ScratchFolder scratch;
  const fs::path folder = scratch.path(std::to_string(world()->rank()));
};

TEST_F(Output, GoesBetweenTheLinesOfARedirectedLog) {
  for (const int appends : {0, O_APPEND}) {
    const int log = open((folder / "log").c_str(), O_WRONLY | O_CREAT | O_TRUNC | appends, 0600);
    const fs::path link = folder / concatenate("stdout", appends);
    fs::create_symlink(concatenate("/dev/fd/", log), link);
    ASSERT_EQ(::write(log, "earlier\n", 8), 8);
    write(link, "output\n");
    ASSERT_EQ(::write(log, "later\n", 6), 6);
    close(log);
    EXPECT_EQ(file_bytes(folder / "log"), "earlier\noutput\nlater\n");
  }
}

TEST_F(Output, KeepsALinkWhoseFileIsNew) {
  fs::create_symlink("file", folder / "link");
  write(folder / "link", "text");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(file_bytes(folder / "file"), "text");
}

TEST_F(Output, LeavesNoDraftWhenASignalEndsTheProgram) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const int ending = in_a_child([&] {
      std::signal(number, SIG_DFL);
      WholeFileWriter loose(folder / "x");
      const Communicator alone;
      const DraftFolder dump(alone, folder / "dump");
      write(dump.file("finished"), "text");
      WholeFileWriter unfinished(dump.file("unfinished"));
      std::raise(number);
    });
    EXPECT_EQ(ending, number);
    EXPECT_TRUE(fs::is_empty(folder));
  }
}

TEST_F(Output, LeavesTheProgramsSignalsAndAParentsDraftAlone) {
  const auto former_for_interrupt = std::signal(SIGINT, SIG_IGN), former_for_end = std::signal(SIGTERM, SIG_DFL);
  WholeFileWriter file(folder / "x");
  std::raise(SIGINT);
  EXPECT_EQ(in_a_child([] { std::raise(SIGTERM); }), SIGTERM);
  file.commit();
  EXPECT_EQ(std::signal(SIGINT, former_for_interrupt), SIG_IGN);
  EXPECT_EQ(std::signal(SIGTERM, former_for_end), SIG_DFL);
}

}  // namespace
}  // namespace cairn
