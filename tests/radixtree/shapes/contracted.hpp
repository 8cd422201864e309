#pragma once

#include "kith/buffer/execution/device.hpp"
#include "kith/geometry/ray.hpp"

namespace kith::testing {

/// `intersect` in a file whose compiler may fuse whatever it can, if the level has the instruction.
template <class T, class Real>
Hit<Real> intersect_contracted(Simd level, const Ray<Real>& ray, const T& shape);

}  // namespace kith::testing
