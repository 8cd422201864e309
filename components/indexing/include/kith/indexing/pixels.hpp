// Flat indices of an image's pixels, and the pixels that a tiled launch covers.
#pragma once

#include <optional>

#include "kith/buffer/execution/types.hpp"

namespace kith {

struct Pixel {
  Index x;
  Index y;

  friend constexpr bool operator==(Pixel, Pixel) = default;
};

/// The size of the full image, never that of a tile.
struct Resolution {
  Index width;
  Index height;
};

/// A place in the launch for one tile: `v` runs along x and `w` along y. `u` plays no part in the
/// pixel, and is free to number the samples within it.
struct LaunchIndex {
  Index u;
  Index v;
  Index w;
};

/// `tile_offset` is the tile's first pixel. The result's coordinates must fit in 32 bits.
constexpr Pixel pixel_of(LaunchIndex launch, Pixel tile_offset) {
  return {tile_offset.x + launch.v, tile_offset.y + launch.w};
}

/// The pixel must lie in the image.
constexpr Offset flat_index(Pixel pixel, Resolution image) {
  return Offset{pixel.y} * image.width + pixel.x;
}

constexpr Offset flat_index(LaunchIndex launch, Pixel tile_offset, Resolution image) {
  return flat_index(pixel_of(launch, tile_offset), image);
}

/// The pixel that has this flat index, which must lie in the image.
constexpr Pixel pixel_at(Offset flat, Resolution image) {
  return {static_cast<Index>(flat % image.width), static_cast<Index>(flat / image.width)};
}

/// Empty if the pixel lies outside the image.
constexpr std::optional<Offset> checked_flat_index(Pixel pixel, Resolution image) {
  if (pixel.x >= image.width || pixel.y >= image.height) return std::nullopt;
  return flat_index(pixel, image);
}

constexpr std::optional<Offset> checked_flat_index(LaunchIndex launch, Pixel tile_offset,
                                                   Resolution image) {
  const Pixel pixel = pixel_of(launch, tile_offset);
  const bool wrapped = pixel.x < tile_offset.x || pixel.y < tile_offset.y;
  if (wrapped) return std::nullopt;
  return checked_flat_index(pixel, image);
}

}  // namespace kith
