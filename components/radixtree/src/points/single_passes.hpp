// The passes of a search for nearest neighbours that give each query a thread.
#pragma once

#include "points/nearest_job.hpp"

namespace kith::detail {

/// Sorted copies of some queries, which `NearestQueries` points into.
template <Precision Real>
struct SeededQueries {
  Buffer<SlotPoint<Real>> points;
  Buffer<Index> seeds;
};

/// Throws std::invalid_argument for a query that is not finite.
template <Precision Real>
SeededQueries<Real> seed_queries(Context& context, const PointTreeData<Real>& tree,
                                 const PointsView<Real>& queries);

/// The length of each row, by id: the points within the job's limit, up to its k. Throws
/// OutOfMemory as soon as they cannot fit.
template <Precision Real>
Buffer<Index> count_nearest(Context& context, const NearestJob<Real>& job);

/// The numbers of the queries that may have a shifted image within the squared distance `reaches`.
template <Precision Real>
Buffer<Index> queries_that_need_images(Context& context, const NearestQueries<Real>& queries,
                                       const Real* reaches);

enum class HeapRows { all, given_up };

/// Fills rows from heaps, for any k: all of them, or only those that were given up. `scratch`
/// is the bytes that it should keep to. Either array may be null.
template <Precision Real>
void run_heaps(Context& context, const NearestJob<Real>& job, HeapRows rows, std::size_t scratch,
               Shift* shifts, Vec3<Real>* separations);

}  // namespace kith::detail
