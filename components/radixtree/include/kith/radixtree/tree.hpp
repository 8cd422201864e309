#pragma once

#include "kith/buffer/execution/types.hpp"

namespace kith {

/// A tree that sizes itself and fits its boxes to its objects: points (`Vec3`), spheres, boxes or
/// triangles. points.hpp and shapes.hpp define it.
template <Portable Object>
class KITH_API Tree;

}  // namespace kith
