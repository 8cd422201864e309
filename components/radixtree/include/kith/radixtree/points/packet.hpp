// Searches a tree round one position for each lane, with a single walk for all of them.
//
// In a periodic cell the walk is repeated for each step along the reduced vectors that can bring an
// image within reach. Images only prune: every distance comes from the documented formula.
#pragma once

#include "kith/radixtree/points/gaps.hpp"
#include "kith/radixtree/points/point_data.hpp"
#include "kith/radixtree/points/shell.hpp"

namespace kith::detail {

/// A query's position, and in a periodic cell the shift to its image among the tree's.
template <Precision Real>
struct Query {
  Vec3<Real> given;
  Vec3<double> shift = {};
};

template <Precision Real>
KITH_INLINE Query<Real> query_at(const TreeImages<Real>& images, const Vec3<Real>& position) {
  if (images.lattice == nullptr) return {position};
  Vec3<double> middle{};
  for (int m = 0; m < 3; ++m) middle[m] = (images.occupied.low[m] + images.occupied.high[m]) / 2;
  return {position, shift_towards(*images.lattice, position, middle)};
}

/// A point of the tree, as each lane's query sees it.
template <LanesType Lanes>
struct Sighting {
  LanePoints<Lanes> shift;
  LanePoints<Lanes> separation;
  typename Lanes::Reals squared_distance;
};

template <LanesType Lanes, std::invocable<Index> ValueOf>
KITH_INLINE typename Lanes::Reals in_lanes(const ValueOf& value_of) {
  std::array<typename Lanes::Real, Lanes::held> values;
  for (Index lane = 0; lane < Lanes::held; ++lane) values[lane] = value_of(lane);
  return Lanes::load(values.data(), 0);
}

/// `point_of(lane)` for each lane that this thread holds.
template <LanesType Lanes, std::invocable<Index> PointOf>
KITH_INLINE LanePoints<Lanes> points_in_lanes(const PointOf& point_of) {
  std::array<std::array<typename Lanes::Real, Lanes::held>, 3> planes;
  for (Index lane = 0; lane < Lanes::held; ++lane) {
    const auto point = converted<typename Lanes::Real>(point_of(lane));
    for (int axis = 0; axis < 3; ++axis) planes[axis][lane] = point[axis];
  }
  return {Lanes::load(planes[0].data(), 0), Lanes::load(planes[1].data(), 0),
          Lanes::load(planes[2].data(), 0)};
}

/// What a search gathers. `bound()` is the squared distance beyond which each lane wants nothing,
/// and may fall as it goes. `wants(squared_gaps, node)` decides for the whole packet.
/// `offer(slot, id, sighting, first_step)` gets each point of the leaves that it wants.
/// If all lanes hold one query, `offer_each(ids, sighting, inside, first_step)` can take its place,
/// and gets a point in each lane.
template <class C, class Lanes>
concept Collector =
    requires(C& collector, typename Lanes::Reals gaps, FittedNode<typename Lanes::Real> node) {
      { collector.bound() } -> std::same_as<typename Lanes::Reals>;
      { collector.wants(gaps, node) } -> std::same_as<bool>;
    } && (requires { &C::offer; } || requires { &C::offer_each; });

enum class Visiting { left_first, near_first };

template <LanesType Lanes, bool periodic>
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it lives in registers
class Packet {
 public:
  using Real = typename Lanes::Real;
  using Reals = typename Lanes::Reals;
  using Points = LanePoints<Lanes>;

  /// The tree has at least one point.
  KITH_INLINE Packet(const PointTreeData<Real>& tree,
                     const std::array<Query<Real>, Lanes::held>& queries)
      : tree_(tree), given_(points_in_lanes<Lanes>([&](Index lane) KITH_INLINE_LAMBDA {
          return queries[lane].given;
        })) {
    if constexpr (periodic) place(queries);
  }

  /// A point in each lane, given the shift to its image in the tree, before any step is taken.
  KITH_INLINE Sighting<Lanes> sight(const Points& position, const Points& shift) const {
    return sight(position, shift, own_shift_, is_moved_);
  }

  /// Whether the points as they were given are all that can lie within `bound` of the queries.
  KITH_INLINE bool needs_no_images(Reals bound) const
    requires periodic
  {
    Shell next{.number = 1};
    return !is_lost_ && !is_moved_ && !widen(next, bound);
  }

  /// Returns false if it gave up: a query was too many cells away, or needed over `most_steps`.
  template <Visiting visiting, Collector<Lanes> C>
  KITH_INLINE bool search(C& collector, [[maybe_unused]] Offset most_steps) const {
    if constexpr (periodic) {
      if (is_lost_) return false;
      Offset steps = 0;
      // Shells go outward, so that a falling bound soon ends them.
      for (Shell shell; shell.number == 0 || widen(shell, collector.bound()); ++shell.number) {
        for (Shift step = shell.first(); shell.goes_on_at(step); step = shell.after(step)) {
          if (++steps > most_steps || shell.number > largest_shift<Real>) return false;
          if (shell.holds(step)) walk_from<visiting>(step, shell.number == 0, collector);
        }
      }
    } else {
      walk<visiting>(given_, given_, given_, false, true, collector);
    }
    return true;
  }

