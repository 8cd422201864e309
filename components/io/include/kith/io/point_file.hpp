// Reading a point file of any format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "kith/buffer/execution/targets.hpp"
#include "kith/io/point_cloud.hpp"

namespace kith::io {

enum class RealType : std::uint8_t { float32, float64 };

/// The bytes of a text table, a .npy array, an XYZ file or a PLY file, told apart by content.
/// Whatever is wrong with the file is thrown as a FileError.
class KITH_API PointFile {
 public:
  /// Loads the whole file, which may be a pipe.
  explicit PointFile(const std::filesystem::path& path);

  /// A file that is in memory already. `name` stands for it in messages.
  PointFile(std::string name, std::string bytes);

  /// The precision that loses nothing: float32 for a binary file of floats, else float64.
  [[nodiscard]] RealType stored_precision(const ReadOptions& options = {}) const;

  /// Text is rounded once, straight to `Real`.
  template <Precision Real>
  [[nodiscard]] PointCloud<Real> read(const ReadOptions& options = {}) const;

 private:
  std::string name_;
  std::string bytes_;
};

}  // namespace kith::io
