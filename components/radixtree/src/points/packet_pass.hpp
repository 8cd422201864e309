// Finds the nearest neighbours of consecutive queries, one in each lane.
#pragma once

#include "kith/pairs/detail/sinks.hpp"
#include "points/nearest_job.hpp"
#include "points/nearest_tuning.hpp"
#include "points/sorted_best.hpp"

namespace kith::detail {

/// Each query starts from a window of the slots round its seed, which gives the walk a tight bound.
template <LanesType Lanes, bool periodic, Index capacity>
class NearestPacket {
 public:
  using Real = typename Lanes::Real;
  using Reals = typename Lanes::Reals;
  using Numbers = std::array<Index, Lanes::held>;

  KITH_INLINE NearestPacket(const NearestJob<Real>& job, Index first)
      : job_(job),
        tree_(job.queries.tree),
        first_(first),
        window_(std::min(tree_.points.size(), window_for(capacity))),
        best_(job.k, job.squared_limit) {}

  KITH_INLINE void run() {
    const NearestQueries<Real>& queries = job_.queries;
    std::array<Query<Real>, Lanes::held> own;
    Numbers ids;
    Numbers seeds;
    Numbers starts;
    for (Index lane = 0; lane < Lanes::held; ++lane) {
      const Index number = job_.number_of(std::min(first_ + lane, job_.size() - 1));
      const SlotPoint<Real> point = queries[number];
      own[lane] = queries.template query<periodic>(number, point.position);
      ids[lane] = static_cast<Index>(point.id);
      seeds[lane] = queries.seed(number);
      starts[lane] =
          std::min(seeds[lane] - std::min(seeds[lane], window_ / 2), tree_.points.size() - window_);
      if constexpr (Lanes::is_simd) expect_row(ids[lane]);
    }
    starts_ = Lanes::load_indices(starts.data(), 0);
    const Packet<Lanes, periodic> packet(tree_, own);
    take_windows(packet, starts, Lanes::load_indices(seeds.data(), 0));
    constexpr Visiting visiting = is_limited ? Visiting::left_first : Visiting::near_first;
    const bool finished = packet.template search<visiting>(*this, most_steps_for(job_.k));
    best_.settle();
    write_rows(ids, finished && nodes_left_ != 0);
  }

  // As a Collector.

  KITH_INLINE Reals bound() const {
    return is_limited && nodes_left_ == 0 ? Lanes::splat(-1) : worst();
  }

  /// Where a node ties with the worst, its ids decide; or coincident points would take n² steps.
  KITH_INLINE bool wants(Reals squared_gaps, const FittedNode<Real>& node) {
    if (!Lanes::any(Lanes::at_most(squared_gaps, bound()))) return false;
    if constexpr (is_limited) --nodes_left_;
    if (Lanes::any(Lanes::below(squared_gaps, worst()))) [[likely]]
      return true;
    return Lanes::any(Lanes::precedes(squared_gaps, Lanes::splat_index(tree_.ids[node.id].lowest),
                                      worst(), best_.worst().id));
  }

  KITH_INLINE void offer(Index slot, Index id, const Sighting<Lanes>& seen, bool first_step) {
    const auto is_near = Lanes::at_most(seen.squared_distance, worst());
    if (!Lanes::any(is_near)) return;
    const auto is_new =
        Lanes::either(Lanes::above(starts_, Lanes::splat_index(slot)),
                      Lanes::above(Lanes::splat_index(slot + 1 - window_), starts_));
    best_.add(first_step ? Lanes::both(is_new, is_near) : is_near,
              {seen.squared_distance, Lanes::splat_index(id)});
  }

 private:
  /// Going left first is cheaper on a GPU, unless the window gave a poor bound; then it gives up.
  static constexpr bool is_limited = !Lanes::is_simd;

  KITH_INLINE Reals worst() const { return best_.worst().squared_distance; }

