#include "kith/gridsearch/operators/cell_list.hpp"

#include "kith/geometry/bounds.hpp"
#include "kith/geometry/points.hpp"
#include "kith/sorting/bucket_sort.hpp"

namespace kith {
namespace detail {

template <Precision Real, CellListId Id>
struct CellListJob {
  PointsView<Real> points;
  CellGrid grid;
  typename CellList<Real, Id>::Storage slots;

  KITH_INLINE Vec3<Real> load(Index i) const { return points[i]; }

  KITH_INLINE Index bucket_of(const Vec3<Real>& position) const {
    return static_cast<Index>(grid.cell_id(position));
  }

  KITH_INLINE void place(Index slot, Index i, const Vec3<Real>& position, Index) const {
    store_wide(&slots.entries[slot], {position, i});
    slots.slot_map[slot] = i;
  }
};

void check_location(const Context& context, Device location, std::string_view name) {
  if (location != context.device())
    throw std::invalid_argument(describe("kith: '", name, "' is on '", location.name(),
                                         "' but the context runs on '", context.device().name(),
                                         "'"));
}

}  // namespace detail

template <Precision Real, CellListId Id>
void CellList<Real, Id>::bin(Context& context, const PointsView<Real>& points) {
  if (grid_.cell_count() >= std::numeric_limits<Index>::max())
    throw std::invalid_argument(
        describe("kith::CellList: 'grid' has ", grid_.cell_count(),
                 " cells; a plain table holds at most 2^32 - 2, so supply a compressed one"));
  const Points<Real> staged = stage(context, points, "points");
  bounds_of(context, staged.view(), "points");  // refuses NaN and infinity
  entries_ = Buffer<typename Slots::Entry>(context, points.size());
  slot_map_ = Buffer<Id>(context, points.size());
  starts_ = Buffer<Index>(context, grid_.cell_count() + 1);
  sort_into_buckets(context, points.size(), starts_.view(),
                    detail::CellListJob<Real, Id>{staged.view(), grid_, storage()});
}

template class CellList<float, std::uint32_t>;
template class CellList<float, std::uint64_t>;
template class CellList<double, std::uint32_t>;
template class CellList<double, std::uint64_t>;

}  // namespace kith
