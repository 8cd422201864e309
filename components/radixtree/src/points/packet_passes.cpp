#include "points/packet_pass.hpp"

namespace kith::detail {
namespace {

template <bool periodic, Index capacity, Precision Real>
void run_pass(Context& context, const NearestJob<Real>& job) {
  using Pass = PacketPass<Real, periodic, capacity>;
  constexpr std::size_t groups_per_host_range = 4;
  const Pass pass{job};
  const auto groups = static_cast<Index>(divide_rounding_up(job.size(), queries_per_group));
  if (context.is_host())
    run_ranges(context.threads(), groups, groups_per_host_range,
               compiled_groups<Pass>(context.simd()), &pass);
  else
    for_each_device_group<Real, GroupShape{.width = 1}>(
        context, devices_are_gpus ? job.size() : groups, pass);
}

template <bool periodic, Precision Real>
void run_smallest(Context& context, const NearestJob<Real>& job) {
  if (job.k <= 4) return run_pass<periodic, 4>(context, job);
  if (job.k <= 16) return run_pass<periodic, 16>(context, job);

  run_pass<periodic, largest_packet_k>(context, job);
}

}  // namespace

template <Precision Real>
void run_packets(Context& context, const NearestJob<Real>& job) {
  if (job.queries.tree.images.lattice == nullptr)
    run_smallest<false>(context, job);
  else
    run_smallest<true>(context, job);
}

template void run_packets(Context&, const NearestJob<float>&);
template void run_packets(Context&, const NearestJob<double>&);

}  // namespace kith::detail
