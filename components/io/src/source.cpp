#include "source.hpp"

#include <fcntl.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <type_traits>
#include <utility>

namespace kith::io {
namespace {

/// A file that vanishes when it is closed, however the process ends.
class TemporaryCopy {
 public:
  explicit TemporaryCopy(const Place& original) : original_(original) {
    std::error_code no_folder;
    std::string name = std::filesystem::temp_directory_path(no_folder) / "kith-XXXXXX";
    if (no_folder) fail(no_folder.message());
    const int descriptor = mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0) fail(system_cause());
    unlink(name.c_str());
    stream_.reset(fdopen(descriptor, "w+b"));
    if (!stream_) fail(system_cause());
  }

  void append(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) {
      fail(system_cause());
    }
    size_ += bytes.size();
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }

  Stream finish() {
    if (std::fflush(stream_.get()) != 0) fail(system_cause());
    return std::move(stream_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    original_.fail("cannot copy it to the temporary folder, which TMPDIR sets: ", cause);
  }

  Place original_;
  Stream stream_;
  std::uint64_t size_ = 0;
};

}  // namespace

Source::Source(const std::filesystem::path& path, ProgressCallback progress)
    : name_(path.string()), file_(std::fopen(path.c_str(), "rbe")), progress_(std::move(progress)) {
  struct stat status{};
  if (!file_ || fstat(fileno(file_.get()), &status) != 0) {
    place().fail("cannot read: ", system_cause());
  }
  size_ = status.st_size;
  if (!S_ISREG(status.st_mode)) copy_pipe();
  convert_if_utf16();
}

Source::Source(std::string name, std::string bytes)
    : name_(std::move(name)), memory_(std::move(bytes)), size_(memory_.size()) {
  convert_if_utf16();
}

void Source::fetch(std::uint64_t offset, std::span<char> bytes) const {
  if (!file_) {
    memory_.copy(bytes.data(), bytes.size(), offset);
    return;
  }
  while (!bytes.empty()) {
    const ssize_t count =
        pread(fileno(file_.get()), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) place().fail("cannot read: ", system_cause());
    if (count == 0) place().fail("the file was cut short while it was being read");
    offset += count;
    bytes = bytes.subspan(count);
  }
  if (progress_) progress_({.file = name_, .position = offset, .size = size_});
}

std::string Source::head(std::size_t count) const {
  std::string bytes(std::min<std::uint64_t>(count, size_), '\0');
  fetch(0, bytes);
  return bytes;
}

void Source::copy_pipe() {
  TemporaryCopy copy(place());
  std::string block(block_size, '\0');
  while (std::feof(file_.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file_.get());
    if (std::ferror(file_.get()) != 0) place().fail("cannot read: ", system_cause());
    copy.append({block.data(), count});
    if (progress_) progress_({.file = name_, .position = copy.size(), .size = std::nullopt});
  }
  size_ = copy.size();
  file_ = copy.finish();
}

void Source::convert_if_utf16() {
  if (!is_one_of(head(2), {"\xFF\xFE", "\xFE\xFF"})) return;
  iconv_t opened = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    place().fail("cannot convert UTF-16 text: ", system_cause());
  }
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened,
                                                                                    iconv_close);
  TemporaryCopy copy(place());
  std::string block;
  std::string converted(2 * block_size, '\0');
  for (std::uint64_t offset = 0; offset < size_;) {
    block.resize(std::min<std::uint64_t>(block_size, size_ - offset));
    fetch(offset, block);
    char* from = block.data();
    char* to = converted.data();
    std::size_t unread = block.size();
    std::size_t room = converted.size();
    // It stops at a character that is damaged or that the block cuts. The next block starts there.
    iconv(converter.get(), &from, &unread, &to, &room);
    if (unread == block.size()) place().fail("the UTF-16 text is damaged at byte ", offset);
    copy.append({converted.data(), to});
    offset += block.size() - unread;
  }
  size_ = copy.size();
  file_ = copy.finish();
}

}  // namespace kith::io
