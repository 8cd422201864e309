// The arrays of a list of nearest neighbours that follow from its indices.
#pragma once

#include "points/nearest_job.hpp"

namespace kith::detail {

void write_pair_array(Context& context, const Rows<Index>& rows, std::array<Index, 2>* pairs);

/// Writes the shifts and separations, either of which may be null, of rows that were not given up.
/// In a periodic cell the job must have distances, and rows are given up that reach so far that an
/// entry might not be its point's nearest image.
template <Precision Real>
void write_images(Context& context, const NearestJob<Real>& job, Shift* shifts,
                  Vec3<Real>* separations);

}  // namespace kith::detail
