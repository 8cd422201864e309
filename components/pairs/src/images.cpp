#include "kith/pairs/detail/images.hpp"

#include <limits>
#include <mutex>

#include "ghost_kernel.hpp"
#include "kith/buffer/algorithms/scan.hpp"
#include "kith/buffer/memory/transfer.hpp"
#include "kith/geometry/bounds.hpp"
#include "kith/pairs/detail/query_images.hpp"
#include "lattice_extent.hpp"
#include "wrap_kernels.hpp"

namespace kith::detail {
namespace {

/// Wraps a set between the phases `before` and `after`, all in one launch.
template <Precision Real, Phases Before, Phases... After>
WrapSurvey<Real> wrap_set(Context& context, const WrapPoint<Real>& wrap, std::string_view name,
                          const Before& before, const After&... after) {
  const PointTiles points{wrap.set.points.size()};
  const Index tiles = points.size();
  Buffer<WrapSurvey<Real>> of_tile(context, tiles);
  Readback<WrapSurvey<Real>> result(context);
  run_phases(context, before, Phase{tiles, WrapTile<Real>{wrap, points, of_tile.data()}}, after...,
             Phase{1, CombineSurveys<Real>{of_tile.data(), tiles, result.slot()}});
  const WrapSurvey<Real> survey = result.get();
  if (survey.first_too_far == WrapSurvey<Real>::none) return survey;
  bounds_of(context, wrap.set.points, name);  // throws if a point is not finite
  throw std::invalid_argument(describe("kith: ", name, "[", survey.first_too_far, "] is more than ",
                                       largest_shift<Real>, " cells from the periodic cell"));
}

template <Precision Real>
LatticeExtent extent_of(const Context& context, View<const Lattice<Real>> lattices, double reach) {
  LatticeExtent whole;
  std::mutex mutex;
  for_each_on_host(
      context, divide_rounding_up(lattices.size(), lattices_per_task), 1, [&](std::size_t task) {
        const std::size_t first = task * lattices_per_task;
        LatticeExtent part;
        for (const auto& lattice :
             lattices.slice(first, std::min(lattices_per_task, lattices.size() - first)))
          part.include(LatticeExtent::of(lattice, reach));
        const std::lock_guard lock(mutex);
        whole.include(part);
      });
  return whole;
}

/// Room for the ghosts of evenly spread points, so that they can be made before they are counted.
template <Precision Real>
std::size_t likely_ghosts(const Lattice<Real>& lattice, Index points, double reach) {
  double images = 1;
  for (const double per_height : lattice.per_height) images *= 1 + 2 * reach * per_height;
  constexpr double most_per_point = 27;
  return images > most_per_point ? 0 : static_cast<std::size_t>(1.15 * (images - 1) * points) + 64;
}

/// Bounds the difference between a separation of images and the formula's. Along an axis, each of
/// the two rounds an image's position, the difference of the given positions, and every term of
/// shift · cell; none of these is larger than an image's coordinate plus the sizes of those terms.
template <Precision Real>
double image_error(const WrapSurvey<Real>& survey, const LatticeExtent& extent) {
  constexpr double half_ulp = std::numeric_limits<Real>::epsilon() / 2;
  constexpr double roundings = sizeof(Real) == 4 ? 1 : 4;  // images are made in double
  Vec3<double> errors{};
  for (int axis = 0; axis < 3; ++axis) {
    if (extent.terms[axis] == 0) continue;  // images keep this coordinate exactly
    const double image = survey.magnitude[axis] + extent.ghost_terms[axis];
    const double terms = survey.wrap_terms[axis] + extent.ghost_terms[axis];
    const double given = double{survey.magnitude[axis]} + survey.wrap_terms[axis];
    errors[axis] = 2.02 * half_ulp * (given + roundings * (image + extent.terms[axis] * terms));
  }
  return std::hypot(errors[0], errors[1], errors[2]);
}

}  // namespace

template <Precision Real>
ImagePlan<Real>::ImagePlan(Context& context, const PeriodicSet<Real>& points,
                           const std::optional<PeriodicSet<Real>>& queries,
                           View<Lattice<Real>> lattices, View<Lattice<Real>> resident, double reach)
    : points_(points), first_ghost_(context, std::size_t{points.points.size()} + 1) {
  const Index count = points.points.size();
  Images<Real>& images = images_.of_points;
  images.wrapped = Buffer<StoredImage<Real>>(context, count);
  images.ghosts = Buffer<StoredImage<Real>>(context, likely_ghosts(lattices[0], count, reach));
  if (queries)
    images_.of_queries.wrapped = Buffer<StoredImage<Real>>(context, queries->points.size());
  Buffer<Index> ghosts_of_point(context, count);
  Readback<Vec3<double>> corner(context);
  const bool one_lattice = lattices.size() == 1;
  if (!one_lattice) transfer(lattices, resident);
  const ChooseCorner<Real> choose_corner{lattices[0], points.points, resident.data(),
                                         corner.slot()};

  // The reach must cover an error that is known only afterwards. This guess nearly always does.
  const Vec3<double>& heights = lattices[0].heights;
  const double cell_ulp =
      std::numeric_limits<Real>::epsilon() * std::max({heights[0], heights[1], heights[2]});
  for (double allowed = std::max(reach / 1024, 16 * cell_ulp);;) {
    images_.space.reach = reach + 2 * allowed;
    Scan<Offset> scan(context, count);
    const auto number_ghosts = scan.phases(
        [ghosts = ghosts_of_point.data()](std::size_t id) { return ghosts[id]; },
        [first = first_ghost_.data()](std::size_t id, Offset before, Index) { first[id] = before; },
        Offset{0}, std::plus<Offset>{},
        [end = first_ghost_.data() + count](Offset total) { *end = total; });
    const auto of_points = wrap_set<Real>(
        context, {points, images_.space.reach, images.wrapped.data(), ghosts_of_point.data()},
        "points", Phase{one_lattice ? 1U : 0U, choose_corner}, number_ghosts,
        Phase{PointTiles{count}.size(), ghost_writer()});
    if (one_lattice) lattices[0].corner = corner.get();
    WrapSurvey<Real> both = of_points;
    if (queries)
      both =
          both + wrap_set<Real>(context, {*queries, 0, images_.of_queries.wrapped.data(), nullptr},
                                "queries", Phase{0, choose_corner});
    images.ghost_count = of_points.ghosts;

    const LatticeExtent extent = extent_of<Real>(context, lattices, images_.space.reach);
    const double error = image_error(both, extent);
    const bool images_are_distinct =
        error * extent.per_height <= 0.25 && extent.ghost_shift <= largest_shift<Real>;
    if (!images_are_distinct && images.ghost_count < most_points)
      throw std::invalid_argument(
          describe("kith: the points, or the cutoff, reach too many of the cell's vectors away to "
                   "tell images apart: "
                   "positions are rounded by ",
                   error, " and shifts pass ", extent.ghost_shift,
                   "; wrap the points, give a less skewed cell, or use double"));
    if (error <= allowed || !images_are_distinct) {
      images_.space = {extent.around(of_points.wrapped), images_.space.reach, error,
                       images_.space.reach * extent.per_height >= 1,
                       images_.space.reach + of_points.wrap_depth};
      const auto side = [&](int axis) {
        return double{both.wrapped.high[axis]} - both.wrapped.low[axis];
      };
      diameter_ = std::hypot(side(0), side(1), side(2));
      return;
    }
    allowed = 2 * error;
  }
}

template <Precision Real>
WriteGhosts<Real> ImagePlan<Real>::ghost_writer() {
  Buffer<StoredImage<Real>>& ghosts = images_.of_points.ghosts;
  return {points_, images_.space.reach, first_ghost_.data(), ghosts.data(), ghosts.size()};
}

template <Precision Real>
PeriodicImages<Real> ImagePlan<Real>::finish(Context& context) && {
  constexpr double bytes_per_image = 12 * sizeof(Real);  // the least that a search then needs
  Images<Real>& images = images_.of_points;
  const Offset all = images.ghost_count + points_.points.size();
  const double bytes = static_cast<double>(images.ghost_count) * bytes_per_image;
  const auto fits = [&](bool refresh) {
    return bytes <= static_cast<double>(context.pool()->room(refresh));
  };
  if (all > most_points || !(fits(false) || fits(true)))
    throw OutOfMemory(
        describe("kith: the cutoff needs at least ", all, " periodic images and ", bytes,
                 " bytes, but a search holds at most ", most_points, " images and device '",
                 context.device().name(), "' has ", context.pool()->room(true), " bytes available"),
        static_cast<std::size_t>(std::min(bytes, 0x1p63)));
  if (images.ghost_count > images.ghosts.size()) {
    images.ghosts = Buffer<StoredImage<Real>>(context, images.ghost_count);
    for_each_team(context, PointTiles{points_.points.size()}.size(), ghost_writer());
  }
  return std::move(images_);
}

template <class Real>
bool wrap_queries(Context& context, const SearchSpace<Real>& space, const Lattice<Real>& lattice,
                  const Lattice<Real>* resident, SearchInput<Real>& input) {
  SourceSet<Real>& queries = *input.queries;
  auto& wrapped = input.source_arrays.add(Buffer<StoredImage<Real>>(context, queries.items));
  queries.lattices = input.terms.rules.lattices = {resident};
  queries.wrapped = wrapped.data();
  queries.keeps_origins = true;
  queries.sheltered_depth = space.sheltered_depth;
  const WrapSurvey<Real> survey =
      wrap_set<Real>(context, {{queries.points, queries.lattices}, 0, wrapped.data(), nullptr},
                     "queries", Phase{0, ChooseCorner<Real>{lattice, queries.points, {}, {}}});
  // Each end of a pair adds at most half of the bound that its own set has.
  const LatticeExtent extent = LatticeExtent::of(lattice, space.reach);
  const double error = std::max(space.error, image_error(survey, extent));
  input.terms.rules.doubt = doubt_for<Real>(error, input.space.reach);
  if (input.terms.mode == SearchMode::open) input.terms.mode = SearchMode::periodic;
  return input.space.reach + 2 * error <= space.reach && error * extent.per_height <= 0.25;
}

template bool wrap_queries(Context&, const SearchSpace<float>&, const Lattice<float>&,
                           const Lattice<float>*, SearchInput<float>&);
template bool wrap_queries(Context&, const SearchSpace<double>&, const Lattice<double>&,
                           const Lattice<double>*, SearchInput<double>&);
template class ImagePlan<float>;
template class ImagePlan<double>;

}  // namespace kith::detail
