#include "points/shortlist_pass.hpp"

namespace kith::detail {
namespace {

/// Runs the first shape from this one on that has room for `job.k`.
template <bool periodic, std::size_t number, Precision Real>
void run_on_device(Context& context, const NearestJob<Real>& job) {
  constexpr ShortlistShape shape = shortlist_shapes[number];
  if constexpr (number + 1 < shortlist_shapes.size())
    if (!devices_are_gpus || job.k > shape.largest_k)
      return run_on_device<periodic, number + 1>(context, job);
  for_each_device_group<Real, GroupShape{.team = {shape.threads}}>(
      context, job.size(), ShortlistPass<Real, periodic, shape.capacity>{job});
}

template <bool periodic, Precision Real>
void run_pass(Context& context, const NearestJob<Real>& job) {
  if (!context.is_host()) return run_on_device<periodic, 0>(context, job);
  const ShortlistPass<Real, periodic> pass{job};
  run_ranges(context.threads(), job.size(), queries_per_group,
             compiled_groups<ShortlistPass<Real, periodic>>(context.simd()), &pass);
}

}  // namespace

template <Precision Real>
void run_shortlists(Context& context, const NearestJob<Real>& job) {
  if (job.queries.tree.images.lattice == nullptr)
    run_pass<false>(context, job);
  else
    run_pass<true>(context, job);
}

template void run_shortlists(Context&, const NearestJob<float>&);
template void run_shortlists(Context&, const NearestJob<double>&);

}  // namespace kith::detail
