#include "sweep/cloud.hpp"

#include <algorithm>
#include <kith/io.hpp>
#include <kith/morton.hpp>
#include <kith/neighbours.hpp>
#include <map>
#include <numeric>
#include <random>

namespace kith::benchmarks {
namespace {

/// Searches for the radius at which a sample of the points has `wanted` neighbours each.
double counted_radius(const Cloud& cloud, double wanted) {
  Context context;
  const float* const first = cloud.coordinates().data();
  const auto points = upload(context, interleaved_points(first, cloud.points, cloud.dimensions));
  const std::size_t step = divide_rounding_up(cloud.points, std::size_t{16384});
  const auto sample =
      upload(context, PointsView<float>({first, first + 1, first + 2}, step * cloud.dimensions,
                                        cloud.points / step, cloud.dimensions, Device::host()));
  const auto found_at = [&](double radius) {
    const Offset entries = count_neighbours(context, sample, points, {.cutoff = radius}).total;
    return std::max(static_cast<double>(entries) / sample.size() - 1, wanted / 1000);
  };
  const Box<float> box = bounds_of(context, points.view());
  const Vec3<float> diagonal = vector_between(box.low, box.high);
  // Too small for most clouds, since too large a radius is slow to count.
  double radius = 0.01 * std::sqrt(dot(diagonal, diagonal)) *
                  std::cbrt(wanted / static_cast<double>(cloud.points));
  double found = found_at(radius);
  double power = 3;  // of the radius, by which the neighbours grow
  for (int trial = 0; trial < 12 && std::abs(found / wanted - 1) > 0.005; ++trial) {
    const double factor = std::clamp(std::pow(wanted / found, 1 / power), 0.1, 10.0);
    const double before = std::exchange(found, found_at(radius *= factor));
    if (found != before) power = std::clamp(std::log(found / before) / std::log(factor), 1.0, 3.0);
  }
  return radius;
}

/// `order_of(coordinates)` lists the points in their new order.
Cloud reordered(const Cloud& cloud, const std::string& suffix,
                const std::function<std::vector<Index>(const std::vector<float>&)>& order_of) {
  Cloud result = cloud;
  result.label += suffix;
  result.make = [=] {
    const std::vector<float> before = cloud.make();
    std::vector<float> after;
    after.reserve(before.size());
    for (const std::size_t i : order_of(before))
      std::copy_n(&before[i * cloud.dimensions], cloud.dimensions, std::back_inserter(after));
    return after;
  };
  return result;
}

}  // namespace

const std::vector<float>& Cloud::coordinates() const {
  static std::string held;
  static std::vector<float> values;
  if (held != name()) values = make();
  held = name();
  return values;
}

double Cloud::cutoff_for(double neighbours) const {
  if (radius) return radius(neighbours);
  static std::map<std::pair<std::string, double>, double> known;
  const std::pair key{name(), neighbours};
  if (!known.contains(key)) known[key] = counted_radius(*this, neighbours);
  return known[key];
}

Cloud standard_cloud(const Workload& workload) {
  const auto point = [=](std::size_t i) {
    return clouds::point(workload.kind, workload.points, i);
  };
  return {workload.cloud_name(), workload.points, 3,
          [=] { return draw_points<float>(workload.points, 3, point); },
          [=](double neighbours) { return workload.cutoff_for(neighbours); }};
}

Cloud drawn_cloud(const std::string& label, std::size_t points,
                  clouds::Point (*point)(std::size_t)) {
  return {label, points, 3, [=] { return draw_points<float>(points, 3, point); }};
}

Cloud square_cloud(std::size_t points) {
  const auto point = [](std::size_t i) { return clouds::random_point(1, i); };
  return {"square", points, 2, [=] { return draw_points<float>(points, 2, point); },
          [=](double neighbours) {
            return std::sqrt(neighbours / static_cast<double>(points) / clouds::pi);
          }};
}

Cloud sorted(const Cloud& cloud) {
  return reordered(cloud, "-sorted", [=](const std::vector<float>& coordinates) {
    Context context;
    return download(spatial_order(
        context, interleaved_points(coordinates.data(), cloud.points, cloud.dimensions)));
  });
}

Cloud shuffled(const Cloud& cloud) {
  return reordered(cloud, "-shuffled", [count = cloud.points](const std::vector<float>&) {
    std::vector<Index> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937_64(count));
    return order;
  });
}

std::vector<Cloud> file_clouds(const std::filesystem::path& folder) {
  std::vector<Cloud> all;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    io::PointCloud<float> file;
    try {
      file = io::PointFile(entry.path()).read<float>();
    } catch (const io::FileError&) {
      continue;  // notes, answers and other formats
    }
    if (file.size() >= 1000)
      all.push_back(
          {"file-" + entry.path().filename().string(), file.size(), file.dimensions,
           [path = entry.path()] { return io::PointFile(path).read<float>().coordinates; }});
  }
  std::ranges::sort(all, {}, &Cloud::label);
  return all;
}

}  // namespace kith::benchmarks