 private:
  KITH_INLINE void place(const std::array<Query<Real>, Lanes::held>& queries) {
    const Lattice<Real>& lattice = *tree_.images.lattice;
    std::array<Vec3<double>, Lanes::held> images;
    for (Index lane = 0; lane < Lanes::held; ++lane)
      images[lane] = lattice.moved_by(queries[lane].given, queries[lane].shift);
    own_shift_ =
        points_in_lanes<Lanes>([&](Index lane) KITH_INLINE_LAMBDA { return queries[lane].shift; });
    image_ = points_in_lanes<Lanes>([&](Index lane) KITH_INLINE_LAMBDA { return images[lane]; });
    fractions_ = points_in_lanes<Lanes>(
        [&](Index lane) KITH_INLINE_LAMBDA { return lattice.fractions(images[lane]); });
    slack_ = in_lanes<Lanes>([&](Index lane) KITH_INLINE_LAMBDA {
      return static_cast<Real>(slack_per_magnitude<Real> *
                               (tree_.images.magnitude +
                                magnitude_of(lattice, queries[lane].given, queries[lane].shift)));
    });
    const Reals moves = squared_length(own_shift_);
    is_moved_ = tree_.images.shifts != nullptr || Lanes::any(Lanes::below(Lanes::splat(0), moves));
    const Reals one = Lanes::splat(1);
    is_lost_ = Lanes::any(
        Lanes::below(Lanes::select(Lanes::at_most(moves, moves), one, Lanes::splat(0)), one));

    // No step changes the distance along an axis that no vector has a part in.
    Box<Real> across = tree_.nodes[tree_.nodes.root()].box();
    for (int axis = 0; axis < 3; ++axis) {
      if (lattice.moves_along[axis] == 0) continue;
      across.low[axis] = -std::numeric_limits<Real>::infinity();
      across.high[axis] = std::numeric_limits<Real>::infinity();
    }
    open_gap_ = squared_gap(across, image_);
  }

  /// Extends the shell along each reduced vector that is still of use, and says whether any is.
  KITH_INLINE bool widen(Shell& shell, Reals bound) const {
    const Lattice<Real>& lattice = *tree_.images.lattice;
    const Box<Real>& occupied = tree_.images.occupied;
    constexpr Real less_rounding = 1 - 8 * std::numeric_limits<Real>::epsilon();
    const Reals slack =
        Lanes::splat(3) *
        (slack_ + Lanes::splat(static_cast<Real>(shell.number) * tree_.images.slack_per_shell));
    const auto squared_height = [&](int m, Reals fractions) KITH_INLINE_LAMBDA {
      const Reals apart = Lanes::max(
          fractions * Lanes::splat(static_cast<Real>(lattice.heights[m]) * less_rounding) - slack,
          Lanes::splat(0));
      return apart * apart;
    };
    const std::array<Reals, 3> own{fractions_.x, fractions_.y, fractions_.z};
    bool widened = false;
    KITH_UNROLL
    for (int m = 0; m < 3; ++m) {
      if (lattice.per_height[m] == 0) continue;
      // No step brings a query nearer across a vacuum than it is without one.
      Reals vacuum = Lanes::splat(0);
      KITH_UNROLL
      for (int n = 0; n < 3; ++n)
        if (n != m && are_square(lattice.dual[m], lattice.dual[n]))
          vacuum = Lanes::max(
              vacuum,
              squared_height(n, gap<Lanes>(occupied.low[n], occupied.high[n], own[n], own[n])));
      const Reals furthest = Lanes::max(own[m] - Lanes::splat(occupied.low[m]),
                                        Lanes::splat(occupied.high[m]) - own[m]);
      const Reals least =
          squared_height(m,
                         Lanes::splat(static_cast<Real>(shell.number) * less_rounding) - furthest) +
          vacuum + open_gap_;
      if (!Lanes::any(Lanes::at_most(least * Lanes::splat(less_rounding), bound))) continue;
      shell.extent[m] = shell.number;
      widened = true;
    }
    return widened;
  }

  static KITH_INLINE bool are_square(const Vec3<double>& a, const Vec3<double>& b) {
    return a[0] * b[0] == 0 && a[1] * b[1] == 0 && a[2] * b[2] == 0;
  }

  template <Visiting visiting, Collector<Lanes> C>
  KITH_INLINE void walk_from(const Shift& step, bool first_step, C& collector) const {
    const Lattice<Real>& lattice = *tree_.images.lattice;
    const Vec3<double> shift = lattice.shift_for({1.0 * step[0], 1.0 * step[1], 1.0 * step[2]});
    const Points moved = image_ + Points::splat(converted<Real>(lattice.moved_by({}, shift)));
    const bool is_moved = is_moved_ || !first_step;
    const Reals slack =
        Lanes::splat(is_moved ? 1 : 0) *
        (slack_ + Lanes::splat(static_cast<Real>(slack_per_magnitude<Real> *
                                                 magnitude_of(lattice, {}, shift))));
    const Points margin{slack * Lanes::splat(lattice.moves_along[0]),
                        slack * Lanes::splat(lattice.moves_along[1]),
                        slack * Lanes::splat(lattice.moves_along[2])};
    walk<visiting>(moved - margin, moved + margin,
                   own_shift_ + Points::splat(converted<Real>(shift)), is_moved, first_step,
                   collector);
  }

