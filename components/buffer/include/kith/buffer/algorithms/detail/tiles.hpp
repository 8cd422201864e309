// One tile of a scan or an ordered reduction. Values are combined left to right in a run, as a tree
// over the runs of a strip, and left to right over the strips. A team and a lone thread keep to
// that grouping, and so round alike.
#pragma once

#include <algorithm>

#include "kith/buffer/algorithms/detail/strips.hpp"
#include "kith/buffer/algorithms/transform.hpp"

namespace kith::detail {

/// An operator with its identity.
template <Portable T, Operator<T> Combine>
struct Monoid {
  using Value = T;
  static constexpr bool any_order = is_any_order<Combine, T>;
  static constexpr bool any_grouping = is_any_grouping<Combine, T>;

  T identity;
  [[no_unique_address]] Combine combine;

  KITH_INLINE constexpr T operator()(const T& a, const T& b) const {
    return static_cast<T>(combine(a, b));
  }
};

template <class M>
concept MonoidType = Operator<M, typename M::Value> && requires(const M& m) { m.identity; };

/// Each kernel names itself as the `Owner`. nvlink gives shared memory that two kernels use one
/// address in both, and leaves a hole of its size in other kernels.
template <Portable T, ScanShape shape, class Owner>
struct TileStorage {
  std::array<T, shape.items()> values;
  std::array<T, shape.threads / strip_size> strip_totals;
};

/// A tile that a team holds in shared memory. Warps load and store it in the order of memory, and
/// each thread combines one run in between. The whole team makes each call.
template <TeamType Team, ScanShape shape, MonoidType M, Loader Load, class Owner>
class TeamTile {
  static_assert(Team::size == shape.threads, "run a scan's phases with its own number of threads");
  using T = typename M::Value;
  using Warp = typename Team::Warp;
  static constexpr Index strips = shape.threads / strip_size;

 public:
  /// Loads `size` items from `first` on. A team barrier must part this from the last tile's.
  KITH_INLINE TeamTile(std::size_t first, Index size, const M& combine, const Load& load)
      : first_(first), size_(size) {
    if (size == shape.items()) {
      hold(load, [&](Index step) { return first + own() + step * Warp::size; });
    } else {
      // Loads that repeat the last item need no branches, and so overlap.
      if (size > 0)
        hold(load,
             [&](Index step) { return first + std::min(own() + step * Warp::size, size - 1); });
      KITH_NO_UNROLL
      for (Index step = 0; step < shape.run; ++step)
        if (own() + step * Warp::size >= size) in_memory_order(step) = combine.identity;
    }
    Warp::barrier();

    T through = combine.identity;
    KITH_UNROLL
    for (Index step = 0; step < shape.run; ++step) through = combine(through, in_run(step));
    through = scan_strip<Warp>(through, combine);
    const T previous = shuffle<Warp>(through, (Warp::lane() - 1) % Warp::size);
    const Index place = Team::rank() % strip_size;
    if (place == strip_size - 1) shared_->strip_totals[Team::rank() / strip_size] = through;
    Team::barrier();

    total_ = before_run_ = combine.identity;
    KITH_UNROLL
    for (Index strip = 0; strip < strips; ++strip) {
      if (strip == Team::rank() / strip_size) before_run_ = total_;
      total_ = combine(total_, shared_->strip_totals[strip]);
    }
    if (place != 0) before_run_ = combine(before_run_, previous);
  }

  KITH_INLINE T total() const { return total_; }

  /// Calls `store(i, before, item)` for each item, and returns all up to the end of this thread's
  /// run, combined.
  template <class Store>
  KITH_INLINE T scan(const T& before_tile, const M& combine, const Store& store) {
    T carry = combine(before_tile, before_run_);
    KITH_UNROLL
    for (Index step = 0; step < shape.run; ++step) {
      const T value = in_run(step);
      in_run(step) = carry;
      carry = combine(carry, value);
    }
    Warp::barrier();
    const auto store_step = [&](Index step) KITH_INLINE_LAMBDA {
      store(first_ + own() + step * Warp::size, T(in_memory_order(step)), items_[step]);
    };
    if (size_ == shape.items()) {
      KITH_UNROLL
      for (Index step = 0; step < shape.run; ++step) store_step(step);
    } else {
      const auto left = static_cast<int>(size_ - own());
      KITH_UNROLL
      for (Index step = 0; step < shape.run; ++step)
        if (static_cast<int>(step * Warp::size) < left) store_step(step);
    }
    return carry;
  }

