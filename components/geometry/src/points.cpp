#include "kith/geometry/points.hpp"

#include "kith/buffer/execution/host_launch.hpp"
#include "kith/buffer/memory/transfer.hpp"

namespace kith {

template <Coordinate T>
Points<T> upload(const Context& context, const PointsView<T>& points) {
  if (!points.location().is_host())
    throw std::invalid_argument(describe("kith::upload: 'points' is on device ",
                                         points.location().name(), ", not on the host"));
  const int dimensions = points.dimensions();
  Buffer<T> packed(context.host_pool(), std::size_t{points.size()} * dimensions);
  constexpr std::size_t grain = 16384;
  detail::for_each_on_host(context, points.size(), grain, [=, out = packed.data()](std::size_t i) {
    const Vec3<T> point = points[static_cast<Index>(i)];
    T* const first = out + i * dimensions;
    first[0] = point[0];
    first[1] = point[1];
    if (dimensions == 3) first[2] = point[2];
  });
  if (!context.is_host()) packed = upload(context, packed);
  const auto view = interleaved_points(packed.data(), points.size(), dimensions, context.device());
  return Points<T>(view, std::move(packed));
}

template Points<float> upload(const Context&, const PointsView<float>&);
template Points<double> upload(const Context&, const PointsView<double>&);
template Points<std::uint32_t> upload(const Context&, const PointsView<std::uint32_t>&);
template Points<std::uint64_t> upload(const Context&, const PointsView<std::uint64_t>&);
template Points<std::int64_t> upload(const Context&, const PointsView<std::int64_t>&);

}  // namespace kith