  /// Each query's image lies between `low` and `high`, at `shift` from where it was given.
  template <Visiting visiting, Collector<Lanes> C>
  KITH_INLINE void walk(const Points& low, const Points& high, const Points& shift, bool is_moved,
                        bool first_step, C& collector) const {
    using Node = FittedNode<Real>;
    const auto gaps = [&](const Node& node) KITH_INLINE_LAMBDA {
      return periodic ? squared_gap(node.box(), low, high) : squared_gap(node.box(), low);
    };
    const auto wants = [&](const Node& node) KITH_INLINE_LAMBDA {
      if constexpr (periodic && visiting == Visiting::near_first)
        if (is_crowd(node)) [[unlikely]]
          return collector.wants(squared_distance_to(node, shift, is_moved), node);
      return collector.wants(gaps(node), node);
    };
    const auto offer = [&](const Node& leaf) KITH_INLINE_LAMBDA {
      offer_leaf(leaf, shift, is_moved, first_step, collector);
    };
    if constexpr (visiting == Visiting::left_first)
      traverse(tree_.nodes, wants, offer);
    else
      traverse(tree_.nodes, wants, offer,
               [&](const Node& left, const Node& right) KITH_INLINE_LAMBDA {
                 return Lanes::most(Lanes::below(gaps(right), gaps(left)));
               });
  }

  /// The points of such a node have one position and one shift.
  static KITH_INLINE bool is_crowd(const FittedNode<Real>& node) {
    const Box<Real> box = node.box();
    return box.low[0] == box.high[0] && box.low[1] == box.high[1] && box.low[2] == box.high[2];
  }

  /// A gap, with its slack, never ties with a crowd's points, so ids could not rule any of them
  /// out.
  KITH_INLINE Reals squared_distance_to(const FittedNode<Real>& crowd, const Points& own_shift,
                                        bool is_moved) const {
    const Index slot = tree_.nodes[crowd.after() / 2 * 2 - 1].first_slot();  // in its last leaf
    return sight(Points::splat(tree_.points[slot].position),
                 Points::splat(tree_.images.shift_of(slot)), own_shift, is_moved)
        .squared_distance;
  }

  template <Collector<Lanes> C>
  KITH_INLINE void offer_leaf(const FittedNode<Real>& leaf, const Points& own_shift, bool is_moved,
                              bool first_step, C& collector) const {
    const TreeImages<Real>& images = tree_.images;
    if constexpr (requires { &C::offer_each; }) {
      Lanes::template sweep<true>(
          leaf.first_slot(), leaf.last_slot(),
          [&](std::size_t slots, typename Lanes::Mask inside) KITH_INLINE_LAMBDA {
            const Candidates<Lanes> near = tree_.points.template load<Lanes>(slots)[0];
            const Points to_image =
                periodic ? images.template shifts_of<Lanes>(slots) : Points::splat({});
            collector.offer_each(near.ids, sight(near.positions, to_image, own_shift, is_moved),
                                 inside, first_step);
          });
    } else {
      KITH_NO_UNROLL
      for (Index slot = leaf.first_slot(); slot < leaf.last_slot(); ++slot) {
        const SlotPoint<Real> point =
            Lanes::is_simd ? tree_.points.template at<Lanes>(slot) : tree_.points[slot];
        const Vec3<Real> to_image = periodic ? images.shift_of(slot) : Vec3<Real>{};
        collector.offer(
            slot, static_cast<Index>(point.id),
            sight(Points::splat(point.position), Points::splat(to_image), own_shift, is_moved),
            first_step);
      }
    }
  }

  KITH_INLINE Sighting<Lanes> sight(const Points& position, const Points& shift,
                                    const Points& own_shift, bool is_moved) const {
    Sighting<Lanes> seen{Points::splat({}), position - given_, {}};
    if (periodic && is_moved) {
      const Lattice<Real>& lattice = *tree_.images.lattice;
      seen.shift = shift - own_shift;
      seen.separation =
          seen.separation + Points{lattice.offset(seen.shift, 0), lattice.offset(seen.shift, 1),
                                   lattice.offset(seen.shift, 2)};
    }
    seen.squared_distance = squared_length(seen.separation);
    return seen;
  }

  const PointTreeData<Real>& tree_;
  Points given_;
  // The rest is for a periodic cell.
  Points own_shift_{};
  Points image_{};
  Points fractions_{};
  Reals slack_{};
  Reals open_gap_{};
  bool is_moved_ = false;
  bool is_lost_ = false;
};

}  // namespace kith::detail
