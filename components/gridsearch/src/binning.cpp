#include "kith/gridsearch/detail/binning.hpp"

#include "kith/sorting/bucket_sort.hpp"

namespace kith::detail {
namespace {

/// Bins the very points that the bounds were fitted to, with nothing attached.
template <Precision Real>
struct PlainBinning {
  PointsView<Real> points;
  BucketMap map;
  SlotPointsView<Real> slots;
  Index* bucket_of_slot;

  KITH_INLINE Vec3<Real> load(Index i) const { return points[i]; }
  KITH_INLINE Index bucket_of(const Vec3<Real>& position) const { return map(position); }
  KITH_INLINE void place(Index slot, Index i, const Vec3<Real>& position, Index bucket) const {
    slots.store(slot, position, i);
    bucket_of_slot[slot] = bucket;
  }
};

template <Precision Real>
struct Binning {
  SourceSet<Real> source;
  Box<Real> bounds;
  double reach;  // infinite if every item is to have a cell
  BucketMap map;
  Index beyond;
  SlotSetView<Real> slots;
  Index* bucket_of_slot;

  KITH_INLINE Image<Real> load(Index item) const { return source[item]; }

  KITH_INLINE Index bucket_of(const Image<Real>& image) const {
    const Vec3<Real> nearest = nearest_in(bounds, image.position);
    for (int axis = 0; axis < 3; ++axis)
      if (image.position[axis] != nearest[axis] &&
          __builtin_fabs(double{image.position[axis]} - nearest[axis]) > reach)
        return beyond;
    return map(nearest, source.system_of_point == nullptr ? 0 : source.system_of_point[image.id()]);
  }

  KITH_INLINE void place(Index slot, Index item, const Image<Real>& image, Index bucket) const {
    slots.store(slot, source, item, image);
    bucket_of_slot[slot] = bucket;
  }
};

}  // namespace

template <Precision Real>
BinnedSet<Real> bin_set(Context& context, const SourceSet<Real>& source,
                        const SearchSpace<Real>& space, const GridShape& shape, bool are_queries) {
  const Index buckets = shape.stencil.buckets;
  BinnedSet<Real> binned{SlotSet<Real>(context, source), Buffer<Index>(context, source.items),
                         Buffer<Index>(context, std::size_t{buckets} + 2)};
  const auto sort = [&](const auto& job) {
    sort_into_buckets(context, source.items, binned.starts.view(), job);
  };
  if (source.is_plain() && !are_queries) {
    sort(PlainBinning<Real>{source.points, shape.map, binned.slots.view().points,
                            binned.bucket_of_slot.data()});
  } else {
    const bool bounds_hold_all = source.lattices.cells == nullptr;
    const double reach = are_queries && bounds_hold_all ? space.reach : HUGE_VAL;
    sort(Binning<Real>{source, space.bounds, reach, shape.map, buckets, binned.slots.view(),
                       binned.bucket_of_slot.data()});
  }
  return binned;
}

template BinnedSet<float> bin_set(Context&, const SourceSet<float>&, const SearchSpace<float>&,
                                  const GridShape&, bool);
template BinnedSet<double> bin_set(Context&, const SourceSet<double>&, const SearchSpace<double>&,
                                   const GridShape&, bool);

}  // namespace kith::detail
