#include "contracted.hpp"

#include "kith/buffer/execution/host_fma.hpp"

namespace kith::testing {

template <class T, class Real>
Hit<Real> intersect_contracted(Simd level, const Ray<Real>& ray, const T& shape) {
  Hit<Real> hit;
  detail::with_fused_multiply_add(level, [&]() KITH_INLINE_LAMBDA { hit = intersect(ray, shape); });
  return hit;
}

template Hit<float> intersect_contracted(Simd, const Ray<float>&, const Triangle<float>&);
template Hit<double> intersect_contracted(Simd, const Ray<double>&, const Sphere<double>&);

}  // namespace kith::testing
