// An output appears whole or not at all, whatever ends the process. Each such end has a child.
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <iostream>

#include "reading.hpp"
#include "scratch_folder.hpp"

namespace kith::test {
namespace {

/// From here on this process meets every folder as it would one on NFS: without unnamed files.
void lose_unnamed_files() {
  std::array<sock_filter, 6> steps{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 0, 3),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_TMPFILE & ~O_DIRECTORY, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EOPNOTSUPP),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog filter{.len = steps.size(), .filter = steps.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) {
    std::_Exit(2);
  }
}

class OutputFileDeathTest : public testing::Test {
 protected:
  void write_until(int signal) const {
    std::signal(signal, SIG_DFL);  // a job in the background inherits an ignored SIGINT
    io::OutputFile file(path, {});
    file.write(std::string(100000, 'n'));
    std::cerr << folder.file_count() << " files";
    std::raise(signal);
  }

  /// A limit on the size of files stands in for a full disk.
  void write_past_a_limit(std::size_t bytes) const {
    std::signal(SIGXFSZ, SIG_IGN);
    const rlimit limit{.rlim_cur = 500, .rlim_max = 500};
    setrlimit(RLIMIT_FSIZE, &limit);
    try {
      io::OutputFile file(path, {});
      file.write(std::string(bytes, 'n'));
      file.commit();
    } catch (const io::FileError& error) {
      std::cerr << error.what();
    }
    std::_Exit(0);
  }

  void expect_only(const std::string& contents) const {
    EXPECT_EQ(contents_of(path), contents);
    EXPECT_EQ(folder.file_count(), 1);
  }

  ScratchFolder folder;
  std::string path = folder.write("out.csv", "old");
};

bool has_unnamed_files() {
  const int descriptor =
      open(std::filesystem::temp_directory_path().c_str(), O_TMPFILE | O_WRONLY, 0600);
  return descriptor >= 0 && close(descriptor) == 0;
}

TEST_F(OutputFileDeathTest, AKillLeavesNothing) {
  if (!has_unnamed_files()) GTEST_SKIP() << "the temporary folder has no unnamed files";
  EXPECT_EXIT(write_until(SIGKILL), testing::KilledBySignal(SIGKILL), "1 files");
  expect_only("old");
}

TEST_F(OutputFileDeathTest, ASignalRemovesANamedDraft) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    EXPECT_EXIT((lose_unnamed_files(), write_until(signal)), testing::KilledBySignal(signal),
                "2 files");
    expect_only("old");
  }
}

TEST_F(OutputFileDeathTest, AFullDiskLeavesTheOldFile) {
  for (const std::size_t bytes : {501, 100000}) {  // met on commit, and met on write
    EXPECT_EXIT(write_past_a_limit(bytes), testing::ExitedWithCode(0), "out.csv: cannot write");
    EXPECT_EXIT((lose_unnamed_files(), write_past_a_limit(bytes)), testing::ExitedWithCode(0),
                "out.csv: cannot write");
    expect_only("old");
  }
  EXPECT_EXIT((lose_unnamed_files(), write_past_a_limit(3)), testing::ExitedWithCode(0), "^$");
  expect_only("nnn");
}

void write_whole(const std::string& path, std::span<const std::filesystem::path> inputs = {}) {
  io::OutputFile file(path, inputs);
  file.write("new");
  file.commit();
}

TEST(OutputFile, KeepsLinksAndPermissions) {
  using std::filesystem::perms;
  const ScratchFolder folder;
  std::filesystem::create_symlink("target", folder.path("link"));
  write_whole(folder.path("link"));
  std::filesystem::permissions(folder.path("target"), perms::owner_read | perms::owner_write);
  write_whole(folder.path("link"));
  EXPECT_TRUE(std::filesystem::is_symlink(folder.path("link")));
  EXPECT_EQ(contents_of(folder.path("target")), "new");
  EXPECT_EQ(std::filesystem::status(folder.path("target")).permissions(),
            perms::owner_read | perms::owner_write);
  EXPECT_EQ(folder.file_count(), 2);
}

TEST(OutputFile, RefusesItsInputThroughLinkedFoldersAndRefusesCircles) {
  const ScratchFolder folder;
  const std::string input = folder.write("in.csv", "old");
  std::filesystem::create_directory_symlink(".", folder.path("here"));
  std::filesystem::create_symlink("here/in.csv", folder.path("alias"));
  std::filesystem::create_symlink("circle", folder.path("circle"));
  const std::array<std::filesystem::path, 1> inputs{folder.path("alias")};
  for (const char* name : {"in.csv", "here/here/in.csv", "missing/../in.csv", "circle"}) {
    EXPECT_THROW(write_whole(folder.path(name), inputs), io::FileError) << name;
  }
  EXPECT_EQ(contents_of(input), "old");
}

}  // namespace
}  // namespace kith::test
