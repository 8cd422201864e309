#include "kith/io/point_file.hpp"

#include <utility>

#include "format.hpp"
#include "readers.hpp"

namespace kith::io {

PointFile::PointFile(const std::filesystem::path& path, ProgressCallback progress)
    : source_(std::make_shared<const Source>(path, std::move(progress))) {}

PointFile::PointFile(std::string name, std::string bytes)
    : source_(std::make_shared<const Source>(std::move(name), std::move(bytes))) {}

RealType PointFile::stored_precision(const ReadOptions& options) const {
  const FileFormat format = format_of(*source_);
  if (format == FileFormat::npy) return npy_precision(*source_);
  if (format == FileFormat::ply) return ply_precision(*source_, options);
  return RealType::float64;
}

template <Precision Real>
PointCloud<Real> PointFile::read(const ReadOptions& options) const {
  switch (format_of(*source_)) {
    case FileFormat::npy: return read_npy<Real>(*source_, options);
    case FileFormat::ply: return read_ply<Real>(*source_, options);
    case FileFormat::xyz: return read_xyz<Real>(*source_, options);
    case FileFormat::lammps: return read_lammps<Real>(*source_, options);
    case FileFormat::table: break;
  }
  return read_table<Real>(*source_, options);
}

template PointCloud<float> PointFile::read(const ReadOptions&) const;
template PointCloud<double> PointFile::read(const ReadOptions&) const;

}  // namespace kith::io
