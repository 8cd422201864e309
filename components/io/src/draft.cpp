#include "draft.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <random>
#include <stdexcept>
#include <utility>

#include "kith/io/file_error.hpp"

namespace kith::io {
namespace {

/// The names of the drafts in progress, for the signal handler.
std::array<std::atomic<const char*>, 64> doomed_names;

void remove_drafts_and_end(int signal) {
  for (const std::atomic<const char*>& slot : doomed_names) {
    if (const char* name = slot.load()) unlink(name);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// Only signals that would end the process are taken over, and they still end it.
void handle_ending_signals() {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL) {
      std::signal(signal, remove_drafts_and_end);
    }
  }
}

/// Null if every slot is taken.
std::atomic<const char*>* claim_slot(const char* name) {
  for (std::atomic<const char*>& slot : doomed_names) {
    const char* vacant = nullptr;
    if (slot.compare_exchange_strong(vacant, name)) return &slot;
  }
  return nullptr;
}

/// The only path by which an unnamed file can be given a name.
std::string path_of(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

}  // namespace

Draft::Draft(std::filesystem::path target, std::string shown)
    : target_(std::move(target)),
      shown_(std::move(shown)),
      hidden_(target_.parent_path() /
              (".kith-" + std::to_string(std::random_device{}()) + ".draft")) {
  const int descriptor =
      open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor >= 0) stream_.reset(fdopen(descriptor, "wb"));
  if (!stream_ || access(path_of(descriptor).c_str(), F_OK) != 0) open_hidden_file();
}

Draft::~Draft() {
  stream_.reset();
  if (named_) unlink(hidden_.c_str());
  if (signal_slot_ != nullptr) signal_slot_->store(nullptr);
}

void Draft::open_hidden_file() {
  handle_ending_signals();
  stream_.reset(std::fopen(hidden_.c_str(), "wbxe"));
  require(stream_ != nullptr);
  named_ = true;
  signal_slot_ = claim_slot(hidden_.c_str());
}

void Draft::write(std::string_view bytes) {
  if (!stream_) throw std::logic_error("kith::io::OutputFile: a write after commit");
  require(bytes.empty() ||
          std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) == bytes.size());
}

void Draft::publish() {
  if (!stream_) throw std::logic_error("kith::io::OutputFile: a second commit");
  // An earlier write may have failed, and a full disk may show only now.
  require(std::fflush(stream_.get()) == 0 && std::ferror(stream_.get()) == 0);
  const int descriptor = fileno(stream_.get());
  require(fsync(descriptor) == 0 || errno == EINVAL);

  struct stat older{};
  const bool replaces = lstat(target_.c_str(), &older) == 0;
  if (replaces && S_ISREG(older.st_mode)) fchmod(descriptor, older.st_mode & ACCESSPERMS);
  if (!named_) {
    // A link cannot replace a file, so that takes a name of its own for a moment.
    require(linkat(AT_FDCWD, path_of(descriptor).c_str(), AT_FDCWD,
                   replaces ? hidden_.c_str() : target_.c_str(), AT_SYMLINK_FOLLOW) == 0);
    named_ = replaces;
  }
  if (named_) require(std::rename(hidden_.c_str(), target_.c_str()) == 0);
  named_ = false;
  stream_.reset();
}

void Draft::require(bool success) const {
  if (!success) throw FileError(shown_, "cannot write: " + system_cause());
}

}  // namespace kith::io
