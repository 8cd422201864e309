#include "points/row_measures.hpp"

#include "kith/pairs/detail/shared_rows.hpp"
#include "kith/pairs/detail/sinks.hpp"

namespace kith::detail {
namespace {

/// Whether each point has at most one image within this distance of a query, rounding included.
template <Precision Real>
KITH_INLINE bool has_lone_images(const TreeImages<Real>& images, const Query<Real>& query,
                                 Real distance) {
  const Lattice<Real>& lattice = *images.lattice;
  const double slack = images.slack_per_shell +
                       slack_per_magnitude<Real> *
                           (images.magnitude + magnitude_of(lattice, query.given, query.shift));
  const double per_height =
      std::max(lattice.per_height[0], std::max(lattice.per_height[1], lattice.per_height[2]));
  return (distance + 4 * slack) * per_height < 0.49;
}

template <Precision Real>
struct WriteImages {
  NearestJob<Real> job;
  const SlotPoint<Real>* by_id;
  Shift* shifts;
  Vec3<Real>* separations;

  KITH_INLINE void operator()(Index number, RowShare share) const {
    const TreeImages<Real>& images = job.queries.tree.images;
    if constexpr (!in_gpu_pass) prefetch_after(number);
    const SlotPoint<Real> query = job.queries[number];
    const auto row = job.row_of(static_cast<Index>(query.id));
    if (row.length == 0 || job.was_given_up(row)) return;
    const Offset last = row.first + row.length;
    if (images.lattice != nullptr &&
        !has_lone_images(images, job.queries.template query<true>(number, query.position),
                         job.distances[last - 1])) {
      if (share.first == 0) job.give_up(row);
      return;
    }
    for (Offset entry = row.first + share.first; entry < last; entry += share.step) {
      const Vec3<Real> near = load_wide(by_id + job.indices[entry]).position;
      const Shift shift =
          images.lattice != nullptr ? images.lattice->shift_between(near, query.position) : Shift{};
      if (shifts != nullptr) shifts[entry] = shift;
      if (separations != nullptr)
        separations[entry] = images.separation(query.position, near, shift);
    }
  }

  KITH_INLINE void prefetch_after(Index number) const {
    constexpr Index ahead = 4;
    const auto [first, length] = job.row_of(
        static_cast<Index>(job.queries[std::min(number + ahead, job.queries.count - 1)].id));
    prefetch_row(job.indices, first, first + length);
    prefetch_row(job.distances, first, first + length);
    prefetch_row(shifts, first, first + length);
    prefetch_row(separations, first, first + length);
  }
};

}  // namespace

void write_pair_array(Context& context, const Rows<Index>& rows, std::array<Index, 2>* pairs) {
  for_each_shared_row(
      context, rows.size(),
      [=, offset = rows.offsets().data(), index = rows.values().data()](Index i, RowShare share)
          KITH_INLINE_LAMBDA {
            for (Offset at = offset[i] + share.first; at < offset[i + 1]; at += share.step)
              pairs[at] = {i, index[at]};
          });
}

template <Precision Real>
void write_images(Context& context, const NearestJob<Real>& job, Shift* shifts,
                  Vec3<Real>* separations) {
  const SlotPointsView<Real> slots = job.queries.tree.points;
  Buffer<SlotPoint<Real>> by_id(context, slots.size());
  for_each(context, slots.size(), [slots, out = by_id.data()](Index slot) {
    const SlotPoint<Real> point = slots[slot];
    store_wide(out + point.id, point);
  });
  for_each_shared_row(context, job.queries.count,
                      WriteImages<Real>{job, by_id.data(), shifts, separations});
}

template void write_images(Context&, const NearestJob<float>&, Shift*, Vec3<float>*);
template void write_images(Context&, const NearestJob<double>&, Shift*, Vec3<double>*);

}  // namespace kith::detail
