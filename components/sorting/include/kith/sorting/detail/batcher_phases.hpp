// Batcher's network as the phases of one launch, with the stages that fit in a team fused.
//
// A team holds an aligned window of pairs in shared memory. Merges of runs shorter than a window
// stay inside one. In longer merges even the shortest gaps cross the seams between windows. But the
// comparators across a seam touch nothing that an earlier short-gap comparator inside a window
// does, so one phase runs all those across seams, and the next all those inside windows.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "kith/buffer/execution/phases.hpp"
#include "kith/sorting/detail/batcher_network.hpp"

namespace kith::detail {

/// These change speed, never answers.
inline constexpr TeamShape batcher_team{.threads = 256};
inline constexpr std::size_t batcher_window_bytes = 32768;

/// One, which fuses nothing, for pairs so large that a team cannot hold two.
template <Portable Key, Portable Value>
inline constexpr auto batcher_window = static_cast<Index>(std::bit_floor(std::max<std::size_t>(
    1, batcher_window_bytes / (sizeof(Key) + (has_values<Value> ? sizeof(Value) : 0)))));

template <Portable Key, Portable Value, std::predicate<const Key&, const Key&> Less,
          Index window = batcher_window<Key, Value>>
struct BatcherPhases {
  CompareExchange<Key, Value, Less> compare;
  Index length;

  template <class Visitor>
  KITH_INLINE void visit(Visitor&& visitor) const {
    const auto windows = static_cast<Index>(divide_rounding_up(length, window));
    const auto in_windows = [&](Index run) KITH_INLINE_LAMBDA {
      if constexpr (window > 1)
        visitor(Phase{windows, [*this, run]<TeamType Team>(Team, Index number) KITH_INLINE_LAMBDA {
                        this->template run_in_window<Team>(number, run);
                      }});
    };
    in_windows(0);
    for_each_batcher_stage(length, [&](BatcherStage stage) KITH_INLINE_LAMBDA {
      if (stage.run < window) return;
      if (stage.gap >= window) {
        visitor(item_phase<comparators_per_tile>(
            std::size_t{length} / 2, [*this, stage](std::size_t number) {
              stage.apply(number, std::size_t{length}, compare);
            }));
      } else if (stage.gap == window / 2) {
        visitor(
            Phase{windows - 1, [*this, stage]<TeamType Team>(Team, Index seam) KITH_INLINE_LAMBDA {
                    this->template run_across_seam<Team>(seam, stage);
                  }});
        in_windows(stage.run);
      }
    });
  }

 private:
  static constexpr Index comparators_per_tile = 8 * batcher_team.threads;

  /// Bytes, since a key or value need not have a default constructor.
  struct Window {
    alignas(Key) std::array<unsigned char, window * sizeof(Key)> keys;
    alignas(Value) std::array<unsigned char, has_values<Value> ? window * sizeof(Value) : 1> values;
  };

  /// Runs `stage` and the rest of its merge, for the comparators across the end of window `seam`.
  template <TeamType Team>
  KITH_INLINE void run_across_seam(Index seam, BatcherStage stage) const {
    const std::size_t last = (std::size_t{seam} + 1) * window / 2;
    for (; stage.gap > 0; stage.gap /= 2) {
      for (Index i = Team::rank(); i < stage.gap; i += Team::size)
        stage.apply(last - stage.gap + i, std::size_t{length}, compare);
      Team::barrier();
    }
  }

  /// Ends a merge of runs of length `run`. With zero, runs all the merges that fit in the window.
  template <TeamType Team>
  KITH_INLINE void run_in_window(Index number, Index run) const {
    const Index first = number * window;
    const Index size = std::min(window, length - first);
    // NOLINTNEXTLINE(misc-const-correctness): some teams hold the value in this object
    typename Team::template Shared<Window> shared;
    const CompareExchange<Key, Value, Less> local{reinterpret_cast<Key*>(shared->keys.data()),
                                                  reinterpret_cast<Value*>(shared->values.data()),
                                                  compare.less};
    const auto copy = [size](const auto& from, Index from_first, const auto& to, Index to_first)
                          KITH_INLINE_LAMBDA {
                            for (Index i = Team::rank(); i < size; i += Team::size) {
                              to.keys[to_first + i] = from.keys[from_first + i];
                              if constexpr (has_values<Value>)
                                to.values[to_first + i] = from.values[from_first + i];
                            }
                            Team::barrier();
                          };
    const auto run_stage = [&](BatcherStage stage) KITH_INLINE_LAMBDA {
      for (Index i = Team::rank(); i < size / 2; i += Team::size) stage.apply(i, size, local);
      Team::barrier();
    };
    copy(compare, first, local, 0);
    if (run == 0)
      for_each_batcher_stage(std::min(window, length), run_stage);
    else
      for (Index gap = window / 4; gap > 0; gap /= 2) run_stage({run, gap});
    copy(local, 0, compare, first);
  }
};

}  // namespace kith::detail
