// One reader for each format, compiled for float and double.
#pragma once

#include "kith/io/point_cloud.hpp"
#include "kith/io/point_file.hpp"
#include "source.hpp"

namespace kith::io {

template <Precision Real>
PointCloud<Real> read_table(const Source& source, const ReadOptions& options);

template <Precision Real>
PointCloud<Real> read_xyz(const Source& source, const ReadOptions& options);

template <Precision Real>
PointCloud<Real> read_lammps(const Source& source, const ReadOptions& options);

template <Precision Real>
PointCloud<Real> read_npy(const Source& source, const ReadOptions& options);

template <Precision Real>
PointCloud<Real> read_ply(const Source& source, const ReadOptions& options);

RealType npy_precision(const Source& source);
RealType ply_precision(const Source& source, const ReadOptions& options);

}  // namespace kith::io