 private:
  static KITH_INLINE Index own() {
    return (Team::rank() - Warp::lane()) * shape.run + Warp::lane();
  }
  KITH_INLINE T& in_memory_order(Index step) {
    return (shared_->values.data() + own())[step * Warp::size];
  }
  KITH_INLINE T& in_run(Index step) {
    return (shared_->values.data() + Team::rank() * shape.run)[step];
  }

  template <std::invocable<Index> Position>
  KITH_INLINE void hold(const Load& load, const Position& position) {
    KITH_UNROLL
    for (Index step = 0; step < shape.run; ++step) items_[step] = load(position(step));
    KITH_UNROLL
    for (Index step = 0; step < shape.run; ++step)
      in_memory_order(step) = static_cast<T>(items_[step]);
  }

  typename Team::template Shared<TileStorage<T, shape, Owner>> shared_;
  std::array<LoadedBy<Load>, shape.run> items_;
  std::size_t first_;
  Index size_;
  T before_run_;
  T total_;
};

/// The same tile, for one thread.
template <ScanShape shape, MonoidType M, Loader Load>
struct SoloTile {
  using T = typename M::Value;

  std::size_t first;
  std::size_t last;
  const M& combine;
  const Load& load;

  KITH_INLINE T total() const {
    if constexpr (M::any_grouping) return fold(first, last);
    T total = combine.identity;
    for (std::size_t strip = first; strip < last; strip += strip_items) {
      std::array<T, strip_size> runs = fold_runs(strip);
      total = combine(total, fold_strip(runs, combine));
    }
    return total;
  }

  /// Calls `store(i, before, item)` for each item, and returns all up to the last, combined.
  template <class Store>
  KITH_INLINE T scan(const T& before_tile, const Store& store) const {
    if constexpr (M::any_grouping) return scan_in_line(first, last, before_tile, store);
    T carry = before_tile;
    T before_strip = combine.identity;
    for (std::size_t strip = first; strip < last; strip += strip_items) {
      std::array<T, strip_size> runs = fold_runs(strip);
      scan_strip(runs, combine);
      for (Index run = 0; run < strip_size && strip + run * shape.run < last; ++run) {
        const std::size_t start = strip + run * shape.run;
        carry =
            combine(before_tile, run == 0 ? before_strip : combine(before_strip, runs[run - 1]));
        carry = start + shape.run <= last ? scan_in_line(start, start + shape.run, carry, store)
                                          : scan_in_line(start, last, carry, store);
      }
      before_strip = combine(before_strip, runs.back());
    }
    return carry;
  }

 private:
  static constexpr Index strip_items = strip_size * shape.run;

  KITH_INLINE T fold(std::size_t from, std::size_t to) const {
    T value = combine.identity;
    for (std::size_t i = from; i < to; ++i) value = combine(value, static_cast<T>(load(i)));
    return value;
  }

  KITH_INLINE std::array<T, strip_size> fold_runs(std::size_t strip) const {
    std::array<T, strip_size> runs;
    for (Index run = 0; run < strip_size; ++run) {
      const std::size_t start = strip + run * shape.run;
      runs[run] = start + shape.run <= last ? fold(start, start + shape.run) : fold(start, last);
    }
    return runs;
  }

  template <class Store>
  KITH_INLINE T scan_in_line(std::size_t from, std::size_t to, T carry, const Store& store) const {
    for (std::size_t i = from; i < to; ++i) {
      const LoadedBy<Load> item = load(i);
      store(i, carry, item);
      carry = combine(carry, static_cast<T>(item));
    }
    return carry;
  }
};

}  // namespace kith::detail
