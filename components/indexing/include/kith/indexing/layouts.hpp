// The array layouts of radiation transport: indexers whose types name their axes.
#pragma once

#include "kith/indexing/indexer.hpp"

namespace kith {

enum class RadiationAxis { source, primitive, band, camera };

/// Tags an indexer with its axes, slowest first.
template <RadiationAxis... axes>
struct RadiationAxes {};

template <RadiationAxis... axes>
using LayoutOf = Indexer<sizeof...(axes), RadiationAxes<axes...>>;

/// Incoming, outgoing and scattered energy. For a camera, the primitives are its pixels.
using RadiationLayout = LayoutOf<RadiationAxis::primitive, RadiationAxis::band>;
/// The flux of each source.
using SourceFluxLayout = LayoutOf<RadiationAxis::source, RadiationAxis::band>;
/// Reflectivity and transmissivity.
using MaterialPropertyLayout =
    LayoutOf<RadiationAxis::source, RadiationAxis::primitive, RadiationAxis::band>;
/// Source flux weighted by camera response.
using SourceCameraFluxLayout =
    LayoutOf<RadiationAxis::source, RadiationAxis::band, RadiationAxis::camera>;
/// Material properties weighted by camera response.
using CameraMaterialLayout = LayoutOf<RadiationAxis::source, RadiationAxis::primitive,
                                      RadiationAxis::band, RadiationAxis::camera>;
/// Specular reflection.
using SpecularRadiationLayout = LayoutOf<RadiationAxis::source, RadiationAxis::camera,
                                         RadiationAxis::primitive, RadiationAxis::band>;

/// The extent of one axis, which the layout must have exactly once.
template <RadiationAxis wanted, std::size_t rank, RadiationAxis... axes>
  requires((int{axes == wanted} + ...) == 1)
constexpr Offset extent_of(const Indexer<rank, RadiationAxes<axes...>>& layout) {
  constexpr std::array order{axes...};
  std::size_t axis = 0;
  while (order[axis] != wanted) ++axis;
  return layout.extents()[axis];
}

}  // namespace kith