  KITH_INLINE void take_windows(const Packet<Lanes, periodic>& packet, const Numbers& starts,
                                typename Lanes::Indices seeds) {
    const bool is_foreign = job_.queries.foreign != nullptr;
    const bool are_consecutive =
        !is_foreign && job_.chosen == nullptr && starts.back() - starts[0] + 1 == Lanes::held;
    KITH_NO_UNROLL
    for (Index taken = 0; taken < window_; ++taken) {
      const Index place = taken % 2 == 0 ? window_ / 2 + taken / 2 : window_ / 2 - taken / 2 - 1;
      const Candidates<Lanes> near = are_consecutive && Lanes::is_simd
                                         ? tree_.points.template load<Lanes>(starts[0] + place)[0]
                                         : one_by_one(starts, place);
      auto shifts = LanePoints<Lanes>::splat({});
      if (periodic && tree_.images.shifts != nullptr)
        shifts = points_in_lanes<Lanes>([&](Index lane) KITH_INLINE_LAMBDA {
          return tree_.images.shift_of(starts[lane] + place);
        });
      const Reals squared = packet.sight(near.positions, shifts).squared_distance;
      const auto slots = starts_ + Lanes::splat_index(place);
      const auto is_near = Lanes::at_most(squared, worst());
      const auto is_other = Lanes::either(Lanes::above(slots, seeds), Lanes::above(seeds, slots));
      best_.add(is_foreign ? is_near : Lanes::both(is_other, is_near), {squared, near.ids});
    }
    best_.settle();
  }

  KITH_INLINE Candidates<Lanes> one_by_one(const Numbers& starts, Index place) const {
    Numbers ids;
    const auto positions = points_in_lanes<Lanes>([&](Index lane) KITH_INLINE_LAMBDA {
      const SlotPoint<Real> point = tree_.points.template at<Lanes>(starts[lane] + place);
      ids[lane] = static_cast<Index>(point.id);
      return point.position;
    });
    return {0, positions, Lanes::load_indices(ids.data(), 0)};
  }

  KITH_INLINE void expect_row(Index id) const {
    const auto [first, length] = job_.row_of(id);
    prefetch_row(job_.indices, first, first + length);
    prefetch_row(job_.distances, first, first + length);
  }

  KITH_INLINE void write_rows(const Numbers& ids, bool finished) const {
    std::array<Numbers, capacity> found;
    std::array<std::array<Real, Lanes::held>, capacity> squares;
    KITH_UNROLL
    for (Index place = 0; place < capacity; ++place) {
      found[place] = Lanes::unpack(best_[place].id);
      squares[place] = Lanes::unpack(best_[place].squared_distance);
    }

    for (Index lane = 0; lane < Lanes::held && first_ + lane < job_.size(); ++lane) {
      const Index number = job_.number_of(first_ + lane);
      job_.write_offset(number);
      if (job_.reaches != nullptr) job_.reaches[number] = squares[capacity - 1][lane];
      const auto [first, length] = job_.row_of(ids[lane]);
      if (!finished || (!job_.has_offsets && found[capacity - 1][lane] == no_point)) {
        job_.give_up({first, length});
        continue;
      }
      KITH_UNROLL
      for (Index place = 0; place < capacity; ++place) {
        const Index rank = place + job_.k - capacity;
        if (rank < length) job_.write_entry(first + rank, found[place][lane], squares[place][lane]);
      }
    }
  }

  const NearestJob<Real>& job_;
  const PointTreeData<Real>& tree_;
  Index first_;
  Index window_;
  Index nodes_left_ = most_left_first_nodes(capacity);
  typename Lanes::Indices starts_{};
  SortedBest<Lanes, capacity, Lanes::is_simd ? host_patience : device_patience> best_;
};

/// The body for groups of lanes. `job.k` is at most `capacity`.
template <Precision R, bool periodic, Index capacity>
struct PacketPass {
  using Real = R;

  NearestJob<Real> job;

  /// Only a SIMD register shares a walk. A GPU's threads do better with one each.
  template <LanesType Lanes>
    requires(Lanes::held == Lanes::size)
  KITH_INLINE void operator()(Lanes, Index group) const {
    constexpr Index span = in_gpu_pass ? 1 : queries_per_group;
    KITH_NO_UNROLL
    for (Index done = 0; done < span; done += Lanes::size) {
      const Index first = group * span + done;
      if (first < job.size()) NearestPacket<Lanes, periodic, capacity>(job, first).run();
    }
  }
};

/// Runs the smallest pass that has room for `job.k`, which is at most `largest_packet_k`.
template <Precision Real>
void run_packets(Context& context, const NearestJob<Real>& job);

}  // namespace kith::detail
