// A file that is still being written.
#pragma once

#include <atomic>
#include <filesystem>
#include <string>
#include <string_view>

#include "stream.hpp"

namespace kith::io {

/// Bytes on their way to `target`, in its folder, since only there can they replace it in one step.
/// The draft has no name, so nothing is left however the process ends. A file system that cannot
/// do that, such as NFS, gets a hidden file, which is removed on the signals that end a job.
class Draft {
 public:
  /// `shown` stands for the target in the messages of FileError.
  Draft(std::filesystem::path target, std::string shown);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  void write(std::string_view bytes);

  /// Puts the bytes on the disk and then at the target. A file that was there gives them its mode.
  void publish();

 private:
  void open_hidden_file();
  void require(bool success) const;

  std::filesystem::path target_;
  std::string shown_;
  std::string hidden_;
  std::atomic<const char*>* signal_slot_ = nullptr;
  bool named_ = false;
  Stream stream_;
};

}  // namespace kith::io
