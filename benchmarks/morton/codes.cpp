// Uniform points as xyzxyz. Rates count each input and output byte once, as those of the copy do.
#include "kith/morton.hpp"
#include "support/bandwidth.hpp"

namespace kith::benchmarks {
namespace {

template <LatticeCoordinate T>
Buffer<Vec3<T>> uniform_points(Context& context, std::size_t count) {
  return generate(context, count, [](std::size_t i) {
    const auto coordinate = [](std::size_t at) { return static_cast<T>(scramble(at) % 1000000); };
    return Vec3<T>{coordinate(3 * i), coordinate(3 * i + 1), coordinate(3 * i + 2)};
  });
}

/// Times `work(context, points)`.
template <LatticeCoordinate T, std::invocable<Context&, Buffer<Vec3<T>>&> Work>
void add(const std::string& job, std::size_t count, std::size_t bytes_per_point, Work work) {
  add_on_every_target(describe(job, "/", count), [=](benchmark::State& state, Context& context) {
    auto points = uniform_points<T>(context, count);
    measure_rate(state, count * bytes_per_point, [&] { work(context, points); });
  });
}

template <MortonCode Code, LatticeCoordinate T>
void add_encoding(const std::string& types, std::size_t count) {
  const Lattice<Code, T> lattice(Box<T>{{0, 0, 0}, {1000000, 1000000, 1000000}});
  add<T>("encode-" + types, count, 3 * sizeof(T) + sizeof(Code),
         [=](Context& context, auto& points) {
           Buffer<Code> codes(context, count);
           encode_points(context, lattice, points, codes);
         });
}

template <MortonCode Code>
void add_decoding(const std::string& type, std::size_t count) {
  add_on_every_target(describe("decode-", type, "/", count), [=](benchmark::State& state,
                                                                 Context& context) {
    const auto codes =
        generate(context, count, [](std::size_t i) { return Code{scramble(i) / 4}; });
    Buffer<LatticeCell<3>> cells(context, count);
    measure_rate(state, count * (sizeof(Code) + 12), [&] { decode_cells(context, codes, cells); });
  });
}

void add_size(std::size_t count) {
  using benchmark::DoNotOptimize;
  add<float>("copy", count, 24, [=](Context& context, auto& points) {
    Buffer<Vec3<float>> target(context, count);
    copy(context, points, target);
  });
  add<float>("bounds-f32", count, 12, [](Context& context, auto& points) {
    DoNotOptimize(bounds_of(context, view_points(points)));
  });
  add_encoding<std::uint32_t, float>("f32-to-32", count);
  add_encoding<std::uint64_t, float>("f32-to-64", count);
  add_encoding<std::uint32_t, double>("f64-to-32", count);
  add_encoding<std::uint64_t, double>("f64-to-64", count);
  add_encoding<std::uint32_t, std::uint32_t>("u32-to-32", count);
  add_encoding<std::uint64_t, std::uint32_t>("u32-to-64", count);
  add_encoding<std::uint64_t, std::int64_t>("i64-to-64", count);
  add_decoding<std::uint32_t>("32", count);
  add_decoding<std::uint64_t>("64", count);
  add<float>("order-32", count, 16, [](Context& context, auto& points) {
    DoNotOptimize(spatial_order<std::uint32_t>(context, points));
  });
  add<float>("order-64", count, 16,
             [](Context& context, auto& points) { DoNotOptimize(spatial_order(context, points)); });
}

}  // namespace

void add_benchmarks() {
  for (const std::size_t count : {10000, 1000000, 10000000, 64000000}) add_size(count);
}

}  // namespace kith::benchmarks
