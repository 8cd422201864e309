// Finds many nearest neighbours of one query with a whole group of lanes.
#pragma once

#include "kith/pairs/detail/sinks.hpp"
#include "kith/sorting/detail/lane_ranks.hpp"
#include "points/nearest_job.hpp"
#include "points/nearest_tuning.hpp"
#include "points/shortlist.hpp"

namespace kith::detail {

/// The body for groups of lanes, each of which has a query.
template <Precision R, bool periodic, Index capacity = shortlist_shapes.back().capacity>
struct ShortlistPass {
  using Real = R;
  using Scratch = ShortlistRoom<Real, capacity>;

  NearestJob<Real> job;

  template <LanesType Lanes>
  KITH_INLINE void operator()(Lanes, Index place_in_job, Scratch& room) const {
    const Index number = job.number_of(place_in_job);
    const SlotPoint<Real> point = job.queries[number];
    const auto id = static_cast<Index>(point.id);
    const auto row = job.row_of(id);
    if (Lanes::is_leader()) job.write_offset(number);
    if (row.length == 0) {
      if (job.reaches != nullptr && Lanes::is_leader()) job.reaches[number] = 0;
      return;
    }
    if constexpr (Lanes::is_simd) {
      prefetch_row(job.indices, row.first, row.first + row.length);
      prefetch_row(job.distances, row.first, row.first + row.length);
    }

    std::array<Query<Real>, Lanes::held> queries;
    queries.fill(job.queries.template query<periodic>(number, point.position));
    Shortlist<Lanes, capacity> shortlist(room, row.length, job.squared_limit,
                                         job.queries.exception_for(id));
    const bool finished =
        Packet<Lanes, periodic>(job.queries.tree, queries)
            .template search<Visiting::near_first>(shortlist, most_steps_for(job.k));
    const Index found = shortlist.finish();
    if (job.reaches != nullptr && Lanes::is_leader())
      job.reaches[number] = Lanes::unpack(shortlist.bound())[0];
    if (!finished || found < row.length) {
      if (Lanes::is_leader()) job.give_up(row);
      return;
    }
    rank_in_lanes<Lanes>(RealKeys<Real>{room.squared_distances.data(), room.ids.data()}, found,
                         [&](Index place, Index rank) KITH_INLINE_LAMBDA {
                           if (rank < row.length)
                             job.write_entry(row.first + rank, room.ids[place],
                                             room.squared_distances[place]);
                         });
  }
};

/// `job.k` is at most the largest of `shortlist_shapes`.
template <Precision Real>
void run_shortlists(Context& context, const NearestJob<Real>& job);

}  // namespace kith::detail
