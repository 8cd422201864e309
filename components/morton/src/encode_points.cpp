#include "kith/morton/bulk.hpp"

namespace kith::detail {

template <MortonCode Code, LatticeCoordinate T, int dimensions>
void compiled_encode_points(Context& context, const Lattice<Code, T, dimensions>& lattice,
                            const PointsView<T>& points, View<Code> codes) {
  convert_points<dimensions>(context, {"encode_points", "points", "codes"}, points, codes,
                             [lattice](const Vec3<T>& point)
                                 KITH_INLINE_LAMBDA { return lattice.code_of(point); });
}

#define KITH_COMPILE_ENCODING(Code, T, dimensions)                                    \
  template void compiled_encode_points(Context&, const Lattice<Code, T, dimensions>&, \
                                       const PointsView<T>&, View<Code>)
#define KITH_COMPILE_ENCODINGS(T)             \
  KITH_COMPILE_ENCODING(std::uint32_t, T, 2); \
  KITH_COMPILE_ENCODING(std::uint32_t, T, 3); \
  KITH_COMPILE_ENCODING(std::uint64_t, T, 2); \
  KITH_COMPILE_ENCODING(std::uint64_t, T, 3)

KITH_COMPILE_ENCODINGS(float);
KITH_COMPILE_ENCODINGS(double);
KITH_COMPILE_ENCODINGS(std::uint32_t);
KITH_COMPILE_ENCODINGS(std::uint64_t);
KITH_COMPILE_ENCODINGS(std::int64_t);

}  // namespace kith::detail
