#include "points/single_passes.hpp"

#include "kith/buffer/execution/host_fma.hpp"
#include "kith/pairs/detail/list_room.hpp"

namespace kith::detail {
namespace {

/// The middle slot of the leaf that always taking the nearer child leads to.
template <Precision Real>
KITH_INLINE Index seed_for(const PointTreeData<Real>& tree, const Vec3<Real>& position) {
  using Node = FittedNode<Real>;
  Index seed = 0;
  traverse(
      tree.nodes, [](const Node&) { return true; },
      [&](const Node& leaf) KITH_INLINE_LAMBDA {
        seed = leaf.first_slot() + (leaf.last_slot() - leaf.first_slot()) / 2;
        return false;
      },
      [&](const Node& left, const Node& right) KITH_INLINE_LAMBDA {
        return squared_gap(right.box(), position) < squared_gap(left.box(), position);
      });
  return seed;
}

/// Stops once it has counted `most`.
template <Precision Real>
struct CountUpTo {
  Real squared_limit;
  Index most;
  Index except;
  Index count = 0;

  KITH_INLINE Real bound() const { return count < most ? squared_limit : -1; }
  KITH_INLINE bool wants(Real squared_gap, const FittedNode<Real>&) const {
    return squared_gap <= bound();
  }
  KITH_INLINE void offer(Index, Index id, const Sighting<OneLane<Real>>& seen, bool) {
    if (seen.squared_distance <= bound() && !(id == except && is_zero(shift_in(seen)))) ++count;
  }
};

}  // namespace

template <Precision Real>
SeededQueries<Real> seed_queries(Context& context, const PointTreeData<Real>& tree,
                                 const PointsView<Real>& queries) {
  const Hierarchy sorted =
      arrange(context, queries, bounds_of(context, queries, "queries"), points_per_leaf);
  SeededQueries<Real> seeded{{context, queries.size()}, {context, queries.size()}};
  if (tree.points.size() == 0) return seeded;
  for_each_fused(context, queries.size(),
                 [=, order = sorted.order.data(), points = seeded.points.data(),
                  seeds = seeded.seeds.data()](Index number) KITH_INLINE_LAMBDA {
                   const Index id = order[number];
                   Vec3<Real> position = queries[id];
                   store_wide(points + number, {position, id});
                   if (tree.images.lattice != nullptr)
                     position = converted<Real>(tree.images.lattice->moved_by(
                         position, query_at(tree.images, position).shift));
                   seeds[number] = seed_for(tree, position);
                 });
  return seeded;
}

template <Precision Real>
Buffer<Index> count_nearest(Context& context, const NearestJob<Real>& job) {
  const Index rows = job.queries.count;
  const auto count = [&](const CountSink& sink) {
    const auto count_row = [=](Index number) KITH_INLINE_LAMBDA {
      if (sink.skips(CountSink::long_row)) return;
      const SlotPoint<Real> query =
          job.queries[sink.by_group ? sampled_place(number, rows) : number];
      const auto id = static_cast<Index>(query.id);
      CountUpTo<Real> counter{job.squared_limit, job.k, job.queries.exception_for(id)};
      const bool finished = search_round<Visiting::near_first>(job.queries.tree, query.position,
                                                               counter, most_steps_for(job.k));
      if (!finished) atomic_min(job.first_failed, id);
      sink.for_group(number).template close<OneLane<Real>>(counter.count, {number, id}, true);
    };
    for_each_fused(context, sink.by_group ? rows_in_a_sample : rows, count_row);
  };
  if (is_worth_sampling(context, rows, job.k)) {
    Readback<RowSample> sample(context);
    count({.lengths = sample.slot()->data(), .by_group = true});
    check_room_for_sample(context, sample.get(), rows);
  }
  Buffer<Index> lengths(context, rows);
  count_within_memory(context, lengths.data(), Offset{rows} * job.k, 0, count);
  return lengths;
}

template <Precision Real>
Buffer<Index> queries_that_need_images(Context& context, const NearestQueries<Real>& queries,
                                       const Real* reaches) {
  Buffer<bool> needs(context, queries.count);
  for_each_fused(context, queries.count,
                 [queries, reaches, out = needs.data()](Index number) KITH_INLINE_LAMBDA {
                   const Packet<OneLane<Real>, true> packet(
                       queries.tree,
                       {queries.template query<true>(number, queries[number].position)});
                   out[number] = !packet.needs_no_images(reaches[number]);
                 });
  return indices_where(context, queries.count, [need = needs.data()](Index i) { return need[i]; });
}

template <Precision Real>
void run_heaps(Context& context, const NearestJob<Real>& job, HeapRows rows, std::size_t scratch,
               Shift* shifts, Vec3<Real>* separations) {
  Buffer<Index> given_up;
  if (rows == HeapRows::given_up)
    given_up = indices_where(context, job.queries.count, [job](Index number) {
      return job.was_given_up(job.row_of(static_cast<Index>(job.queries[number].id)));
    });
  const auto count =
      rows == HeapRows::all ? job.queries.count : static_cast<Index>(given_up.size());
  if (count == 0) return;
  const Index longest = job.k;
  const auto at_once = static_cast<Index>(
      std::clamp<std::size_t>(scratch / sizeof(Neighbour<Real>) / longest, 1, count));
  Buffer<Neighbour<Real>> heaps(context, std::size_t{at_once} * longest);
  for (Index done = 0; done < count; done += at_once) {
    const auto search = [=, room = heaps.data(),
                         chosen = given_up.data()](Index i) KITH_INLINE_LAMBDA {
      const PointTreeData<Real>& tree = job.queries.tree;
      const Index number = chosen != nullptr ? chosen[done + i] : done + i;
      const SlotPoint<Real> query = job.queries[number];
      const auto id = static_cast<Index>(query.id);
      job.write_offset(number);
      auto [entry, length] = job.row_of(id);
      if (length == 0) return;
      NearestHeap<Real> heap(tree.ids, {room + std::size_t{i} * longest, length}, job.squared_limit,
                             job.queries.exception_for(id));
      const bool finished =
          search_round<Visiting::near_first>(tree, query.position, heap, most_steps_for(job.k));
      const std::span<const Neighbour<Real>> row = heap.sorted();
      if (!finished || row.size() < length) atomic_min(job.first_failed, id);
      for (const Neighbour<Real>& found : row) {
        job.write_entry(entry, found.index, found.squared_distance);
        if (shifts != nullptr) shifts[entry] = found.shift;
        if (separations != nullptr)
          separations[entry] =
              tree.images.separation(query.position, tree.points[found.slot].position, found.shift);
        ++entry;
      }
    };
    for_each_fused(context, std::min(at_once, count - done), search);
  }
}

#define KITH_COMPILE_SINGLE_PASSES(Real)                                                    \
  template SeededQueries<Real> seed_queries(Context&, const PointTreeData<Real>&,           \
                                            const PointsView<Real>&);                       \
  template Buffer<Index> queries_that_need_images(Context&, const NearestQueries<Real>&,    \
                                                  const Real*);                             \
  template Buffer<Index> count_nearest(Context&, const NearestJob<Real>&);                  \
  template void run_heaps(Context&, const NearestJob<Real>&, HeapRows, std::size_t, Shift*, \
                          Vec3<Real>*)
KITH_COMPILE_SINGLE_PASSES(float);
KITH_COMPILE_SINGLE_PASSES(double);

}  // namespace kith::detail
