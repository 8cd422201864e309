// Sunlight in three bands through a canopy of random leaves: example-canopy [LEAVES [OUTPUT.ppm]]
//
// A leaf lets a share tau of a band go straight on. With leaves at random places and angles, a sun
// at zenith angle z then lights the ground by Beer's law, exp(-(1 - tau) LAI / (2 cos z)).
#include <charconv>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <kith/indexing.hpp>
#include <kith/radixtree.hpp>
#include <random>

namespace {

using kith::Index;
using Vector = kith::Vec3<float>;
using Leaf = kith::Triangle<float>;
using Canopy = kith::ShapeTreeView<Leaf>;
using Light = std::array<float, 3>;  // red, green and blue

constexpr Index bands = 3;
constexpr float leaf_area_index = 3;  // LAI, over ground from -1 to 1
constexpr float height = 0.5F;
constexpr Index sensors_across = 256;
constexpr Index sensors = sensors_across * sensors_across;

constexpr Light leaf_passes() { return {0.10F, 0.35F, 0.05F}; }

/// The middle of one of `count` equal parts of [-0.5, 0.5].
constexpr float centred(Index part, Index count) {
  return (static_cast<float>(part) + 0.5F) / static_cast<float>(count) - 0.5F;
}

std::vector<Leaf> random_leaves(Index count) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> across(-1, 1);
  std::normal_distribution<float> normal;
  const auto any_way = [&] { return Vector{normal(random), normal(random), normal(random)}; };
  const float side = std::sqrt(2 * 4 * leaf_area_index / static_cast<float>(count));
  std::vector<Leaf> leaves(count);
  for (Leaf& leaf : leaves) {
    const Vector stalk{across(random), across(random), side + height * (1 + across(random)) / 2};
    const Vector first = kith::unit_vector(any_way());
    const Vector second = kith::unit_vector(kith::cross(first, any_way()));
    leaf = {stalk, kith::moved_along(stalk, first, side), kith::moved_along(stalk, second, side)};
  }
  return leaves;
}

/// The share of each band that reaches a point, which lies on the leaf `own` or on none.
Light sunlight_at(const Canopy& canopy, const Vector& point, const Vector& sun, Index own) {
  Light light{1, 1, 1};
  const auto dim = [&](const kith::Hit<float>&) {
    for (Index band = 0; band < bands; ++band) light[band] *= leaf_passes()[band];
  };
  canopy.for_each_hit({point, sun}, dim, kith::AllBut{own});
  return light;
}

/// The mean light on the middle of the ground, from which rays leave through the canopy's top.
Light ground_light(kith::Context& context, const Canopy& canopy, const Vector& sun) {
  const auto light_on = [=](std::size_t sensor) {
    const auto [x, y] = kith::pixel_at(sensor, {sensors_across, sensors_across});
    const Vector point{centred(x, sensors_across), centred(y, sensors_across), 0};
    return sunlight_at(canopy, point, sun, kith::no_object);
  };
  const auto add = [](const Light& a, const Light& b) { return kith::moved_along(a, b, 1); };
  const Light total = kith::transform_reduce(context, sensors, Light{}, light_on, add);
  return {total[0] / sensors, total[1] / sensors, total[2] / sensors};
}

/// Four standard deviations of the number of leaves above the sensors, and of their readings.
bool follows_beers_law(const Light& light, const Vector& sun, Index leaves) {
  const double tolerance = 4 * std::sqrt(16.0 / leaves + 4.0 / sensors);
  bool follows = true;
  for (Index band = 0; band < bands; ++band) {
    const double law = std::exp(-(1 - leaf_passes()[band]) * leaf_area_index / (2 * sun[2]));
    std::cout << "  band " << band << ": " << light[band] << " (Beer's law: " << law << ")\n";
    follows = follows && std::abs(light[band] / law - 1) <= tolerance;
  }
  return follows;
}

/// Bytes for each pixel and band. Leaves and soil reflect the sun and a little light from the sky.
kith::Buffer<unsigned char> photograph(kith::Context& context, const Canopy& canopy,
                                       const Leaf* leaves, const Vector& sun,
                                       kith::Resolution image) {
  const kith::RadiationLayout layout(image.width * image.height, bands);
  kith::Buffer<unsigned char> bytes(context, layout.size());
  kith::for_each(context, image.width * image.height, [=, out = bytes.data()](Index pixel) {
    const auto [x, y] = kith::pixel_at(pixel, image);
    const float right = centred(x, image.width);
    const float down = 0.6F * centred(y, image.height);
    const kith::Ray<float> sight{
        {-2.3F, -2.3F, 1.7F},
        {0.62F + right - down / 2, 0.62F - right - down / 2, -0.5F - 1.24F * down}};
    const kith::Hit<float> hit = canopy.first_hit(sight);
    const Vector point = sight.at(hit ? hit.t : -sight.origin[2] / sight.direction[2]);
    const Vector normal = hit ? kith::normal_of(leaves[hit.object]) : Vector{0, 0, 1};
    const Light colour = hit ? Light{0.2F, 0.6F, 0.1F} : Light{0.6F, 0.48F, 0.35F};
    const Light light = sunlight_at(canopy, point, sun, hit.object);
    for (Index band = 0; band < bands; ++band) {
      const float seen = colour[band] * (0.08F + light[band] * std::abs(kith::dot(normal, sun)));
      out[layout(pixel, band)] = static_cast<unsigned char>(255 * kith::root_of(seen));
    }
  });
  return bytes;
}

}  // namespace

int main(int argc, char** argv) {
  Index count = 0;
  const std::string_view text = argc > 1 ? argv[1] : "200000";
  const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
  if (argc > 3 || error != std::errc{} || end != text.end() || count < 1000) {
    std::cerr << "usage: example-canopy [LEAVES [OUTPUT.ppm]], with at least 1000 leaves\n";
    return 2;
  }
  kith::Context context;
  const auto leaves = kith::upload(context, random_leaves(count));
  const kith::Tree tree(context, leaves);

  bool passed = true;
  Vector sun{};
  for (const float zenith : {0.0F, 0.3F, 0.6F}) {
    sun = {std::sin(zenith), 0, std::cos(zenith)};
    const auto start = std::chrono::steady_clock::now();
    const Light light = ground_light(context, tree.view(), sun);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::cout << "zenith " << zenith << ": " << time.count() << " ms per step\n";
    passed = follows_beers_law(light, sun, count) && passed;
  }

  if (argc > 2) {
    const kith::Resolution image{960, 576};
    const auto bytes = kith::download(photograph(context, tree.view(), leaves.data(), sun, image));
    std::ofstream file(argv[2], std::ios::binary);
    file << "P6 " << image.width << ' ' << image.height << " 255\n"
         << std::string(bytes.begin(), bytes.end()) << std::flush;
    if (!file) std::cerr << "cannot write " << argv[2] << '\n';
    passed = passed && file;
  }
  return passed ? 0 : 1;
}
