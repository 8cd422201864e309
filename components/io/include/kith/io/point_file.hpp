// Reading a point file of any format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "kith/buffer/execution/targets.hpp"
#include "kith/io/point_cloud.hpp"
#include "kith/io/progress.hpp"

namespace kith::io {

class Source;

enum class RealType : std::uint8_t { float32, float64 };

/// A text table, a .npy array, an XYZ file, a LAMMPS text dump or a PLY file, told apart by
/// content. Whatever is wrong with the file is thrown as a FileError.
class KITH_API PointFile {
 public:
  /// Opens the file, which is read a block at a time. A pipe is copied to a temporary file first.
  explicit PointFile(const std::filesystem::path& path, ProgressCallback progress = {});

  /// A file that is in memory already. `name` stands for it in messages.
  PointFile(std::string name, std::string bytes);

  /// The precision that loses nothing: float32 for a binary file of floats, else float64.
  [[nodiscard]] RealType stored_precision(const ReadOptions& options = {}) const;

  /// Text is rounded once, straight to `Real`.
  template <Precision Real>
  [[nodiscard]] PointCloud<Real> read(const ReadOptions& options = {}) const;

 private:
  std::shared_ptr<const Source> source_;
};

}  // namespace kith::io
